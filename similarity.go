package paraphrase

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// A Space is where a detector puts texts to measure their similarity. The zero value is
// that of the embedded static encoder.
type Space struct {
	// Encoder gives each text a vector.
	Encoder text.Encoder
	// Projection, if not nil, is a matrix, by rows, that multiplies the encoder's vector
	// at length 1. It must not be changed later.
	Projection [][]float32
}

// WithEncoder returns a detector that gives d's verdicts, but measures similarity, and
// finds candidates in a collection, by e. The encoder need give no pieces.
func (d *Detector) WithEncoder(e text.Encoder) (*Detector, error) {
	if e == nil {
		return nil, errors.New("paraphrase: the encoder is nil")
	}
	m := d.Model()
	m.Space = Space{Encoder: e}
	return d.WithModel(m)
}

// A space is a Space that is ready for use.
type space struct {
	encoder    *feature.Encoder
	projection [][]float32
	// id changes with the encoder and with the projection.
	id text.Identity
}

func newSpace(s Space) (space, error) {
	if s.Encoder == nil {
		var err error
		if s.Encoder, err = embedded.English(); err != nil {
			return space{}, err
		}
	}
	ready := space{feature.NewEncoder(s.Encoder), s.Projection, s.Encoder.Identity()}
	if s.Projection == nil {
		return ready, nil
	}

	var content wire.Encoder
	encodeIdentity(&content, text.Identity{Hash: ready.id.Hash})
	for i, row := range s.Projection {
		if len(row) != len(s.Projection[0]) || (text.Encoding{Vector: row}).Validate(0) != nil {
			return space{}, fmt.Errorf("row %d of the projection is not finite, or not as long as the first", i)
		}
		content.Float32s(row)
	}
	ready.id = text.Identity{Name: ready.id.Name + ", adapted", Hash: fmt.Sprintf("%x", sha256.Sum256(content.Payload()))}
	return ready, nil
}

// project takes an encoder's vector at length 1 into the space.
func (s space) project(unit []float32) ([]float32, error) {
	if len(s.projection) == 0 {
		return unit, nil
	}
	if len(unit) != len(s.projection[0]) {
		return nil, fmt.Errorf("the encoder gave a vector of length %d, and the projection takes %d", len(unit), len(s.projection[0]))
	}
	projected := text.Encoding{Vector: make([]float32, len(s.projection))}
	for i, row := range s.projection {
		projected.Vector[i] = dot(row, unit)
	}
	return projected.Unit(), nil
}

func (s space) vector(t *feature.Text) ([]float32, error) {
	encoded, err := s.encoder.Of(t)
	if err != nil {
		return nil, err
	}
	return s.project(encoded.Vector)
}

func dot(a, b []float32) float32 {
	return blas32.Dot(blas32.Vector{N: len(a), Inc: 1, Data: a}, blas32.Vector{N: len(b), Inc: 1, Data: b})
}

// similarity is the cosine of two texts of one reader, or 0 if that is negative.
func similarity(a, b *Text) (float64, error) {
	if len(a.vector) != len(b.vector) {
		return 0, fmt.Errorf("the encoder gave vectors of lengths %d and %d", len(a.vector), len(b.vector))
	}
	return math.Max(0, math.Min(1, float64(dot(a.vector, b.vector)))), nil
}

// Vector returns a copy of the text's place in its detector's [Space], at length 1 unless
// it is all zeros. The dot product of two, if positive, is their [Result.Similarity].
func (t *Text) Vector() []float32 {
	if t.isZero() {
		return nil
	}
	return slices.Clone(t.vector)
}

// Similarity returns [Result.Similarity] for two texts, without the cost of a verdict.
func (d *Detector) Similarity(a, b *Text) (float64, error) {
	a, b, err := d.reader.ownBoth(context.Background(), a, b)
	if err != nil {
		return wrap(0.0, err)
	}
	if d.reader.identical(a, b) {
		return 1, nil
	}
	return wrap(similarity(a, b))
}
