package part

import (
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// format holds one classifier: its kind, followed by its own fields.
var format = wire.Format{Kind: "pair classifier", Version: 1}

// maxNesting is far deeper than any stack of stacks that is worth training. Each time that
// a classifier is adapted adds one level.
const maxNesting = 64

// A savable classifier is one of this package's.
type savable interface {
	Classifier
	// encode writes the kind under which a decoder is registered, and then its fields.
	encode(e *encoder)
}

// decoders holds the reader of each built-in kind. A kind's name never changes.
var decoders = map[string]func(*decoder) Classifier{}

// register is called from the file of each kind.
func register[C Classifier](kind string, decode func(*decoder) C) {
	decoders[kind] = func(d *decoder) Classifier { return decode(d) }
}

// Save writes c. Every classifier of your own within it needs one of the codecs.
func Save(w io.Writer, c Classifier, codecs ...Codec) error {
	e := &encoder{codecs: codecs}
	e.classifier(c)
	if e.err != nil {
		return e.err
	}
	return format.Write(w, &e.Encoder)
}

// An encoder keeps its first error.
type encoder struct {
	wire.Encoder
	codecs []Codec
	depth  int
	err    error
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *encoder) classifier(c Classifier) {
	e.depth++
	defer func() { e.depth-- }()
	if e.depth > maxNesting { // It could not be loaded.
		e.fail(fmt.Errorf("part: the classifier's parts are nested more than %d deep", maxNesting))
		return
	}

	// A classifier of the user's that embeds one of ours has its encode method too.
	c = native(c)
	if encodeOwn(e, c, Codec.forPairs) {
		return
	}
	if s, ok := c.(savable); ok && isBuiltIn(c) {
		s.encode(e)
		return
	}
	e.fail(fmt.Errorf("part: no Codec was given for the classifier of type %T", c))
}

// LoadSettings supply what a saved classifier does not hold.
type LoadSettings struct {
	// Features is the number of features that its pairs will have.
	Features int
	// Vectors are the word vectors that it was trained with.
	Vectors *wordvec.Vectors
	// Codecs read the classifiers of your own.
	Codecs []Codec
	// Encoder and PairClassifier find the pretrained models that it names, if any.
	Encoder        func(text.Identity) (text.Encoder, error)
	PairClassifier func(text.Identity) (text.PairClassifier, error)
}

// Load reads one classifier that [Save] wrote, and nothing after it.
func Load(r io.Reader, s LoadSettings) (Classifier, error) {
	in, err := format.Read(r)
	if err != nil {
		return nil, err
	}
	d := &decoder{Decoder: in, LoadSettings: s}
	c := d.classifier()
	if err := d.Finish(); err != nil {
		return nil, err
	}
	return c, nil
}

// What a decoder returns may be used only if it has recorded no fault.
type decoder struct {
	*wire.Decoder
	LoadSettings
	depth int
}

func (d *decoder) classifier() Classifier {
	d.depth++
	defer func() { d.depth-- }()
	kind := d.String()
	if !d.Check(d.depth <= maxNesting, "its parts are nested too deeply") {
		return nil
	}
	if decode, ok := decoders[kind]; ok {
		return decode(d)
	}
	return decodeOwn(d, kind, Codec.forPairs)
}

// perInput reads a list that has one value for each input of a row.
func (d *decoder) perInput(width int) []float64 {
	values := d.Floats()
	d.Check(len(values) == width, "a part does not have one value for each input")
	return values
}
