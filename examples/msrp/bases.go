package main

import (
	"context"
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/part"
)

// A stage is a row of the table of bases. It adds learners to the stack of the row above.
type stage struct {
	name     string
	learners []part.Learner
	// withoutEncoder hides the encoder's features from them.
	withoutEncoder bool
	// replaces is the number of the latest bases whose place they take.
	replaces int
}

// stages builds up the candidates of paraphrase.RecipeDeep, with that recipe's settings.
func (e *experiment) stages(s part.Settings) []stage {
	cues, trees := part.CueLearner(part.CueSettings{Settings: s}), part.FeatureLearner(boost.Learner(boost.Settings{Seed: s.Seed}))
	only := func(l part.Learner) []part.Learner { return []part.Learner{l} }
	return []stage{
		{name: "features and cues", learners: []part.Learner{cues, trees}, withoutEncoder: true},
		{name: "+ encoder's features", learners: []part.Learner{cues, trees}, replaces: 2},
		{name: "+ SMK", learners: only(part.TreeLearner(part.TreeSettings{Settings: s, Features: part.StandardFeatures}))},
		{name: "+ ancillary text", learners: only(part.FragmentLearner(part.FragmentSettings{Settings: s}))},
		{name: "+ TF-KLD", learners: only(part.LatentLearner(part.LatentSettings{Settings: s, K: []int{100}, C: []float64{0.3}}))},
		{name: "+ entailment logits", learners: only(part.EntailmentLearner(e.entailment, part.EntailmentSettings{Settings: s}))},
		{name: "+ hidden vector", learners: only(part.EntailmentLearner(e.entailment, part.EntailmentSettings{Settings: s, Hidden: true})), replaces: 1},
	}
}

// preparedPairs are both splits with one set of features.
type preparedPairs struct{ train, test []*part.Pair }

func (e *experiment) prepareBoth(ctx context.Context, groups []feature.Group) (p preparedPairs, err error) {
	input := paraphrase.Input{Normalize: true, Skip: paraphrase.SkipWrapper}
	if p.train, err = e.train.prepare(ctx, input, groups); err != nil {
		return p, err
	}
	p.test, err = e.test.prepare(ctx, input, groups)
	return p, err
}

// baseTable stacks more and more bases. Unlike the recipes, it keeps every one.
func (e *experiment) baseTable(ctx context.Context, w io.Writer) error {
	plain, err := e.prepareBoth(ctx, feature.Revised())
	if err != nil {
		return err
	}
	encoded, err := e.prepareBoth(ctx, append(feature.Revised(), feature.Pieces(e.encoder)))
	if err != nil {
		return err
	}

	stages := e.stages(part.Settings{})
	heldOut, test := make([][]learn.Metrics, len(stages)), make([][]learn.Metrics, len(stages))
	for seed := range e.seeds {
		settings := part.Settings{Seed: seed}
		folds := part.Folds(plain.train, e.train.labels, settings)
		var stacked []column
		for i, s := range e.stages(settings) {
			pairs := encoded
			if s.withoutEncoder {
				pairs = plain
			}
			added, err := e.scoreBases(ctx, s.learners, pairs, folds)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			stacked = append(stacked[:len(stacked)-s.replaces], added...)

			onHeldOut, onTest, err := e.measureStack(ctx, stacked, folds)
			if err != nil {
				return err
			}
			heldOut[i], test[i] = append(heldOut[i], onHeldOut), append(test[i], onTest)
		}
	}

	fmt.Fprintf(w, "What each base adds, mean over seeds 0 to %d\n", e.seeds-1)
	fmt.Fprintln(w, "stack\theld-out accuracy\tAUC\ttest accuracy\tF1\tAUC")
	for i, s := range stages {
		h, t := mean(heldOut[i]), mean(test[i])
		fmt.Fprintf(w, "%s\t%.1f\t%.3f\t%.1f\t%.1f\t%.3f\n", s.name, 100*h.Accuracy, h.AUC, 100*t.Accuracy, 100*t.F1, t.AUC)
	}
	return nil
}

func mean(all []learn.Metrics) (m learn.Metrics) {
	n := float64(len(all))
	for _, one := range all {
		m.Accuracy, m.F1, m.AUC = m.Accuracy+one.Accuracy/n, m.F1+one.F1/n, m.AUC+one.AUC/n
	}
	return m
}

// A column is one base's scores of the training pairs, held out, and of the test pairs.
type column struct{ heldOut, test []float64 }

func (e *experiment) scoreBases(ctx context.Context, learners []part.Learner, pairs preparedPairs, folds learn.FoldSettings) ([]column, error) {
	columns := make([]column, len(learners))
	for i, l := range learners {
		l, err := learn.Share(ctx, l, pairs.train)
		if err != nil {
			return nil, err
		}
		if columns[i].heldOut, err = learn.OutOfFold(ctx, l, pairs.train, e.train.labels, folds); err != nil {
			return nil, err
		}
		c, err := l.Fit(ctx, pairs.train, e.train.labels)
		if err != nil {
			return nil, err
		}
		if columns[i].test, err = learn.Scores(ctx, c, pairs.test, 0); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

// measureStack weighs the columns as stack.Blend does.
func (e *experiment) measureStack(ctx context.Context, columns []column, folds learn.FoldSettings) (heldOut, test learn.Metrics, err error) {
	trainRows, testRows := make([][]float64, len(e.train.labels)), make([][]float64, len(e.test.labels))
	for _, c := range columns {
		appendColumn(trainRows, c.heldOut)
		appendColumn(testRows, c.test)
	}
	meta := learn.LogisticLearner(learn.LogisticSettings{C: 10})

	scores, err := learn.OutOfFold(ctx, meta, trainRows, e.train.labels, folds)
	if err != nil {
		return heldOut, test, err
	}
	if heldOut, err = learn.Evaluate(scores, e.train.labels, 0); err != nil {
		return heldOut, test, err
	}

	c, err := meta.Fit(ctx, trainRows, e.train.labels)
	if err != nil {
		return heldOut, test, err
	}
	if scores, err = learn.Scores(ctx, c, testRows, 0); err != nil {
		return heldOut, test, err
	}
	test, err = learn.Evaluate(scores, e.test.labels, 0)
	return heldOut, test, err
}

func appendColumn(rows [][]float64, column []float64) {
	for i, value := range column {
		rows[i] = append(rows[i], value)
	}
}
