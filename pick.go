package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// PickSettings control [Detector.Pick].
type PickSettings struct {
	// Pairs is the most pairs to pick, 100 by default.
	Pairs int
	// Seed, Workers and Progress are as in [TrainSettings].
	Seed     uint64
	Workers  int
	Progress func(stage string, done, total int)
}

// A Picked is a pair of texts that is worth labelling, with the detector's present verdict.
type Picked struct {
	// A and B are the texts' indexes, the lesser first.
	A, B int
	Result
}

const (
	defaultPicks = 100
	// pickedAmong is the number of texts that are read, unless more are needed. Each is compared
	// with all the others.
	pickedAmong = 5000
	// textsPerPick leaves a choice of partners when many pairs are wanted.
	textsPerPick = 4
	// partnerAttempts is how often a partner is sought for one text. In a short list many are taken.
	partnerAttempts = 10
)

// The mix was chosen on training texts of four domains, by the accuracy that adapting to
// the picks gave on other texts.
const (
	// One pick in doubtfulEvery is a close pair in doubt, and one of the rest in rivalEvery
	// is a text with its rival.
	doubtfulEvery, rivalEvery = 5, 3
	// Each step of a walk goes to one of the walkWidth nearest texts.
	walkWidth = 5
)

// walkLengths vary, since the size of a topic is unknown. Shorter walks mostly join texts
// that the detector already accepts.
var walkLengths = [...]int{4, 8, 16}

// Pick chooses the pairs of texts whose labels would teach [Detector.Adapt] most. Random pairs
// are nearly all unrelated, and teach nothing. The picks are of three kinds:
//
//   - A fifth are the pairs that d is least sure of, among the most similar of all.
//   - About half are the ends of a random walk from neighbour to neighbour. A walk tends to stay
//     within one topic, so these are often the same in ways that d does not see.
//   - The rest join a text to the one that shares most words with it, of 20 drawn at random.
//
// Such labels teach how often two similar texts of this collection are the same, which suits
// mining and deduplication. On pairs that are likelier to be the same, lower the threshold.
//
// No text is in two pairs, and no pair is of identical texts, so there may be fewer pairs than
// were asked for. They come in random order, so any first part of them serves too. Of a long
// list, 5,000 random texts are read. The error for a bad one is an [*ItemError].
func (d *Detector) Pick(ctx context.Context, texts []string, s PickSettings) ([]Picked, error) {
	if s.Pairs < 0 {
		return nil, fmt.Errorf("paraphrase: the number of pairs to pick is %d, and must not be negative", s.Pairs)
	}
	wanted := min(cmp.Or(s.Pairs, defaultPicks), len(texts))
	p := &picker{detector: d, settings: s, texts: texts, random: rand.New(rand.NewPCG(s.Seed, 0)), used: map[int]bool{}}
	p.chosen = sample(firstOccurrences(texts), max(pickedAmong, textsPerPick*wanted), p.random)
	if len(p.chosen) < 2 {
		return nil, errors.New("paraphrase: picking pairs needs at least two different texts")
	}
	if err := p.findNeighbors(ctx); err != nil {
		return nil, err
	}

	doubtful, err := p.doubtful(ctx, wanted)
	if err != nil {
		return nil, err
	}
	picks := p.take(nil, doubtful, wanted/doubtfulEvery)
	explored, err := p.judge(ctx, p.explore(wanted-len(picks)))
	if err != nil {
		return nil, err
	}
	picks = p.take(append(picks, explored...), doubtful, wanted)
	return learn.Subset(picks, p.random.Perm(len(picks))), nil
}

// firstOccurrences returns the index at which each distinct text first stands.
func firstOccurrences(texts []string) []int {
	var firsts []int
	_, numbers := deduplicate(texts)
	for i, number := range numbers {
		if number == len(firsts) {
			firsts = append(firsts, i)
		}
	}
	return firsts
}

// A picker is the state of one call of Pick. It knows a text by its index in texts.
type picker struct {
	detector *Detector
	settings PickSettings
	random   *rand.Rand
	texts    []string
	// chosen are the texts that are read, in random order.
	chosen []int
	// neighbors has each chosen text's nearest others, the nearest first.
	neighbors map[int][]nearText
	used      map[int]bool
}

type nearText struct {
	text   int
	cosine float32
}

func (p *picker) batch(stage string) BatchSettings {
	return BatchSettings{Workers: p.settings.Workers, Progress: parallel.Stage(p.settings.Progress, stage)}
}

func (p *picker) findNeighbors(ctx context.Context) error {
	vectors, err := p.detector.reader.vectorsOf(ctx, p.texts, p.chosen, p.batch("encoding"))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != len(vectors[0]) }) {
		return errors.New("paraphrase: the encoder's vectors are not all of one length")
	}

	lists := make([][]nearText, len(vectors))
	finished := parallel.Counter(len(vectors), p.batch("comparing").Progress)
	err = parallel.For(ctx, len(vectors), p.settings.Workers, func(_, i int) error {
		defer finished(1)
		for j, other := range vectors {
			if j != i {
				lists[i] = keepNearest(lists[i], nearText{p.chosen[j], dot(vectors[i], other)})
			}
		}
		return nil
	})

	p.neighbors = make(map[int][]nearText, len(lists))
	for i, list := range lists {
		p.neighbors[p.chosen[i]] = list
	}
	return err
}

// keepNearest puts n in its place in a list of at most walkWidth.
func keepNearest(list []nearText, n nearText) []nearText {
	at := len(list)
	for at > 0 && list[at-1].cosine < n.cosine {
		at--
	}
	if at == walkWidth {
		return list
	}
	return slices.Insert(list[:min(len(list), walkWidth-1)], at, n)
}

// doubtful returns the n closest pairs of a text and its nearest neighbour, those whose
// probability is nearest the threshold first.
func (p *picker) doubtful(ctx context.Context, n int) ([]Picked, error) {
	closest := slices.Clone(p.chosen)
	slices.SortStableFunc(closest, func(a, b int) int { return cmp.Compare(p.neighbors[b][0].cosine, p.neighbors[a][0].cosine) })
	var pairs [][2]int
	for _, a := range closest {
		b := p.neighbors[a][0].text
		isRepeat := b < a && p.neighbors[b][0].text == a
		if len(pairs) < n && !isRepeat {
			pairs = append(pairs, [2]int{a, b})
		}
	}

	judged, err := p.judge(ctx, pairs)
	margin := func(c Picked) float64 { return math.Abs(c.Probability - p.detector.threshold) }
	slices.SortStableFunc(judged, func(x, y Picked) int { return cmp.Compare(margin(x), margin(y)) })
	return judged, err
}

// explore returns up to n pairs of unused texts, which are walks' ends and rivals.
func (p *picker) explore(n int) (pairs [][2]int) {
	words := newWordSets(p.texts)
	draw := func() int { return p.chosen[p.random.IntN(len(p.chosen))] }
	for _, a := range p.chosen {
		for attempt := 0; attempt < partnerAttempts && len(pairs) < n && !p.used[a]; attempt++ {
			var b int
			if len(pairs)%rivalEvery == rivalEvery-1 {
				b = words.rival(a, rivalDraws[0], draw)
			} else {
				b = p.walk(a)
			}
			if b != a && !p.used[b] {
				pairs, p.used[a], p.used[b] = append(pairs, [2]int{a, b}), true, true
			}
		}
	}
	return pairs
}

func (p *picker) walk(from int) (to int) {
	to = from
	for range walkLengths[p.random.IntN(len(walkLengths))] {
		neighbors := p.neighbors[to]
		to = neighbors[p.random.IntN(len(neighbors))].text
	}
	return to
}

// judge gives each pair its verdict, and leaves out those that the detector reads as identical.
func (p *picker) judge(ctx context.Context, pairs [][2]int) ([]Picked, error) {
	results, err := p.detector.CompareAll(ctx, pairsOf(p.texts, pairs), p.batch("judging"))
	if bad, ok := errors.AsType[*ItemError](err); ok {
		return nil, &ItemError{pairs[bad.Index][0], bad.Err}
	}
	if err != nil {
		return nil, err
	}

	var judged []Picked
	for i, r := range results {
		if r.Probability < 1 || r.Similarity < 1 {
			judged = append(judged, Picked{slices.Min(pairs[i][:]), slices.Max(pairs[i][:]), r})
		}
	}
	return judged, nil
}

// take adds candidates whose texts are unused to picks, until there are n.
func (p *picker) take(picks, candidates []Picked, n int) []Picked {
	for _, c := range candidates {
		if len(picks) < n && !p.used[c.A] && !p.used[c.B] {
			picks, p.used[c.A], p.used[c.B] = append(picks, c), true, true
		}
	}
	return picks
}
