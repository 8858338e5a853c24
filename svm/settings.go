package svm

import (
	"cmp"
	"fmt"
	"math"

	"github.com/paraphrase/paraphrase/learn"
)

// Settings controls [Train], [TrainOneAgainstAll], [TrainRegression] and
// [TrainRanking]. Each ignores the fields that belong to the others.
type Settings struct {
	// C is the cost of an error on a training item: smaller is smoother. The
	// default is 1, as in LIBSVM.
	C float64
	// PositiveWeight and NegativeWeight multiply C for their class. Both
	// default to 1.
	PositiveWeight, NegativeWeight float64
	// Balanced also multiplies C for positive items by the number of
	// negatives over the number of positives, as KeLP does. In ranking it gives
	// every query the same weight, as MAP does (Cao et al. 2006): a query's C is
	// multiplied by the mean number of preferences over its own number.
	Balanced bool
	// ClassWeights multiplies C for the items of each class that it lists, in
	// every fit of TrainOneAgainstAll, as LIBSVM's -wi does.
	ClassWeights map[string]float64
	// Epsilon is the error that regression does not charge for. Nil means 0.1,
	// as in LIBSVM.
	Epsilon *float64
	// MaxPreferences limits the pairs of items that ranking compares, which
	// take 16 bytes each. The default is twenty million.
	MaxPreferences int
	// Tolerance is the largest violation of the optimality conditions that may
	// remain. The default is 0.001, as in LIBSVM. For regression it is 0.0001,
	// since there it is an error in the predicted value itself.
	Tolerance float64
	// MaxIterations bounds the solver's steps. The default is ten million, or
	// a hundred for each item if that is more.
	MaxIterations int
	// CacheBytes bounds the memory for kernel values, 1 GiB by default. Four
	// rows are kept however small it is. At most 32 MiB are used beside a
	// kernel.Gram or kernel.Cache, which hold the values already.
	CacheBytes int64
	// Workers is the number of goroutines; 0 means every core. It does not
	// change the model.
	Workers int
	// Progress, if not nil, is told an estimate of the share of work done.
	Progress func(done, total int)
}

const (
	defaultCacheBytes          = 1 << 30
	besideStoredBytes          = 32 << 20
	defaultTolerance           = 1e-3
	defaultRegressionTolerance = 1e-4
	defaultEpsilon             = 0.1
	defaultMaxPreferences      = 20_000_000
)

// iterationLimit applies LIBSVM's default to a problem of so many variables.
func (s Settings) iterationLimit(variables int) int {
	return cmp.Or(s.MaxIterations, max(10_000_000, 100*variables))
}

// Report says how training went. It is zero for a model made from parts.
type Report struct {
	// Stop is learn.Converged unless the model is a best effort. Scaling the
	// features, normalising the kernel or lowering C usually mends that.
	Stop learn.Stop
	// Iterations counts a kernel solver's steps, or passes made by TrainLinear.
	Iterations int
	// Objective is the value of the minimised dual problem, as LIBSVM and
	// LIBLINEAR print it.
	Objective float64
}

// costs holds C for each class.
type costs struct{ positive, negative float64 }

func (c costs) of(y bool) float64 {
	if y {
		return c.positive
	}
	return c.negative
}

// classCosts applies weights to c. The labels must hold both classes.
func classCosts(ys []bool, c, positiveWeight, negativeWeight float64, balanced bool) (costs, error) {
	err := cmp.Or(checkSetting("C", c), checkSetting("PositiveWeight", positiveWeight), checkSetting("NegativeWeight", negativeWeight))
	if err != nil {
		return costs{}, err
	}
	c = cmp.Or(c, 1)
	result := costs{c * cmp.Or(positiveWeight, 1), c * cmp.Or(negativeWeight, 1)}
	if balanced {
		positives := 0
		for _, y := range ys {
			if y {
				positives++
			}
		}
		result.positive *= float64(len(ys)-positives) / float64(positives)
	}
	if !finite(result.positive+result.negative) || !finite(1/min(result.positive, result.negative)) {
		return costs{}, fmt.Errorf("svm: C times the class weights gives %v and %v, which is out of range", result.positive, result.negative)
	}
	return result, nil
}

func (s Settings) check() error {
	return cmp.Or(
		checkSetting("C", s.C),
		checkSetting("Tolerance", s.Tolerance),
		checkSetting("MaxIterations", s.MaxIterations),
		checkSetting("MaxPreferences", s.MaxPreferences),
		checkSetting("CacheBytes", s.CacheBytes),
	)
}

func checkSetting[N int | int64 | float64](name string, value N) error {
	if value < 0 || !finite(float64(value)) {
		return fmt.Errorf("svm: %s is %v; it must be positive and finite, or 0 for the default", name, value)
	}
	return nil
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func sign(y bool) float64 {
	if y {
		return 1
	}
	return -1
}

// gauge estimates progress from how far, on a logarithmic scale, a solver's
// violation has fallen towards the tolerance. It never moves backwards.
type gauge struct {
	progress           func(done, total int)
	tolerance, initial float64
	done               int
}

const gaugeSteps = 1000

func (g *gauge) update(violation float64) {
	g.initial = max(g.initial, violation)
	if share := math.Log(g.initial/violation) / math.Log(g.initial/g.tolerance); share > 0 {
		g.advance(int(min(share*gaugeSteps, gaugeSteps-1)))
	}
}

func (g *gauge) advance(done int) {
	if g.progress != nil && done > g.done {
		g.done = done
		g.progress(done, gaugeSteps)
	}
}
