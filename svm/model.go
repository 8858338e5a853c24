package svm

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
)

var _ learn.Classifier[int] = (*Model[int])(nil)

// Model is a binary kernel classifier, a regression or a ranker:
//
//	Score(x) = Σ coefficient[i]·K(x, support[i]) + bias.
type Model[T any] struct {
	support      *supportSet[T]
	coefficients []float64
	bias         float64
	report       Report
}

// NewModel assembles a model from its parts. It copies the slices, but not the
// items, which must not change later.
func NewModel[T any](k kernel.Kernel[T], support []T, coefficients []float64, bias float64) (*Model[T], error) {
	if k == nil {
		return nil, errNoKernel
	}
	if len(support) != len(coefficients) {
		return nil, fmt.Errorf("svm: %d support vectors but %d coefficients", len(support), len(coefficients))
	}
	if err := checkParameters("coefficient", coefficients, bias); err != nil {
		return nil, err
	}
	return &Model[T]{support: newSupportSet(k, slices.Clone(support)), coefficients: slices.Clone(coefficients), bias: bias}, nil
}

// ConvertModel returns m with each support vector x replaced by convert(x), and
// its kernel by k. It turns a model that was trained on the item numbers of a
// precomputed kernel into a model of the items themselves. It panics if k is nil.
func ConvertModel[T, U any](m *Model[T], k kernel.Kernel[U], convert func(T) U) *Model[U] {
	return &Model[U]{support: convertSupport(m.support, k, convert), coefficients: m.coefficients, bias: m.bias, report: m.report}
}

func checkParameters(name string, values []float64, bias float64) error {
	for i, v := range values {
		if !finite(v) {
			return fmt.Errorf("svm: %s %d is %v", name, i, v)
		}
	}
	if !finite(bias) {
		return fmt.Errorf("svm: the bias is %v", bias)
	}
	return nil
}

// Score is positive when x belongs to the positive class. In a regression it is
// the predicted value, and in a ranking it is higher for a better item. It is
// not finite if the kernel fails. It costs one row of the kernel's index of the
// support vectors, which the first call builds.
func (m *Model[T]) Score(x T) float64 {
	row := m.support.row(x)
	defer m.support.rows.Put(row)
	return floats.Dot(m.coefficients, *row) + m.bias
}

// Support returns the support vectors, in the order of the training items.
func (m *Model[T]) Support() []T { return m.support.list() }

// Coefficients returns the weight of each support vector. In a classifier that
// is y·α, with y = ±1.
func (m *Model[T]) Coefficients() []float64 { return slices.Clone(m.coefficients) }

// Bias returns the constant term of the score, which LIBSVM calls −rho.
func (m *Model[T]) Bias() float64 { return m.bias }

// Report says how training went.
func (m *Model[T]) Report() Report { return m.report }
