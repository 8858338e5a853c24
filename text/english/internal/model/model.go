// Package model holds the English annotator's learned parts and runs them.
//
// Each word becomes a vector, by look-up or from its affixes. A bidirectional
// LSTM reads the sentence, and its outputs feed both a tagger and a greedy
// transition parser, after Kiperwasser and Goldberg (2016). Unlike theirs, the
// LSTM has coupled gates and polynomial activations, the parser also sees the
// relations that it has built, and weights and activations have seven bits.
// The cost is linear in the number of words.
package model

import (
	"fmt"
	"io"
	"unsafe"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/internal/wire"
)

// The network's input for a token is its word vector and then its shape vector.
const (
	WordDim  = 64
	ShapeDim = 16
	InputDim = WordDim + ShapeDim
)

// An activation x in [-1, 1] is stored as the byte Zero + Unit·x, and an affix weight w as AffixUnit·w.
const (
	Zero      = 64
	Unit      = 63
	AffixUnit = 128
)

// A Model is a trained annotator. It is immutable once built.
type Model struct {
	Tags, Relations []string

	// The first words of the lemmatiser's lexicon are the keys that have vectors.
	Lemmatizer
	WordVectors  []uint8
	AffixVectors []int8 // AffixRows rows, then one for every unknown word
	ShapeVectors []uint8

	Encoder []Recurrence // forward and backward, layer by layer
	// Project maps the encoder's output to a vector for each of the parser's
	// slots, and then to the tags' scores.
	Project      Layer
	StateVectors []float32
	// Heads[Shift] scores the actions; Heads[Left] and Heads[Right] the relations of such an arc.
	Heads [Actions]Layer
}

// A Recurrence is one direction of an LSTM layer. Input's bias serves both layers.
type Recurrence struct{ Input, Hidden Layer }

// A Layer is a quantised affine map.
type Layer struct {
	Weights      []int8 // a row for each output
	Scales, Bias []float32
	packed       *simd.ByteLayer
}

func (l *Layer) apply(dst []float32, x []uint8) { l.packed.Apply(dst, x, l.Bias) }

func (m *Model) cells() int       { return len(m.Encoder[0].Input.Bias) / 3 }
func (m *Model) parserWidth() int { return len(m.StateVectors) / StateRows }

func (m *Model) layers() []*Layer {
	layers := []*Layer{&m.Project, &m.Heads[Shift], &m.Heads[Left], &m.Heads[Right]}
	for i := range m.Encoder {
		layers = append(layers, &m.Encoder[i].Input, &m.Encoder[i].Hidden)
	}
	return layers
}

var format = wire.Format{Kind: "English annotator", Version: 1}

// Save writes the model.
func (m *Model) Save(w io.Writer) error {
	var e wire.Encoder
	e.Strings(m.Tags)
	e.Strings(m.Relations)
	e.String(m.Lexicon.text)
	e.Bytes(m.Classes)
	e.Int(len(m.Exceptions))
	for _, x := range m.Exceptions {
		e.Int(int(x.Word))
		e.Int(int(x.Inflection))
		e.Int(int(x.Lemma))
	}
	e.Bytes(m.WordVectors)
	e.Bytes(recast[byte](m.AffixVectors))
	e.Bytes(m.ShapeVectors)
	e.Float32s(m.StateVectors)
	e.Int(len(m.Encoder))
	for _, l := range m.layers() {
		e.Bytes(recast[byte](l.Weights))
		e.Float32s(l.Scales)
		e.Float32s(l.Bias)
	}
	return format.Write(w, &e)
}

// Open reads a model that Save wrote, using its large tables in place: data must
// never change. It is for the embedded model, so it verifies the checksum but
// trusts the sizes.
func Open(data []byte) (*Model, error) {
	d, err := format.Open(data)
	if err != nil {
		return nil, fmt.Errorf("english: %w", err)
	}
	m := &Model{Tags: d.Strings(), Relations: d.Strings()}
	words := d.Bytes()
	m.Lexicon = NewLexicon(unsafe.String(unsafe.SliceData(words), len(words)))
	m.Classes = d.Bytes()
	m.Exceptions = make([]Exception, d.Count(3))
	for i := range m.Exceptions {
		m.Exceptions[i] = Exception{Word: int32(d.Int()), Inflection: Inflection(d.Int()), Lemma: int32(d.Int())}
	}
	m.WordVectors, m.AffixVectors, m.ShapeVectors = d.Bytes(), recast[int8](d.Bytes()), d.Bytes()
	m.StateVectors = d.Float32s()
	m.Encoder = make([]Recurrence, d.Count(1))
	for _, l := range m.layers() {
		l.Weights, l.Scales, l.Bias = recast[int8](d.Bytes()), d.Float32s(), d.Float32s()
	}
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("english: %w", err)
	}
	for _, l := range m.layers() {
		l.packed = simd.NewByteLayer(l.Weights, l.Scales)
	}
	return m, nil
}

// recast views signed bytes as unsigned, or the reverse.
func recast[To, From int8 | uint8](from []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), len(from))
}
