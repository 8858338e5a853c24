package boost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// An Example is one training row. The model's log odds for it are
// Offset + (1 − Discount)·Forest.Score(Features).
type Example struct {
	Features []float64
	// Target is the probability of the positive class, from 0 to 1.
	Target float64
	// Weight multiplies the example's loss; 0 means 1.
	Weight float64
	// Offset is the log odds of another model, which the trees improve on.
	Offset float64
	// Discount is the share of the trees' sum that is left out for this row.
	Discount float64
}

// Settings control [Train]. The defaults suit some thousands of rows of a few hundred
// features: they were chosen by cross-validation on MSRP's training pairs, and checked
// in the same way on development pairs of QQP and PAWS.
type Settings struct {
	// Trees is their number, 250 by default, and Depth their depth, 4 by default.
	Trees, Depth int
	// Rate multiplies each tree's output, 0.04 by default.
	Rate float64
	// L2 is the penalty on a leaf's value, 5 by default.
	L2 float64
	// MinHessian is the least sum of p(1−p)·Weight in a leaf, 3 by default.
	MinHessian float64
	// Rows is the share of the rows that each tree sees, 0.7 by default. Columns is
	// the share of the features that each split sees, 0.2 by default.
	Rows, Columns float64
	// Monotone is 1 for a feature that may only raise the score, -1 for one that
	// may only lower it, and otherwise 0. Nil constrains none.
	Monotone []int
	// Seed chooses the rows and columns.
	Seed uint64
	// Progress, if not nil, is told the number of finished trees.
	Progress func(done, total int)
}

// complete fills in the defaults for rows of the given width.
func (s Settings) complete(width int) (Settings, error) {
	s.Trees, s.Depth, s.Rate = cmp.Or(s.Trees, 250), cmp.Or(s.Depth, 4), cmp.Or(s.Rate, 0.04)
	s.L2, s.MinHessian = cmp.Or(s.L2, 5), cmp.Or(s.MinHessian, 3)
	s.Rows, s.Columns = cmp.Or(s.Rows, 0.7), cmp.Or(s.Columns, 0.2)
	if s.Monotone == nil {
		s.Monotone = make([]int, width)
	}
	switch {
	case s.Trees < 0 || s.Depth < 0 || s.Depth > maxDepth:
		return s, fmt.Errorf("boost: Trees (%d) must be positive, and Depth (%d) from 1 to %d", s.Trees, s.Depth, maxDepth)
	case !(s.L2 > 0 && s.MinHessian > 0):
		return s, fmt.Errorf("boost: L2 (%v) and MinHessian (%v) must be positive", s.L2, s.MinHessian)
	case !(isShare(s.Rate) && isShare(s.Rows) && isShare(s.Columns)):
		return s, fmt.Errorf("boost: Rate (%v), Rows (%v) and Columns (%v) must lie between 0 and 1", s.Rate, s.Rows, s.Columns)
	case len(s.Monotone) != width:
		return s, fmt.Errorf("boost: Monotone has %d entries for %d features", len(s.Monotone), width)
	}
	return s, nil
}

func isShare(x float64) bool { return 0 <= x && x <= 1 }

func checkExamples(examples []Example) error {
	if len(examples) == 0 {
		return errors.New("boost: there are no examples")
	}
	width := len(examples[0].Features)
	for i, e := range examples {
		if !isRow(e.Features, width) {
			return fmt.Errorf("boost: example %d does not have %d finite features", i, width)
		}
		if !(isShare(e.Target) && isShare(e.Discount) && e.Weight >= 0 && math.Abs(e.Offset)+e.Weight <= math.MaxFloat64) {
			return fmt.Errorf("boost: example %d has target %v, weight %v, offset %v and discount %v", i, e.Target, e.Weight, e.Offset, e.Discount)
		}
	}
	return nil
}

// Train fits trees by Newton steps on histograms of the features, as XGBoost does
// (Chen and Guestrin 2016). With g and h the first and second derivatives of each
// row's loss, a leaf's value is −Σg / (Σh + L2). A monotone split bounds all the
// values below it by the midpoint of its two sides. The cost is
// O(trees · depth · rows · columns).
func Train(ctx context.Context, examples []Example, s Settings) (*Forest, error) {
	if err := checkExamples(examples); err != nil {
		return nil, err
	}
	width := len(examples[0].Features)
	s, err := s.complete(width)
	if err != nil {
		return nil, err
	}
	g := &grower{Settings: s, gradients: make([]gradient, len(examples)), random: rand.New(rand.NewPCG(s.Seed, 0)), forest: &Forest{width: width}}
	if err := g.bin(ctx, examples); err != nil {
		return nil, err
	}

	scores := make([]float64, len(examples))
	for i, e := range examples {
		scores[i] = e.Offset
	}
	finished := parallel.Counter(s.Trees, s.Progress)
	var rows []int32
	for range s.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows = rows[:0]
		for i, e := range examples {
			if g.random.Float64() < s.Rows {
				g.gradients[i], rows = e.gradient(scores[i]), append(rows, int32(i))
			}
		}
		root := g.addTree(rows)
		for i, e := range examples {
			scores[i] += (1 - e.Discount) * g.forest.output(root, e.Features)
		}
		finished(1)
	}
	return g.forest, nil
}

// gradient differentiates the example's cross-entropy by the trees' sum.
func (e Example) gradient(score float64) gradient {
	p, scale, weight := 1/(1+math.Exp(-score)), 1-e.Discount, cmp.Or(e.Weight, 1)
	return gradient{weight * scale * (p - e.Target), weight * scale * scale * p * (1 - p)}
}

// Learner returns a learner that calls [Train] with targets of 0 and 1, and without
// Progress since fits may overlap. Its classifiers have type *[Forest].
func Learner(s Settings) learn.Learner[[]float64] {
	s.Progress = nil
	return learn.LearnerFunc[[]float64](func(ctx context.Context, rows [][]float64, ys []bool) (learn.Classifier[[]float64], error) {
		if err := learn.CheckLabels(len(rows), ys); err != nil {
			return nil, err
		}
		examples := make([]Example, len(rows))
		for i, row := range rows {
			examples[i].Features = row
			if ys[i] {
				examples[i].Target = 1
			}
		}
		f, err := Train(ctx, examples, s)
		if err != nil {
			return nil, err
		}
		return f, nil
	})
}
