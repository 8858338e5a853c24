package tfkld

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/text"
)

// Weighting selects what a feature's count in a sentence is multiplied by. See
// [Feature] for p and q.
type Weighting int

const (
	// KLD is the divergence KL(p‖q) of the paper's formula.
	KLD Weighting = iota
	// ReverseKLD is KL(q‖p), which the paper's footnote allows.
	ReverseKLD
	// IDF is ln(sentences / sentences with the feature).
	IDF
	// Uniform is 1.
	Uniform
)

// Smoothing selects the prior that p and q are drawn towards. The paper does
// not say how it smooths.
type Smoothing int

const (
	// Pooled adds Strength imaginary pairs that share the feature as often as
	// features are shared overall under that label. A feature with little or no
	// evidence gets an ordinary weight.
	Pooled Smoothing = iota
	// Additive adds Strength pairs that share the feature and as many that do
	// not, as the authors' code does. A feature in no labelled pair has p = q
	// and so weighs nothing.
	Additive
)

// WeightSettings controls [FitWeights]. The zero value is TF-KLD over Feat2 of
// lemmas, with pooled smoothing.
type WeightSettings struct {
	Features  FeatureSet
	Words     Words
	Weighting Weighting
	Smoothing Smoothing
	// Strength is the amount of smoothing, and may be 0. The default is 100 for
	// Pooled, chosen by cross-validation on MSRP's training pairs, and 1.05 for
	// Additive, as in the authors' Python code.
	Strength *float64
	// MinSentences drops features that fewer sentences have. The default keeps all.
	MinSentences int
	// Unnormalized leaves rows and latent vectors as the paper describes them.
	// By default each is scaled to unit length.
	Unnormalized bool
	// Unlabeled makes fitting transductive: these sentences join the
	// vocabulary, the IDF counts and the matrix that is factorised. They never
	// affect p or q.
	Unlabeled []text.Sentence
}

func (s WeightSettings) check() error {
	switch {
	case s.Features != Feat1 && s.Features != Feat2:
		return fmt.Errorf("unknown Features %d", s.Features)
	case s.Words < Lemmas || s.Words > Stems:
		return fmt.Errorf("unknown Words %d", s.Words)
	case s.Weighting < KLD || s.Weighting > Uniform:
		return fmt.Errorf("unknown Weighting %d", s.Weighting)
	case s.Smoothing != Pooled && s.Smoothing != Additive:
		return fmt.Errorf("unknown Smoothing %d", s.Smoothing)
	case s.Strength != nil && !(0 <= *s.Strength && *s.Strength <= 1e100):
		return fmt.Errorf("the smoothing Strength is %v; it must be from 0 to 1e100", *s.Strength)
	case s.MinSentences < 0:
		return fmt.Errorf("MinSentences is %d; it must not be negative", s.MinSentences)
	}
	return nil
}

// prior returns the rates that p and q are drawn towards, and how many pairs
// they count for.
func (s WeightSettings) prior(c *counter) (p, q, pairs float64) {
	if s.Smoothing == Additive {
		return 0.5, 0.5, 2 * *cmp.Or(s.Strength, new(1.05))
	}
	p, q = c.pooledRates()
	return p, q, *cmp.Or(s.Strength, new(100.0))
}

// Feature is one column of the matrix.
type Feature struct {
	// Name is spelt as [Feat2] describes.
	Name string
	// P is the smoothed share of paraphrase pairs in which both sentences have
	// the feature, among those in which either has it. Q is the same for the
	// other pairs. As in the authors' code, a pair that shares the feature
	// counts once, not once for each sentence.
	P, Q float64
	// Weight multiplies the feature's count.
	Weight float64
}

// Weights turns sentences into weighted rows. It is immutable and safe for
// concurrent use.
type Weights struct {
	extractor
	unnormalized bool
	features     []Feature // sorted by name
	index        map[string]int32
}

// FitWeights finds the features of the pairs and their weights. A true label
// means paraphrase, and both labels must occur.
func FitWeights(ctx context.Context, pairs []text.Pair, labels []bool, s WeightSettings) (*Weights, error) {
	if err := cmp.Or(s.check(), learn.CheckLabels(len(pairs), labels)); err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	c, err := count(ctx, extractor{s.Features, s.Words}, pairs, labels, s.Unlabeled)
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	priorP, priorQ, strength := s.prior(c)
	var features []Feature
	for _, counts := range c.features {
		if counts.sentences < s.MinSentences {
			continue
		}
		f := Feature{Name: counts.name, P: counts.paraphrase.estimate(priorP, strength), Q: counts.other.estimate(priorQ, strength)}
		switch s.Weighting {
		case KLD:
			f.Weight = Divergence(f.P, f.Q)
		case ReverseKLD:
			f.Weight = Divergence(f.Q, f.P)
		case IDF:
			f.Weight = math.Log(float64(c.sentences) / float64(counts.sentences))
		case Uniform:
			f.Weight = 1
		}
		features = append(features, f)
	}
	if len(features) == 0 {
		return nil, errors.New("tfkld: no feature is left: the sentences have no words, or MinSentences is too high")
	}
	slices.SortFunc(features, func(a, b Feature) int { return cmp.Compare(a.Name, b.Name) })
	return newWeights(c.extractor, s.Unnormalized, features), nil
}

func newWeights(e extractor, unnormalized bool, features []Feature) *Weights {
	w := &Weights{e, unnormalized, features, make(map[string]int32, len(features))}
	for j, f := range features {
		w.index[f.Name] = int32(j)
	}
	return w
}

// Divergence returns the Kullback-Leibler divergence, in nats, between two
// Bernoulli distributions: p·ln(p/q) + (1−p)·ln((1−p)/(1−q)). To keep it finite
// without smoothing, p and q are first kept 10⁻⁹ from 0 and 1.
func Divergence(p, q float64) float64 {
	const margin = 1e-9
	p, q = min(max(p, margin), 1-margin), min(max(q, margin), 1-margin)
	return max(p*math.Log(p/q)+(1-p)*math.Log((1-p)/(1-q)), 0)
}

// Len returns the number of features.
func (w *Weights) Len() int { return len(w.features) }

// Feature returns the feature of column j, for 0 ≤ j < Len. Columns are in
// order of name.
func (w *Weights) Feature(j int) Feature { return w.features[j] }

// Lookup returns the feature with the given name, if fitting saw it.
func (w *Weights) Lookup(name string) (Feature, bool) {
	j, ok := w.index[name]
	if !ok {
		return Feature{}, false
	}
	return w.features[j], true
}

// Row returns the count of each feature in s times its weight. Features that
// fitting never saw have no column and are ignored.
func (w *Weights) Row(s text.Sentence) sparse.Vector {
	columns := make([]int32, 0, 3*len(s.Tokens))
	w.each(s, func(name []byte) {
		if j, ok := w.index[string(name)]; ok && w.features[j].Weight != 0 {
			columns = append(columns, j)
		}
	})
	slices.Sort(columns)
	row := sparse.Vector{Indexes: columns[:0], Values: make([]float64, 0, len(columns))}
	for _, j := range columns {
		if last := len(row.Indexes) - 1; last >= 0 && row.Indexes[last] == j {
			row.Values[last] += w.features[j].Weight
		} else {
			row.Indexes, row.Values = append(row.Indexes, j), append(row.Values, w.features[j].Weight)
		}
	}
	w.normalize(row.Values)
	return row
}

func (w *Weights) normalize(v []float64) {
	if w.unnormalized {
		return
	}
	if norm := floats.Norm(v, 2); norm > 0 {
		for i := range v {
			v[i] /= norm
		}
	}
}

// Matrix returns the [Weights.Row] of each sentence. It is what [FitSpace]
// factorises.
func (w *Weights) Matrix(sentences []text.Sentence) *sparse.Matrix {
	rows := make([]sparse.Vector, len(sentences))
	for i, s := range sentences {
		rows[i] = w.Row(s)
	}
	m, err := sparse.NewMatrix(w.Len(), rows)
	if err != nil {
		panic(err) // Rows are sorted and weights are bounded.
	}
	return m
}
