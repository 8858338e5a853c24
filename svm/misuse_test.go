package svm_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/svm"
)

func recovered(f func()) (err error) {
	defer func() { err = fmt.Errorf("%v", recover()) }()
	f()
	return nil
}

func TestMistakesAreNamed(t *testing.T) {
	ctx, k, codec := t.Context(), kernel.Linear(), svm.RowCodec[[]float64]{}
	xs, targets := [][]float64{{1}, {2}, {math.NaN()}}, []float64{0, 1, 2}
	model := must(svm.TrainRegression(ctx, k, xs[:2], targets[:2], svm.Settings{}))
	var saved bytes.Buffer
	if err := model.Save(&saved, codec); err != nil {
		t.Fatal(err)
	}
	classes := func(weights map[string]float64) error {
		return failure(svm.TrainOneAgainstAll(ctx, k, xs[:2], []string{"a", "b"}, svm.Settings{ClassWeights: weights}))
	}
	for _, c := range []struct {
		want string
		err  error
	}{
		{"kernel is nil", failure(svm.TrainRegression(ctx, nil, xs, targets, svm.Settings{}))},
		{"kernel is nil", failure(svm.TrainRanking(ctx, nil, xs, targets, nil, svm.Settings{}))},
		{"kernel is nil", recovered(func() { svm.ConvertModel(model, nil, func([]float64) int { return 0 }) })},
		{"3 items but 2 targets", failure(svm.TrainRegression(ctx, k, xs, targets[:2], svm.Settings{}))},
		{"no items", failure(svm.TrainRegression(ctx, k, nil, nil, svm.Settings{}))},
		{"target 0 is NaN", failure(svm.TrainRegression(ctx, k, xs[:1], xs[2], svm.Settings{}))},
		{"Epsilon is -1", failure(svm.TrainRegression(ctx, k, xs, targets, svm.Settings{Epsilon: new(-1.0)}))},
		{"C is -1", failure(svm.TrainRanking(ctx, k, xs, targets, nil, svm.Settings{C: -1}))},
		{"1 entries in queries", failure(svm.TrainRanking(ctx, k, xs, targets, []int{1}, svm.Settings{}))},
		{"3 preferences, more than 2", failure(svm.TrainRanking(ctx, k, xs, targets, nil, svm.Settings{MaxPreferences: 2}))},
		{"items 2 and 2", failure(svm.TrainRanking(ctx, k, xs, targets, nil, svm.Settings{}))},
		{`class "c", which no item has`, classes(map[string]float64{"c": 2})},
		{`class "a" is 0`, classes(map[string]float64{"a": 0})},
		{"codec is nil", model.Save(io.Discard, nil)},
		{"codec is nil", failure(svm.LoadModel(bytes.NewReader(saved.Bytes()), k, nil))},
		{"zero value", new(svm.Model[[]float64]).Save(io.Discard, codec)},
		{"zero value", new(svm.OneAgainstAll[[]float64]).Save(io.Discard, codec)},
		{"zero value", recovered(func() { new(svm.Model[int]).Score(0) })},
		{"zero value", recovered(func() { new(svm.OneAgainstAll[int]).Scores(0) })},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", c.err, c.want)
		}
	}
	if _, err := svm.LoadModel(bytes.NewReader(saved.Bytes()[:60]), k, codec); !errors.Is(err, svm.ErrDamaged) {
		t.Errorf("a truncated file gave %v", err)
	}
}
