package svm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/paraphrase/paraphrase/kernel"
)

// ErrNoPreferences means that there is nothing for a ranking to learn from.
var ErrNoPreferences = errors.New("svm: no query has two items of different relevance")

// TrainRanking fits a ranking SVM (Herbrich, Graepel and Obermayer 2000;
// Joachims 2002). Items with equal numbers in queries answer one query; nil puts
// them all in one. Every two such items a and b, where a has the higher
// relevance, are a preference, and it minimises
//
//	½‖w‖² + C Σ max(0, 1 − (Score(a) − Score(b))).
//
// That is a classifier of pairs under [kernel.Preference], with no bias. But
// only kernel values of items are computed and kept, however many the pairs, and
// the model scores one item at a time. It refers to some of the items, so they
// must not change later.
//
// Reaching MaxIterations is not an error; see [Model.Report].
func TrainRanking[T any](ctx context.Context, k kernel.Kernel[T], xs []T, relevance []float64, queries []int, s Settings) (*Model[T], error) {
	if k == nil {
		return nil, errNoKernel
	}
	if err := cmp.Or(s.check(), checkTargets(len(xs), relevance), ctx.Err()); err != nil {
		return nil, err
	}
	if queries == nil {
		queries = make([]int, len(xs))
	}
	if len(queries) != len(xs) {
		return nil, fmt.Errorf("svm: %d items but %d entries in queries", len(xs), len(queries))
	}
	order, blocks, err := listPreferences(relevance, queries, cmp.Or(s.MaxPreferences, defaultMaxPreferences))
	if err != nil {
		return nil, err
	}
	setCosts(blocks, s)

	matrix, err := newKernelMatrix(ctx, k, xs, order, s)
	if err != nil {
		return nil, err
	}
	solver := newRanker(matrix, blocks)
	report, err := solver.solve(ctx, s)
	if err != nil {
		return nil, err
	}

	coefficients := make([]float64, len(xs))
	for place, beta := range solver.coefficients() {
		coefficients[order[place]] = beta
	}
	return ofSupport(k, xs, solution{coefficients: coefficients, report: report}), nil
}

// A preference says that one item should outscore another. Alpha is its variable
// in the dual problem.
type preference struct {
	better, worse int32
	alpha         float64
}

// A block is one query: the items from start up to end, and their preferences.
type block struct {
	start, end  int
	preferences []preference
	c           float64 // the cost of each
}

func countPreferences(blocks []block) (total int) {
	for _, b := range blocks {
		total += len(b.preferences)
	}
	return total
}

func setCosts(blocks []block, s Settings) {
	mean := float64(countPreferences(blocks)) / float64(len(blocks))
	for q, b := range blocks {
		blocks[q].c = cmp.Or(s.C, 1)
		if s.Balanced {
			blocks[q].c *= mean / float64(len(b.preferences))
		}
	}
}

// listPreferences puts the items in order of query and then of falling
// relevance, leaving out queries that have no preference. Blocks and preferences
// refer to items by their places in that order.
func listPreferences(relevance []float64, queries []int, limit int) (order []int, blocks []block, err error) {
	sorted := count(len(queries))
	slices.SortStableFunc(sorted, func(a, b int) int {
		return cmp.Or(cmp.Compare(queries[a], queries[b]), cmp.Compare(relevance[b], relevance[a]))
	})
	for len(sorted) > 0 {
		size := sort.Search(len(sorted), func(i int) bool { return queries[sorted[i]] != queries[sorted[0]] })
		if relevance[sorted[0]] != relevance[sorted[size-1]] {
			blocks = append(blocks, block{start: len(order), end: len(order) + size})
			order = append(order, sorted[:size]...)
		}
		sorted = sorted[size:]
	}
	if len(blocks) == 0 {
		return nil, nil, ErrNoPreferences
	}

	// The items that are worse than item i run from firstWorse[i] to its block's end.
	firstWorse := make([]int, len(order))
	var total int64
	for _, b := range blocks {
		for i := b.start; i < b.end; i++ {
			firstWorse[i] = i + sort.Search(b.end-i, func(d int) bool { return relevance[order[i+d]] < relevance[order[i]] })
			total += int64(b.end - firstWorse[i])
		}
	}
	if total > int64(limit) {
		return nil, nil, fmt.Errorf("svm: the queries hold %d preferences, more than %d (the limit MaxPreferences)", total, limit)
	}

	all := make([]preference, 0, total)
	for q, b := range blocks {
		first := len(all)
		for i := b.start; i < b.end; i++ {
			for j := firstWorse[i]; j < b.end; j++ {
				all = append(all, preference{better: int32(i), worse: int32(j)})
			}
		}
		blocks[q].preferences = all[first:]
	}
	return order, blocks, nil
}
