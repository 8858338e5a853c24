package recipe

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/boost"
	"github.com/paraphrase/paraphrase/internal/wire"
)

const forestKind = "boosted trees"

// A forestPart is a sum of regression trees over the features.
type forestPart struct{ forest *boost.Forest }

func (*forestPart) kind() string { return forestKind }

func (f *forestPart) score(p *Pair) (float64, bool) { return f.forest.Score(p.row), true }

func (f *forestPart) weigh(p *Pair, weight float64, a *account) {
	shares := make([]float64, len(p.row))
	a.base += weight * f.forest.Attribute(shares, p.row)
	floats.AddScaled(a.features, weight, shares)
}

func (f *forestPart) encode(e *wire.Encoder) error {
	f.forest.Encode(e)
	return nil
}

func (d *partDecoder) forest() part { return &forestPart{boost.Decode(d.Decoder, d.width)} }

// boosting learns a forestPart.
func (t *training) boosting(s boost.Settings) learner {
	s.Seed = t.Seed
	return t.learner(func(ctx context.Context, items []int, labels []bool) (part, error) {
		examples := make([]boost.Example, len(items))
		for i, item := range items {
			if examples[i] = (boost.Example{Features: t.pairs[item].row, Weight: 1}); labels[i] {
				examples[i].Target = 1
			}
		}
		forest, err := boost.Train(ctx, examples, s)
		return &forestPart{forest}, err
	})
}
