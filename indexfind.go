package paraphrase

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// A Ranking is the question that a search answers.
type Ranking int

const (
	// ByRelevance asks which entries are about the same thing as the query. It joins the
	// similarity of their vectors with the rare words that they share, and needs no verdict.
	// It suits routing questions and finding related tickets.
	ByRelevance Ranking = iota
	// ByMeaning asks which entries say the same as the query, and ranks by the detector's
	// probability. It suits a cache, where a near miss must lose to a true paraphrase. The
	// detector judges the 2K + 48 distinct texts that are most relevant.
	ByMeaning
)

const (
	defaultHits = 5
	// searchMargin is how many candidates beyond 2K the detector judges.
	searchMargin = 48
)

// SearchSettings control [Index.Find]. The zero value asks for the five most relevant
// entries that have no tenant.
type SearchSettings struct {
	Rank Ranking
	// K is the most hits to return, 5 by default.
	K int
	// MinScore leaves out the hits whose Score is lower, so that the answer can be "none of
	// these". [Index.Measure] helps to choose it.
	MinScore float64
	// Groups ranks groups of entries, and gives each as its best entry. By relevance a group is
	// scored by its entries together, which is much more accurate than by its best alone.
	Groups bool
	// Tenant is the one tenant whose entries are searched.
	Tenant string
	// Filter, if not nil, must be true of an entry for it to count. It is asked before the
	// candidates are chosen, so it costs no recall. It runs while the index is locked, so it
	// must be quick and must not call the index.
	Filter func(Entry) bool
	// Judge also gives verdicts on the hits of a search by relevance, without changing their
	// order.
	Judge bool
}

// A Hit is an entry that a search found.
type Hit struct {
	Entry
	// Score is what the hits are ranked by: Relevance, or by meaning the Probability.
	Score float64 `json:"score"`
	// Relevance, from 0 to 1, is that of the entry or of its group. It depends a little on the
	// tenant's other entries, which say what words are rare.
	Relevance float64 `json:"relevance"`
	// Judged is false if no verdict was asked for, or if a text is too long for one. The Result
	// then has only its Similarity, to within about 0.002.
	Judged bool `json:"judged"`
	Result
}

// A Match is an entry and the verdict on it and a query.
type Match struct {
	Entry
	Result
}

// Search returns the k entries that are most probably paraphrases of query, best
// first. It returns fewer only if the index has fewer, so look at each match's
// Paraphrase field: the best may still be a poor one.
//
// The detector judges 2k + 48 distinct texts, so up to that size a search is
// exhaustive. It is [Index.Find] with [ByMeaning], among the entries that have no tenant.
func (x *Index) Search(ctx context.Context, query string, k int) ([]Match, error) {
	if k < 1 {
		return nil, fmt.Errorf("paraphrase: k is %d, and must be at least 1", k)
	}
	hits, err := x.Find(ctx, query, SearchSettings{Rank: ByMeaning, K: k})
	var matches []Match
	for _, hit := range hits {
		matches = append(matches, Match{hit.Entry, hit.Result})
	}
	return matches, err
}

// Find returns the entries that best answer a query, best first. With no MinScore it returns
// K of them if there are so many, however poor.
func (x *Index) Find(ctx context.Context, query string, s SearchSettings) ([]Hit, error) {
	f, err := x.newSearch(s)
	if err != nil {
		return nil, err
	}
	hits, faults := f.answerAll(ctx, []string{query})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return wrap(hits[0], faults[0])
}

// FindAll is [Index.Find] for many queries, in parallel and in batches. Bad queries do not
// keep the others from their hits: the error then joins an [*ItemError] for each. If ctx
// ends, its error is all that is returned.
func (x *Index) FindAll(ctx context.Context, queries []string, s SearchSettings, b BatchSettings) ([][]Hit, error) {
	f, err := x.newSearch(s)
	if err != nil {
		return nil, err
	}

	hits, faults := make([][]Hit, len(queries)), make([]error, len(queries))
	err = forBatches(ctx, len(queries), stepBatch, b, func(from, to int) error {
		someHits, someFaults := f.answerAll(ctx, queries[from:to])
		copy(hits[from:], someHits)
		copy(faults[from:], someFaults)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return hits, joinFaults(faults)
}

// An indexSearch is an index and settings that have been checked.
type indexSearch struct {
	*Index
	SearchSettings
}

func (x *Index) newSearch(s SearchSettings) (indexSearch, error) {
	var err error
	switch {
	case x.detector == nil:
		err = errZeroIndex
	case s.Rank != ByRelevance && s.Rank != ByMeaning:
		err = fmt.Errorf("there is no Ranking %d", s.Rank)
	case s.K < 0:
		err = fmt.Errorf("SearchSettings.K is %d, and must not be negative", s.K)
	case !(0 <= s.MinScore && s.MinScore <= 1):
		err = fmt.Errorf("MinScore %v is not between 0 and 1", s.MinScore)
	}
	s.K, s.Judge = cmp.Or(s.K, defaultHits), s.Judge || s.Rank == ByMeaning
	return wrap(indexSearch{x, s}, err)
}

// answerAll gives each query of one batch its hits or a fault.
func (f indexSearch) answerAll(ctx context.Context, queries []string) ([][]Hit, []error) {
	r := subjectReader{reader: f.detector.reader, analyse: f.Judge, long: f.Rank == ByRelevance}
	subjects, faults := r.read(ctx, queries)

	hits := make([][]Hit, len(queries))
	for i, query := range subjects {
		if faults[i] != nil {
			faults[i] = &textError{"query text", faults[i]}
		} else {
			hits[i], faults[i] = f.answer(ctx, query)
		}
	}
	return hits, faults
}

func (f indexSearch) answer(ctx context.Context, query *subject) ([]Hit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	hits, err := f.candidates(query.profile)
	if err != nil {
		return nil, err
	}

	if f.Rank == ByRelevance {
		hits = f.best(hits)
		return hits, f.judge(ctx, query.text, hits)
	}
	if err := f.judge(ctx, query.text, hits); err != nil {
		return nil, err
	}
	for i := range hits {
		hits[i].Score = hits[i].Probability
	}
	return f.best(hits), nil
}

// best orders the hits and keeps those that were asked for. Of equals, the earlier stays first.
func (f indexSearch) best(hits []Hit) []Hit {
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })

	var kept []Hit
	seen := map[groupKey]bool{}
	for _, hit := range hits {
		if len(kept) == f.K || hit.Score < f.MinScore {
			break
		}
		if key := hit.groupKey(); !f.Groups || !seen[key] {
			kept, seen[key] = append(kept, hit), true
		}
	}
	return kept
}

// judge gives the hits their verdicts, unless the query is nil. Equal texts are judged once.
func (f indexSearch) judge(ctx context.Context, query *Text, hits []Hit) error {
	if query == nil {
		return nil
	}
	inputs := make([]string, len(hits))
	for i, hit := range hits {
		inputs[i] = hit.Text
	}
	distinct, numbers := deduplicate(inputs)
	texts, faults := f.cache.analyse(ctx, distinct)

	results := make([]*Result, len(distinct))
	for i, number := range numbers {
		err := cmp.Or(ctx.Err(), faults[number])
		if err == nil && results[number] == nil && texts[number] != nil {
			results[number] = new(Result)
			*results[number], err = f.detector.compare(ctx, query, texts[number])
		}
		if err != nil {
			return fmt.Errorf("comparing the query with %.60q: %w", hits[i].ID, err)
		}
		if results[number] != nil {
			hits[i].Result, hits[i].Judged = *results[number], true
		}
	}
	return nil
}
