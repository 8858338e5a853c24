package stack_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/learntest"
	"github.com/paraphrase/paraphrase/stack"
	"github.com/paraphrase/paraphrase/svm"
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

// item has a hint that is right 80% of the time, and a third of items have a
// clue that is always right.
type item struct{ hint, clue, noise float64 }

func draw(seed uint64, n int) (xs []item, ys []bool) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range n {
		y := float64(2*r.IntN(2) - 1)
		x := item{hint: y, noise: r.NormFloat64()}
		if r.IntN(5) == 0 {
			x.hint = -y
		}
		if r.IntN(3) == 0 {
			x.clue = y
		}
		xs, ys = append(xs, x), append(ys, y > 0)
	}
	return xs, ys
}

var (
	honest     = learn.Map(learn.LogisticSettings{}, func(x item) []float64 { return []float64{x.hint} })
	specialist = learn.MapPartial(learn.LogisticSettings{}, func(x item) ([]float64, bool) { return []float64{x.clue}, x.clue != 0 })

	// memorizer is perfect on its training items, and guesses on others.
	memorizer learn.Learner[item] = learn.LearnerFunc[item](func(_ context.Context, xs []item, ys []bool) (learn.Classifier[item], error) {
		seen := map[item]bool{}
		for i, x := range xs {
			seen[x] = ys[i]
		}
		return learn.ClassifierFunc[item](func(x item) float64 {
			if y, ok := seen[x]; y || !ok && x.noise > 0 {
				return 1
			}
			return -1
		}), nil
	})
)

func accuracy(t *testing.T, c learn.Classifier[item], xs []item, ys []bool) float64 {
	t.Helper()
	return must(learn.Evaluate(must(learn.Scores(t.Context(), c, xs, 1)), ys, 0)).Accuracy
}

func TestMemorizerDoesNotFoolTheStack(t *testing.T) {
	xs, ys := draw(1, 1000)
	fresh, truth := draw(2, 5000)
	for _, folds := range []int{2, 5} {
		m := must(stack.Train(t.Context(), []learn.Learner[item]{memorizer, honest}, xs, ys, stack.Settings{Folds: folds}))
		if seen := accuracy(t, m.Bases()[0], xs, ys); seen != 1 {
			t.Fatalf("the memoriser scores %v on its training items", seen)
		}
		got, estimate := accuracy(t, m, fresh, truth), must(learn.Evaluate(m.OutOfFold(), ys, 0)).Accuracy
		t.Logf("%d folds: accuracy %v on fresh items, %v out of fold", folds, got, estimate)
		if math.Abs(got-0.8) > 0.02 || math.Abs(estimate-0.8) > 0.04 {
			t.Error("want both near 0.8")
		}
	}
}

func TestFirstBaseWithAnOpinionDecidesAlone(t *testing.T) {
	xs, ys := draw(1, 600)
	var mostRows atomic.Int64
	meta := learn.LearnerFunc[[]float64](func(ctx context.Context, rows [][]float64, ys []bool) (learn.Classifier[[]float64], error) {
		mostRows.Store(max(mostRows.Load(), int64(len(rows))))
		return learn.LogisticSettings{}.Fit(ctx, rows, ys)
	})
	m := must(stack.Train(t.Context(), []learn.Learner[item]{honest, specialist}, xs, ys, stack.Settings{Meta: meta, Workers: 1}))
	if clued := slices.DeleteFunc(slices.Clone(xs), func(x item) bool { return x.clue == 0 }); int(mostRows.Load()) != len(clued) {
		t.Errorf("the meta-classifier saw %d rows, and %d items have a clue", mostRows.Load(), len(clued))
	}
	general, special := m.Bases()[0], m.Bases()[1]
	swapped := must(stack.NewModel([]learn.Classifier[item]{special, general}, m.Meta()))
	rebuilt := must(stack.NewModel(m.Bases(), m.Meta()))
	alone, stacked := must(learn.OutOfFold(t.Context(), honest, xs, ys, learn.FoldSettings{})), m.OutOfFold()
	for i, x := range xs {
		switch {
		case rebuilt.Score(x) != m.Score(x):
			t.Fatalf("the rebuilt stack differs on %+v", x)
		case x.clue == 0 && (m.Score(x) != general.Score(x) || swapped.Score(x) != general.Score(x) || stacked[i] != alone[i]):
			t.Fatalf("the general base does not decide %+v alone", x)
		case x.clue != 0 && (m.Score(x)*x.clue <= 0 || stacked[i]*x.clue <= 0):
			t.Fatalf("the specialist does not correct %+v", x)
		}
	}
	if score, ok := must(stack.NewModel(m.Bases()[1:], m.Meta())).TryScore(item{}); ok || score != 0 {
		t.Errorf("when every base abstains the stack gives %v, %v", score, ok)
	}
}

func TestFoldsShareKernelValuesForAnyWorkers(t *testing.T) {
	xs, ys := draw(1, 100)
	var calls atomic.Int64
	k := kernel.Func[item](func(a, b item) float64 { calls.Add(1); return a.hint*b.hint + a.noise*b.noise })
	gram := must(kernel.Precompute(t.Context(), k, xs, kernel.Settings{}))
	numbers := make([]int, len(xs))
	for i := range numbers {
		numbers[i] = i
	}
	bases := []learn.Learner[int]{svm.Learner(gram, svm.Settings{}), learn.Map(specialist, func(i int) item { return xs[i] })}
	fits := 0
	one := must(stack.Train(t.Context(), bases, numbers, ys, stack.Settings{Workers: 1}))
	many := must(stack.Train(t.Context(), bases, numbers, ys, stack.Settings{Workers: 4, Progress: func(done, _ int) { fits = done }}))
	if calls.Load() > 100*101/2 || fits != 12 || !slices.Equal(one.OutOfFold(), many.OutOfFold()) {
		t.Errorf("%d kernel calls, %d fits; or the scores depend on the workers", calls.Load(), fits)
	}
}

func TestStackKeepsTheContract(t *testing.T) {
	xs, ys := draw(1, 90)
	if err := learntest.Check(t.Context(), stack.Learner([]learn.Learner[item]{honest, specialist}, stack.Settings{}), xs, ys); err != nil {
		t.Error(err)
	}
}

func TestFailuresAreNamed(t *testing.T) {
	xs, ys := draw(1, 90)
	broken := learn.ClassifierFunc[item](func(item) float64 { return math.Inf(1) })
	for want, bases := range map[string][]learn.Learner[item]{
		"no bases":      nil,
		"base 1 is nil": {honest, nil},
		"base 1, fold 1 of 5: the score of item": {honest, learn.LearnerFunc[item](
			func(context.Context, []item, []bool) (learn.Classifier[item], error) { return broken, nil })},
	} {
		if _, err := stack.Train(t.Context(), bases, xs, ys, stack.Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	onlyPositives := learn.MapPartial(honest, func(x item) (item, bool) { return x, x.clue > 0 })
	if _, err := stack.Train(t.Context(), []learn.Learner[item]{honest, onlyPositives}, xs, ys, stack.Settings{}); !errors.Is(err, learn.ErrOneClass) {
		t.Errorf("a base that sees one class gave %v", err)
	}
	blind := learn.ClassifierFunc[[]float64](func([]float64) float64 { return 1 })
	if score := must(stack.NewModel([]learn.Classifier[item]{broken}, blind)).Score(item{}); !math.IsNaN(score) {
		t.Errorf("a failing base gives the score %v", score)
	}
}
