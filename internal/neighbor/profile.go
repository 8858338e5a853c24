// Package neighbor ranks the texts of a collection by their relevance to a query. It is
// all of a search by relevance, and the first stage of judging, mining and deduplicating.
//
// Relevance is a weighted mean of two cosines: that of the texts' vectors, and that of
// their terms under TF-IDF. Two routes fill a pool of candidates, for which it is then
// computed. A scan of 512-bit sketches finds the nearest vectors, and an inverted index
// finds the texts that share rare terms.
package neighbor

import (
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/internal/wire"
)

// Edition names the rules by which profiles are made. Saved profiles of another edition
// must be made again.
const Edition = "neighbor-1"

// A Profile is what a [Table] knows of a text. It is immutable.
type Profile struct {
	wording
	vector
	sketch sketch
}

// A vector is scale times some signed bytes, and has length 1 or 0.
type vector struct {
	bytes string
	scale float32
}

func newVector(bytes string) vector {
	squares := simd.DotInt8(bytes, bytes)
	if squares <= 0 {
		return vector{bytes: bytes}
	}
	return vector{bytes, float32(1 / math.Sqrt(float64(squares)))}
}

func (v vector) cosine(w vector) float32 {
	return float32(simd.DotInt8(v.bytes, w.bytes)) * v.scale * w.scale
}

// NewProfile describes a text, whose vector must be finite. Rounding the vector to
// bytes moves a cosine by about 0.001.
func NewProfile(text string, values []float32) *Profile {
	rounded := make([]byte, len(values))
	simd.QuantizeInt8(rounded, values)

	p := &Profile{wording: newWording(text), vector: newVector(string(rounded))}
	p.sketch, _ = newSketch(p.bytes)
	return p
}

// Dim returns the length of the vector. All profiles of a table must have the same.
func (p *Profile) Dim() int { return len(p.bytes) }

// Encode appends the profile to a file's payload.
func (p *Profile) Encode(e *wire.Encoder) {
	e.String(p.bytes)
	for _, word := range p.sketch {
		e.Uint64(word)
	}

	e.Int(int(p.words))
	e.Int(int(p.sequence))
	e.Int(len(p.terms))
	previous := term(0)
	for _, t := range p.terms {
		e.Int(int(int32(t - previous)))
		previous = t
	}
}

// Decode reads what [Profile.Encode] wrote. The decoder keeps any fault.
func Decode(d *wire.Decoder) *Profile {
	p := &Profile{vector: newVector(d.String())}
	for i := range p.sketch {
		p.sketch[i] = d.Uint64()
	}

	p.words, p.sequence = int32(d.Int()), key(d.Int())
	p.terms = make([]term, d.Count(1))
	previous := term(0)
	for i := range p.terms {
		p.terms[i] = previous + term(d.Int())
		d.Check(i == 0 || p.terms[i].key() > previous.key(), "a text's terms are out of order")
		previous = p.terms[i]
	}

	isSequence := func(t term) bool { return t.key() == p.sequence }
	d.Check(p.words >= 0 && len(p.terms) <= maxTerms && p.Dim() > 0 && !slices.ContainsFunc(p.terms, isSequence), "a text's profile is malformed")
	return p
}
