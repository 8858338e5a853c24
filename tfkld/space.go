package tfkld

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/factorize"
	"github.com/paraphrase/paraphrase/text"
)

// Factorization selects how the weighted matrix is factorised.
type Factorization int

// The choices of Factorization; see [factorize.SVD] and [factorize.NMF].
const (
	SVD Factorization = iota
	NMF
)

// SpaceSettings controls [FitSpace] and [TrainCosine]. The zero value gives the
// defaults.
type SpaceSettings struct {
	Weights WeightSettings
	// Factorization defaults to SVD.
	Factorization Factorization
	// K is the length of a latent vector, 100 by default. It shrinks to the
	// number of sentences or of features if that is smaller.
	K int
	// Tolerance and MaxIterations go to the factorisation, and have its defaults.
	Tolerance     float64
	MaxIterations int
	// Seed chooses the factorisation's start.
	Seed uint64
	// Workers is the number of goroutines; 0 means one for every core.
	Workers int
	// Progress, if set, is told the factorisation's iterations.
	Progress func(done, total int)
}

// Space gives sentences their latent vectors. It is immutable and safe for
// concurrent use.
type Space struct {
	weights *Weights
	basis   *factorize.Model
}

// FitSpace fits weights to the labelled pairs, and factorises the matrix of
// their sentences and of any unlabelled ones.
func FitSpace(ctx context.Context, pairs []text.Pair, labels []bool, s SpaceSettings) (*Space, error) {
	if s.K < 0 {
		return nil, fmt.Errorf("tfkld: K is %d; it must be positive", s.K)
	}
	if s.Factorization != SVD && s.Factorization != NMF {
		return nil, fmt.Errorf("tfkld: unknown Factorization %d", s.Factorization)
	}
	weights, err := FitWeights(ctx, pairs, labels, s.Weights)
	if err != nil {
		return nil, err
	}
	sentences := make([]text.Sentence, 0, 2*len(pairs))
	for _, pair := range pairs {
		sentences = append(sentences, pair.A, pair.B)
	}
	sentences = append(sentences, s.Weights.Unlabeled...)
	x, k := weights.Matrix(sentences), min(cmp.Or(s.K, 100), len(sentences), weights.Len())
	var basis *factorize.Model
	if s.Factorization == NMF {
		basis, err = factorize.NMF(ctx, x, k, factorize.NMFSettings{
			Tolerance: s.Tolerance, MaxIterations: s.MaxIterations, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress,
		})
	} else {
		basis, err = factorize.SVD(ctx, x, k, factorize.SVDSettings{
			Tolerance: s.Tolerance, MaxIterations: s.MaxIterations, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	return &Space{weights, basis.Compact()}, nil
}

// K returns the length of a latent vector.
func (s *Space) K() int { return s.basis.K() }

// Weights returns the features and their weights.
func (s *Space) Weights() *Weights { return s.weights }

// Basis returns the factorisation, whose columns are those of [Space.Weights].
func (s *Space) Basis() *factorize.Model { return s.basis }

// Truncate returns the space of the k leading singular vectors. It is an error
// for a space fitted by NMF.
func (s *Space) Truncate(k int) (*Space, error) {
	basis, err := s.basis.Truncate(k)
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	return &Space{s.weights, basis}, nil
}

// Embed returns the latent vector of a sentence, by the same projection whether
// or not it was fitted. A sentence with no known feature gets zeros.
func (s *Space) Embed(sentence text.Sentence) []float64 {
	v, err := s.basis.ProjectRow(s.weights.Row(sentence))
	if err != nil { // Only a corrupt basis can overflow. NaN makes the score a failure.
		return slices.Repeat([]float64{math.NaN()}, s.K())
	}
	s.weights.normalize(v)
	return v
}

// PairVector appends [a+b, |a−b|] to dst. It panics if the lengths differ.
func PairVector(dst, a, b []float64) []float64 {
	if len(a) != len(b) {
		panic("tfkld: latent vectors of different lengths")
	}
	dst = slices.Grow(dst, 2*len(a))
	for i := range a {
		dst = append(dst, a[i]+b[i])
	}
	for i := range a {
		dst = append(dst, math.Abs(a[i]-b[i]))
	}
	return dst
}

// Cosine returns the cosine of two latent vectors, or 0 if either is zero. It
// panics if the lengths differ.
func Cosine(a, b []float64) float64 {
	dot, norms := floats.Dot(a, b), floats.Norm(a, 2)*floats.Norm(b, 2)
	if norms == 0 {
		return 0
	}
	return dot / norms
}
