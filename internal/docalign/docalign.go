// Package docalign pairs the sentences of two versions of a document, through moves, splits
// and merges. It goes from the surest evidence to the weakest:
//
//  1. Equal sentences are linked, in order where they can be. No model sees them.
//  2. The others get vectors. Two that are clearly each other's nearest, but out of order,
//     are set aside as moved.
//  3. Between the equal sentences, dynamic programming aligns the rest in order, as in Gale
//     and Church (1993), "A program for aligning sentences in bilingual corpora", but by
//     similarity. Here position counts, so a free rewording needs little of that.
//  4. The same is done around each pair that may have moved.
//  5. A judge says which links keep the meaning. A rejected link with little similarity is
//     undone, and so is a merge that does better without one of its sentences.
//  6. Each sentence that is left over has one more candidate put to the judge.
package docalign

import (
	"cmp"
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/internal/document"
)

// The sides of a diff, as indexes.
const (
	Old = iota
	New
)

// A Run is the sentences of one version from From up to, but not including, To.
type Run struct{ From, To int }

// Len returns the number of sentences.
func (r Run) Len() int { return r.To - r.From }

// A Link joins a run of the Old version to one of the New. At most one of them has several
// sentences. In the result of [Align], one is empty for a sentence that was added or removed.
type Link [2]Run

func single(i, j int) Link { return Link{{i, i + 1}, {j, j + 1}} }

func (l Link) isSingle() bool { return l[Old].Len() == 1 && l[New].Len() == 1 }

// A Verdict says whether the two runs of a link mean the same.
type Verdict struct {
	Same        bool
	Probability float64
}

// A Judge supplies what takes a model.
type Judge interface {
	// Vectors returns a vector of length 1 for each of the listed sentences of each version,
	// or nil for one that has none; and the cosine that unrelated sentences have.
	Vectors(ctx context.Context, sentences [2][]int) (vectors [2][][]float32, baseline float64, err error)
	// Verdicts judges links. It may be asked about one more than once.
	Verdicts(ctx context.Context, links []Link) ([]Verdict, error)
}

// A Step is one line of a diff.
type Step struct {
	Link
	// Moved is true for a link that is out of the order that most of the text keeps.
	Moved bool
}

// Align returns steps that hold every sentence of both versions once. They are in the new
// version's order, with each removed sentence after what came before it.
func Align(ctx context.Context, versions [2][]document.Sentence, judge Judge, workers int) ([]Step, error) {
	a := &aligner{versions: versions, judge: judge, workers: workers}
	for side, sentences := range versions {
		a.owner[side] = make([]*link, len(sentences))
	}

	if err := a.linkEqual(ctx); err != nil {
		return nil, err
	}
	if len(a.free(Old)) > 0 && len(a.free(New)) > 0 {
		for _, stage := range []func(context.Context) error{a.measure, a.linkInPlace, a.linkMoved, a.review, a.retry} {
			if err := stage(ctx); err != nil {
				return nil, err
			}
		}
	}
	return a.steps(), ctx.Err()
}

type aligner struct {
	versions [2][]document.Sentence
	judge    Judge
	workers  int

	// owner gives each sentence's link, or nil while it is free.
	owner [2][]*link
	// anchors are the links of equal sentences that are in order.
	anchors []Link
	space
}

// A link is a Link with what is known of it.
type link struct {
	Link
	// settled is true if the link is not to be undone, as when the judge has accepted it.
	settled bool
	// inPlace is true if position speaks for the link.
	inPlace bool
	// held is true while the link only keeps its sentences out of an alignment.
	held bool
}

func (a *aligner) add(l link) { a.assign(l.Link, &l) }

func (a *aligner) remove(l Link) { a.assign(l, nil) }

func (a *aligner) assign(l Link, owner *link) {
	for side, run := range l {
		for i := run.From; i < run.To; i++ {
			a.owner[side][i] = owner
		}
	}
}

func (a *aligner) isFree(side, i int) bool {
	return 0 <= i && i < len(a.owner[side]) && a.owner[side][i] == nil
}

func (a *aligner) free(side int) []int { return a.freeIn(side, Run{0, len(a.owner[side])}) }

func (a *aligner) freeIn(side int, r Run) []int {
	var list []int
	for i := r.From; i < r.To; i++ {
		if a.isFree(side, i) {
			list = append(list, i)
		}
	}
	return list
}

// links lists the links in the old version's order.
func (a *aligner) links() []*link {
	return slices.DeleteFunc(slices.Compact(slices.Clone(a.owner[Old])), func(l *link) bool { return l == nil })
}

// gaps returns what lies before, between and after links that are in order.
func (a *aligner) gaps(ordered []Link) []Link {
	return between(Link{{0, len(a.owner[Old])}, {0, len(a.owner[New])}}, ordered)
}

func between(whole Link, ordered []Link) []Link {
	var gaps []Link
	for _, l := range ordered {
		gaps = append(gaps, Link{{whole[Old].From, l[Old].From}, {whole[New].From, l[New].From}})
		whole[Old].From, whole[New].From = l[Old].To, l[New].To
	}
	return append(gaps, whole)
}

func (a *aligner) steps() []Step {
	var all []Link
	for _, l := range a.links() {
		all = append(all, l.Link)
	}
	ordered := a.inOrder(all)

	var steps []Step
	for k, gap := range a.gaps(ordered) {
		first := len(steps)
		for j := gap[New].From; j < gap[New].To; j++ {
			switch l := a.owner[New][j]; {
			case l == nil:
				steps = append(steps, Step{Link: Link{New: {j, j + 1}}})
			case l.Link[New].From == j:
				steps = append(steps, Step{l.Link, true})
			}
		}

		var removed []Step
		for _, i := range a.freeIn(Old, gap[Old]) {
			removed = append(removed, Step{Link: Link{Old: {i, i + 1}}})
		}
		steps = slices.Insert(steps, first, removed...)
		if k < len(ordered) {
			steps = append(steps, Step{Link: ordered[k]})
		}
	}
	return steps
}

// inOrder returns the links that have the most text, of all the sets that are in the same
// order in both versions. No two may share a sentence. It is the heaviest increasing
// subsequence, found with a Fenwick tree in time n log n (Jacobson and Vo, 1992).
func (a *aligner) inOrder(links []Link) []Link {
	links = slices.SortedFunc(slices.Values(links), func(x, y Link) int { return cmp.Compare(x[Old].From, y[Old].From) })
	starts := make([]int, len(links))
	for k, l := range links {
		starts[k] = l[New].From
	}
	slices.Sort(starts)

	type chain struct{ weight, last int } // last counts from 1, so that the zero chain is empty
	tree, previous := make([]chain, len(links)+1), make([]int, len(links))
	heaviest := func(ranks int) (best chain) {
		for ; ranks > 0; ranks -= ranks & -ranks {
			if tree[ranks].weight > best.weight {
				best = tree[ranks]
			}
		}
		return best
	}
	for k, l := range links {
		rank, _ := slices.BinarySearch(starts, l[New].From)
		before := heaviest(rank)
		previous[k] = before.last
		longer := chain{before.weight + a.weight(l), k + 1}
		for rank++; rank < len(tree); rank += rank & -rank {
			if longer.weight > tree[rank].weight {
				tree[rank] = longer
			}
		}
	}

	var ordered []Link
	for k := heaviest(len(links)).last; k > 0; k = previous[k-1] {
		ordered = append(ordered, links[k-1])
	}
	slices.Reverse(ordered)
	return ordered
}

// sentenceWeight is what a sentence counts for beside its bytes, so that one long sentence
// is said to have moved past two short ones, and not they past it.
const sentenceWeight = 200

func (a *aligner) weight(l Link) int { return sentenceWeight + a.length(Old, l[Old]) }

func (a *aligner) length(side int, r Run) (bytes int) {
	for _, s := range a.versions[side][r.From:r.To] {
		bytes += len(s.Key)
	}
	return bytes
}
