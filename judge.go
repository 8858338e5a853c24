package paraphrase

import (
	"context"
	"errors"
	"math"

	"github.com/paraphrase/paraphrase/feature"
)

var errNotFinite = errors.New("the model's score is not finite")

// A judgement is a verdict with what led to it.
type judgement struct {
	Result
	view
	score     float64
	identical bool
	doubt     doubt
	// sign is a strict detector's ground for rejecting the pair unless it is sure.
	sign feature.ConflictKind
}

// compare gives the verdict with no more work than it needs.
func (d *Detector) compare(ctx context.Context, a, b *Text) (Result, error) {
	a, b, err := d.reader.ownBoth(ctx, a, b)
	if err != nil {
		return Result{}, err
	}
	if d.reader.identical(a, b) {
		return d.sameText(a), nil
	}
	j, err := d.examine(ctx, a, b)
	if err != nil || j.Conflict != "" {
		return j.Result, err
	}
	err = d.score(&j)
	return j.Result, err
}

// judge gives the verdict and the score, even where the verdict does not rest on it.
func (d *Detector) judge(ctx context.Context, a, b *Text) (judgement, error) {
	j, err := d.examine(ctx, a, b)
	if err == nil {
		err = d.score(&j)
	}
	return j, err
}

func (d *Detector) sameText(t *Text) Result {
	return Result{Paraphrase: true, Probability: 1, Similarity: 1, NotEnglish: t.foreign}
}

// examine does all that comes before the classifier.
func (d *Detector) examine(ctx context.Context, a, b *Text) (judgement, error) {
	v, err := d.reader.view(ctx, a, b)
	if err != nil {
		return judgement{}, err
	}
	j := judgement{view: v, identical: d.reader.identical(v.a, v.b)}
	if j.identical {
		j.Result = d.sameText(v.a)
		return j, nil
	}

	j.NotEnglish = v.a.foreign || v.b.foreign
	if j.Similarity, err = similarity(v.a, v.b); err != nil {
		return judgement{}, err
	}
	if j.NotEnglish && d.model.Input.DoubtForeign {
		j.doubt = doubtOf(v.Sentences())
	}
	if d.strict {
		j.Conflict, j.sign = j.firstConflicts()
	}
	return j, nil
}

// score asks the classifier, and gives the verdict unless that is settled.
func (d *Detector) score(j *judgement) error {
	j.score = d.model.Classifier.Score(j.Pair)
	if err := j.Err(); err != nil {
		return err
	}
	if math.IsNaN(j.score) || math.IsInf(j.score, 0) {
		return errNotFinite
	}
	if j.identical || j.Conflict != "" {
		return nil
	}
	p := j.doubt.apply(d.model.Calibration.Probability(j.score))
	if j.sign != "" && p < sureDespiteSigns {
		j.Conflict = j.sign
		return nil
	}
	j.Probability, j.Paraphrase = p, p >= d.threshold
	return nil
}
