package docalign

import (
	"context"
	"slices"
)

// review puts the links to the judge, and undoes those that only position or a merge held up.
func (a *aligner) review(ctx context.Context) error {
	if err := a.trimMerges(ctx); err != nil {
		return err
	}
	open := slices.DeleteFunc(a.links(), func(l *link) bool { return l.settled })
	asked := make([]Link, len(open))
	for k, l := range open {
		asked[k] = l.Link
	}
	verdicts, err := a.judge.Verdicts(ctx, asked)
	if err != nil {
		return err
	}

	var weak []Link
	for k, l := range open {
		least := leastMovedChange
		if l.inPlace || a.hasCompany(l.Link) {
			least = leastChange
		}
		l.settled = verdicts[k].Same
		if !l.settled && a.prominence(l.Link) < least {
			weak = append(weak, l.Link)
		}
	}
	for _, l := range weak {
		a.remove(l)
	}
	return nil
}

// hasCompany reports whether the sentences just before a link, or just after it, are a sure link too.
func (a *aligner) hasCompany(l Link) bool {
	linked := func(i, j int) bool {
		if i < 0 || j < 0 || i == len(a.owner[Old]) || j == len(a.owner[New]) {
			return false
		}
		other := a.owner[Old][i]
		return other != nil && other == a.owner[New][j] && (other.settled || a.similarityOf(other.Link) >= leastSure)
	}
	return linked(l[Old].From-1, l[New].From-1) || linked(l[Old].To, l[New].To)
}

// trimMerges frees the first or last part of a split or merge if its trace in the whole is
// faint. The part stays only if the judge accepts the merge, and as readily as without it.
func (a *aligner) trimMerges(ctx context.Context) error {
	var asked []Link // each merge, and then what would be left of it
	for _, l := range a.links() {
		if l.isSingle() {
			continue
		}
		g, trimmed := a.groupOf(l.Link), l.Link
		switch part, trace := g.weakest(); {
		case trace >= plainTrace:
			continue
		case part == 0:
			trimmed[g.side].From++
		case part == g.size-1:
			trimmed[g.side].To--
		default:
			continue
		}
		asked = append(asked, l.Link, trimmed)
	}
	verdicts, err := a.judge.Verdicts(ctx, asked)
	if err != nil {
		return err
	}

	for k := 0; k < len(asked); k += 2 {
		if all, rest := verdicts[k], verdicts[k+1]; !all.Same || rest.Probability > all.Probability {
			inPlace := a.owner[Old][asked[k][Old].From].inPlace
			a.remove(asked[k])
			a.add(link{Link: asked[k+1], inPlace: inPlace})
		}
	}
	return nil
}

// retry offers each free sentence its nearest among those that are free or were rejected.
// Similarity prefers a sentence with the same words to one with the same meaning, and only
// the judge can tell that it was wrong.
func (a *aligner) retry(ctx context.Context) error {
	isOpen := func(side, i int) bool {
		l := a.owner[side][i]
		return l == nil || !l.settled && l.isSingle()
	}
	var open [2][]int
	for side, rest := range a.rest {
		open[side] = slices.DeleteFunc(slices.Clone(rest), func(i int) bool { return !isOpen(side, i) })
	}
	if err := a.findNearest(ctx, open); err != nil {
		return err
	}

	var asked []Link
	for side := range open {
		for _, i := range a.free(side) {
			var pair [2]int
			nearest := a.points[side][i].nearest
			pair[side], pair[1-side] = i, nearest.index
			if nearest.similarity >= leastSeed {
				asked = append(asked, single(pair[Old], pair[New]))
			}
		}
	}
	verdicts, err := a.judge.Verdicts(ctx, asked)
	if err != nil {
		return err
	}

	for k, l := range asked {
		i, j := l[Old].From, l[New].From
		movedChange := a.isFree(Old, i) && a.isFree(New, j) && a.prominence(l) >= leastMovedChange
		reworded := verdicts[k].Same && isOpen(Old, i) && isOpen(New, j)
		if !movedChange && !reworded {
			continue
		}
		for _, rejected := range []*link{a.owner[Old][i], a.owner[New][j]} {
			if rejected != nil {
				a.remove(rejected.Link)
			}
		}
		a.add(link{Link: l, settled: verdicts[k].Same})
	}
	return nil
}
