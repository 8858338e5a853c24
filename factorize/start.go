package factorize

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// Start is how [NMF] chooses its first factors.
type Start int

const (
	// NNDSVD takes the larger of the positive and negative parts of each pair
	// of singular vectors (Boutsidis and Gallopoulos, 2008). Multiplicative
	// updates cannot leave zero, so for them zeros become small random values.
	NNDSVD Start = iota
	// Random draws uniform entries.
	Random
)

// start returns w and h such that w·hᵀ is of the size of X.
func (p *problem) start(work pool, k int, s NMFSettings) (w, h block, err error) {
	m, n := p.x.Dims()
	var total float64
	p.x.DoNonZero(func(_, _ int, v float64) { total += v })
	// Factors whose entries average this give a product with the mean of X.
	typical := math.Sqrt(total / float64(m) / float64(n) / float64(k))

	ceilings := make([]float64, k) // of the random values that replace zeros
	if s.Start == Random {
		w, h = newBlock(m, k), newBlock(n, k)
		floats.AddConst(2*typical, ceilings)
	} else {
		d, err := p.decompose(work, k, SVDSettings{Seed: s.Seed})
		if err != nil {
			return w, h, err
		}
		w, h = d.codes, d.right
		keepLargerParts(w, h)
		for t, value := range d.values {
			// Components beyond the rank of X can still help a non-negative fit.
			if value == 0 || s.Solver == Multiplicative {
				ceilings[t] = typical / 10
			}
		}
	}
	if floats.Max(ceilings) > 0 {
		rng := rand.New(rand.NewPCG(s.Seed, 1))
		fillZeros(w, ceilings, rng)
		fillZeros(h, ceilings, rng)
	}
	return w, h, nil
}

// keepLargerParts cuts each column of w and its partner in h to their positive
// parts or to their negative parts, whichever has the larger product, and gives
// the two equal lengths.
func keepLargerParts(w, h block) {
	wPositive, wNegative := signedNorms(w)
	hPositive, hNegative := signedNorms(h)
	wFactors, hFactors := make([]float64, w.columns), make([]float64, w.columns)
	for t := range wFactors {
		sign, a, b := 1.0, wPositive[t], hPositive[t]
		if wNegative[t]*hNegative[t] > a*b {
			sign, a, b = -1, wNegative[t], hNegative[t]
		}
		if a*b > 0 {
			wFactors[t], hFactors[t] = sign*math.Sqrt(b/a), sign*math.Sqrt(a/b)
		}
	}
	w.scaleColumns(wFactors)
	h.scaleColumns(hFactors)
	for _, data := range [][]float64{w.data, h.data} {
		for i, v := range data {
			data[i] = max(v, 0)
		}
	}
}

// signedNorms returns the lengths of the positive and negative part of each column.
func signedNorms(b block) (positive, negative []float64) {
	positive, negative = make([]float64, b.columns), make([]float64, b.columns)
	for i := range b.rows {
		for t, v := range b.row(i)[:b.columns] {
			signedSquare := v * math.Abs(v)
			positive[t] += (v*v + signedSquare) / 2
			negative[t] += (v*v - signedSquare) / 2
		}
	}
	for t := range positive {
		positive[t], negative[t] = math.Sqrt(max(positive[t], 0)), math.Sqrt(max(negative[t], 0))
	}
	return positive, negative
}

func fillZeros(b block, ceilings []float64, rng *rand.Rand) {
	for i := range b.rows {
		row := b.row(i)
		for t, ceiling := range ceilings {
			if row[t] == 0 {
				row[t] = ceiling * rng.Float64()
			}
		}
	}
}
