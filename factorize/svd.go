package factorize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/learn"
)

// SVDSettings controls [SVD]. The zero value gives the defaults.
type SVDSettings struct {
	// Oversampling is the number of directions tracked beyond K. More of them
	// sharpen the last singular vectors. The default is 10.
	Oversampling int
	// Tolerance stops the power iterations when one adds less than this
	// fraction to the sum of the squared singular values found. The default is
	// 0.001.
	Tolerance float64
	// MaxIterations bounds the power iterations. The default is 30.
	MaxIterations int
	// Seed chooses the random directions to start from.
	Seed uint64
	// Workers is the number of goroutines; 0 means one for every core.
	Workers int
	// Progress, if set, is called after each iteration, with MaxIterations as
	// the total.
	Progress func(done, total int)
}

// SVD returns the k leading right singular vectors of x as a basis, so that
// codes are the rows of UΣ. Columns are not centred. Each vector's sign makes
// the code of greatest magnitude positive. Singular values under 10⁻⁷ of the
// largest are lost to rounding: they and their vectors are returned as zeros,
// as happens when k exceeds the rank of x.
//
// The method is randomised subspace iteration (Halko, Martinsson and Tropp,
// "Finding structure with randomness", 2011), Q ← orth(XXᵀQ), with one
// departure: only the shorter side of x is orthonormalised. With l = k +
// Oversampling, an iteration costs O(l·entries + l²·min(rows, columns)).
func SVD(ctx context.Context, x mat.Matrix, k int, settings SVDSettings) (*Model, error) {
	if err := checkLimits(settings.Tolerance, settings.MaxIterations); err != nil {
		return nil, err
	}
	if settings.Oversampling < 0 {
		return nil, fmt.Errorf("factorize: Oversampling is %d; it must not be negative", settings.Oversampling)
	}
	p, err := newProblem(x, k, false)
	if err != nil {
		return nil, err
	}
	d, err := p.decompose(pool{ctx, settings.Workers}, k, settings)
	if err != nil {
		return nil, err
	}
	floats.Scale(p.scale, d.values)
	if !finite(d.values[0]) {
		return nil, errors.New("factorize: the largest singular value overflows; scale the matrix down")
	}
	return &Model{columnMap: p.columnMap, table: d.right, singularValues: d.values, report: d.report}, nil
}

// decomposition is X ≈ codes · rightᵀ, where right has orthonormal columns.
type decomposition struct {
	codes, right block
	values       []float64
	report       Report
}

func (p *problem) decompose(work pool, k int, s SVDSettings) (decomposition, error) {
	m, n := p.x.Dims()
	a, at := p.x, p.xt // a has the fewer rows
	if m > n {
		a, at = at, a
	}
	short, long := min(m, n), max(m, n)
	width := k + min(cmp.Or(s.Oversampling, 10), short-k)
	tolerance, maxIterations := cmp.Or(s.Tolerance, 1e-3), cmp.Or(s.MaxIterations, 30)

	rng := rand.New(rand.NewPCG(s.Seed, 0))
	q, y, between := newBlock(short, width), newBlock(short, width), newBlock(long, width)
	for i := range short {
		fillRandom(q.row(i)[:width], rng)
	}
	work.sparseProduct(between, at, q)
	work.sparseProduct(y, a, between)
	d := decomposition{report: Report{Stop: learn.IterationLimit}}
	for previous := 0.0; d.report.Iterations < maxIterations && d.report.Stop != learn.Converged; {
		work.orthonormalize(q, y, rng)
		work.sparseProduct(between, at, q)
		work.sparseProduct(y, a, between)
		if err := work.ctx.Err(); err != nil {
			return d, fmt.Errorf("factorize: %w", err)
		}
		captured := floats.Dot(q.data, y.data)
		if captured-previous <= tolerance*captured || width == short {
			d.report.Stop = learn.Converged
		}
		previous = captured
		d.report.Iterations++
		if s.Progress != nil {
			s.Progress(d.report.Iterations, maxIterations)
		}
	}

	rotation, values, err := leadingEigenvectors(work.symmetricProduct(q, y), k)
	if err != nil {
		return d, err
	}
	vectors := newBlock(short, k)
	work.product(vectors, q, rotation, false)
	d.right, d.values = vectors, values
	if m <= n {
		d.right = between.reshaped(k)
		work.sparseProduct(d.right, p.xt, vectors)
		d.right.normalizeColumns()
	}
	d.codes = newBlock(m, k)
	work.sparseProduct(d.codes, p.x, d.right)
	if err := work.ctx.Err(); err != nil {
		return d, fmt.Errorf("factorize: %w", err)
	}
	d.fixSigns()
	d.report.RelativeError = p.relativeError(p.squaredNorm - sum(d.codes.squaredNorms()))
	return d, nil
}

// leadingEigenvectors returns the k leading eigenvectors of g as columns, and
// the square roots of their eigenvalues. Those lost to rounding are zero.
func leadingEigenvectors(g block, k int) (block, []float64, error) {
	const smallest = 1e-14
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(g.stride, g.data).SliceSym(0, g.rows), true) {
		return block{}, nil, errors.New("factorize: the eigenvalue solver did not converge")
	}
	var ascending mat.Dense
	eigen.VectorsTo(&ascending)
	squares, last := eigen.Values(nil), g.rows-1
	vectors, values := newBlock(g.rows, k), make([]float64, k)
	for t := 0; t < k && squares[last-t] > smallest*squares[last]; t++ {
		values[t] = math.Sqrt(squares[last-t])
		for i := range g.rows {
			vectors.row(i)[t] = ascending.At(i, last-t)
		}
	}
	return vectors, values, nil
}

func (d decomposition) fixSigns() {
	signs := make([]float64, d.codes.columns)
	for i := range d.codes.rows {
		for t, v := range d.codes.row(i)[:len(signs)] {
			if math.Abs(v) > math.Abs(signs[t]) {
				signs[t] = v
			}
		}
	}
	for t, extreme := range signs {
		signs[t] = math.Copysign(1, extreme)
	}
	d.codes.scaleColumns(signs)
	d.right.scaleColumns(signs)
}
