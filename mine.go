package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"slices"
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
	Similarity  float64 `json:"similarity"`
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
	if emit == nil {
		return MineReport{}, errors.New("paraphrase: Mine was given a nil emit")
	}
	m, err := d.newMiner(ctx, texts, s)
	if err != nil {
		return MineReport{}, err
	}
	pairs := pairStream{miner: m, partners: make([][]partner, len(m.items)), emit: emit}
	err = m.run(ctx, pairs.add)
	if errors.Is(err, errEnoughPairs) {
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
	s.partners[item] = append(append(s.partners[item], later...), partner{item, 1, 1})
	for _, p := range later {
		s.partners[p.item] = append(s.partners[p.item], partner{item, p.probability, p.similarity})
	}
	for ; s.next < len(s.itemOf) && s.itemOf[s.next] <= item; s.next++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, pair := range s.pairsOf(s.next) {
			s.emitted++
			if s.settings.MaxPairs > 0 && s.emitted > s.settings.MaxPairs {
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
			pairs = append(pairs, MinedPair{a, b, p.probability, p.similarity})
		}
	}
	slices.SortFunc(pairs, func(x, y MinedPair) int { return cmp.Compare(x.B, y.B) })
	return pairs
}
