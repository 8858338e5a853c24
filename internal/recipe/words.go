package recipe

import (
	"context"
	"maps"
	"slices"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
)

const wordsKind = "words"

// A wordsPart is a linear model of the features and of the pair's cues, which tell
// it what particular words and constructions are worth.
type wordsPart struct {
	linear *linearPart
	cues   map[string]float64
}

func (*wordsPart) kind() string { return wordsKind }

func (w *wordsPart) score(p *Pair) (float64, bool) {
	score, _ := w.linear.score(p)
	for _, cue := range p.cues() {
		score += w.cues[cue.name] * cue.value
	}
	return score, true
}

func (w *wordsPart) weigh(p *Pair, weight float64, a *account) {
	w.linear.weigh(p, weight, a)
	for _, cue := range p.cues() {
		a.add(cue.name, cue.value, weight*w.cues[cue.name])
	}
}

func (w *wordsPart) encode(e *wire.Encoder) error {
	e.Int(len(w.cues))
	for _, cue := range slices.Sorted(maps.Keys(w.cues)) {
		e.String(cue)
		e.Float(w.cues[cue])
	}
	return w.linear.encode(e)
}

func (d *partDecoder) words() part {
	cues := map[string]float64{}
	for range d.Count(9) {
		cue := d.String()
		cues[cue] = d.Float()
	}
	return &wordsPart{d.linear(), cues}
}

// wordSVM learns a wordsPart by a linear SVM of cost c, in which the features of v
// are multiplied by featureScale. Cues that only one pair has are left out.
func (t *training) wordSVM(v view, c, featureScale float64) learner {
	cues, counts := make([][]cue, len(t.pairs)), map[string]int{}
	for i, p := range t.pairs {
		cues[i] = p.cues()
		for _, cue := range cues[i] {
			counts[cue.name]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n < 2 })
	names, width := slices.Sorted(maps.Keys(counts)), len(t.model.features)
	rows := make([]sparse.Vector, len(t.pairs))
	for i := range rows {
		row := &rows[i]
		for j, x := range v.rows[i] {
			row.Indexes, row.Values = append(row.Indexes, int32(j)), append(row.Values, featureScale*x)
		}
		for _, cue := range cues[i] {
			if j, known := slices.BinarySearch(names, cue.name); known {
				row.Indexes, row.Values = append(row.Indexes, int32(width+j)), append(row.Values, cue.value)
			}
		}
	}
	return t.learner(func(ctx context.Context, items []int, labels []bool) (part, error) {
		m, err := svm.TrainLinear(ctx, learn.Subset(rows, items), labels, svm.LinearSettings{C: c, BiasScale: new(5.0), Seed: t.Seed})
		if err != nil {
			return nil, err
		}
		w := &wordsPart{&linearPart{v.scale, make([]float64, width), m.Bias()}, map[string]float64{}}
		weights := m.Weights()
		for i, j := range weights.Indexes {
			if int(j) < width {
				w.linear.weights[j] = featureScale * weights.Values[i]
			} else {
				w.cues[names[int(j)-width]] = weights.Values[i]
			}
		}
		return w, nil
	})
}
