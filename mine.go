package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/paraphrase/paraphrase/internal/disjoint"
)

// MineSettings control [Detector.Mine] and [Detector.Groups].
type MineSettings struct {
	// Patience is how many of a text's candidates in a row the detector must reject
	// before the rest are passed over, 24 by default. More finds more, at a cost in
	// proportion.
	Patience int
	// MaxCandidates caps the candidates of one text, 1,000 by default. It is reached
	// only where a text has very many different paraphrases.
	MaxCandidates int
	// MaxPairs, if not 0, caps the pairs that Mine gives.
	MaxPairs int
	// Skip, if not nil, is told of each text that cannot be analysed, and mining
	// goes on without it. Otherwise the first such text ends it.
	Skip func(*ItemError)
	// Workers is the number of goroutines; 0 means every core. The results do not
	// depend on it.
	Workers int
	// Progress is as in [TrainSettings].
	Progress func(stage string, done, total int)
}

// A MinedPair is two texts that are paraphrases. A and B are their indexes, and A
// is the smaller.
type MinedPair struct {
	A           int     `json:"a"`
	B           int     `json:"b"`
	Probability float64 `json:"probability"`
}

// A MineReport says what mining did, and whether a cap cut its results.
type MineReport struct {
	// Distinct is the number of different texts, and Comparisons the number of pairs
	// that the detector judged.
	Distinct, Comparisons int
	// Truncated is true if results are, or may be, missing because of a cap: either
	// there were more pairs than MaxPairs, or CappedTexts is not 0.
	Truncated bool
	// CappedTexts counts the texts whose candidates were still being accepted when
	// MaxCandidates was reached.
	CappedTexts int
}

var errEnoughPairs = errors.New("enough pairs")

// Mine finds the paraphrases among texts, and calls emit with each pair as it goes,
// in order of A and then of B. An error from emit ends it.
//
// It does not compare every pair: each text is judged against its most likely
// partners, found as by an [Index], so the cost is close to linear and a few pairs
// can be missed. Equal texts are analysed once, but n of them are n(n-1)/2 pairs;
// [Detector.Groups] avoids that.
func (d *Detector) Mine(ctx context.Context, texts []string, s MineSettings, emit func(MinedPair) error) (MineReport, error) {
	m, err := d.newMiner(ctx, texts, s)
	if err != nil {
		return MineReport{}, err
	}
	pairs := pairStream{miner: m, partners: make([][]partner, len(m.items)), emit: emit}
	if err = m.run(ctx, nil, pairs.add); errors.Is(err, errEnoughPairs) {
		m.report.Truncated, err = true, nil
	}
	return m.report, err
}

// A pairStream turns the partners of distinct texts into pairs of indexes.
type pairStream struct {
	*miner
	partners      [][]partner // Both earlier and later ones.
	next, emitted int         // The next index to emit the pairs of, and the pairs so far.
	emit          func(MinedPair) error
}

// add takes an item's later partners, and emits every pair that is now complete.
func (s *pairStream) add(ctx context.Context, item int, later []partner) error {
	s.partners[item] = append(append(s.partners[item], later...), partner{item, 1})
	for _, p := range later {
		s.partners[p.item] = append(s.partners[p.item], partner{item, p.probability})
	}
	for ; s.next < len(s.itemOf) && s.itemOf[s.next] <= item; s.next++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, pair := range s.pairsOf(s.next) {
			if s.emitted++; s.settings.MaxPairs > 0 && s.emitted > s.settings.MaxPairs {
				return errEnoughPairs
			}
			if err := s.emit(pair); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *pairStream) pairsOf(a int) []MinedPair {
	if s.itemOf[a] == skipped {
		return nil
	}
	var pairs []MinedPair
	for _, p := range s.partners[s.itemOf[a]] {
		members := s.members[p.item]
		first, _ := slices.BinarySearch(members, a+1)
		for _, b := range members[first:] {
			pairs = append(pairs, MinedPair{a, b, p.probability})
		}
	}
	slices.SortFunc(pairs, func(x, y MinedPair) int { return cmp.Compare(x.B, y.B) })
	return pairs
}

// Groups returns the indexes of the texts that paraphrase one another: groups of
// two or more, each ascending, in order of their first members. A chain of
// paraphrases joins a group, so its ends may differ more than the threshold allows.
//
// It works as [Detector.Mine] does, but does not compare texts that are already in
// one group, and equal texts cost almost nothing.
func (d *Detector) Groups(ctx context.Context, texts []string, s MineSettings) ([][]int, MineReport, error) {
	m, err := d.newMiner(ctx, texts, s)
	if err != nil {
		return nil, MineReport{}, err
	}
	sets := disjoint.New(len(m.items))
	err = m.run(ctx, sets.Together, func(_ context.Context, item int, later []partner) error {
		for _, p := range later {
			sets.Join(item, p.item)
		}
		return nil
	})
	if err != nil {
		return nil, m.report, err
	}
	groups := make([][]int, len(m.items))
	for i, item := range m.itemOf {
		if item != skipped {
			root := sets.Root(item)
			groups[root] = append(groups[root], i)
		}
	}
	groups = slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Compare(a[0], b[0]) })
	return groups, m.report, nil
}
