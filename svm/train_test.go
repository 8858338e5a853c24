package svm_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/learntest"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
)

func gaussian(a, b []float64) float64 { return math.Exp(-0.3 * math.Pow(floats.Distance(a, b, 2), 2)) }

// indefinite has negative eigenvalues, and pairs with negative curvature.
func indefinite(a, b []float64) float64 { return math.Tanh(0.5*floats.Dot(a, b) + 0.5) }

func gramOf(rows [][]float64, k func(a, b []float64) float64) (gram [][]float64, lookUp kernel.Func[int]) {
	for _, a := range rows {
		var row []float64
		for _, b := range rows {
			row = append(row, k(a, b))
		}
		gram = append(gram, row)
	}
	return gram, func(i, j int) float64 { return gram[i][j] }
}

// checkOptimal tests the Karush–Kuhn–Tucker conditions, and the reported
// objective, using only the model's scores and coefficients.
func checkOptimal(t *testing.T, m *svm.Model[int], ys []bool, cost func(y bool) float64, tolerance float64) {
	t.Helper()
	beta := make([]float64, len(ys))
	coefficients := m.Coefficients()
	for k, i := range m.Support() {
		beta[i] = coefficients[k]
	}
	var objective float64
	for i, y := range ys {
		alpha, margin := sign(y)*beta[i], sign(y)*m.Score(i)
		if alpha < 0 || alpha > cost(y) || alpha < cost(y) && margin < 1-tolerance || alpha > 0 && margin > 1+tolerance {
			t.Fatalf("item %d has α %v of %v and margin %v", i, alpha, cost(y), margin)
		}
		objective += beta[i]*(m.Score(i)-m.Bias())/2 - alpha
	}
	near(t, "Σβ", floats.Sum(beta), 0, 1e-9)
	near(t, "objective", m.Report().Objective, objective, 1e-9*math.Abs(objective))
	if m.Report().Stop != learn.Converged {
		t.Errorf("the stop is %v", m.Report().Stop)
	}
}

func TestSolutionsAreOptimal(t *testing.T) {
	rows, ys := denseData(301, 4)
	rows[1], rows[2], ys[1], ys[2] = rows[0], rows[0], true, false // contradictory copies
	positives := float64(len(slices.DeleteFunc(slices.Clone(ys), func(y bool) bool { return !y })))
	for name, k := range map[string]func(a, b []float64) float64{"gaussian": gaussian, "linear": floats.Dot, "indefinite": indefinite} {
		_, gram := gramOf(rows, k)
		for _, s := range []svm.Settings{
			{}, {C: 0.001}, {C: 30}, {C: 5, Tolerance: 1e-8}, {C: 2, PositiveWeight: 4, NegativeWeight: 0.5}, {Balanced: true},
			{C: 5, CacheBytes: 1}, {C: 30, CacheBytes: 60_000}, // evict at every step, and often
		} {
			t.Run(fmt.Sprintf("%s/C=%v", name, s.C), func(t *testing.T) {
				cost := func(y bool) float64 {
					switch {
					case y && s.Balanced:
						return (float64(len(ys)) - positives) / positives
					case y:
						return cmp.Or(s.C, 1) * cmp.Or(s.PositiveWeight, 1)
					}
					return cmp.Or(s.C, 1) * cmp.Or(s.NegativeWeight, 1)
				}
				checkOptimal(t, must(svm.Train(t.Context(), gram, numbers(len(ys)), ys, s)), ys, cost, cmp.Or(s.Tolerance, 1e-3)+1e-10)
			})
		}
	}
}

// The expected values are obj and −rho from LIBSVM 3.24, given the exported
// Gram matrices: svm-train -t 4 with the options shown.
func TestObjectiveMatchesLIBSVM(t *testing.T) {
	rows, ys := denseData(500, 4)
	for _, c := range []struct {
		name, options   string
		kernel          func(a, b []float64) float64
		settings        svm.Settings
		objective, bias float64
	}{
		{"gaussian", "-c 1", gaussian, svm.Settings{}, -135.835887, -0.038344},
		{"gaussian", "-c 100", gaussian, svm.Settings{C: 100}, -5888.130374, 0.107224},
		{"gaussian", "-c 2 -w1 3", gaussian, svm.Settings{C: 2, PositiveWeight: 3}, -339.790766, 0.008921},
		{"gaussian", "-c 0.001", gaussian, svm.Settings{C: 0.001}, -0.403755, -0.983946},
		{"linear", "-c 10", floats.Dot, svm.Settings{C: 10}, -1801.508666, -0.717019},
	} {
		gram, k := gramOf(rows, c.kernel)
		numbered := make([]sparse.Vector, len(gram))
		for i, row := range gram {
			numbered[i] = sparse.FromDense(slices.Concat([]float64{float64(i + 1)}, row))
		}
		export(t, c.name+".gram", numbered, ys, 0)
		m := must(svm.Train(t.Context(), k, numbers(len(ys)), ys, c.settings))
		near(t, c.options+": objective", m.Report().Objective, c.objective, 1e-5*math.Abs(c.objective))
		near(t, c.options+": bias", m.Bias(), c.bias, 3e-3)
	}
}

func TestScoreTouchesOnlySupportVectorsInAnyOrder(t *testing.T) {
	xs, ys := []float64{-3, -1, 1, 3}, []bool{false, false, true, true}
	for range 2 {
		var calls atomic.Int64
		counting := kernel.Func[float64](func(a, b float64) float64 { calls.Add(1); return a * b })
		m := must(svm.Train(t.Context(), counting, xs, ys, svm.Settings{C: 10}))
		calls.Store(0)
		if score := m.Score(2); math.Abs(score-2) > 1e-12 || calls.Load() != 2 {
			t.Errorf("trained on %v, the score is %v from %d calls; want 2 from 2", xs, score, calls.Load())
		}
		slices.Reverse(xs)
		slices.Reverse(ys)
	}
}

// indexOnly is a kernel that works through its index alone.
type indexOnly struct{ built *atomic.Int64 }

func (indexOnly) Eval(_, _ float64) float64 { panic("Eval was called") }

func (k indexOnly) Index(items []float64) kernel.Index[float64] {
	k.built.Add(1)
	return kernel.NewIndex(product, items)
}

func TestTrainingAndScoringUseTheIndex(t *testing.T) {
	k := indexOnly{new(atomic.Int64)}
	m := must(svm.Train(t.Context(), k, []float64{-1, 1}, []bool{false, true}, svm.Settings{}))
	if scores := must(learn.Scores(t.Context(), m, []float64{2, 3, 4}, 3)); !slices.Equal(scores, []float64{2, 3, 4}) || k.built.Load() != 2 {
		t.Errorf("scores %v from %d indexes; want one index to train and one to score", scores, k.built.Load())
	}
}

// On these overlapping classes the sign of the score is a different rule from
// "probability at least one half". A threshold chosen on scores must select the
// same items as its probability does.
func TestCalibrationKeepsLabelsAndProbabilitiesInStep(t *testing.T) {
	xs := []float64{0, 1, 2, 3, 4, 5, 6, 7, 8, -1, 0.5, 2.5}
	ys := slices.Concat(slices.Repeat([]bool{true}, 9), make([]bool, 3))
	m := must(svm.Train(t.Context(), product, xs, ys, svm.Settings{}))
	heldOut := must(learn.OutOfFold(t.Context(), svm.Learner(product, svm.Settings{}), xs, ys, learn.FoldSettings{Folds: 3}))
	platt, threshold := must(learn.FitPlatt(heldOut, ys)), must(learn.ThresholdForAccuracy(heldOut, ys)).Threshold
	accepted, differsFromSign := 0, false
	for x := -10.05; x < 10; x += 0.1 {
		score := m.Score(x)
		p := platt.Probability(score)
		if (score >= threshold) != (p >= platt.Probability(threshold)) {
			t.Fatalf("at %v the score %v and the probability %v disagree", x, score, p)
		}
		if p >= 0.5 {
			accepted++
		}
		differsFromSign = differsFromSign || (score > 0) != (p >= 0.5)
	}
	if accepted == 0 || accepted == 201 || !differsFromSign {
		t.Errorf("the sweep misses the case: %d accepted, differs from the sign: %v", accepted, differsFromSign)
	}
}

func TestIllConditionedTrainingEnds(t *testing.T) {
	xs, ys := []float64{1e8, 1e8, 1e8 + 1}, []bool{true, false, true}
	m := must(svm.Train(t.Context(), product, xs, ys, svm.Settings{C: 1e6}))
	// At the optimum the two contradictory items cancel, each with α = C.
	if r := m.Report(); r.Stop != learn.Converged || r.Objective != -2e6 {
		t.Errorf("got %+v", r)
	}

	rows, ys := denseData(200, 4)
	k := kernel.Func[[]float64](gaussian)
	if r := must(svm.Train(t.Context(), k, rows, ys, svm.Settings{C: 100, MaxIterations: 500})).Report(); r.Stop != learn.IterationLimit || r.Iterations != 500 {
		t.Errorf("with a limit of 500 got %+v", r)
	}
	if r := must(svm.Train(t.Context(), k, rows, ys, svm.Settings{Tolerance: 1e-300, MaxIterations: 1_000_000})).Report(); r.Stop != learn.Stalled {
		t.Errorf("with an impossible tolerance got %+v", r)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	rows, ys := denseData(300, 4)
	k := kernel.Func[[]float64](gaussian)
	for name, train := range map[string]func(context.Context, func(done, total int)) error{
		"Train": func(ctx context.Context, progress func(done, total int)) error {
			return failure(svm.Train(ctx, k, rows, ys, svm.Settings{C: 100, Progress: progress}))
		},
		"TrainLinear": func(ctx context.Context, progress func(done, total int)) error {
			return failure(svm.TrainLinear(ctx, rows, ys, svm.LinearSettings{Progress: progress}))
		},
		"TrainOneAgainstAll": func(ctx context.Context, progress func(done, total int)) error {
			return failure(svm.TrainOneAgainstAll(ctx, k, rows, thirds(rows), svm.Settings{Progress: progress}))
		},
	} {
		var shares []float64
		err := train(t.Context(), func(done, total int) { shares = append(shares, float64(done)/float64(total)) })
		if err != nil || len(shares) < 3 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
			t.Errorf("%s: error %v, progress %v", name, err, shares)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := train(ctx, func(_, _ int) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: cancelling midway gave %v", name, err)
		}
		cancel()
	}
}

func TestWorkersDoNotChangeTheModel(t *testing.T) {
	rows, ys := denseData(8200, 3) // long enough for rows to be shared out
	train := func(workers int) *svm.Model[[]float64] {
		return must(svm.Train(t.Context(), kernel.Linear(), rows, ys, svm.Settings{Workers: workers, MaxIterations: 30}))
	}
	if one, many := train(1), train(3); !slices.Equal(one.Coefficients(), many.Coefficients()) || one.Bias() != many.Bias() {
		t.Error("the models differ")
	}
}

func TestTrainingStaysWithinTheCacheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	const n, limit, stateBytesPerItem = 40_000, 16 << 20, 300
	rows, ys := denseData(n, 3)
	for i, row := range rows { // a gap keeps the support vectors few
		row[0] += 0.9 * sign(ys[i])
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m := must(svm.Train(t.Context(), kernel.Linear(), rows, ys, svm.Settings{CacheBytes: limit, Workers: 1}))
	runtime.ReadMemStats(&after)
	if needed := len(m.Support()) * n * 8; needed < 2*limit {
		t.Fatalf("the rows take only %d bytes, which does not test the limit", needed)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > limit+stateBytesPerItem*n {
		t.Errorf("training allocated %d bytes, with CacheBytes %d", used, limit)
	}
}

func TestLearnersKeepTheContract(t *testing.T) {
	rows, ys := denseData(60, 3)
	gram := must(kernel.Precompute(t.Context(), kernel.Linear(), rows, kernel.Settings{}))
	for name, err := range map[string]error{
		"kernel":      learntest.Check(t.Context(), svm.Learner(kernel.Func[[]float64](gaussian), svm.Settings{}), rows, ys),
		"precomputed": learntest.Check(t.Context(), svm.Learner(gram, svm.Settings{}), numbers(len(ys)), ys),
		"dense":       learntest.Check(t.Context(), svm.LinearLearner[[]float64](svm.LinearSettings{}), rows, ys),
		"sparse":      learntest.Check(t.Context(), svm.LinearLearner[sparse.Vector](svm.LinearSettings{Loss: svm.Hinge}), toSparse(rows), ys),
	} {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	ctx, xs, ys := t.Context(), []float64{1, 2, 3}, []bool{true, false, true}
	train := func(k kernel.Func[float64], s svm.Settings) error { return failure(svm.Train(ctx, k, xs, ys, s)) }
	linear := func(s svm.LinearSettings, rows ...[]float64) error { return failure(svm.TrainLinear(ctx, rows, ys, s)) }
	failing := func(where, value float64) kernel.Func[float64] {
		return func(a, b float64) float64 {
			if a*b == where {
				return value
			}
			return a * b
		}
	}
	for want, err := range map[string]error{
		"NaN for training items 0 and 1":        train(failing(2, math.NaN()), svm.Settings{}),
		"+Inf for training items 2 and 2":       train(failing(9, math.Inf(1)), svm.Settings{}),
		"overflowed":                            train(failing(2, 1e300), svm.Settings{C: 1e100}),
		"C is -1":                               train(product, svm.Settings{C: -1}),
		"Tolerance is NaN":                      train(product, svm.Settings{Tolerance: math.NaN()}),
		"CacheBytes is -1":                      train(product, svm.Settings{CacheBytes: -1}),
		"out of range":                          train(product, svm.Settings{C: 1e200, PositiveWeight: 1e200}),
		"kernel is nil":                         failure(svm.Train(ctx, nil, xs, ys, svm.Settings{})),
		"all 3 labels are negative":             failure(svm.Train(ctx, product, xs, make([]bool, 3), svm.Settings{})),
		"4 support vectors but 3 coefficients":  failure(svm.NewModel(product, []float64{1, 2, 3, 4}, xs, 0)),
		"the bias is NaN":                       failure(svm.NewModel(product, xs, xs, math.NaN())),
		`only labels are ["a"]`:                 failure(svm.TrainOneAgainstAll(ctx, product, xs, []string{"a", "a", "a"}, svm.Settings{})),
		"3 items but 2 labels":                  failure(svm.TrainOneAgainstAll(ctx, product, xs, []string{"a", "b"}, svm.Settings{})),
		"row 2 has 2 features, but row 0 has 3": linear(svm.LinearSettings{}, xs, xs, xs[:2]),
		"feature 0 is NaN in row 1":             linear(svm.LinearSettings{}, xs[:1], []float64{math.NaN()}, xs[:1]),
		"row 1 are too large":                   linear(svm.LinearSettings{}, xs[:1], []float64{1e200}, xs[:1]),
		"Loss 7":                                linear(svm.LinearSettings{Loss: 7}, xs, xs, xs),
		"BiasScale is -1":                       linear(svm.LinearSettings{BiasScale: new(-1.0)}, xs, xs, xs),
		"row 1: sparse: 1 indexes":              failure(svm.TrainLinear(ctx, []sparse.Vector{{}, {Indexes: []int32{1}}, {}}, ys, svm.LinearSettings{})),
		"weight 0 is +Inf":                      failure(svm.NewLinear([]float64{math.Inf(1)}, 0)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
