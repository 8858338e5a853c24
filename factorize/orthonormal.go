package factorize

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// orthonormalize sets q to an orthonormal basis whose span holds the columns
// of y, which it overwrites. It uses Cholesky QR, q = y·R⁻¹ with RᵀR = yᵀy,
// which is all matrix products. That loses orthogonality in proportion to the
// condition of yᵀy, so it is done again when that is large, and gives way to
// Gram-Schmidt when y is all but rank deficient.
func (p pool) orthonormalize(q, y block, rng *rand.Rand) {
	const accurate, usable = 1e4, 1e12
	for range 2 {
		inverse, condition := inverseCholesky(p.symmetricProduct(y, y))
		if !(condition < usable) {
			break
		}
		p.product(q, y, inverse, true)
		if condition < accurate {
			return
		}
		copy(y.data, q.data)
	}
	p.gramSchmidt(q, y, rng)
}

// inverseCholesky returns R⁻¹ for the upper triangular R with RᵀR = g, which it
// overwrites. It estimates the condition of g as the largest g[i][i]·g⁻¹[i][i],
// which is infinite if g is singular.
func inverseCholesky(g block) (inverse block, condition float64) {
	k := g.columns
	diagonal := make([]float64, k)
	for i := range diagonal {
		diagonal[i] = g.row(i)[i]
	}
	for i := range k {
		r := g.row(i)[:k]
		if !(r[i] > 0) {
			return block{}, math.Inf(1)
		}
		floats.Scale(1/math.Sqrt(r[i]), r[i:])
		for j := i + 1; j < k; j++ {
			floats.AddScaled(g.row(j)[j:k], -r[j], r[j:])
		}
	}
	inverse = newBlock(k, k)
	for i := k - 1; i >= 0; i-- {
		r, row := g.row(i), inverse.row(i)[:k]
		row[i] = 1
		for j := i + 1; j < k; j++ {
			floats.AddScaled(row[j:], -r[j], inverse.row(j)[j:k])
		}
		floats.Scale(1/r[i], row[i:])
		condition = max(condition, diagonal[i]*floats.Dot(row, row))
	}
	return inverse, condition
}

// gramSchmidt is modified Gram-Schmidt, repeated on each column until it stops
// shrinking. A column that vanishes is replaced by a random one.
func (p pool) gramSchmidt(q, y block, rng *rand.Rand) {
	var done [][]float64
	for t := 0; t < y.columns && p.ctx.Err() == nil; t++ {
		v := make([]float64, y.rows)
		for i := range v {
			v[i] = y.row(i)[t]
		}
		for pass, settled := 0, false; !settled; pass++ {
			const vanished = 1e-150
			before := floats.Norm(v, 2)
			if before < vanished || pass > 3 {
				fillRandom(v, rng)
				before, pass = floats.Norm(v, 2), 0
			}
			for _, u := range done {
				floats.AddScaled(v, -floats.Dot(u, v), u)
			}
			settled = floats.Norm(v, 2) > before/2
		}
		floats.Scale(1/floats.Norm(v, 2), v)
		for i, value := range v {
			q.row(i)[t] = value
		}
		done = append(done, v)
	}
}

func fillRandom(v []float64, rng *rand.Rand) {
	for i := range v {
		v[i] = 2*rng.Float64() - 1
	}
}
