package learn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// ProjectionSettings control [TrainProjection].
type ProjectionSettings struct {
	// Seed chooses the batches.
	Seed uint64
	// Progress, if not nil, is told the number of finished steps.
	Progress func(done, total int)
}

// These were chosen for a sentence encoder's vectors, on held-out training texts of seven
// domains, with 50 to 10,000 texts.
const (
	// meanShrink is the share of the mean vector's direction that is taken away first. What
	// all of a domain's texts have in common does not tell them apart.
	meanShrink = 0.7
	// temperature divides the cosines before their softmax.
	temperature = 0.1
	// firstRate is the size of the first step. It falls evenly to 0.
	firstRate = 4
	// pullToIdentity keeps the space of use for groups, and domains, that were not seen.
	pullToIdentity = 0.015
	// A step draws batchAnchors vectors, and a companion for each from its group.
	batchAnchors = 128
	// Training ends after so many draws of each vector, or after so many steps.
	projectionEpochs, mostProjectionSteps = 10, 100
)

var blas gonum.Implementation

// TrainProjection learns a square matrix P, by rows, such that the cosine of P·x and P·y is
// high for vectors of one group and low for others. Vector i is in groups[i]. A group may
// have one vector; if all do, P only shrinks the direction of their mean.
//
// After that shrinking it starts from the identity, and takes stochastic gradient steps on
// the supervised contrastive loss (Khosla et al. 2020). For each vector i of a batch, that is
//
//	−mean over the others j of its group of ln(exp(cos(i, j)/T) / Σ_{k≠i} exp(cos(i, k)/T))
//
// with a penalty on P's distance from the identity. Beyond one pass over the vectors, the cost
// is at most 100 steps of about 1,000·d² operations, for vectors of length d.
func TrainProjection(ctx context.Context, vectors [][]float32, groups []int, s ProjectionSettings) ([][]float32, error) {
	if err := checkVectors(vectors, groups); err != nil {
		return nil, err
	}
	t := newProjectionTrainer(vectors, groups, s.Seed)

	steps := min(mostProjectionSteps, (projectionEpochs*len(t.anchors)+2*batchAnchors-1)/(2*batchAnchors))
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.descend(t.drawBatch(), firstRate*float32(steps-step)/float32(steps))
		if s.Progress != nil {
			s.Progress(step+1, steps)
		}
	}

	// A row r of the learned matrix becomes r·S, where S is the shrinking, which is symmetric.
	learned := t.weights.transposed()
	projection := make([][]float32, learned.rows)
	for i := range projection {
		projection[i] = slices.Clip(learned.row(i))
		t.shrink(projection[i])
	}
	return projection, nil
}

func checkVectors(vectors [][]float32, groups []int) error {
	if len(vectors) == 0 || len(vectors[0]) == 0 {
		return errors.New("learn: there are no vectors, or the first is empty")
	}
	if len(vectors) != len(groups) {
		return fmt.Errorf("learn: there are %d vectors but %d groups", len(vectors), len(groups))
	}
	for i, v := range vectors {
		if len(v) != len(vectors[0]) || !simd.AllFinite(v) {
			return fmt.Errorf("learn: vector %d is not finite, or not as long as the first", i)
		}
	}
	return nil
}

type projectionTrainer struct {
	vectors [][]float32
	groups  []int
	members map[int][]int
	anchors []int     // the vectors whose group has another
	mean    []float32 // at length 1
	weights dense     // the transpose of the learned matrix
	random  *rand.Rand
}

func newProjectionTrainer(vectors [][]float32, groups []int, seed uint64) *projectionTrainer {
	dim := len(vectors[0])
	t := &projectionTrainer{
		vectors: vectors, groups: groups, members: map[int][]int{},
		mean: make([]float32, dim), weights: newDense(dim, dim), random: rand.New(rand.NewPCG(seed, 0)),
	}
	for i, v := range vectors {
		t.members[groups[i]] = append(t.members[groups[i]], i)
		blas.Saxpy(dim, 1/float32(len(vectors)), v, 1, t.mean, 1)
	}
	normalize(t.mean)

	for i, group := range groups {
		if len(t.members[group]) > 1 {
			t.anchors = append(t.anchors, i)
		}
	}
	for i := range dim {
		t.weights.row(i)[i] = 1
	}
	return t
}

// normalize scales v to length 1, and returns the factor. That is 0 for a vector of zeros.
func normalize(v []float32) float32 {
	const shortest = 1e-20 // Its inverse is still finite.
	var factor float32
	if length := blas.Snrm2(len(v), v, 1); length > shortest {
		factor = 1 / length
	}
	blas.Sscal(len(v), factor, v, 1)
	return factor
}

func (t *projectionTrainer) shrink(v []float32) {
	blas.Saxpy(len(v), -meanShrink*blas.Sdot(len(v), v, 1, t.mean, 1), t.mean, 1, v, 1)
}

// drawBatch returns distinct vectors, each of which has another of its group among them.
func (t *projectionTrainer) drawBatch() []int {
	var batch []int
	for k := range min(batchAnchors, len(t.anchors)) {
		drawn := k + t.random.IntN(len(t.anchors)-k)
		t.anchors[k], t.anchors[drawn] = t.anchors[drawn], t.anchors[k]

		anchor := t.anchors[k]
		members := t.members[t.groups[anchor]]
		companion := members[t.random.IntN(len(members)-1)]
		if companion == anchor {
			companion = members[len(members)-1]
		}
		batch = append(batch, anchor, companion)
	}
	slices.Sort(batch)
	return slices.Compact(batch)
}

// descend takes one step. The loss is summed over the batch and divided by the size of a
// full one, so that a few vectors move the matrix only a little.
func (t *projectionTrainer) descend(batch []int, rate float32) {
	dim := len(t.mean)
	inputs := newDense(len(batch), dim)
	for k, i := range batch {
		copy(inputs.row(k), t.vectors[i])
		t.shrink(inputs.row(k))
		normalize(inputs.row(k))
	}
	outputs, factors := inputs.times(t.weights), make([]float32, len(batch))
	for k := range batch {
		factors[k] = normalize(outputs.row(k))
	}

	// Back through the cosines, and then through the scaling to length 1.
	gradients := t.lossGradient(batch, outputs.times(outputs.transposed())).times(outputs)
	for k := range batch {
		gradient, output := gradients.row(k), outputs.row(k)
		blas.Saxpy(dim, -blas.Sdot(dim, gradient, 1, output, 1), output, 1, gradient, 1)
		blas.Sscal(dim, -rate*factors[k]/(2*batchAnchors), gradient, 1)
	}

	pull := rate * pullToIdentity
	blas.Sscal(len(t.weights.data), 1-pull, t.weights.data, 1)
	for i := range dim {
		t.weights.row(i)[i] += pull
	}
	t.weights.addInnerProduct(inputs, gradients)
}

// lossGradient returns the derivative of the batch's loss by the cosine of each two vectors.
func (t *projectionTrainer) lossGradient(batch []int, cosines dense) dense {
	gradient, odds := newDense(len(batch), len(batch)), make([]float64, len(batch))
	for i := range batch {
		var total, companions float64
		for j, cosine := range cosines.row(i) {
			odds[j] = 0
			if j == i {
				continue
			}
			odds[j] = math.Exp(float64(cosine) / temperature)
			total += odds[j]
			if t.groups[batch[j]] == t.groups[batch[i]] {
				companions++
			}
		}

		for j := range batch {
			excess := odds[j] / total
			if j != i && t.groups[batch[j]] == t.groups[batch[i]] {
				excess -= 1 / companions
			}
			gradient.row(i)[j] += float32(excess / temperature)
			gradient.row(j)[i] += float32(excess / temperature)
		}
	}
	return gradient
}
