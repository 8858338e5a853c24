package feature

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text"
)

// An Encoder is the [Work] of running a text.Encoder on each text. Encoders with one
// identity share their results, so a text is encoded once however many groups and
// classifiers read it.
type Encoder struct {
	encoder text.Encoder
	id      text.Identity
}

var _ Work = (*Encoder)(nil)

// NewEncoder returns the work of running e.
func NewEncoder(e text.Encoder) *Encoder {
	if e == nil {
		panic("feature: NewEncoder was given nil")
	}
	return &Encoder{e, e.Identity()}
}

// Identity is that of the encoder.
func (e *Encoder) Identity() text.Identity { return e.id }

// Encoder returns the encoder that e runs.
func (e *Encoder) Encoder() text.Encoder { return e.encoder }

// An Encoded is what a [Text] keeps of its encoding.
type Encoded struct {
	// Vector is the text's, at length 1 unless it is all zeros. It must not be changed.
	Vector []float32

	owner  *Encoder
	pieces []piece
}

func (*Encoded) kept() {}

// Cosine returns the cosine of two texts' vectors.
func (x *Encoded) Cosine(y *Encoded) float64 { return min(dotProduct(x.Vector, y.Vector), 1) }

// A piece keeps the direction of its vector in one byte a dimension, which changes a
// cosine by about 0.001 and takes a quarter of the memory.
type piece struct {
	id    int32
	token int32 // that it starts in, or the one before
	// unit times the bytes has length 1, and norm is the length that the vector had.
	unit, norm float32
	bytes      string
}

func (p *piece) cosine(q *piece) float64 {
	return float64(float32(simd.DotInt8(p.bytes, q.bytes)) * (p.unit * q.unit))
}

// addTo adds the piece's vector to sum, which may be nil.
func (p *piece) addTo(sum []float32) []float32 {
	if sum == nil {
		sum = make([]float32, len(p.bytes))
	}
	scale := p.unit * p.norm
	for k := range sum[:len(p.bytes)] {
		sum[k] += scale * float32(int8(p.bytes[k]))
	}
	return sum
}

// comparable reports whether the vectors of two encodings are equally long.
func (x *Encoded) comparable(y *Encoded) bool {
	return len(x.Vector) == len(y.Vector) && (len(x.pieces) == 0 || len(y.pieces) == 0 || len(x.pieces[0].bytes) == len(y.pieces[0].bytes))
}

// Of returns the encoding of t. If t was prepared without e, it encodes the text now,
// which alone can fail.
func (e *Encoder) Of(t *Text) (*Encoded, error) {
	if x := e.find(t); x != nil {
		return x, nil
	}
	all, err := e.encode(context.Background(), []*Text{t})
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

func (e *Encoder) find(t *Text) *Encoded {
	for _, r := range t.results {
		if x, ok := r.(*Encoded); ok && (x.owner == e || x.owner.id == e.id && e.id != text.Identity{}) {
			return x
		}
	}
	return nil
}

func (e *Encoder) run(ctx context.Context, texts []*Text) error {
	if len(texts) == 0 || e.find(texts[0]) != nil {
		return nil
	}
	all, err := e.encode(ctx, texts)
	for i, x := range all {
		texts[i].results = append(texts[i].results, x)
	}
	return err
}

func (e *Encoder) encode(ctx context.Context, texts []*Text) ([]*Encoded, error) {
	inputs := make([]string, len(texts))
	for i, t := range texts {
		inputs[i] = t.sentence.String()
	}
	encodings, err := text.Run(ctx, e.encoder, inputs)
	if err != nil {
		return nil, fmt.Errorf("the encoder %q: %w", e.id.Name, err)
	}
	all := make([]*Encoded, len(texts))
	for i, encoding := range encodings {
		if err := encoding.Validate(len(inputs[i])); err != nil {
			return nil, fmt.Errorf("the encoder %q: %w", e.id.Name, err)
		}
		all[i] = &Encoded{Vector: encoding.Unit(), owner: e, pieces: keepPieces(encoding.Pieces, texts[i].sentence)}
	}
	return all, nil
}

func keepPieces(pieces []text.Piece, s text.Sentence) []piece {
	if len(pieces) == 0 {
		return nil
	}
	dim := len(pieces[0].Vector)
	kept, quantized := make([]piece, len(pieces)), make([]byte, len(pieces)*dim)
	starts := tokenStarts(s)
	for i, p := range pieces {
		after, _ := slices.BinarySearch(starts, p.Start+1)
		kept[i] = piece{id: int32(p.ID), token: int32(after - 1)}
		kept[i].norm = simd.QuantizeInt8(quantized[i*dim:(i+1)*dim], p.Vector)
	}
	all := string(quantized)
	for i := range kept {
		p := &kept[i]
		p.bytes = all[i*dim : (i+1)*dim]
		if square := simd.DotInt8(p.bytes, p.bytes); square > 0 {
			p.unit = float32(1 / math.Sqrt(float64(square)))
		}
	}
	return kept
}

// tokenStarts returns the offset of each token in s.String().
func tokenStarts(s text.Sentence) []int {
	starts := make([]int, len(s.Tokens))
	first, last := s.Tokens[0].Start, s.Tokens[len(s.Tokens)-1].End
	joined := 0
	for i, token := range s.Tokens {
		starts[i] = joined
		if first < last {
			starts[i] = token.Start - first
		}
		joined += len(token.Form) + 1
	}
	return starts
}
