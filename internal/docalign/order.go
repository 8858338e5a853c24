package docalign

import (
	"cmp"
	"context"
	"slices"
)

// linkInPlace aligns each gap between equal sentences, but for what has clearly moved.
func (a *aligner) linkInPlace(ctx context.Context) error {
	sure := slices.DeleteFunc(a.mutual(), func(l Link) bool {
		p, q := a.points[Old][l[Old].From], a.points[New][l[New].From]
		return p.nearest.similarity < max(leastSure, p.second.similarity+sureMargin, q.second.similarity+sureMargin)
	})
	for _, l := range sure {
		a.add(link{Link: l, held: true})
	}

	for _, gap := range a.gaps(a.anchors) {
		var within []Link
		for ; len(sure) > 0 && sure[0][Old].From < gap[Old].To; sure = sure[1:] {
			if j := sure[0][New].From; gap[New].From <= j && j < gap[New].To {
				within = append(within, sure[0])
			}
		}
		guides := a.inOrder(within)
		for _, l := range guides {
			a.remove(l)
		}
		if err := a.alignGap(ctx, gap, guides); err != nil {
			return err
		}
	}

	for _, l := range a.links() {
		if l.held {
			a.remove(l.Link)
		}
	}
	return nil
}

// alignGap aligns a gap, in halves if it is large. It cuts before the middle one of the
// guides, which are pairs in order, or without any at the middle of both sides.
func (a *aligner) alignGap(ctx context.Context, gap Link, guides []Link) error {
	if int64(gap[Old].Len())*int64(gap[New].Len()) <= mostCells {
		return a.alignRegion(ctx, gap, true)
	}

	i, j := (gap[Old].From+gap[Old].To)/2, (gap[New].From+gap[New].To)/2
	var before, after []Link
	if middle := len(guides) / 2; len(guides) > 0 {
		i, j, before, after = guides[middle][Old].From, guides[middle][New].From, guides[:middle], guides[middle+1:]
	}
	if err := a.alignGap(ctx, Link{{gap[Old].From, i}, {gap[New].From, j}}, before); err != nil {
		return err
	}
	return a.alignGap(ctx, Link{{i, gap[Old].To}, {j, gap[New].To}}, after)
}

// linkMoved aligns the free sentences beside each equal sentence that has moved, and around
// each pair of free sentences that are each other's nearest.
func (a *aligner) linkMoved(ctx context.Context) error {
	if err := a.findNearest(ctx, [2][]int{a.free(Old), a.free(New)}); err != nil {
		return err
	}
	seeds := slices.DeleteFunc(a.mutual(), func(l Link) bool { return a.similarityOf(l) < leastSeed })
	slices.SortStableFunc(seeds, func(x, y Link) int { return cmp.Compare(a.similarityOf(y), a.similarityOf(x)) })
	for _, seed := range seeds {
		if !a.isFree(Old, seed[Old].From) || !a.isFree(New, seed[New].From) {
			continue
		}
		if err := a.alignRegion(ctx, a.widen(seed), false); err != nil {
			return err
		}
	}

	for _, l := range a.links() {
		wide := a.widen(l.Link)
		for _, side := range between(wide, []Link{l.Link}) {
			if err := a.alignRegion(ctx, side, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// widen extends a link over the free sentences on either side of it.
func (a *aligner) widen(l Link) Link {
	for side := range l {
		run := &l[side]
		for n := 0; n < mostBeside && a.isFree(side, run.From-1); n++ {
			run.From--
		}
		for n := 0; n < mostBeside && a.isFree(side, run.To); n++ {
			run.To++
		}
	}
	return l
}

// alignRegion links the free sentences of a region in order, so as to maximise the sum of
//
//	similarity² − leastInPlace²
//
// over the links, less mergeCost for each further sentence of a split or merge. Squaring
// makes one good link worth more than two poor ones. Time and memory are in proportion to
// the product of the two sides.
func (a *aligner) alignRegion(ctx context.Context, region Link, inPlace bool) error {
	olds, news := a.freeIn(Old, region[Old]), a.freeIn(New, region[New])
	if len(olds) == 0 || len(news) == 0 {
		return nil
	}

	// The cell (x, y) is for the first x of olds and the first y of news. Its best alignment
	// ends with a step over so many of each.
	type cell struct {
		similarity, score float64
		step              [2]int
	}
	width := len(news) + 1
	cells := make([]cell, (len(olds)+1)*width)
	at := func(x, y int) *cell { return &cells[x*width+y] }
	linkOf := func(x, y int, step [2]int) Link {
		return Link{{olds[x-step[Old]], olds[x-1] + 1}, {news[y-step[New]], news[y-1] + 1}}
	}

	for x := 1; x <= len(olds); x++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		for y := 1; y <= len(news); y++ {
			c := at(x, y)
			try := func(step [2]int, gain float64) {
				if score := at(x-step[Old], y-step[New]).score + gain; score > c.score || c.step == [2]int{} {
					c.score, c.step = score, step
				}
			}
			try([2]int{1, 0}, 0)
			try([2]int{0, 1}, 0)
			c.similarity = a.similarityOf(single(olds[x-1], news[y-1]))
			if c.similarity <= leastInPlace {
				continue
			}
			try([2]int{1, 1}, c.similarity*c.similarity-leastInPlace*leastInPlace)

			for side, count := range [2]int{x, y} {
				likest := c.similarity
				for step := [2]int{1, 1}; step[side] < min(count, mostParts); {
					step[side]++
					l, part := linkOf(x, y, step), at(x-step[Old]+1, y-step[New]+1)
					if l[side].Len() != step[side] || part.similarity <= leastInPlace {
						break
					}
					likest = max(likest, part.similarity)
					if likest < leastMerged {
						continue
					}
					s := a.mergeSimilarity(l)
					try(step, s*s-leastInPlace*leastInPlace-mergeCost*float64(step[side]-1))
				}
			}
		}
	}

	for x, y := len(olds), len(news); x > 0 && y > 0; {
		step := at(x, y).step
		if step[Old] > 0 && step[New] > 0 {
			a.add(link{Link: linkOf(x, y, step), inPlace: inPlace})
		}
		x, y = x-step[Old], y-step[New]
	}
	return nil
}
