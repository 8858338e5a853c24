package part

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
)

const wordsKind = "words"

func init() { register(wordsKind, (*decoder).words) }

// wordModel is a linear model of the features and of the pair's cues, which tell it
// what particular words and constructions are worth.
type wordModel struct {
	linear *Linear
	cues   map[string]float64
}

var _ Explainer = (*wordModel)(nil)

func (*wordModel) Kind() string { return wordsKind }

func (w *wordModel) Score(p *Pair) float64 {
	score := w.linear.Score(p)
	for _, cue := range p.cues() {
		score += w.cues[cue.name] * cue.value
	}
	return score
}

func (w *wordModel) Explain(p *Pair) Account {
	const definition = "a word or construction that the pair has, with the weight learned for it"
	a := w.linear.Explain(p)
	for _, cue := range p.cues() {
		a.Others = append(a.Others, Share{cue.name, definition, cue.value, w.cues[cue.name] * cue.value})
	}
	return a
}

func (w *wordModel) encode(e *encoder) {
	e.String(wordsKind)
	e.Int(len(w.cues))
	for _, cue := range slices.Sorted(maps.Keys(w.cues)) {
		e.String(cue)
		e.Float(w.cues[cue])
	}
	e.linear(w.linear)
}

func (d *decoder) words() *wordModel {
	const leastCueBytes = 9
	cues := map[string]float64{}
	for range d.Count(leastCueBytes) {
		cue := d.String()
		cues[cue] = d.Float()
	}
	return &wordModel{d.linear(), cues}
}

// CueSettings control [CueLearner]. The defaults were chosen by cross-validation on
// MSRP's training pairs, and checked on development pairs of QQP and PAWS.
type CueSettings struct {
	Settings
	// C is the SVM's cost, 0.005 by default.
	C float64
	// FeatureScale multiplies the standardised features, and so says how much they
	// count beside the cues. The default is 0.3.
	FeatureScale float64
}

const (
	defaultCueCost      = 0.005
	defaultFeatureScale = 0.3
	// cueBiasScale all but frees the bias from the strong penalty.
	cueBiasScale = 5.0
	// leastCuePairs leaves out the cues that only one pair has.
	leastCuePairs = 2
)

// CueLearner learns a linear SVM over the features and over cues: each lemma, as
// aligned or not, and the relation that attaches each unaligned phrase. Its classifiers
// hold the words that occur in two training pairs.
func CueLearner(s CueSettings) Learner {
	settings := svm.LinearSettings{C: cmp.Or(s.C, defaultCueCost), BiasScale: new(cueBiasScale), Seed: s.Seed}
	scale := cmp.Or(s.FeatureScale, defaultFeatureScale)
	return sharer(func(_ context.Context, pairs []*Pair) (fitter, error) {
		v, err := newView(pairs, false)
		if err != nil {
			return nil, err
		}
		names, rows := cueRows(pairs, v, scale)

		return func(ctx context.Context, items []int, labels []bool) (fit, error) {
			m, err := svm.TrainLinear(ctx, learn.Subset(rows, items), labels, settings)
			if err != nil {
				return fit{}, err
			}
			w := &wordModel{&Linear{v.scale, learn.Logistic{Weights: make([]float64, v.width()), Bias: m.Bias()}}, map[string]float64{}}
			weights := m.Weights()
			for i, j := range weights.Indexes {
				if int(j) < v.width() {
					w.linear.Model.Weights[j] = scale * weights.Values[i]
				} else {
					w.cues[names[int(j)-v.width()]] = weights.Values[i]
				}
			}
			return ready(w), nil
		}, nil
	})
}

// cueRows returns each pair's scaled features followed by its cues, and the cues' names.
func cueRows(pairs []*Pair, v view, scale float64) (names []string, rows []sparse.Vector) {
	cues, counts := make([][]cue, len(pairs)), map[string]int{}
	for i, p := range pairs {
		cues[i] = p.cues()
		for _, cue := range cues[i] {
			counts[cue.name]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n < leastCuePairs })
	names = slices.Sorted(maps.Keys(counts))

	rows = make([]sparse.Vector, len(pairs))
	for i := range rows {
		row := &rows[i]
		for j, x := range v.rows[i] {
			row.Indexes, row.Values = append(row.Indexes, int32(j)), append(row.Values, scale*x)
		}
		for _, cue := range cues[i] {
			if j, known := slices.BinarySearch(names, cue.name); known {
				row.Indexes, row.Values = append(row.Indexes, int32(v.width()+j)), append(row.Values, cue.value)
			}
		}
	}
	return names, rows
}
