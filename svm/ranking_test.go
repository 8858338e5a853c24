package svm_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

// The second feature tells the queries apart but not their answers, so it gets
// no weight.
func ExampleTrainRanking() {
	xs := [][]float64{{1, 0}, {0, 0}, {3, 9}, {2, 9}}
	relevance := []float64{1, 0, 1, 0}
	queries := []int{1, 1, 2, 2}
	model, err := svm.TrainRanking(context.Background(), kernel.Linear(), xs, relevance, queries, svm.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f %.1f\n", model.Score([]float64{5, 0}), model.Score([]float64{5, 100}))
	// Output: 5.0 5.0
}

// gradedData has interleaved queries, with relevance from 0 to 3.
func gradedData(n int) (rows [][]float64, relevance []float64, queries []int) {
	rows, targets := curvedData(n)
	for i, target := range targets {
		relevance, queries = append(relevance, min(max(math.Floor(target), 0), 3)), append(queries, 5-i%11)
	}
	return rows, relevance, queries
}

// At the optimum the primal objective is minus the dual one.
func TestRankingClosesTheDualityGap(t *testing.T) {
	rows, relevance, queries := gradedData(200)
	rows[1], rows[12], relevance[1], relevance[12] = rows[0], rows[0], 0, 3 // a preference between equal items
	gram, k := gramOf(rows, gaussian)
	for _, s := range []svm.Settings{{C: 0.01}, {C: 1}, {C: 10, CacheBytes: 20_000}} {
		s.Tolerance = 1e-6
		m := must(svm.TrainRanking(t.Context(), k, numbers(len(rows)), relevance, queries, s))
		var primal float64
		support, beta := m.Support(), m.Coefficients()
		for a, i := range support {
			for b, j := range support {
				primal += beta[a] * beta[b] * gram[i][j] / 2
			}
		}
		scores := must(learn.Scores(t.Context(), m, numbers(len(rows)), 1))
		for i := range rows {
			for j := range rows {
				if queries[i] == queries[j] && relevance[i] > relevance[j] {
					primal += s.C * max(0, 1-scores[i]+scores[j])
				}
			}
		}
		near(t, fmt.Sprint("the gap at C ", s.C), primal+m.Report().Objective, 0, 1e-5*primal)
		if m.Report().Stop != learn.Converged || m.Bias() != 0 {
			t.Errorf("report %+v, bias %v", m.Report(), m.Bias())
		}
	}
}

// A classifier that sees each preference both ways round, at half the cost, has
// no bias and the same weights.
func TestRankingIsAClassifierOfPreferences(t *testing.T) {
	rows, relevance, queries := gradedData(80)
	_, k := gramOf(rows, gaussian)
	var pairs [][2]int
	var ys []bool
	for i := range rows {
		for j := range rows {
			if queries[i] == queries[j] && relevance[i] != relevance[j] {
				pairs, ys = append(pairs, [2]int{i, j}), append(ys, relevance[i] > relevance[j])
			}
		}
	}
	classifier := must(svm.Train(t.Context(), kernel.Preference(k), pairs, ys, svm.Settings{C: 1, Tolerance: 1e-7}))
	ranker := must(svm.TrainRanking(t.Context(), k, numbers(len(rows)), relevance, queries, svm.Settings{C: 2, Tolerance: 1e-7}))
	for i := range len(rows) - 1 {
		near(t, "a difference of scores", ranker.Score(i)-ranker.Score(i+1), classifier.Score([2]int{i, i + 1}), 1e-4)
	}
}

// The first query has one preference, for a higher x, and the second has three
// against. At so small a C every variable is at its bound.
func TestBalancedRankingWeighsQueriesAlike(t *testing.T) {
	xs, relevance, queries := []float64{2, 0, 0, 1, 1, 1}, []float64{1, 0, 1, 0, 0, 0}, []int{1, 1, 2, 2, 2, 2}
	for balanced, want := range map[bool]float64{false: 0.01 * (2 - 3), true: 0.01 * (2*2 - 2)} {
		m := must(svm.TrainRanking(t.Context(), product, xs, relevance, queries, svm.Settings{C: 0.01, Balanced: balanced}))
		near(t, "the weight of x", m.Score(1), want, 1e-12)
	}
}

func TestRankingComputesValuesOfItemsOnly(t *testing.T) {
	rows, relevance, _ := gradedData(100)
	var calls atomic.Int64
	k := kernel.Func[[]float64](func(a, b []float64) float64 {
		calls.Add(1)
		return gaussian(a, b)
	})
	must(svm.TrainRanking(t.Context(), k, rows, relevance, nil, svm.Settings{}))
	if n := int64(len(rows)); calls.Load() > n*n+n {
		t.Errorf("%d kernel values for %d items", calls.Load(), n)
	}
}

func TestRankingStops(t *testing.T) {
	rows, relevance, queries := gradedData(100)
	m := must(svm.TrainRanking(t.Context(), kernel.Linear(), rows, relevance, queries, svm.Settings{MaxIterations: 7}))
	if r := m.Report(); r.Stop != learn.IterationLimit || r.Iterations != 7 {
		t.Errorf("the report is %+v", r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := svm.TrainRanking(ctx, kernel.RBF(1), rows, relevance, queries, svm.Settings{Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	_, err = svm.TrainRanking(t.Context(), kernel.Linear(), rows, relevance, numbers(len(rows)), svm.Settings{})
	if !errors.Is(err, svm.ErrNoPreferences) {
		t.Errorf("got %v", err)
	}
	if !slices.IsSortedFunc(m.Support(), func(a, b []float64) int { return position(rows, a) - position(rows, b) }) {
		t.Error("the support vectors are not in the order of the items")
	}
}

func position(rows [][]float64, row []float64) int {
	return slices.IndexFunc(rows, func(r []float64) bool { return slices.Equal(r, row) })
}
