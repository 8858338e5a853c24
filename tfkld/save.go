package tfkld

import (
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/factorize"
	"github.com/paraphrase/paraphrase/internal/wire"
)

var (
	weightsFormat = wire.Format{Kind: "TF-KLD weights", Version: 1}
	spaceFormat   = wire.Format{Kind: "TF-KLD space", Version: 1}
	modelFormat   = wire.Format{Kind: "TF-KLD model", Version: 1}
	cosineFormat  = wire.Format{Kind: "TF-KLD cosine model", Version: 1}
)

// Save writes w for [LoadWeights].
func (w *Weights) Save(dst io.Writer) error { return save(dst, weightsFormat, w.encode) }

// Save writes s for [LoadSpace].
func (s *Space) Save(w io.Writer) error { return save(w, spaceFormat, s.encode) }

// Save writes m for [LoadModel].
func (m *Model) Save(w io.Writer) error { return save(w, modelFormat, m.encode) }

// Save writes m for [LoadCosineModel].
func (m *CosineModel) Save(w io.Writer) error { return save(w, cosineFormat, m.encode) }

// LoadWeights reads what [Weights.Save] wrote.
func LoadWeights(r io.Reader) (*Weights, error) { return load(r, weightsFormat, decodeWeights) }

// LoadSpace reads what [Space.Save] wrote.
func LoadSpace(r io.Reader) (*Space, error) { return load(r, spaceFormat, decodeSpace) }

// LoadModel reads what [Model.Save] wrote.
func LoadModel(r io.Reader) (*Model, error) { return load(r, modelFormat, decodeModel) }

// LoadCosineModel reads what [CosineModel.Save] wrote.
func LoadCosineModel(r io.Reader) (*CosineModel, error) { return load(r, cosineFormat, decodeCosine) }

func save(w io.Writer, format wire.Format, encode func(*wire.Encoder) error) error {
	var e wire.Encoder
	err := encode(&e)
	if err == nil {
		err = format.Write(w, &e)
	}
	if err != nil {
		return fmt.Errorf("tfkld: %w", err)
	}
	return nil
}

func load[T any](r io.Reader, format wire.Format, decode func(*wire.Decoder) *T) (*T, error) {
	d, err := format.Read(r)
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	value := decode(d)
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	return value, nil
}

// encode lists each distinct (p, q, weight) once, since rare features share them.
func (w *Weights) encode(e *wire.Encoder) error {
	e.Int(int(w.set))
	e.Int(int(w.words))
	e.Bool(w.unnormalized)
	var distinct []float64
	numbers := make(map[[3]float64]int)
	names, choices := make([]string, w.Len()), make([]int, w.Len())
	for j, f := range w.features {
		values := [3]float64{f.P, f.Q, f.Weight}
		if _, seen := numbers[values]; !seen {
			numbers[values] = len(numbers)
			distinct = append(distinct, values[:]...)
		}
		names[j], choices[j] = f.Name, numbers[values]
	}
	e.Floats(distinct)
	e.Strings(names)
	e.Ints(choices)
	return nil
}

func decodeWeights(d *wire.Decoder) *Weights {
	// No divergence or IDF comes near this, and under it no row can overflow.
	const maxWeight = 1000
	e, unnormalized := extractor{FeatureSet(d.Int()), Words(d.Int())}, d.Bool()
	d.Fail(WeightSettings{Features: e.set, Words: e.words}.check())
	distinct, names, choices := d.Floats(), d.Strings(), d.Ints()
	if !d.Check(len(names) > 0 && len(names) == len(choices), "the features do not match their weights") {
		return nil
	}
	var features []Feature
	for j, choice := range choices {
		if !d.Check(0 <= choice && choice < len(distinct)/3, "a feature has no weight") {
			return nil
		}
		f := Feature{names[j], distinct[3*choice], distinct[3*choice+1], distinct[3*choice+2]}
		d.Check(j == 0 || names[j-1] < f.Name, "the features are out of order")
		d.Check(min(f.P, f.Q, f.Weight) >= 0 && max(f.P, f.Q) <= 1 && f.Weight <= maxWeight, "a weight is out of range")
		features = append(features, f)
	}
	return newWeights(e, unnormalized, features)
}

func (s *Space) encode(e *wire.Encoder) error {
	if err := s.weights.encode(e); err != nil {
		return err
	}
	return s.basis.Save(e)
}

func decodeSpace(d *wire.Decoder) *Space {
	weights := decodeWeights(d)
	if d.Err() != nil {
		return nil
	}
	basis, err := factorize.Load(d)
	d.Fail(err)
	if err != nil || !d.Check(basis.Columns() == weights.Len(), "the basis does not match the features") {
		return nil
	}
	return &Space{weights, basis}
}

func (m *Model) encode(e *wire.Encoder) error {
	e.Floats(m.extra.Mean)
	e.Floats(m.extra.Scale)
	e.Float(m.extra.Clip)
	e.Floats(m.weights)
	e.Float(m.bias)
	return m.space.encode(e)
}

func decodeModel(d *wire.Decoder) *Model {
	m := new(Model)
	m.extra.Mean, m.extra.Scale, m.extra.Clip = d.Floats(), d.Floats(), d.Float()
	m.weights, m.bias = d.Floats(), d.Float()
	if m.space = decodeSpace(d); m.space != nil {
		d.Check(len(m.extra.Scale) == m.Extras() && len(m.weights) == 2*m.space.K()+m.Extras(), "the coefficients do not match the space")
	}
	return m
}

func (m *CosineModel) encode(e *wire.Encoder) error {
	e.Float(m.threshold)
	return m.space.encode(e)
}

func decodeCosine(d *wire.Decoder) *CosineModel {
	return &CosineModel{threshold: d.Float(), space: decodeSpace(d)}
}
