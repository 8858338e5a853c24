package svm_test

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
)

// The primal and dual objectives meet only at the optimum.
func TestLinearClosesTheDualityGap(t *testing.T) {
	rows, ys := denseData(150, 5)
	clear(rows[0])
	for _, loss := range []svm.Loss{svm.Hinge, svm.SquaredHinge} {
		for _, scale := range []float64{0, 1, 3} {
			s := svm.LinearSettings{C: 0.5, PositiveWeight: 3, Loss: loss, BiasScale: &scale, Tolerance: 1e-8, MaxIterations: 1e6}
			m := must(svm.TrainLinear(t.Context(), rows, ys, s))
			twin := must(svm.TrainLinear(t.Context(), toSparse(rows), ys, s))
			primal := (floats.Dot(m.Weights(), m.Weights()) + math.Pow(m.Bias()/cmp.Or(scale, 1), 2)) / 2
			for i, row := range rows {
				shortfall := max(0, 1-sign(ys[i])*m.Score(row))
				if loss == svm.SquaredHinge {
					shortfall *= shortfall
				}
				primal += (1 + sign(ys[i])/2) * shortfall
				near(t, "sparse score", twin.Score(sparse.FromDense(row)), m.Score(row), 1e-6)
			}
			near(t, "dual objective", m.Report().Objective, -primal, 1e-6)
			if m.Report().Stop != learn.Converged || scale == 0 && m.Bias() != 0 {
				t.Errorf("loss %d, scale %v: %+v, bias %v", loss, scale, m.Report(), m.Bias())
			}
		}
	}
}

// The expected values are those of LIBLINEAR 2.30 on the exported rows:
// liblinear-train -B 1 -e 0.0001 with -s 1 and -s 3.
func TestObjectiveMatchesLIBLINEAR(t *testing.T) {
	rows, ys := sparseData(2000, 5000, 20)
	export(t, "small.sparse", rows, ys, 1)
	for loss, want := range map[svm.Loss]float64{svm.SquaredHinge: -701.115973, svm.Hinge: -977.354063} {
		m := must(svm.TrainLinear(t.Context(), rows, ys, svm.LinearSettings{Loss: loss}))
		near(t, "objective", m.Report().Objective, want, 1e-5*math.Abs(want))
	}
}

func TestLinearCostFollowsEntriesNotIndexes(t *testing.T) {
	const words = 500
	rows, ys := sparseData(300, words, 10)
	want := must(svm.TrainLinear(t.Context(), rows, ys, svm.LinearSettings{}))
	for _, last := range []int32{17_000_000, math.MaxInt32} {
		spread := slices.Clone(rows)
		for i, row := range rows {
			spread[i].Indexes = nil
			for _, j := range row.Indexes {
				spread[i].Indexes = append(spread[i].Indexes, last-(words-1-j)*(last/words))
			}
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m := must(svm.TrainLinear(t.Context(), spread, ys, svm.LinearSettings{}))
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Errorf("indexes up to %d took %d bytes", last, after.TotalAlloc-before.TotalAlloc)
		}
		for i := range rows {
			near(t, "score", m.Score(spread[i]), want.Score(rows[i]), 1e-12)
		}
	}
}

func TestLinearScoreOfUnusualRows(t *testing.T) {
	dense := must(svm.NewLinear([]float64{1, 2}, 3))
	if score := dense.Score([]float64{1}); !math.IsNaN(score) {
		t.Errorf("a short row scores %v", score)
	}
	m := must(svm.NewLinear(sparse.FromDense([]float64{1, 2}), 3))
	near(t, "score with an unseen feature", m.Score(sparse.FromMap(map[int32]float64{1: 1, 9: 5})), 5, 0)
	if score := m.Score(sparse.Vector{Indexes: []int32{9, 1}, Values: []float64{5, 1}}); !math.IsNaN(score) {
		t.Errorf("an unsorted row scores %v", score)
	}
}
