package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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
	items    []*Text
	table    neighbor.Table
	itemOf   []int   // For each index of the collection.
	members  [][]int // For each item, its indexes, ascending.
	report   MineReport
}

type partner struct {
	item                    int
	probability, similarity float64
}

func (d *Detector) newMiner(ctx context.Context, texts []string, s MineSettings) (*miner, error) {
	if s.Patience < 0 || s.MaxCandidates < 0 || s.MaxPairs < 0 {
		return nil, errors.New("paraphrase: Patience, MaxCandidates and MaxPairs must not be negative")
	}
	s.Patience, s.MaxCandidates = cmp.Or(s.Patience, defaultPatience), cmp.Or(s.MaxCandidates, defaultMaxCandidates)
	m := &miner{detector: d, settings: s, itemOf: make([]int, len(texts))}

	distinct, numbers := deduplicate(texts)
	r := subjectReader{reader: d.reader, analyse: true}
	subjects, faults, err := r.readAll(ctx, distinct, BatchSettings{s.Workers, parallel.Stage(s.Progress, "analysing")})
	if err != nil {
		return nil, err
	}
	var dim dimension
	itemOfNumber := slices.Repeat([]int{skipped}, len(distinct))
	for number, subject := range subjects {
		if faults[number] == nil {
			faults[number] = dim.admit(subject.profile)
		}
		if faults[number] == nil {
			itemOfNumber[number], m.items = len(m.items), append(m.items, subject.text)
			m.table.Add(subject.profile)
		}
	}

	m.members, m.report.Distinct = make([][]int, len(m.items)), len(m.items)
	for i, number := range numbers {
		item := itemOfNumber[number]
		m.itemOf[i] = item
		switch {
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

// run hands each item's later partners to found, in order. Batches start small, so that
// the first results come soon.
func (m *miner) run(ctx context.Context, found func(ctx context.Context, item int, later []partner) error) error {
	finished := parallel.Counter(len(m.items), parallel.Stage(m.settings.Progress, "comparing"))
	for first := 0; first < len(m.items); {
		batch := make([]search, min(max(first, 1), minerBatch, len(m.items)-first))
		err := parallel.For(ctx, len(batch), m.settings.Workers, func(_, i int) (err error) {
			batch[i], err = m.search(ctx, first+i)
			finished(1)
			return err
		})
		if err != nil {
			return err
		}

		for _, s := range batch {
			m.count(s)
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

func (m *miner) count(s search) {
	m.report.Comparisons += s.comparisons
	if s.capped {
		m.report.CappedTexts++
		m.report.Truncated = true
	}
}

// search judges an item's later neighbours, best first, until Patience in a row are
// rejected. When it runs out of neighbours first, it asks for more.
func (m *miner) search(ctx context.Context, item int) (search, error) {
	const firstFactor, growth = 2, 4 // of the neighbours asked for
	var (
		s        search
		probe    = m.table.Probe(new(m.table.Profile(item)))
		later    = neighbor.Scope{From: item + 1, To: len(m.items)}
		seen     = map[int]bool{}
		rejected = 0
		most     = min(m.settings.MaxCandidates, len(m.items))
	)
	for n := min(firstFactor*min(m.settings.Patience, most), most); ; n = min(growth*n, most) {
		for _, other := range probe.Near(n, later) {
			if seen[other.Slot] {
				continue
			}
			accepted, err := m.judge(ctx, &s, item, other.Slot)
			seen[other.Slot], rejected = true, rejected+1
			if accepted {
				rejected = 0
			}
			if err != nil || rejected >= m.settings.Patience {
				return s, err
			}
		}
		if remaining := later.To - later.From; n >= remaining || n == most {
			s.capped = n < remaining
			return s, nil
		}
	}
}

// judge compares two items as part of a search, and reports whether they are partners.
func (m *miner) judge(ctx context.Context, s *search, item, other int) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	result, err := m.detector.compare(ctx, m.items[item], m.items[other])
	if err != nil {
		return false, &ItemError{m.members[item][0], fmt.Errorf("comparing it with index %d: %w", m.members[other][0], err)}
	}

	s.comparisons++
	if result.Paraphrase {
		s.partners = append(s.partners, partner{other, result.Probability, result.Similarity})
	}
	return result.Paraphrase, nil
}
