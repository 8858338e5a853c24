package part

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/svm"
)

// The kinds of classifier of rows that can be explained and saved.
const (
	forestKind    = "boosted trees"
	sumKind       = "weighted sum"
	correctedKind = "corrected sum"
)

// A Corrected is a classifier of rows: a weighted sum of the scaled row, and the boosted
// trees that were fitted with that as their offset.
type Corrected struct {
	Scale learn.Standardizer
	Sum   *learn.Logistic
	Trees *boost.Forest
}

// Score adds the two. It is NaN for a row of another length.
func (c *Corrected) Score(row []float64) float64 {
	if len(row) != len(c.Scale.Mean) {
		return math.NaN()
	}
	return c.Sum.Score(c.Scale.Append(nil, row)) + c.Trees.Score(row)
}

// asSum returns the weights of a linear model.
func asSum(c learn.Classifier[[]float64]) (*learn.Logistic, bool) {
	switch c := c.(type) {
	case *learn.Logistic:
		return c, true
	case *svm.Linear[[]float64]:
		return &learn.Logistic{Weights: c.Weights(), Bias: c.Bias()}, true
	}
	return nil, false
}

// widthOf returns the length of the rows that c takes, or 0 if it does not say.
func widthOf(c learn.Classifier[[]float64]) int {
	switch c := c.(type) {
	case *boost.Forest:
		return c.Width()
	case *Corrected:
		return len(c.Scale.Mean)
	}
	if sum, ok := asSum(c); ok {
		return len(sum.Weights)
	}
	return 0
}

// attribute splits the score of a row among its values. It gives no shares if c cannot say.
func attribute(c learn.Classifier[[]float64], row []float64) (base float64, shares []float64) {
	if widthOf(c) != len(row) {
		return 0, nil
	}
	switch c := c.(type) {
	case *boost.Forest:
		return c.Attribute(row)
	case *Corrected:
		bias, terms := attribute(c.Sum, c.Scale.Append(nil, row))
		expected, shares := c.Trees.Attribute(row)
		if len(terms) != len(shares) {
			return 0, nil
		}
		return bias + expected, floats.AddTo(shares, shares, terms)
	}
	sum, ok := asSum(c)
	if !ok {
		return 0, nil
	}
	return sum.Bias, floats.MulTo(make([]float64, len(row)), sum.Weights, row)
}

func (e *encoder) rowClassifier(c learn.Classifier[[]float64]) {
	switch c := c.(type) {
	case *boost.Forest:
		e.String(forestKind)
		e.forest(c)
		return
	case *Corrected:
		e.String(correctedKind)
		e.scale(c.Scale)
		e.sum(c.Sum)
		e.forest(c.Trees)
		return
	}
	if sum, ok := asSum(c); ok {
		e.String(sumKind)
		e.sum(sum)
	} else if !encodeOwn(e, c, Codec.forRows) {
		e.fail(fmt.Errorf("part: no Codec was given for the classifier of type %T", c))
	}
}

func (d *decoder) rowClassifier(width int) learn.Classifier[[]float64] {
	kind := d.String()
	switch kind {
	case forestKind:
		return d.forest(width)
	case sumKind:
		return d.sum(width)
	case correctedKind:
		return &Corrected{d.scale(width), d.sum(width), d.forest(width)}
	}
	return decodeOwn(d, kind, Codec.forRows)
}

func (e *encoder) sum(s *learn.Logistic) {
	e.Floats(s.Weights)
	e.Float(s.Bias)
}

func (d *decoder) sum(width int) *learn.Logistic {
	return &learn.Logistic{Weights: d.perInput(width), Bias: d.Float()}
}

func (e *encoder) forest(f *boost.Forest) {
	data, err := f.AppendBinary(nil)
	e.fail(err)
	_, err = e.Write(data)
	e.fail(err)
}

func (d *decoder) forest(width int) *boost.Forest {
	f, size, err := boost.Decode(d.Rest(), width)
	d.Fail(err)
	d.Skip(size)
	return f
}
