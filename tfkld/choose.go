package tfkld

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// choose tries every K and C on every split.
func (t *trainer) choose(ctx context.Context, folds []learn.Fold, advance func(int)) (Selection, error) {
	var best Selection
	scores := make([][]float64, len(t.K)*len(t.C)) // by K, then by C
	for _, fold := range folds {
		if err := t.try(ctx, fold, scores, advance); err != nil {
			return best, err
		}
		best.HeldOut = append(best.HeldOut, fold.Test...)
	}
	best.Labels = learn.Subset(t.labels, best.HeldOut)
	losses := make([][]float64, len(scores))
	for n := range scores {
		losses[n] = squaredHinge(scores[n], best.Labels)
	}
	n := simplestAdequate(losses, len(t.C))
	best.K, best.C, best.Scores = t.K[n/len(t.C)], t.C[n%len(t.C)], scores[n]
	return best, nil
}

// simplestAdequate takes the losses of each candidate, in groups of increasing
// complexity. It returns the best of the first group whose best is within one
// standard error, of the paired differences, of the best of all.
func simplestAdequate(losses [][]float64, groupSize int) int {
	means := make([]float64, len(losses))
	for n := range losses {
		for _, loss := range losses[n] {
			means[n] += loss / float64(len(losses[n]))
		}
	}
	best := floats.MinIdx(means)
	differences := make([]float64, len(losses[best]))
	for first := 0; first+groupSize <= best; first += groupSize {
		n := first + floats.MinIdx(means[first:first+groupSize])
		floats.SubTo(differences, losses[n], losses[best])
		if means[n]-means[best] <= stat.StdErr(stat.StdDev(differences, nil), float64(len(differences))) {
			return n
		}
	}
	return best
}

// try appends the held-out scores of one split for every K and C.
func (t *trainer) try(ctx context.Context, fold learn.Fold, scores [][]float64, advance func(int)) error {
	extra, err := t.standardize(learn.Subset(t.extras, fold.Train))
	if err != nil {
		return err
	}
	labels := learn.Subset(t.labels, fold.Train)
	var space *Space
	var latent []latentPair
	for n, k := range slices.Backward(t.K) {
		if space == nil || t.Factorization == NMF {
			if space, err = fitSplit(ctx, t.pairs, t.labels, fold, t.spaceSettings(k)); err != nil {
				return err
			}
			if latent, err = space.embedPairs(ctx, t.pairs, t.Workers); err != nil {
				return err
			}
		}
		space.shorten(latent, k)
		rows := t.rows(latent, extra)
		train := learn.Subset(rows, fold.Train)
		err = parallel.For(ctx, len(t.C), t.Workers, func(_, c int) error {
			linear, err := t.fitLinear(ctx, train, labels, t.C[c])
			if err != nil {
				return err
			}
			at := n*len(t.C) + c
			for _, i := range fold.Test {
				scores[at] = append(scores[at], linear.Score(rows[i]))
			}
			return nil
		})
		if err != nil {
			return err
		}
		advance(1)
	}
	return nil
}

// shorten turns latent vectors from an SVD into those of its first k
// dimensions, in place.
func (s *Space) shorten(latent []latentPair, k int) {
	for i, v := range latent {
		if k < len(v.a) {
			latent[i] = latentPair{v.a[:k], v.b[:k]}
			s.weights.normalize(latent[i].a)
			s.weights.normalize(latent[i].b)
		}
	}
}

func squaredHinge(scores []float64, labels []bool) []float64 {
	losses := make([]float64, len(scores))
	for i, margin := range scores {
		if !labels[i] {
			margin = -margin
		}
		shortfall := max(1-margin, 0)
		losses[i] = shortfall * shortfall
	}
	return losses
}
