package paraphrase

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
)

// AdaptSettings control [Detector.Adapt] and [Detector.AdaptGroups].
type AdaptSettings struct {
	// Forget lets the examples overrule what the detector knew: about negation, numbers,
	// names and roles, about close edits, and outside their domain. Set it if "Book a table
	// for two" and "Book a table for six" are the same to you.
	Forget bool
	// Pairs is the most pairs that AdaptGroups draws; see [GroupPairSettings].
	Pairs int
	// Seed, Workers and Progress are as in [TrainSettings].
	Seed     uint64
	Workers  int
	Progress func(stage string, done, total int)
}

func (s AdaptSettings) batch(stage string) BatchSettings {
	return BatchSettings{Workers: s.Workers, Progress: parallel.Stage(s.Progress, stage)}
}

// An AdaptReport says what adapting achieved. Its rates are fractions, and its intervals are
// at the 95% level.
type AdaptReport struct {
	// Adapted is false if adapting did not help, so that the original detector was returned.
	Adapted bool
	// Pairs is the number of labelled pairs, and Paraphrases that of the positive ones.
	Pairs, Paraphrases int
	// Before is the accuracy of the original detector on those pairs. After is that of
	// detectors which were adapted without the pair, by five-fold cross-validation. Gain is
	// their difference.
	Before, After, Gain                         float64
	BeforeInterval, AfterInterval, GainInterval learn.Interval
	// NewSpace is true if the examples also changed the [Space], and so similarity and search.
	NewSpace bool
}

// The least that adapting takes. Each class then reaches all five folds.
const (
	leastToAdapt            = 16
	leastOfEachClassToAdapt = 5
)

// Adapt returns a detector that has learned what "the same" means in the domain of the given
// pairs, where labels[i] is true if pairs[i] is a paraphrase. It needs 16 pairs, with five
// of each class, and goes on gaining up to some thousands. They should be drawn as the real
// ones will be, and must not be pairs that d was trained on.
//
// It learns a projection of d's [Space] with [learn.TrainProjection], and then a correction
// of d's score with [part.AdaptLearner]. Unless s.Forget is set, the result keeps d's
// knowledge of negation, numbers, names and roles, and its verdicts outside the domain; see
// [part.Adapted]. It has d's threshold and strictness, and holds no text of the pairs. If
// most pairs are not in English, it drops [Input.DoubtForeign].
//
// If cross-validation shows no gain in accuracy, or a ranking no better than chance, Adapt
// returns d itself and the report says so. The error for a bad pair is an [*ItemError].
func (d *Detector) Adapt(ctx context.Context, pairs []Pair, labels []bool, s AdaptSettings) (*Detector, AdaptReport, error) {
	if err := checkAdaptingLabels(len(pairs), labels); err != nil {
		return nil, AdaptReport{}, fmt.Errorf("paraphrase: adapting: %w", err)
	}
	a := &adaptation{Detector: d, AdaptSettings: s, labels: labels}
	if err := a.examine(ctx, pairs); err != nil {
		return nil, AdaptReport{}, err
	}
	a.groupByPairs(pairs)
	return a.finish(ctx)
}

// AdaptGroups is [Detector.Adapt] for labelled texts, such as questions with their intent or
// tickets with their set of duplicates. The correction is learned from their [GroupPairs],
// and the projection from those and from up to 20,000 more of the texts. The probabilities
// therefore suit pairs of which about half are paraphrases.
//
// The error for a bad text is an [*ItemError] with its index.
func (d *Detector) AdaptGroups(ctx context.Context, texts, groups []string, s AdaptSettings) (*Detector, AdaptReport, error) {
	g, err := newGrouping(texts, groups)
	if err != nil {
		return nil, AdaptReport{}, fmt.Errorf("paraphrase: adapting: %w", err)
	}
	a := &adaptation{Detector: d, AdaptSettings: s}
	if a.ends, a.labels, err = g.drawPairs(ctx, GroupPairSettings{s.Pairs, s.Seed}); err != nil {
		return nil, AdaptReport{}, fmt.Errorf("paraphrase: adapting: %w", err)
	}
	if err := checkAdaptingLabels(len(a.ends), a.labels); err != nil {
		return nil, AdaptReport{}, fmt.Errorf("paraphrase: adapting: the groups give too few pairs: %w", err)
	}

	if err := a.examine(ctx, pairsOf(texts, a.ends)); err != nil {
		return nil, AdaptReport{}, a.blameText(ctx, err, texts)
	}
	if err := a.groupByLabels(ctx, g); err != nil {
		return nil, AdaptReport{}, err
	}
	return a.finish(ctx)
}

func checkAdaptingLabels(pairs int, labels []bool) error {
	if pairs < leastToAdapt && pairs == len(labels) {
		return fmt.Errorf("at least %d labelled pairs are needed, not %d", leastToAdapt, pairs)
	}
	return checkClasses(pairs, labels, leastOfEachClassToAdapt)
}

// An adaptation is the state of one call of Adapt or AdaptGroups.
type adaptation struct {
	*Detector
	AdaptSettings
	// These have an entry for each pair. Its ends are its texts' places in points.
	examples []example
	labels   []bool
	ends     [][2]int

	points []point
}

// An example is a pair that lacks only its score.
type example struct {
	judgement
	// vectors are those of the whole texts, in the caller's order.
	vectors [2][]float32
}

func (a *adaptation) examine(ctx context.Context, pairs []Pair) (err error) {
	a.examples, err = mapPairs(ctx, pairs, a.batch("analysing"), a.reader.readPairs, func(ctx context.Context, x, y *Text) (example, error) {
		j, err := a.Detector.examine(ctx, x, y)
		if err != nil {
			return example{}, err
		}
		j.view = view{Pair: j.Compact()}
		return example{j, [2][]float32{x.vector, y.vector}}, nil
	})
	return err
}

// blameText turns an error about a drawn pair into one about its bad text.
func (a *adaptation) blameText(ctx context.Context, err error, texts []string) error {
	bad, ok := errors.AsType[*ItemError](err)
	if !ok {
		return err
	}
	ends := a.ends[bad.Index]
	for _, i := range ends {
		if _, err := a.reader.read(ctx, texts[i:i+1]); err != nil {
			return &ItemError{i, err}
		}
	}
	return &ItemError{ends[0], bad.Err}
}

func (a *adaptation) pairs() []*part.Pair {
	pairs := make([]*part.Pair, len(a.examples))
	for i, e := range a.examples {
		pairs[i] = e.Pair
	}
	return pairs
}

func (a *adaptation) finish(ctx context.Context) (*Detector, AdaptReport, error) {
	adapted, report, err := a.fit(ctx)
	if err != nil {
		return nil, AdaptReport{}, fmt.Errorf("paraphrase: adapting: %w", err)
	}
	return adapted, report, nil
}

// adaptedMark ends the name of an adapted model.
const adaptedMark = ", adapted"

func (a *adaptation) fit(ctx context.Context) (*Detector, AdaptReport, error) {
	pairs, m := a.pairs(), a.Model()
	settings := part.AdaptSettings{
		Settings:    part.Settings{Seed: a.Seed, Workers: a.Workers, Progress: a.Progress},
		Calibration: m.Calibration, Projection: m.Space.Projection, Forget: a.Forget,
	}
	projection, cosines, err := a.learnSpace(ctx, part.Folds(pairs, a.labels, settings.Settings))
	if err != nil {
		return nil, AdaptReport{}, err
	}
	if projection != nil {
		settings.Projection, settings.HeldOutCosines = projection, cosines
	}

	learner := part.AdaptLearner(m.Classifier, a.reader.space.encoder.Encoder(), settings)
	classifier, scores, _, err := part.Validate(ctx, learner, pairs, a.labels, settings.Settings)
	if err != nil {
		return nil, AdaptReport{}, err
	}
	m.Name = Recipe(strings.TrimSuffix(string(m.Name), adaptedMark) + adaptedMark)
	m.Classifier, m.Calibration, m.Space.Projection = classifier, logOdds, settings.Projection
	m.Input.DoubtForeign = m.Input.DoubtForeign && !a.isMostlyForeign()

	report, err := a.measure(ctx, m, scores)
	if err != nil || !report.Adapted {
		return a.Detector, report, err
	}
	report.NewSpace = projection != nil
	adapted, err := a.withModel(m)
	if err != nil {
		return nil, AdaptReport{}, err
	}
	adapted.training = training{report.Pairs, a.Seed, report.After}
	return adapted, report, nil
}

func (a *adaptation) isMostlyForeign() bool {
	foreign := 0
	for _, e := range a.examples {
		if e.NotEnglish {
			foreign++
		}
	}
	return 2*foreign > len(a.examples)
}

// measure compares the original model with the adapted one, whose scores were held out.
func (a *adaptation) measure(ctx context.Context, adapted Model, scores []float64) (r AdaptReport, err error) {
	heldOut := make(map[*part.Pair]float64, len(scores))
	for i, e := range a.examples {
		heldOut[e.Pair] = scores[i]
	}
	adapted.Classifier = learn.ClassifierFunc[*part.Pair](func(p *part.Pair) float64 { return heldOut[p] })
	before, err := a.rightVerdicts(ctx, *a.model)
	if err != nil {
		return r, err
	}
	after, err := a.rightVerdicts(ctx, adapted)
	if err != nil {
		return r, err
	}

	r.Pairs, r.Paraphrases = len(a.labels), countTrue(a.labels)
	r.Before, r.After = float64(countTrue(before))/float64(r.Pairs), float64(countTrue(after))/float64(r.Pairs)
	r.Gain = r.After - r.Before
	var errs [4]error
	r.BeforeInterval, errs[0] = learn.ProportionInterval(countTrue(before), r.Pairs)
	r.AfterInterval, errs[1] = learn.ProportionInterval(countTrue(after), r.Pairs)
	r.GainInterval, errs[2] = learn.Bootstrap(r.Pairs, func(sample []int) float64 {
		return float64(countTrue(learn.Subset(after, sample))-countTrue(learn.Subset(before, sample))) / float64(len(sample))
	}, learn.BootstrapSettings{Seed: a.Seed})

	var ranking learn.Metrics
	ranking, errs[3] = learn.Evaluate(scores, a.labels, 0)
	r.Adapted = r.Gain > 0 && beatsChance(ranking.AUC, r.Paraphrases, r.Pairs-r.Paraphrases)
	return r, errors.Join(errs[:]...)
}

// rightVerdicts says for each pair whether a detector with the model m gets it right.
func (a *adaptation) rightVerdicts(ctx context.Context, m Model) ([]bool, error) {
	d := *a.Detector
	d.model = &m
	right := make([]bool, len(a.examples))
	return right, parallel.For(ctx, len(right), a.Workers, func(_, i int) error {
		j := a.examples[i].judgement
		if !m.Input.DoubtForeign {
			j.doubt = doubt{}
		}
		err := d.score(&j)
		right[i] = j.Paraphrase == a.labels[i]
		return err
	})
}

// beatsChance is the one-sided test of Mann and Whitney (1947) at the 5% level. With labels
// that mean nothing, a gain in accuracy is as likely as a loss, but this seldom passes.
func beatsChance(auc float64, positives, negatives int) bool {
	const critical = 1.645 // of the normal distribution
	m, n := float64(positives), float64(negatives)
	return auc-0.5 > critical*math.Sqrt((m+n+1)/(12*m*n))
}
