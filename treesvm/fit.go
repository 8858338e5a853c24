package treesvm

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
)

// Fit trains a model. With more than two classes it trains one against all.
//
// The first example settles what the kernel's expression leaves open, and every
// other must have the same parts. Ranking groups examples by their Query, or for
// pairs of texts without one, by the left text.
func Fit(ctx context.Context, examples []corpus.Example, s Settings) (*Model, error) {
	return FitScan(ctx, All(examples), s)
}

// FitScan is [Fit] for a stream such as that of corpus.ScanExamples. It keeps only
// the parts of each example that the kernel reads.
func FitScan(ctx context.Context, examples iter.Seq2[corpus.Example, error], s Settings) (*Model, error) {
	s, err := s.withDefaults()
	if err != nil {
		return nil, err
	}
	t := &trainer{loader: loader{Settings: s}, labeling: labeling{s.Task, slices.Clone(s.Positive), s.Target}, spellings: classList{}}
	t.label = t.readLabel
	if err := t.load(ctx, examples); err != nil {
		return nil, err
	}
	if err := t.checkClasses(); err != nil {
		return nil, fmt.Errorf("treesvm: %w", err)
	}
	t.CacheBytes = t.roomForValues()

	m := &Model{view: t.view, labeling: t.labeling, c: s.C[0], examples: len(t.items), irrelevant: slices.Min(t.truth.values)}
	if len(m.parser.names) > 0 {
		m.annotatorID = text.Annotation(s.Annotator).Identity()
	}
	if m.expression.has("sptk") {
		m.vectors, m.vectorsSource = s.Vectors, VectorsSource{Identity: s.Vectors.Identity(), Words: s.Vectors.Len(), Path: s.VectorsPath}
	}
	if s.Folds > 0 {
		err = t.searchAndTrain(ctx, m)
	} else {
		m.machine, err = train(ctx, t.kernel, t.items, &t.truth, s.Task, t.classes, t.solverSettings(m.c))
	}
	if err != nil {
		return nil, t.blame(ctx, err)
	}
	if !m.machine.converged() {
		s.note("training stopped before it converged; normalise the kernel, scale the vectors or lower C")
	}
	return m, nil
}

// A trainer is the state of one call of FitScan.
type trainer struct {
	loader
	labeling  labeling
	truth     answers
	spellings classList
	classes   []string
	weights   map[string]float64 // by the classes' own spellings
}

func (t *trainer) readLabel(e corpus.Example) (keep func() error, err error) {
	a, err := t.labeling.answer(e)
	if err == nil {
		err = t.truth.checkQuery(a)
	}
	return func() error {
		if t.Task == Classify {
			a.class = t.spellings.add(a.class)
		}
		if len(t.spellings) > t.MaxClasses {
			return fmt.Errorf("treesvm: line %d: there are more than %d classes (the limit MaxClasses); numbers to predict need another Settings.Task", e.Line, t.MaxClasses)
		}
		t.truth.add(a)
		return nil
	}, err
}

func isFraction(class string) bool {
	x, err := parseLabel(class)
	return err == nil && x != math.Trunc(x) && finite(x)
}

func (t *trainer) checkClasses() error {
	if t.Task != Classify {
		return nil
	}
	t.classes = t.spellings.sorted()
	switch {
	case len(t.classes) == 1 && len(t.Positive) > 0:
		return fmt.Errorf("all the examples or none are of the classes %s: %w", quoteAll(t.Positive), learn.ErrOneClass)
	case len(t.classes) == 1:
		return fmt.Errorf("every example has the class %s: %w", quoteAll(t.classes), learn.ErrOneClass)
	case len(t.classes) > 2 && slices.ContainsFunc(t.classes, isFraction):
		t.note("taking %d different numbers for classes; to predict numbers, set Settings.Task", len(t.classes))
	case len(t.classes) > 2 && t.spellings["-1"] != "" && t.spellings["0"] != "":
		t.note("taking both -1 and 0 for classes, though in SVM-Light's files 0 means no label, and in Hugging Face's -1 does")
	}

	if alike := lookalikes(t.classes); alike != nil {
		t.note("taking %q and %q for different classes", alike[0], alike[1])
	}

	t.weights = map[string]float64{}
	for _, class := range slices.Sorted(maps.Keys(t.ClassWeights)) {
		spelling, known := t.spellings.spell(class)
		weight := t.ClassWeights[class]
		switch {
		case !known:
			return fmt.Errorf("Settings.ClassWeights names %q, and the classes are %s", class, quoteAll(t.classes))
		case !(weight > 0) || !finite(weight):
			return fmt.Errorf("the weight of the class %q is %v; it must be positive and finite", class, weight)
		}
		t.weights[spelling] = weight
	}
	return nil
}

// roomForValues returns the part of CacheBytes that is left for kernel values. With
// their subtrees shared, the examples and an index of them were measured at about
// their estimated size. Half as much again covers the solver and garbage.
func (t *trainer) roomForValues() int64 {
	const wordCacheBytes = 64 << 20 // kernel.SPTKSettings's default
	used := t.bytes + t.bytes/2
	if t.expression.has("sptk") {
		used += wordCacheBytes
	}
	return max(t.CacheBytes-used, t.CacheBytes/4, 1)
}

func (t *trainer) solverSettings(c float64) svm.Settings {
	return svm.Settings{
		C: c, Balanced: t.Balanced, ClassWeights: t.weights, Epsilon: t.Epsilon, Tolerance: t.Tolerance,
		MaxPreferences: t.MaxPreferences, CacheBytes: t.CacheBytes, Workers: t.Workers,
		Progress: parallel.Stage(t.Progress, "training"),
	}
}
