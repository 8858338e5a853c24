// Package kerneltest checks that a kernel keeps the contract that Gram matrices
// and support vector machines rely on. Call [Check] from the tests of your own
// kernel.
package kerneltest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
)

// Settings configures [Check].
type Settings struct {
	// Indefinite excuses a kernel that is not positive semi-definite, such as SMK.
	Indefinite bool
	// Tolerance is the rounding error allowed, relative to the largest of the
	// value and the geometric mean of the two self-values. 0 means 1e-9.
	Tolerance float64
}

// Check tests k on every two of the items, of which a few dozen varied ones are
// enough, and returns the first fault that it finds. It requires that:
//
//   - values are finite, symmetric and repeatable;
//   - the Gram matrix is positive semi-definite, unless Indefinite is set;
//   - k's index agrees with Eval in its length, self-values and rows;
//   - a part of a row has the bits of the whole row, whatever dst held;
//   - concurrent calls give the same bits. Run with -race to see data races too.
func Check[T any](k kernel.Kernel[T], items []T, settings Settings) error {
	if len(items) < 2 {
		return errors.New("kerneltest: at least two items are needed")
	}
	c := checker[T]{kernel: k, items: items, tolerance: cmp.Or(settings.Tolerance, 1e-9)}
	checks := []func() error{c.values, c.index, c.concurrency}
	if !settings.Indefinite {
		checks = append(checks, c.definiteness)
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return fmt.Errorf("kerneltest: %w", err)
		}
	}
	return nil
}

type checker[T any] struct {
	kernel      kernel.Kernel[T]
	items       []T
	tolerance   float64
	evals, rows *mat.Dense // from Eval and from the index
}

// near reports whether got is the value for items i and j, up to rounding.
func (c *checker[T]) near(got float64, i, j int) bool {
	want := c.evals.At(i, j)
	scale := math.Sqrt(math.Abs(c.evals.At(i, i))) * math.Sqrt(math.Abs(c.evals.At(j, j)))
	return math.Abs(got-want) <= c.tolerance*max(math.Abs(want), scale)
}

func (c *checker[T]) values() error {
	c.evals = mat.NewDense(len(c.items), len(c.items), nil)
	for i, a := range c.items {
		for j, b := range c.items {
			value := c.kernel.Eval(a, b)
			if math.IsNaN(value) || math.IsInf(value, 0) {
				return fmt.Errorf("not finite: items %d and %d give %v", i, j, value)
			}
			c.evals.Set(i, j, value)
		}
	}
	for i := range c.items {
		if err := c.repeatEvals(i); err != nil {
			return fmt.Errorf("not repeatable: %w", err)
		}
		for j := range i {
			if !c.near(c.evals.At(j, i), i, j) {
				return fmt.Errorf("not symmetric: items %d and %d give %v, and swapped %v", i, j, c.evals.At(i, j), c.evals.At(j, i))
			}
		}
	}
	return nil
}

func (c *checker[T]) repeatEvals(i int) error {
	for j, b := range c.items {
		if got, want := c.kernel.Eval(c.items[i], b), c.evals.At(i, j); got != want {
			return fmt.Errorf("items %d and %d gave %v and then %v", i, j, want, got)
		}
	}
	return nil
}

func (c *checker[T]) index() error {
	n := len(c.items)
	index := kernel.NewIndex(c.kernel, c.items)
	if index.Len() != n {
		return fmt.Errorf("the index of %d items has length %d", n, index.Len())
	}
	half := kernel.NewIndex(c.kernel, c.items[:n/2]) // to which some queries are new
	c.rows = mat.NewDense(n, n, nil)
	for i, query := range c.items {
		if self := index.Self(i); !c.near(self, i, i) {
			return fmt.Errorf("the index gives item %d the self-value %v, but Eval %v", i, self, c.evals.At(i, i))
		}
		c.rows.SetRow(i, row(index, query, 0, n))
		for _, values := range [][]float64{c.rows.RawRowView(i), row(half, query, 0, n/2)} {
			for j, got := range values {
				if !c.near(got, i, j) {
					return fmt.Errorf("the index gives items %d and %d the value %v, but Eval %v", i, j, got, c.evals.At(i, j))
				}
			}
		}
		if err := c.repeatRow(index, i); err != nil {
			return fmt.Errorf("a part of a row differs from the whole: %w", err)
		}
	}
	return nil
}

// repeatRow asks for row i in parts, some of which may be empty.
func (c *checker[T]) repeatRow(index kernel.Index[T], i int) error {
	n := len(c.items)
	for _, part := range [][2]int{{0, i}, {i, i + 1}, {i + 1, n}} {
		for offset, got := range row(index, c.items[i], part[0], part[1]) {
			if j := part[0] + offset; got != c.rows.At(i, j) {
				return fmt.Errorf("items %d and %d gave %v and then %v", i, j, c.rows.At(i, j), got)
			}
		}
	}
	return nil
}

// row returns a part of a row, in which any value left unset is NaN.
func row[T any](index kernel.Index[T], query T, from, to int) []float64 {
	dst := make([]float64, to-from)
	for j := range dst {
		dst[j] = math.NaN()
	}
	index.Row(dst, query, from)
	return dst
}

func (c *checker[T]) concurrency() error {
	const goroutines = 8
	fresh := kernel.NewIndex(c.kernel, c.items)
	return parallel.For(context.Background(), len(c.items), goroutines, func(_, i int) error {
		if err := cmp.Or(c.repeatRow(fresh, i), c.repeatEvals(i)); err != nil {
			return fmt.Errorf("not safe for concurrent use: %w", err)
		}
		return nil
	})
}

// definiteness scales the diagonal to 1, so that no large item hides a fault.
func (c *checker[T]) definiteness() error {
	n := len(c.items)
	scaled := mat.NewSymDense(n, nil)
	size := func(i int) float64 { return cmp.Or(math.Sqrt(math.Abs(c.evals.At(i, i))), 1) }
	for i := range n {
		for j := i; j < n; j++ {
			scaled.SetSym(i, j, c.evals.At(i, j)/size(i)/size(j))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(scaled, false) {
		return errors.New("the eigenvalues of the Gram matrix did not converge")
	}
	if lowest := eigen.Values(nil)[0]; lowest < -c.tolerance*float64(n) {
		return fmt.Errorf("not positive semi-definite: the normalised Gram matrix has the eigenvalue %.3g (set Indefinite if that is intended)", lowest)
	}
	return nil
}
