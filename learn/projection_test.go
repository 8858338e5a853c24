package learn_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paraphrase/paraphrase/learn"
)

// noisyGroups draws vectors whose group shows in one of the first four components. The other
// sixteen are noise, which outweighs it.
func noisyGroups(n int, random *rand.Rand) (vectors [][]float32, groups []int) {
	for i := range n {
		v := make([]float32, 20)
		v[i%4] = 1
		for j := 4; j < len(v); j++ {
			v[j] = float32(random.NormFloat64() / 2)
		}
		vectors, groups = append(vectors, v), append(groups, i%4)
	}
	return vectors, groups
}

// groupAUC says how well the cosine, after any projection, tells pairs of one group from others.
func groupAUC(t *testing.T, projection, vectors [][]float32, groups []int) float64 {
	t.Helper()
	dot := func(x, y []float32) (sum float32) {
		for i := range x {
			sum += x[i] * y[i]
		}
		return sum
	}
	var moved [][]float32
	for _, v := range vectors {
		image := v
		if projection != nil {
			image = nil
			for _, row := range projection {
				image = append(image, dot(row, v))
			}
		}
		moved = append(moved, image)
	}

	var cosines []float64
	var same []bool
	for i, x := range moved {
		for j, y := range moved[:i] {
			cosines, same = append(cosines, float64(dot(x, y))/math.Sqrt(float64(dot(x, x)*dot(y, y)))), append(same, groups[i] == groups[j])
		}
	}
	m, err := learn.Evaluate(cosines, same, 0)
	if err != nil {
		t.Fatal(err)
	}
	return m.AUC
}

func TestProjectionSuppressesNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vectors, groups := noisyGroups(1000, random)
	projection, err := learn.TrainProjection(t.Context(), vectors, groups, learn.ProjectionSettings{})
	if err != nil {
		t.Fatal(err)
	}
	vectors, groups = noisyGroups(80, random)
	if before, after := groupAUC(t, nil, vectors, groups), groupAUC(t, projection, vectors, groups); before > 0.8 || after < 0.99 {
		t.Errorf("AUC on new vectors went from %.3f to %.3f", before, after)
	}
}

func TestProjectionRefusesBadInput(t *testing.T) {
	for name, vectors := range map[string][][]float32{
		"none": nil, "too few": {{1}}, "empty": {{}, {}}, "ragged": {{1, 2}, {1}}, "NaN": {{1}, {float32(math.NaN())}},
	} {
		if _, err := learn.TrainProjection(t.Context(), vectors, []int{0, 0}, learn.ProjectionSettings{}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := learn.TrainProjection(ended, [][]float32{{1}, {2}}, []int{0, 0}, learn.ProjectionSettings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("with an ended context: %v", err)
	}
}

// At the optimum of |w|²/2 + C·Σ loss, w = C·Σ (y − p)·x.
func TestCorrectionIsOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, positiveShare := range []float64{0.5, 1} {
		var rows [][]float64
		var offsets []float64
		var ys []bool
		for range 50 {
			rows = append(rows, []float64{1, random.NormFloat64()})
			offsets, ys = append(offsets, 3*random.NormFloat64()), append(ys, random.Float64() < positiveShare)
		}
		const c = 2
		m, err := learn.TrainCorrection(t.Context(), rows, ys, offsets, learn.LogisticSettings{C: c})
		if err != nil || m.Bias != 0 {
			t.Fatalf("model %+v, error %v", m, err)
		}

		for j, weight := range m.Weights {
			var want float64
			for i, row := range rows {
				residual := -1 / (1 + math.Exp(-offsets[i]-m.Score(row)))
				if ys[i] {
					residual++
				}
				want += c * residual * row[j]
			}
			if math.Abs(weight-want) > 1e-3 {
				t.Errorf("weight %d is %v, want %v", j, weight, want)
			}
		}
	}
}
