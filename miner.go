package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/internal/parallel"
)

const (
	defaultPatience      = 24
	defaultMaxCandidates = 1000
	// minerBatch is the most items searched between two hand-overs of results. It
	// does not depend on the workers, so neither do the results.
	minerBatch = 512
	// skipped is the item of a text that could not be analysed.
	skipped = -1
)

// A miner finds, for each distinct text of a collection, the later ones that
// paraphrase it. Distinct texts are items, numbered by first appearance.
type miner struct {
	detector *Detector
	settings MineSettings
	items    []candidate
	table    *neighbor.Table
	itemOf   []int   // For each index of the collection.
	members  [][]int // For each item, its indexes, ascending.
	report   MineReport
}

type partner struct {
	item        int
	probability float64
}

func (d *Detector) newMiner(ctx context.Context, texts []string, s MineSettings) (*miner, error) {
	if s.Patience < 0 || s.MaxCandidates < 0 || s.MaxPairs < 0 {
		return nil, errors.New("paraphrase: Patience, MaxCandidates and MaxPairs must not be negative")
	}
	s.Patience, s.MaxCandidates = cmp.Or(s.Patience, defaultPatience), cmp.Or(s.MaxCandidates, defaultMaxCandidates)
	profiler := neighbor.NewProfiler(d.vectors)
	m := &miner{detector: d, settings: s, table: neighbor.NewTable(profiler), itemOf: make([]int, len(texts))}
	distinct, numbers := deduplicate(texts)
	all, faults, err := d.candidates(ctx, profiler, distinct, BatchSettings{s.Workers, parallel.Stage(s.Progress, "analysing")})
	if err != nil {
		return nil, err
	}
	itemOfNumber := make([]int, len(distinct))
	for number, c := range all {
		if itemOfNumber[number] = skipped; faults[number] == nil {
			itemOfNumber[number], m.items = len(m.items), append(m.items, c)
			m.table.Add(c.profile)
		}
	}
	m.members, m.report.Distinct = make([][]int, len(m.items)), len(m.items)
	for i, number := range numbers {
		item := itemOfNumber[number]
		switch m.itemOf[i] = item; {
		case item != skipped:
			m.members[item] = append(m.members[item], i)
		case s.Skip == nil:
			return nil, &ItemError{i, faults[number]}
		default:
			s.Skip(&ItemError{i, faults[number]})
		}
	}
	return m, nil
}

// run hands each item's later partners to found, in order. Pairs for which known
// is true are not compared; known may be nil, and never runs beside found. Batches
// start small, so that what the first items find spares the later ones.
func (m *miner) run(ctx context.Context, known func(a, b int) bool, found func(ctx context.Context, item int, later []partner) error) error {
	finished := parallel.Counter(len(m.items), parallel.Stage(m.settings.Progress, "comparing"))
	for first := 0; first < len(m.items); {
		batch := make([]search, min(max(first, 1), minerBatch, len(m.items)-first))
		err := parallel.For(ctx, len(batch), m.settings.Workers, func(_, i int) (err error) {
			batch[i], err = m.search(ctx, first+i, known)
			finished(1)
			return err
		})
		if err != nil {
			return err
		}
		for _, s := range batch {
			if m.report.Comparisons += s.comparisons; s.capped {
				m.report.CappedTexts++
				m.report.Truncated = true
			}
			if err := found(ctx, first, s.partners); err != nil {
				return err
			}
			first++
		}
	}
	return nil
}

// A search is the outcome for one item.
type search struct {
	partners    []partner
	comparisons int
	capped      bool
}

// search judges an item's later neighbours, best first, until Patience in a row are
// rejected. When it runs out of neighbours first, it asks for more.
func (m *miner) search(ctx context.Context, item int, known func(a, b int) bool) (search, error) {
	var (
		s        search
		query    = m.items[item]
		seen     = map[int]bool{}
		rejected = 0
		most     = min(m.settings.MaxCandidates, len(m.items))
	)
	for n := min(3*min(m.settings.Patience, most), most); ; n = min(4*n, most) {
		for _, other := range m.table.Near(query.profile, item+1, n) {
			if seen[other] {
				continue
			}
			if seen[other] = true; known != nil && known(item, other) {
				rejected = 0
				continue
			}
			if err := ctx.Err(); err != nil {
				return s, err
			}
			result, err := m.detector.compare(ctx, query.text, m.items[other].text)
			if err != nil {
				return s, &ItemError{m.members[item][0], fmt.Errorf("comparing it with index %d: %w", m.members[other][0], err)}
			}
			if s.comparisons++; result.Paraphrase {
				s.partners, rejected = append(s.partners, partner{other, result.Probability}), 0
			} else if rejected++; rejected >= m.settings.Patience {
				return s, nil
			}
		}
		if remaining := len(m.items) - item - 1; n >= remaining || n == most {
			s.capped = n < remaining
			return s, nil
		}
	}
}
