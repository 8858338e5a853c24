package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

// A LabeledQuery is a query and its right answer.
type LabeledQuery struct {
	Text string
	// Answer is the Group of the right entries, or the ID of one that has no group. It is
	// empty if the query is out of scope, so that the right answer is "none of these".
	Answer string
}

// measuredHits is how far down the hits a right answer counts for MRR.
const measuredHits = 10

// SearchMetrics say how well a search answers labelled queries.
type SearchMetrics struct {
	// InScope counts the queries whose answer is among the entries searched, and OutOfScope the
	// others. Missing counts those of the others that name an answer, which may be a slip.
	InScope    int `json:"in_scope"`
	OutOfScope int `json:"out_of_scope"`
	Missing    int `json:"missing"`
	// Top1 and Top5 are the shares of the queries in scope that have a right hit first, and among
	// the first five. MRR is the mean of 1/rank for the first right hit, or of 0 if that is below
	// the tenth. No MinScore applies to them.
	Top1 float64 `json:"top1"`
	Top5 float64 `json:"top5"`
	MRR  float64 `json:"mrr"`

	firsts []firstHit // By falling score.
}

// A firstHit is what came of one query. The score is negative if it had no hit.
type firstHit struct {
	score          float64
	right, inScope bool
}

// A SearchPoint says what comes of answering each query by its first hit, or by "none of
// these" if that scores below MinScore. A share of no queries is 0.
type SearchPoint struct {
	MinScore float64 `json:"min_score"`
	// Accuracy is the share of all queries that get the right answer, "none" included.
	Accuracy float64 `json:"accuracy"`
	// Precision is the share that are right among those that get a hit.
	Precision float64 `json:"precision"`
	// Recall is the share of the queries in scope that get a right hit.
	Recall float64 `json:"recall"`
	// Refused is the share of the queries out of scope that get none.
	Refused float64 `json:"refused"`
}

// Measure runs a search for each query, and compares the hits with its answer. It ignores
// s.K and s.MinScore. The error for bad queries is that of [Index.FindAll].
func (x *Index) Measure(ctx context.Context, queries []LabeledQuery, s SearchSettings, b BatchSettings) (SearchMetrics, error) {
	if len(queries) == 0 {
		return SearchMetrics{}, errors.New("paraphrase: there are no queries to measure")
	}
	texts := make([]string, len(queries))
	for i, query := range queries {
		texts[i] = query.Text
	}
	s.K, s.MinScore, s.Judge = measuredHits, 0, false
	found, err := x.FindAll(ctx, texts, s, b)
	if err != nil {
		return SearchMetrics{}, err
	}

	answers := map[string]bool{}
	for entry := range x.All() {
		if entry.Tenant == s.Tenant && (s.Filter == nil || s.Filter(entry)) {
			answers[entry.answer()] = true
		}
	}
	var m SearchMetrics
	for i, query := range queries {
		m.add(query.Answer, query.Answer != "" && answers[query.Answer], found[i])
	}

	n := float64(max(m.InScope, 1))
	m.Top1, m.Top5, m.MRR = m.Top1/n, m.Top5/n, m.MRR/n
	slices.SortFunc(m.firsts, func(a, b firstHit) int { return cmp.Compare(b.score, a.score) })
	return m, nil
}

func (e Entry) answer() string { return cmp.Or(e.Group, e.ID) }

// add counts one query. The shares are sums until Measure divides them.
func (m *SearchMetrics) add(answer string, inScope bool, hits []Hit) {
	rank := 1 + slices.IndexFunc(hits, func(hit Hit) bool { return inScope && hit.answer() == answer })
	first := firstHit{score: -1, right: rank == 1, inScope: inScope}
	if len(hits) > 0 {
		first.score = hits[0].Score
	}
	m.firsts = append(m.firsts, first)

	switch {
	case inScope:
		m.InScope++
	case answer != "":
		m.Missing++
		fallthrough
	default:
		m.OutOfScope++
	}
	if rank == 0 {
		return
	}

	m.MRR += 1 / float64(rank)
	if rank == 1 {
		m.Top1++
	}
	if rank <= 5 {
		m.Top5++
	}
}

// A tally counts the queries that get a hit.
type tally struct{ answered, right, outOfScope int }

func (t *tally) add(first firstHit) {
	t.answered++
	if first.right {
		t.right++
	}
	if !first.inScope {
		t.outOfScope++
	}
}

func (m SearchMetrics) point(minScore float64, t tally) SearchPoint {
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	refused := m.OutOfScope - t.outOfScope
	return SearchPoint{minScore, share(t.right+refused, len(m.firsts)), share(t.right, t.answered), share(t.right, m.InScope), share(refused, m.OutOfScope)}
}

// At returns what comes of the given MinScore.
func (m SearchMetrics) At(minScore float64) SearchPoint {
	var t tally
	for _, first := range m.firsts {
		if first.score >= max(minScore, 0) {
			t.add(first)
		}
	}
	return m.point(minScore, t)
}

// Choose returns the MinScore that has the highest accuracy, among those with at least the
// given precision, which may be 0. It lies halfway between two queries' scores, and of equals
// is the lowest. Choose reports false if there is none.
//
// The point flatters the search a little, since the same queries chose it.
func (m SearchMetrics) Choose(precision float64) (best SearchPoint, ok bool) {
	var t tally
	for i, first := range m.firsts {
		if first.score < 0 {
			break
		}
		t.add(first)

		minScore := 0.0
		if i+1 < len(m.firsts) && m.firsts[i+1].score >= 0 {
			next := m.firsts[i+1].score
			if next == first.score {
				continue
			}
			minScore = max((first.score+next)/2, math.Nextafter(next, 1))
		}
		if p := m.point(minScore, t); p.Precision >= precision && p.Accuracy >= best.Accuracy {
			best, ok = p, true
		}
	}
	return best, ok
}
