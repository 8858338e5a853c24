package paraphrase

import (
	"cmp"
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/internal/disjoint"
	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/internal/parallel"
)

// Groups returns the indexes of the texts that paraphrase one another: groups of
// two or more, each ascending, in order of their first members. A chain of
// paraphrases joins a group, so its ends may differ more than the threshold allows;
// [Detector.Dedupe] has no chains.
//
// It works as [Detector.Mine] does, but needs only one accepted pair to join a text to a
// group, so equal texts and near-copies cost little.
func (d *Detector) Groups(ctx context.Context, texts []string, s MineSettings) ([][]int, MineReport, error) {
	m, err := d.newMiner(ctx, texts, s)
	if err != nil {
		return nil, MineReport{}, err
	}
	g := grouper{m, disjoint.New(len(m.items))}
	err = sweep[*joining]{
		look: func(item, from int) (*joining, error) {
			j := &joining{item: item}
			return j, g.join(ctx, j, 0, from)
		},
		settle: func(_, from int, j *joining) error { return g.settle(ctx, j, from) },
	}.run(ctx, len(m.items), s.Workers, parallel.Stage(s.Progress, "comparing"))
	if err != nil {
		return nil, m.report, err
	}

	groups := make([][]int, len(m.items))
	for i, item := range m.itemOf {
		if item != skipped {
			root := g.sets.Root(item)
			groups[root] = append(groups[root], i)
		}
	}
	groups = slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Compare(a[0], b[0]) })
	return groups, m.report, nil
}

// A grouper joins each item to the sets of the earlier items that paraphrase it.
type grouper struct {
	*miner
	sets disjoint.Sets
}

// A joining is one item's search for sets.
type joining struct {
	item int
	search
	// floor is the relevance below which candidates are not judged.
	floor float64
}

// bridgeShare bounds the search of a text that has joined a set: it looks for further sets
// only among texts that are at least this share as relevant as its partner. A less relevant
// paraphrase has had its chance with that partner.
const bridgeShare = 0.5

// join judges the items in [from, to), best first, until Patience in a row are rejected. It
// passes over the sets in which the item already has a partner.
func (g grouper) join(ctx context.Context, j *joining, from, to int) error {
	var (
		probe    = g.table.Probe(new(g.table.Profile(j.item)))
		judged   = map[int]bool{}
		rejected = 0
		joined   []int // The roots of the partners' sets.
		covered  = 0   // The size of those that this call adds.
	)
	for _, p := range j.partners {
		joined = append(joined, g.sets.Root(p.item))
	}
	isOpen := func(other int) bool { return !slices.Contains(joined, g.sets.Root(other)) && !judged[other] }
	scope := neighbor.Scope{From: from, To: to, Accept: isOpen}

	for more := true; more && covered < to; {
		n := g.settings.Patience - rejected
		candidates := probe.Near(n, scope)
		more = len(candidates) == n
		for _, c := range candidates {
			if c.Relevance < j.floor {
				return nil
			}
			if !isOpen(c.Slot) {
				continue
			}
			if j.comparisons >= g.settings.MaxCandidates {
				j.capped = true
				return nil
			}

			accepted, err := g.judge(ctx, &j.search, j.item, c.Slot)
			if err != nil {
				return err
			}
			judged[c.Slot], rejected = true, rejected+1
			if accepted {
				joined, covered, rejected = append(joined, g.sets.Root(c.Slot)), covered+g.sets.Size(c.Slot), 0
				j.floor = max(j.floor, bridgeShare*c.Relevance)
			}
			if rejected == g.settings.Patience {
				j.floor = max(j.floor, c.Relevance)
				return nil
			}
		}
	}
	return nil
}

// settle finishes an item's search among the earlier items of its own batch, and joins the sets.
func (g grouper) settle(ctx context.Context, j *joining, from int) error {
	if err := g.join(ctx, j, from, j.item); err != nil {
		return err
	}
	for _, p := range j.partners {
		g.sets.Join(j.item, p.item)
	}
	g.count(j.search)
	return nil
}
