package paraphrase

import (
	"slices"

	"github.com/paraphrase/paraphrase/internal/neighbor"
)

const (
	// groupMargin is how many groups beyond 2K are scored: those with the most relevant entries.
	groupMargin = 20
	// groupMembers is the most texts by which a group is scored. A larger group is represented
	// by those that are most relevant, which also suits one that has several themes.
	groupMembers = 16
	// textsPerGroup is how many texts are looked at for each group that is wanted.
	textsPerGroup = 4
)

// A shelfSearch is the part of one search that runs under the index's lock.
type shelfSearch struct {
	SearchSettings
	shelf *shelf
	probe *neighbor.Probe
	scope neighbor.Scope
}

// candidates returns the hits from which the best are chosen, scored by relevance.
func (f indexSearch) candidates(query *neighbor.Profile) ([]Hit, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()

	shelf := f.shelves[f.Tenant]
	if err := f.dim.check(query); err != nil || shelf == nil {
		return nil, err
	}
	s := shelfSearch{f.SearchSettings, shelf, shelf.table.Probe(query), shelf.table.All()}
	s.K = min(s.K, len(f.byID))
	if s.Filter != nil {
		s = s.filtered(s.Filter)
	}

	switch {
	case s.Rank == ByMeaning && s.Groups:
		// The most relevant texts may all be of one group.
		return append(s.entries(2*s.K+searchMargin), s.groups(s.K)...), nil
	case s.Rank == ByMeaning:
		return s.entries(2*s.K + searchMargin), nil
	case s.Groups:
		return s.groups(2*s.K + groupMargin), nil
	}
	return s.entries(s.K), nil
}

// filtered returns the search with a filter in place of any that it had.
func (s shelfSearch) filtered(filter func(Entry) bool) shelfSearch {
	slots := s.shelf.slots
	s.Filter = filter
	s.scope.Accept = func(slot int) bool {
		for range slots[slot].records.admitted(sameText, filter) {
			return true
		}
		return false
	}
	return s
}

func (s shelfSearch) hit(r *record, relevance float64) Hit {
	return Hit{Entry: r.entry(), Score: relevance, Relevance: relevance, Result: Result{Similarity: s.probe.Similarity(r.item.slot)}}
}

// entries returns the n most relevant texts, each under its first K entries, or if groups are
// ranked, under the first entry of each of K groups.
func (s shelfSearch) entries(n int) []Hit {
	var hits []Hit
	for _, near := range s.probe.Near(n, s.scope) {
		start, seen := len(hits), map[string]bool{}
		for r := range s.shelf.slots[near.Slot].records.admitted(sameText, s.Filter) {
			if !s.Groups || r.group == "" || !seen[r.group] {
				hits, seen[r.group] = append(hits, s.hit(r, near.Relevance)), true
			}
			if len(hits)-start == s.K {
				break
			}
		}
	}
	return hits
}

// A nearGroup is a group's most relevant entry, and the slots by which it is scored.
type nearGroup struct {
	best  *record
	slots []int
}

func (g *nearGroup) include(slot int) (isFull bool) {
	if len(g.slots) < groupMembers && !slices.Contains(g.slots, slot) {
		g.slots = append(g.slots, slot)
	}
	return len(g.slots) == groupMembers
}

// groups returns the best entry of each of the first n groups, with the group's relevance. It
// looks as far as it must for K of them.
func (s shelfSearch) groups(n int) []Hit {
	var groups []*nearGroup
	found := map[groupKey]bool{}
	for rest := s; len(groups) < min(s.K, len(s.shelf.groups)+s.shelf.ungrouped); {
		pool := s.probe.Near(textsPerGroup*n, rest.scope)
		for _, g := range rest.gather(pool, n-len(groups)) {
			groups, found[g.best.entry().groupKey()] = append(groups, g), true
		}
		if len(pool) < textsPerGroup*n {
			break
		}

		// A few large groups may have filled the pool, so the next one is without them.
		rest = s.filtered(func(e Entry) bool { return !found[e.groupKey()] && (s.Filter == nil || s.Filter(e)) })
	}

	hits := make([]Hit, len(groups))
	for i, g := range groups {
		for r := range s.shelf.groups[g.best.group].admitted(sameGroup, s.Filter) {
			if g.include(r.item.slot) {
				break
			}
		}
		hits[i] = s.hit(g.best, s.probe.GroupRelevance(g.slots))
	}
	return hits
}

// gather sorts a pool's entries into the first n groups that they have.
func (s shelfSearch) gather(pool []neighbor.Neighbor, n int) []*nearGroup {
	var groups []*nearGroup
	byName := map[string]*nearGroup{}
	for _, near := range pool {
		for r := range s.shelf.slots[near.Slot].records.admitted(sameText, s.Filter) {
			g := byName[r.group]
			if g == nil && len(groups) < n {
				g = &nearGroup{best: r}
				groups = append(groups, g)
			}
			if g == nil {
				continue
			}

			g.include(near.Slot)
			if r.group != "" {
				byName[r.group] = g
			}
		}
	}
	return groups
}
