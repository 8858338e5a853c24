package boost_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/learn/learntest"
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
		expected, shares := f.Attribute(e.Features)
		if sum := expected + shares[0] + shares[1] + shares[2]; sum != f.Score(e.Features) {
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

func TestBadInputIsRefused(t *testing.T) {
	good := sample(10, 1, xor)
	for name, c := range map[string]struct {
		example  boost.Example
		settings boost.Settings
	}{
		"short row":  {example: boost.Example{Features: []float64{1}}},
		"NaN":        {example: boost.Example{Features: []float64{1, math.NaN(), 1}}},
		"target":     {example: boost.Example{Features: good[0].Features, Target: 2}},
		"rate":       {good[0], boost.Settings{Rate: -1}},
		"constraint": {good[0], boost.Settings{Monotone: []int{1}}},
	} {
		if _, err := boost.Train(t.Context(), append(good[:9:9], c.example), c.settings); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if f := train(t, good, settings); !math.IsNaN(f.Score([]float64{1})) || !math.IsNaN(f.Score([]float64{1, math.Inf(1), 1})) {
		t.Error("a bad row has a score")
	}
}

func TestLearnerKeepsTheContract(t *testing.T) {
	var rows [][]float64
	var labels []bool
	for _, e := range sample(200, 1, xor) {
		rows, labels = append(rows, e.Features), append(labels, e.Features[0] > 0.5)
	}
	if err := learntest.Check(t.Context(), boost.Learner(boost.Settings{}), rows, labels); err != nil {
		t.Error(err)
	}
}

func TestSavedForestScoresTheSame(t *testing.T) {
	f := train(t, sample(500, 1, xor), settings)
	var file bytes.Buffer
	if err := f.Save(&file); err != nil {
		t.Fatal(err)
	}
	if _, err := boost.Load(bytes.NewReader(file.Bytes()[:file.Len()-1])); !errors.Is(err, boost.ErrDamaged) {
		t.Errorf("a truncated file gave %v", err)
	}
	loaded, err := boost.Load(&file)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range sample(200, 2, xor) {
		if got, want := loaded.Score(e.Features), f.Score(e.Features); got != want {
			t.Fatalf("score %v, want %v", got, want)
		}
	}
	bare, _ := f.AppendBinary(nil)
	if _, _, err := boost.Decode(bare, 1); err == nil {
		t.Error("a split on a feature beyond the row was accepted")
	}
}

func FuzzDecode(f *testing.F) {
	s := settings
	s.Trees = 2
	bare, _ := train(f, sample(100, 1, xor), s).AppendBinary(nil)
	f.Add(bare)
	f.Fuzz(func(t *testing.T, data []byte) {
		if forest, _, err := boost.Decode(data, 3); err == nil && math.IsNaN(forest.Score([]float64{0.1, 0.5, 0.9})) {
			t.Error("a forest that loaded scores NaN")
		}
	})
}
