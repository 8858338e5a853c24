package stack_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/stack"
)

// A column scores a row by one of its values, and counts how often it is shared.
type column struct {
	at     int
	shared *int
}

func (c column) Score(row []float64) float64 { return row[c.at] }

func (c column) Fit(context.Context, [][]float64, []bool) (learn.Classifier[[]float64], error) {
	return c, nil
}

func (c column) Share(context.Context, [][]float64) (learn.Learner[[]float64], error) {
	*c.shared++
	return learn.LearnerFunc[[]float64](c.Fit), nil
}

func TestBlendKeepsWhatHelps(t *testing.T) {
	// The columns are noise, the reversed truth, and two noisy views of the truth.
	random := rand.New(rand.NewPCG(1, 2))
	rows, labels := make([][]float64, 600), make([]bool, 600)
	for i := range rows {
		truth := float64(2*(i%2) - 1)
		rows[i], labels[i] = []float64{0, -truth, truth + random.NormFloat64(), truth + 2*random.NormFloat64()}, truth > 0
	}
	shared := 0
	var candidates []learn.Learner[[]float64]
	for at := range rows[0] {
		candidates = append(candidates, column{at, &shared})
	}

	m, err := stack.Blend(t.Context(), candidates, rows, labels, stack.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if bases := m.Bases(); len(bases) != 2 || bases[0].(column).at != 2 || bases[1].(column).at != 3 {
		t.Errorf("kept %v, want columns 2 and 3", bases)
	}
	// The optimal weights are 2/variance.
	if w := m.Meta().(*learn.Logistic).Weights; w[0] < 1.6 || w[0] > 2.4 || w[1] < 0.3 || w[1] > 0.7 {
		t.Errorf("weights %v, want about 2 and 0.5", w)
	}
	if shared != len(candidates) {
		t.Errorf("the %d candidates were shared %d times", len(candidates), shared)
	}

	m, err = stack.Blend(t.Context(), candidates[1:2], rows, labels, stack.Settings{})
	if err != nil || m.Score(rows[0]) != rows[0][1] {
		t.Errorf("a first candidate that does not qualify should stand alone; error %v", err)
	}
}
