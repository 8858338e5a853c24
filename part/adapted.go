package part

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

const adaptedKind = "adapted"

func init() { register(adaptedKind, (*decoder).adapted) }

// An Adapted is a classifier with a correction for one domain; see [AdaptLearner]. Its score
// is the log odds
//
//	base + nearness · correction
//
// The correction is linear in the base's log odds, in the cosine of the texts' projected
// vectors and in the features. Unless it was trained with [AdaptSettings.Forget], three
// rules keep what the base knew:
//
//   - Nearness falls from 1 to 0 as the texts leave the domain of the training pairs.
//   - Close edits, which differ in at most three words, have a correction of their own, which
//     only close edits teach. Loose rewordings therefore never teach it that overlap is enough.
//   - Where a negation, number, name, role or other fact conflicts, the correction can only
//     lower the score. The conflict must be firm, or the texts must share half their words.
type Adapted struct {
	base        Classifier
	calibration learn.Calibration
	encoder     *feature.Encoder
	projection  [][]float32
	forgets     bool
	domain      domain
	corrections [pairKinds]correction
}

var (
	_ Explainer        = (*Adapted)(nil)
	_ Composite        = (*Adapted)(nil)
	_ feature.Preparer = (*Adapted)(nil)
)

// Kind returns "adapted".
func (*Adapted) Kind() string { return adaptedKind }

// Parts returns the base.
func (a *Adapted) Parts() []Classifier { return []Classifier{a.base} }

// Work returns the encoding of each text.
func (a *Adapted) Work() []feature.Work { return []feature.Work{a.encoder} }

// An observation is all that a correction reads of one pair.
type observation struct {
	// base is the base's log odds, which grow by slope with its score.
	base, slope float64
	// inputs are the cosine and then the features.
	inputs   []float64
	nearness float64
	kind     pairKind
	conflict bool
}

// observe leaves the nearness and the cosine, which need the texts' vectors, at 0.
func (a *Adapted) observe(p *Pair) observation {
	o := observation{inputs: append([]float64{0}, p.row...)}
	score, c := a.base.Score(p), a.calibration
	o.slope = c.Platt.Slope * (1 + c.Bend*math.Copysign(1, score))
	o.base = o.slope*score + c.Platt.Intercept
	if !a.forgets {
		o.kind, o.conflict = classify(p)
	}
	return o
}

func (a *Adapted) observeWhole(p *Pair) (observation, error) {
	vectors, err := a.vectors(p)
	if err != nil {
		return observation{}, err
	}
	if len(vectors[0]) != len(a.domain.center) || len(p.row)+1 != len(a.corrections[reworded].scale.Mean) {
		return observation{}, fmt.Errorf("the adapted classifier takes vectors of length %d and %d features, not %d and %d",
			len(a.domain.center), len(a.corrections[reworded].scale.Mean)-1, len(vectors[0]), len(p.row))
	}
	o := a.observe(p)
	o.inputs[0], o.nearness = a.cosine(vectors), a.nearness(a.domain.place(vectors))
	return o, nil
}

func (a *Adapted) nearness(place float64) float64 {
	if a.forgets {
		return 1
	}
	return a.domain.nearness(place)
}

func (a *Adapted) vectors(p *Pair) (vectors [2][]float32, err error) {
	for i, t := range []*feature.Text{p.a, p.b} {
		encoded, err := a.encoder.Of(t)
		if err != nil {
			return vectors, err
		}
		vectors[i] = encoded.Vector
	}
	if len(vectors[0]) != len(vectors[1]) {
		err = fmt.Errorf("the encoder gave vectors of lengths %d and %d", len(vectors[0]), len(vectors[1]))
	}
	return vectors, err
}

func (a *Adapted) cosine(vectors [2][]float32) float64 {
	if len(a.projection) == 0 {
		return dot(vectors[0], vectors[1])
	}
	var xy, xx, yy float64
	for _, row := range a.projection {
		x, y := dot(row, vectors[0]), dot(row, vectors[1])
		xy, xx, yy = xy+x*y, xx+x*x, yy+y*y
	}
	if xx*yy == 0 {
		return 0
	}
	return xy / math.Sqrt(xx*yy)
}

func dot(x, y []float32) float64 {
	return float64(blas32.Dot(blas32.Vector{N: len(x), Inc: 1, Data: x}, blas32.Vector{N: len(y), Inc: 1, Data: y}))
}

// Score returns the log odds of a paraphrase.
func (a *Adapted) Score(p *Pair) float64 {
	o, err := a.observeWhole(p)
	if err != nil {
		p.Fail(err)
		return math.NaN()
	}
	return a.score(o)
}

func (a *Adapted) score(o observation) float64 {
	change := o.nearness * a.corrections[o.kind].of(o)
	if o.conflict {
		change = min(change, 0)
	}
	return o.base + change
}

// Explain weighs the base's account as the score does, and adds the correction's terms. It
// notes where the correction reverses the base's verdict.
func (a *Adapted) Explain(p *Pair) Account {
	o, err := a.observeWhole(p)
	if err != nil {
		p.Fail(err)
		return Account{Base: math.NaN()}
	}
	score, base := a.score(o), Account{Base: a.calibration.Platt.Intercept}
	base.Add(o.slope, Explain(a.base, p))
	if score == o.base {
		return base
	}

	c := a.corrections[o.kind]
	terms := c.terms(o)
	const definition = "how alike the texts are in what mattered in the examples that the model was adapted to"
	cosine := Share{"adapted similarity", definition, o.inputs[0], terms[0]}

	var account Account
	if reverses := (score > 0) != (o.base > 0); reverses && score > 0 {
		account.Notes = []Note{{Text: "The examples that the model was adapted to count such texts as the same.", Accepted: true}}
	} else if reverses {
		account.Notes = []Note{{Text: "The examples that the model was adapted to count such texts as different."}}
	}
	account.Add(1+o.nearness*c.baseWeight, base)
	account.Add(o.nearness, Account{Base: c.sum.Bias, Features: terms[1:], Others: []Share{cosine}})
	return account
}

// A correction is baseWeight times the base's log odds, and a sum of the scaled inputs.
type correction struct {
	baseWeight float64
	scale      learn.Standardizer
	sum        *learn.Logistic
}

func (c correction) of(o observation) float64 {
	return c.baseWeight*o.base + c.sum.Score(c.scale.Append(make([]float64, 0, len(o.inputs)), o.inputs))
}

func (c correction) terms(o observation) []float64 {
	terms := c.scale.Append(nil, o.inputs)
	for i, weight := range c.sum.Weights {
		terms[i] *= weight
	}
	return terms
}

func (a *Adapted) encode(e *encoder) {
	id := a.encoder.Identity()
	e.String(adaptedKind)
	e.String(id.Name)
	e.String(id.Hash)
	e.Bool(a.forgets)
	for _, value := range []float64{a.calibration.Platt.Slope, a.calibration.Platt.Intercept, a.calibration.Bend, a.domain.far, a.domain.near} {
		e.Float(value)
	}
	e.Float32s(a.domain.center)
	e.Int(len(a.projection))
	for _, row := range a.projection {
		e.Float32s(row)
	}
	for _, c := range a.corrections {
		e.Float(c.baseWeight)
		e.scale(c.scale)
		e.sum(c.sum)
	}
	e.classifier(a.base)
}

func (d *decoder) adapted() *Adapted {
	id, a := text.Identity{Name: d.String(), Hash: d.String()}, &Adapted{forgets: d.Bool()}
	for _, value := range []*float64{&a.calibration.Platt.Slope, &a.calibration.Platt.Intercept, &a.calibration.Bend, &a.domain.far, &a.domain.near} {
		*value = d.Float()
	}
	a.domain.center = d.Float32s()
	for range d.Count(1) {
		a.projection = append(a.projection, d.Float32s())
	}
	d.Check(a.projects(len(a.domain.center)), "a projection does not fit its encoder")
	for kind := range a.corrections {
		a.corrections[kind] = correction{d.Float(), d.scale(d.Features + 1), d.sum(d.Features + 1)}
	}
	a.base = d.classifier()
	if d.Err() != nil {
		return nil
	}

	if d.Encoder == nil {
		d.Fail(fmt.Errorf("it needs the encoder %q; supply LoadSettings.Encoder", id))
		return nil
	}
	encoder, err := d.Encoder(id)
	if err != nil {
		d.Fail(err)
		return nil
	}
	a.encoder = feature.NewEncoder(encoder)
	return a
}

// projects reports whether the projection takes vectors of the given length.
func (a *Adapted) projects(length int) bool {
	return !slices.ContainsFunc(a.projection, func(row []float32) bool { return len(row) != length })
}
