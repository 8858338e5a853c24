// Package general holds the embedded general-purpose model: a classifier over the
// standard features of a pair, and one for its additional fragment. The file has
// weights only. Command traindefault rebuilds it, and docs/model-card.md describes it.
package general

import (
	_ "embed" // the model
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/internal/boost"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
)

//go:embed model.bin
var embedded []byte

var format = wire.Format{Kind: "general model", Version: 1, MaxBytes: 64 << 20}

// Parts are what a Model is made of.
type Parts struct {
	Groups, Features   []string
	Annotator, Vectors text.Identity

	// The score is Linear + Gate·Forest. The linear part keeps it graded by
	// similarity where the trees are flat.
	Linear Linear
	Gate   Gate
	Forest *boost.Forest

	Slope, Intercept, Threshold float64
	Fragment                    FragmentWeights
}

// A Model scores rows of features. It is immutable and safe for concurrent use.
type Model struct{ parts Parts }

// New returns the model made of p, which it keeps.
func New(p Parts) *Model { return &Model{p} }

var loadDefault = sync.OnceValues(func() (*Model, error) { return decode(format.Open(embedded)) })

// Default returns the embedded model, which is loaded once.
func Default() (*Model, error) { return loadDefault() }

// Groups names the groups of package feature that the model reads, in order.
func (m *Model) Groups() []string { return slices.Clone(m.parts.Groups) }

// Features names the values of a row.
func (m *Model) Features() []string { return slices.Clone(m.parts.Features) }

// Annotator identifies the annotator that the model was trained with.
func (m *Model) Annotator() text.Identity { return m.parts.Annotator }

// Vectors identifies the word vectors that the model was trained with.
func (m *Model) Vectors() text.Identity { return m.parts.Vectors }

// Platt returns the calibration: the probability of a paraphrase is
// 1 / (1 + exp(−(slope·score + intercept))).
func (m *Model) Platt() (slope, intercept float64) { return m.parts.Slope, m.parts.Intercept }

// Threshold returns the least probability of a paraphrase.
func (m *Model) Threshold() float64 { return m.parts.Threshold }

// Score returns the log odds of a paraphrase, or NaN if the row has the wrong
// length or a value that is not finite.
func (m *Model) Score(features []float64) float64 {
	if len(features) != len(m.parts.Features) {
		return math.NaN()
	}
	return m.parts.Linear.Score(features) + m.gatedTrees(features)
}

func (m *Model) gatedTrees(features []float64) float64 {
	return boost.Round((1 - m.parts.Gate.Discount(features)) * m.parts.Forest.Score(features))
}

// Contributions splits the score into a base, which is the same for every pair,
// and a share for each feature. They sum to Score(features) exactly.
func (m *Model) Contributions(features []float64) (base float64, shares []float64) {
	if len(features) != len(m.parts.Features) {
		return math.NaN(), nil
	}
	shares = make([]float64, len(features))
	expected := m.parts.Forest.Attribute(shares, features)
	opening, rest := 1-m.parts.Gate.Discount(features), m.gatedTrees(features)-expected
	for i, x := range features {
		shares[i] = boost.Round(opening * shares[i])
		rest -= shares[i]
		shares[i] += m.parts.Linear.term(i, x)
	}
	// What the gate took from the trees' mean is put down to its first feature.
	shares[m.parts.Gate.Ramps[0].Feature] += rest
	return boost.Round(m.parts.Linear.Bias) + expected, shares
}

// Save writes the model in one envelope.
func (m *Model) Save(w io.Writer) error {
	if err := format.Write(w, m.encode()); err != nil {
		return fmt.Errorf("general: %w", err)
	}
	return nil
}

func (m *Model) encode() *wire.Encoder {
	p, e := &m.parts, new(wire.Encoder)
	e.Strings(p.Groups)
	e.Strings(p.Features)
	for _, s := range [...]string{p.Annotator.Name, p.Annotator.Hash, p.Vectors.Name, p.Vectors.Hash} {
		e.String(s)
	}
	for _, x := range [...]float64{p.Linear.Bias, p.Slope, p.Intercept, p.Threshold} {
		e.Float(x)
	}
	e.Floats(p.Linear.Weights)
	e.Floats(p.Linear.Means)
	e.Floats(p.Linear.Scales)
	e.Float(p.Gate.Depth)
	e.Int(len(p.Gate.Ramps))
	for _, r := range p.Gate.Ramps {
		e.Int(r.Feature)
		e.Float(r.From)
		e.Float(r.To)
	}
	p.Forest.Encode(e)
	e.Float32s(p.Fragment[:])
	return e
}

// Load reads a model that Save wrote.
func Load(r io.Reader) (*Model, error) { return decode(format.Read(r)) }

func decode(d *wire.Decoder, err error) (*Model, error) {
	if err != nil {
		return nil, fmt.Errorf("general: %w", err)
	}
	m := new(Model)
	p := &m.parts
	p.Groups, p.Features = d.Strings(), d.Strings()
	p.Annotator = text.Identity{Name: d.String(), Hash: d.String()}
	p.Vectors = text.Identity{Name: d.String(), Hash: d.String()}
	p.Linear.Bias, p.Slope, p.Intercept, p.Threshold = d.Float(), d.Float(), d.Float(), d.Float()
	d.Check(p.Threshold >= 0 && p.Threshold <= 1, "the threshold is not a probability")
	for _, list := range [...]*[]float64{&p.Linear.Weights, &p.Linear.Means, &p.Linear.Scales} {
		*list = d.Floats()
		d.Check(len(*list) == len(p.Features), "the weights do not match the features")
	}
	p.Gate = Gate{Depth: d.Float(), Ramps: make([]Ramp, d.Count(17))}
	d.Check(len(p.Gate.Ramps) > 0, "the gate has no ramp")
	for i := range p.Gate.Ramps {
		r := Ramp{d.Int(), d.Float(), d.Float()}
		d.Check(r.Feature >= 0 && r.Feature < len(p.Features) && r.From != r.To, "a ramp is malformed")
		p.Gate.Ramps[i] = r
	}
	p.Forest = boost.Decode(d, len(p.Features))
	fragment := d.Float32s()
	d.Check(len(fragment) == len(p.Fragment), "the fragment classifier has the wrong size")
	copy(p.Fragment[:], fragment)
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("general: %w", err)
	}
	return m, nil
}
