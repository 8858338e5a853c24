package factorize

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// nnls minimises ½ xᵀ·gram·x − bᵀx over x ≥ 0 by the active-set method of Lawson
// and Hanson (Solving Least Squares Problems, 1974), on the normal equations.
// Unlike descent it ends at the minimum itself, however alike the basis rows
// are. A solution with s positive entries costs about s²·K.
type nnls struct {
	gram     block
	free     []int32   // the entries allowed to be positive
	values   []float64 // their current values
	cholesky []float64 // the lower factor of gram[free][free], packed by rows
	forward  []float64 // the factor's inverse times b[free]
	trial    []float64
	residual []float64
}

// solve writes the solution to x. b is padded like the rows of gram.
func (s *nnls) solve(x, b []float64) {
	const rounding = 1e-12
	s.free, s.values = s.free[:0], s.values[:0]
	s.truncate(0)
	threshold := rounding * max(floats.Max(b), 0)
	s.residual = append(s.residual[:0], b...)
	// The bound on steps only guards against cycling by rounding.
	for range 10 * len(b) {
		t := floats.MaxIdx(s.residual)
		if !(s.residual[t] > threshold) {
			break
		}
		if !s.extend(int32(t), b) {
			s.residual[t] = 0
			continue
		}
		s.free, s.values = append(s.free, int32(t)), append(s.values, 0)
		for !s.step(b) {
			continue
		}
		copy(s.residual, b)
		floats.Scale(-1, s.trial)
		simd.AddRows(s.residual, s.gram.data, s.free, s.trial)
		for _, t := range s.free {
			s.residual[t] = 0
		}
	}
	clear(x)
	for i, t := range s.free {
		x[t] = s.values[i]
	}
}

func (s *nnls) factorRow(i int) []float64 { return s.cholesky[i*(i+1)/2:][:i+1] }

func (s *nnls) truncate(n int) { s.cholesky, s.forward = s.cholesky[:n*(n+1)/2], s.forward[:n] }

// extend adds basis row t to the factor, unless the earlier ones span it.
func (s *nnls) extend(t int32, b []float64) bool {
	const smallestPivot = 1e-13
	n, g := len(s.forward), s.gram.row(int(t))
	s.cholesky = append(s.cholesky, make([]float64, n+1)...)
	row := s.factorRow(n)
	for i := range n {
		earlier := s.factorRow(i)
		row[i] = (g[s.free[i]] - floats.Dot(earlier[:i], row[:i])) / earlier[i]
	}
	pivot := g[t] - floats.Dot(row[:n], row[:n])
	if !(pivot > smallestPivot*g[t]) {
		s.truncate(n)
		return false
	}
	row[n] = math.Sqrt(pivot)
	s.forward = append(s.forward, (b[t]-floats.Dot(row[:n], s.forward))/row[n])
	return true
}

// step moves the free entries towards their unconstrained minimum, and reports
// whether they got there. If one reaches zero first, it is no longer free.
func (s *nnls) step(b []float64) bool {
	s.trial = append(s.trial[:0], s.forward...)
	for i := len(s.trial) - 1; i >= 0; i-- {
		row := s.factorRow(i)
		s.trial[i] /= row[i]
		floats.AddScaled(s.trial[:i], -s.trial[i], row[:i])
	}
	blocking, fraction := -1, 1.0
	for i, z := range s.trial {
		if z >= 0 {
			continue
		}
		if f := s.values[i] / (s.values[i] - z); blocking < 0 || f < fraction {
			blocking, fraction = i, f
		}
	}
	if blocking < 0 {
		copy(s.values, s.trial)
		return true
	}
	for i, z := range s.trial {
		s.values[i] = max(s.values[i]+fraction*(z-s.values[i]), 0)
	}
	s.truncate(blocking)
	for i, drop := blocking, true; i < len(s.free); drop = false {
		if drop || !s.extend(s.free[i], b) {
			s.free, s.values = slices.Delete(s.free, i, i+1), slices.Delete(s.values, i, i+1)
		} else {
			i++
		}
	}
	return false
}
