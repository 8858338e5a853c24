package learn

import (
	"errors"
	"fmt"
	"slices"
)

// RankingMetrics says how near the top of each query the relevant items come.
// Each figure is a mean over the queries that have a relevant item.
//
// Equal scores count as their mean over all orders (McSherry and Najork, 2008), so
// a file that lists its relevant items first earns nothing by it.
type RankingMetrics struct {
	// Queries is the number measured, and Unanswered the number left out.
	Queries, Unanswered int
	// MAP is the mean average precision: the share of relevant items at or above
	// each relevant item, averaged over those items.
	MAP float64
	// MRR is the mean reciprocal rank: 1 over the rank of the first relevant item.
	MRR float64

	found []float64 // found[k] is the mean number of relevant items among the first k+1
}

// PrecisionAt returns the share of the first k places that hold a relevant item.
// A query with fewer items has empty places. It is 0 if k is below 1.
func (m RankingMetrics) PrecisionAt(k int) float64 {
	if k < 1 || len(m.found) == 0 {
		return 0
	}
	return m.found[min(k, len(m.found))-1] / float64(k)
}

// EvaluateRanking orders the items of each query by falling score. Items with
// equal numbers in queries belong to one query; nil puts them all in one.
func EvaluateRanking(scores []float64, relevant []bool, queries []int) (RankingMetrics, error) {
	if err := checkScores(scores, relevant); err != nil {
		return RankingMetrics{}, err
	}
	if queries == nil {
		queries = make([]int, len(scores))
	}
	if len(queries) != len(scores) {
		return RankingMetrics{}, fmt.Errorf("learn: %d scores but %d entries in queries", len(scores), len(queries))
	}
	if !slices.Contains(relevant, true) {
		return RankingMetrics{}, errors.New("learn: no query has a relevant item")
	}

	var m RankingMetrics
	groups, _ := gatherGroups(relevant, queries)
	for _, g := range groups {
		m.addQuery(cuts(Subset(scores, g.items), Subset(relevant, g.items)))
	}
	n := float64(m.Queries)
	m.MAP, m.MRR = m.MAP/n, m.MRR/n
	var sum float64
	for k, chance := range m.found {
		sum += chance
		m.found[k] = sum / n
	}
	return m, nil
}

// addQuery adds one query to the sums. For now, found[k] sums the chances that
// place k holds a relevant item.
//
// Take a tie of n items of which r are relevant, below R relevant ones. Each of
// its places is relevant with chance r/n. If place j, from 0, is relevant, then
// R + 1 + j(r−1)/(n−1) relevant items are expected at or above it. If none before
// it is, it is relevant with chance r/(n−j).
func (m *RankingMetrics) addQuery(ties []cut) {
	allRelevant := ties[len(ties)-1].positives
	if allRelevant == 0 {
		m.Unanswered++
		return
	}
	m.Queries++

	var above cut
	noneYet := 1.0 // the chance that no relevant item has come so far
	for _, tie := range ties {
		r := tie.positives - above.positives
		n := r + tie.negatives - above.negatives
		for j := range n {
			place := above.positives + above.negatives + j
			if place == len(m.found) {
				m.found = append(m.found, 0)
			}
			rank, chance := float64(place+1), fraction(r, n)
			expected := float64(above.positives+1) + float64(j)*fraction(r-1, n-1)
			m.found[place] += chance
			m.MAP += chance * expected / rank / float64(allRelevant)

			first := noneYet * min(1, fraction(r, n-j))
			m.MRR += first / rank
			noneYet -= first
		}
		above = tie
	}
}
