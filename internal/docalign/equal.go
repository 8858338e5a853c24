package docalign

import (
	"context"
	"slices"
	"strings"
)

const (
	// mostEdits is the most insertions and deletions that are sought among repeated
	// sentences. Memory grows with its square.
	mostEdits = 1000
	// mostDepth bounds the recursion on a document in which each anchor reveals one more.
	mostDepth = 16
	// leastMovedWords is the length from which an equal sentence elsewhere is the same sentence.
	leastMovedWords = 4
)

// linkEqual links the sentences that have equal keys, each copy to at most one other.
func (a *aligner) linkEqual(ctx context.Context) error {
	a.anchor(a.gaps(nil)[0], 0)
	for _, l := range a.links() {
		a.anchors = append(a.anchors, l.Link)
	}
	if err := a.linkReplaced(ctx); err != nil {
		return err
	}

	waiting := a.freeByKey(New)
	for _, i := range a.free(Old) {
		if copies := waiting[a.key(Old, i)]; len(copies) > 0 {
			a.add(link{Link: single(i, copies[0]), settled: true})
			waiting[a.key(Old, i)] = copies[1:]
		}
	}
	return nil
}

// linkReplaced links each short sentence to the one that took its place, if either would
// otherwise seem to have moved. Where "Yes." became "No." and another "No." became "Yes.",
// two answers have changed.
func (a *aligner) linkReplaced(ctx context.Context) error {
	olds, news := a.freeByKey(Old), a.freeByKey(New)
	replaced := slices.DeleteFunc(a.gaps(a.anchors), func(gap Link) bool {
		i, j := gap[Old].From, gap[New].From
		return !gap.isSingle() || !a.isShort(Old, i) || !a.isShort(New, j) || news[a.key(Old, i)] == nil && olds[a.key(New, j)] == nil
	})
	for _, l := range replaced {
		a.add(link{Link: l, settled: true})
	}
	_, err := a.judge.Verdicts(ctx, replaced)
	return err
}

func (a *aligner) freeByKey(side int) map[string][]int {
	found := map[string][]int{}
	for _, i := range a.free(side) {
		found[a.key(side, i)] = append(found[a.key(side, i)], i)
	}
	return found
}

func (a *aligner) key(side, i int) string { return a.versions[side][i].Key }

func (a *aligner) isShort(side, i int) bool {
	return strings.Count(a.key(side, i), " ")+1 < leastMovedWords
}

// anchor links equal sentences of a region in order. As in patience diff, those that occur
// once on each side come first, so that a repeated sentence is linked to the copy in its
// own section.
func (a *aligner) anchor(region Link, depth int) {
	if region[Old].Len() == 0 || region[New].Len() == 0 {
		return
	}
	var unique []Link
	if depth < mostDepth {
		unique = a.inOrder(a.unique(region))
	}
	if len(unique) == 0 {
		for _, l := range a.commonSubsequence(region) {
			a.add(link{Link: l, settled: true})
		}
		return
	}

	for _, l := range unique {
		a.add(link{Link: l, settled: true})
	}
	for _, gap := range between(region, unique) {
		a.anchor(gap, depth+1)
	}
}

// unique pairs the sentences that occur once on each side of a region.
func (a *aligner) unique(region Link) []Link {
	type tally struct{ count, at [2]int }
	tallies := map[string]tally{}
	for side, run := range region {
		for i := run.From; i < run.To; i++ {
			t := tallies[a.key(side, i)]
			t.count[side]++
			t.at[side] = i
			tallies[a.key(side, i)] = t
		}
	}

	var links []Link
	for _, t := range tallies {
		if t.count == [2]int{1, 1} {
			links = append(links, single(t.at[Old], t.at[New]))
		}
	}
	return links
}

// commonSubsequence returns a longest common subsequence of a region, or nil if that takes
// more than mostEdits. It is the greedy algorithm of Myers (1986), "An O(ND) difference
// algorithm and its variations", in whose symbols x and y count old and new sentences, d
// edits, and k = x − y is a diagonal.
func (a *aligner) commonSubsequence(region Link) []Link {
	n, m, i, j := region[Old].Len(), region[New].Len(), region[Old].From, region[New].From

	// furthest[d][(k+d)/2] is the greatest x that d edits reach on diagonal k.
	var furthest [][]int
	// start returns the diagonal from which edit d comes to k, and the x at which it arrives.
	start := func(d, k int) (from, x int) {
		if d == 0 {
			return 0, 0
		}
		row, at := furthest[d-1], (k+d)/2
		if k == -d || k != d && row[at-1] < row[at] {
			return k + 1, row[at]
		}
		return k - 1, row[at-1] + 1
	}

	for d, done := 0, false; !done; d++ {
		if d > mostEdits {
			return nil
		}
		row := make([]int, d+1)
		for k := -d; k <= d; k += 2 {
			_, x := start(d, k)
			for x < n && x-k < m && a.key(Old, i+x) == a.key(New, j+x-k) {
				x++
			}
			row[(k+d)/2], done = x, done || k == n-m && x >= n
		}
		furthest = append(furthest, row)
	}

	var links []Link
	for d, k := len(furthest)-1, n-m; d >= 0; d-- {
		from, first := start(d, k)
		for x := furthest[d][(k+d)/2] - 1; x >= first; x-- {
			links = append(links, single(i+x, j+x-k))
		}
		k = from
	}
	slices.Reverse(links)
	return links
}
