package transformer

import (
	"context"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text/subword"
)

// A network is a transformer's encoder (Vaswani et al. 2017). Each layer does
//
//	x ← norm(x + mix(attention(project(x))))
//	x ← norm(x + shrink(gelu(expand(x))))
//
// where x has a row for each position. Only attention looks across rows, so several
// sequences are stacked with no padding, and share the reading of the weights.
type network struct {
	width, innerWidth, heads int
	// scoreScale multiplies the scores of attention.
	scoreScale float32
	embeddings embeddings
	layers     []layer
}

type layer struct {
	// project gives the queries, keys and values, side by side.
	project, mix, expand, shrink linear
	mixNorm, shrinkNorm          layerNorm
	// relative is nil if the layer knows positions only from the embeddings.
	relative relativeTerm
}

// A sequence is what the model reads at once.
type sequence []subword.Position

// scratch is the memory that one run needs.
type scratch struct {
	x, delta, wide, context matrix
	rounded                 simd.QuantizedRows
	raw                     []byte // an embedding, as the file has it
	attention               attentionScratch
}

// rowPadding is added to the stride of the projections, which attention reads down
// their columns. It makes the stride an odd number of cache lines, so that the rows
// do not compete for a few of the cache's sets.
const rowPadding = 16

// run returns the last layer's rows for the sequences, one after another, in s. With
// firstOnly it has only each sequence's first row, which spares most of the last layer.
func (n *network) run(ctx context.Context, s *scratch, sequences []sequence, firstOnly bool) (matrix, error) {
	if err := n.embeddings.embed(s, sequences); err != nil {
		return matrix{}, err
	}
	for i := range n.layers {
		if err := ctx.Err(); err != nil {
			return matrix{}, err
		}
		l := &n.layers[i]
		n.attend(l, s, sequences)
		if firstOnly && i == len(n.layers)-1 {
			keepFirstRows(&s.x, sequences)
			keepFirstRows(&s.context, sequences)
		}

		s.delta.reshape(s.x.rows, n.width, n.width)
		l.mix.apply(s.delta, s.context, &s.rounded)
		l.mixNorm.addTo(s.x, s.delta)

		s.wide.reshape(s.x.rows, n.innerWidth, n.innerWidth+rowPadding)
		l.expand.apply(s.wide, s.x, &s.rounded)
		for r := range s.wide.rows {
			simd.GELU(s.wide.row(r))
		}
		l.shrink.apply(s.delta, s.wide, &s.rounded)
		l.shrinkNorm.addTo(s.x, s.delta)
	}
	return s.x, nil
}

func keepFirstRows(m *matrix, sequences []sequence) {
	first := 0
	for i, sequence := range sequences {
		copy(m.row(i), m.row(first))
		first += len(sequence)
	}
	m.rows = len(sequences)
}
