// Package static encodes a text as the sum of one fixed vector for each of its
// WordPieces. That takes microseconds and knows nothing of word order, but it keeps much
// of what a transformer knows of topic and of which words are alike.
//
// [Distill] fits such vectors to any other encoder. Package text/static/embedded has
// English ones.
package static

import (
	"context"
	"errors"
	"sync"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

// An Encoder is a [text.Encoder] with a vector for each piece of an uncased vocabulary.
// It is immutable and safe for concurrent use.
type Encoder struct {
	id        text.Identity
	pieces    []string
	tokenizer *subword.Tokenizer
	dim       int
	// Piece i's vector is scales[i] times the signed bytes of row i.
	rows   []byte
	scales []float32

	// usualValue is the size of each value of an unknown word, once measure has run.
	usualValue float32
	measure    sync.Once
}

var _ text.Encoder = (*Encoder)(nil)

// Identity names the vectors. Its hash covers the pieces and their values.
func (e *Encoder) Identity() text.Identity { return e.id }

// Dim returns the length of every vector.
func (e *Encoder) Dim() int { return e.dim }

// Process encodes texts of any length, in time proportional to it. A vector's norm says
// how much its piece, or text, means; a text with no piece has a vector of zeros. A word
// that the vocabulary cannot spell gets a random vector that depends only on its spelling.
func (e *Encoder) Process(ctx context.Context, texts []string) ([]text.Encoding, error) {
	if e.tokenizer == nil {
		return nil, errors.New("static: the Encoder did not come from Distill or Load")
	}
	encodings := make([]text.Encoding, len(texts))
	var buffer [64]subword.Piece
	for i, input := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		encodings[i] = e.encode(input, e.tokenizer.Append(buffer[:0], input))
	}
	return encodings, nil
}

func (e *Encoder) encode(input string, pieces []subword.Piece) text.Encoding {
	values := make([]float32, len(pieces)*e.dim)
	encoding := text.Encoding{Vector: make([]float32, e.dim), Pieces: make([]text.Piece, len(pieces)), Windows: 1}
	for i, p := range pieces {
		vector := values[i*e.dim : (i+1)*e.dim : (i+1)*e.dim]
		if e.isUnknownWord(input, p) {
			e.fillUnknown(vector, input[p.Start:p.End])
		} else {
			simd.ScaleInt8(vector, e.rows[p.ID*e.dim:(p.ID+1)*e.dim], e.scales[p.ID])
		}
		blas32.Axpy(1, vec(vector), vec(encoding.Vector))
		encoding.Pieces[i] = text.Piece{ID: p.ID, Start: p.Start, End: p.End, Vector: vector}
	}
	return encoding
}
