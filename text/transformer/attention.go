package transformer

import "github.com/paraphrase/paraphrase/internal/simd"

// A head is one attention head's view of one sequence.
type head struct {
	number                int
	queries, keys, values matrix
}

type attentionScratch struct {
	// columns holds a strip of queries or keys, transposed.
	columns []float32
	// scores has a row for each key and a column for each query of a strip.
	scores []float32
	// byQuery and byKey are a relativeTerm's.
	byQuery, byKey []float32
}

// zeros starts a product that adds to nothing.
var zeros = simd.Strip{Data: make([]float32, simd.StripWidth)}

// attend sets s.context to the layer's attention over s.x, within each sequence.
func (n *network) attend(l *layer, s *scratch, sequences []sequence) {
	s.wide.reshape(s.x.rows, 3*n.width, 3*n.width+rowPadding)
	s.context.reshape(s.x.rows, n.width, n.width)
	l.project.apply(s.wide, s.x, &s.rounded)

	first, headWidth := 0, n.width/n.heads
	for _, sequence := range sequences {
		for number := range n.heads {
			column := number * headWidth
			h := head{
				number:  number,
				queries: s.wide.part(first, len(sequence), column, headWidth),
				keys:    s.wide.part(first, len(sequence), n.width+column, headWidth),
				values:  s.wide.part(first, len(sequence), 2*n.width+column, headWidth),
			}
			s.attention.attend(s.context.part(first, len(sequence), column, headWidth), h, l.relative, n.scoreScale)
		}
		first += len(sequence)
	}
}

// attend sets dst to softmax(scale · (Q·Kᵀ + relative)) · V, in O(length² · width).
//
// It takes the queries a strip at a time, and holds their scores transposed. The
// softmax then runs down columns, with no sum across a vector and no mask. The last
// strip reads beyond the sequence, which fills columns that are never used.
func (s *attentionScratch) attend(dst matrix, h head, relative relativeTerm, scale float32) {
	length, width := h.keys.rows, h.keys.width
	s.columns = resize(s.columns, width*simd.StripWidth)
	s.scores = resize(s.scores, length*simd.StripWidth)
	if relative != nil {
		relative.prepare(s, h)
	}

	weights := simd.Strided{Data: s.scores, Row: 1, Column: simd.StripWidth}
	for first := 0; first < length; first += simd.StripWidth {
		queries := min(simd.StripWidth, length-first)
		s.transpose(h.queries, first)
		simd.MultiplyStrip(packed(s.scores), zeros, h.keys.strided(), packed(s.columns), length, width)
		if relative != nil {
			relative.add(s, h, first, queries)
		}
		simd.SoftmaxColumns(s.scores, scale)

		for column := 0; column < width; column += simd.StripWidth {
			simd.MultiplyStrip(dst.strip(first, column), zeros, weights, h.values.strip(0, column), queries, length)
		}
	}
}

// transpose sets s.columns from a strip of m's rows.
func (s *attentionScratch) transpose(m matrix, first int) {
	simd.Transpose(s.columns, m.data[first*m.stride:], m.stride)
}
