package boost_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paraphrase/paraphrase/internal/boost"
	"github.com/paraphrase/paraphrase/internal/wire"
)

var settings = boost.Settings{Trees: 80, Depth: 3, Rate: 0.3, L2: 1, MinHessian: 0.5, Rows: 0.8, Columns: 1, Seed: 1}

// sample labels random points of the unit cube.
func sample(n int, seed uint64, target func(x []float64) float64) []boost.Example {
	random := rand.New(rand.NewPCG(seed, 0))
	examples := make([]boost.Example, n)
	for i := range examples {
		x := []float64{random.Float64(), random.Float64(), random.Float64()}
		examples[i] = boost.Example{Features: x, Target: target(x), Weight: 1}
	}
	return examples
}

func xor(x []float64) float64 {
	if x[0] > 0.4 != (x[1] > 0.6) {
		return 0.9
	}
	return 0.2
}

func train(t testing.TB, examples []boost.Example, s boost.Settings) *boost.Forest {
	t.Helper()
	f, err := boost.Train(t.Context(), examples, s)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestLearnsSoftTargetsAroundOffsetAndDiscount(t *testing.T) {
	examples := sample(3000, 1, xor)
	for i := range examples {
		examples[i].Offset, examples[i].Discount = 1, 0.5
	}
	f := train(t, examples, settings)
	var loss float64
	fresh := sample(1000, 2, xor)
	for _, e := range fresh {
		loss += math.Abs(1/(1+math.Exp(-1-0.5*f.Score(e.Features))) - e.Target)
	}
	if loss /= float64(len(fresh)); loss > 0.03 {
		t.Errorf("the probabilities are off by %.3f on average", loss)
	}
}

func TestMonotoneHoldsAgainstTheData(t *testing.T) {
	s := settings
	s.Monotone = []int{1, -1, 0}
	f := train(t, sample(2000, 1, xor), s)
	for _, e := range sample(1000, 2, xor) {
		x := e.Features
		score := f.Score(x)
		if f.Score([]float64{x[0] + 0.2, x[1], x[2]}) < score || f.Score([]float64{x[0], x[1] + 0.2, x[2]}) > score {
			t.Fatalf("a constraint is broken at %v", x)
		}
	}
}

func TestSharesSumToTheScore(t *testing.T) {
	f := train(t, sample(2000, 1, xor), settings)
	var weights [3]float64
	for _, e := range sample(200, 2, xor) {
		shares := make([]float64, 3)
		if sum := f.Attribute(shares, e.Features) + shares[0] + shares[1] + shares[2]; sum != f.Score(e.Features) {
			t.Fatalf("the shares sum to %v, and the score is %v", sum, f.Score(e.Features))
		}
		for i, s := range shares {
			weights[i] += math.Abs(s)
		}
	}
	if 10*weights[2] > weights[0]+weights[1] {
		t.Errorf("the idle third feature weighs too much: %v", weights)
	}
}

func TestTrainStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := boost.Train(ctx, sample(10, 1, xor), settings); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled training gave %v", err)
	}
	if _, err := boost.Train(t.Context(), nil, settings); err == nil {
		t.Error("no examples gave no error")
	}
}

func TestDecodedForestScoresTheSame(t *testing.T) {
	f := train(t, sample(500, 1, xor), settings)
	var e wire.Encoder
	f.Encode(&e)
	d := wire.NewDecoder(e.Payload())
	loaded := boost.Decode(d, 3)
	if err := d.Finish(); err != nil {
		t.Fatal(err)
	}
	for _, e := range sample(200, 2, xor) {
		if got, want := loaded.Score(e.Features), f.Score(e.Features); got != want {
			t.Fatalf("score %v, want %v", got, want)
		}
	}
	d = wire.NewDecoder(e.Payload())
	if boost.Decode(d, 1); d.Finish() == nil {
		t.Error("a split on a feature beyond the row was accepted")
	}
}

func FuzzDecode(f *testing.F) {
	s := settings
	s.Trees = 2
	var e wire.Encoder
	train(f, sample(100, 1, xor), s).Encode(&e)
	f.Add(e.Payload())
	f.Fuzz(func(t *testing.T, payload []byte) {
		d := wire.NewDecoder(payload)
		if forest := boost.Decode(d, 3); d.Finish() == nil && math.IsNaN(forest.Score([]float64{0.1, 0.5, 0.9})) {
			t.Error("a forest that loaded scores NaN")
		}
	})
}
