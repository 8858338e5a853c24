package recipe

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// format is the model file: the header's fields in order, then one part as its kind
// followed by its own fields.
var format = wire.Format{Kind: "paraphrase model", Version: 1}

// Save writes the model.
func (m *Model) Save(w io.Writer) error {
	var e wire.Encoder
	for _, s := range []string{m.Recipe, m.Annotator.Name, m.Annotator.Hash, m.Vectors.Name, m.Vectors.Hash} {
		e.String(s)
	}
	for _, v := range []float64{m.Calibration.Platt.Slope, m.Calibration.Platt.Intercept, m.Calibration.Bend, m.Threshold, m.HeldOutAccuracy} {
		e.Float(v)
	}
	e.Int(m.TrainingPairs)
	e.Uint64(m.Seed)
	e.Strings(m.groups)
	e.Strings(m.features)
	if err := encodePart(&e, m.scorer); err != nil {
		return err
	}
	return format.Write(w, &e)
}

func encodePart(e *wire.Encoder, p part) error {
	e.String(p.kind())
	return p.encode(e)
}

// A Saved model has been read as far as its header, which names what Open needs.
type Saved struct {
	Header
	scorer func(vectors *wordvec.Vectors) (part, error)
}

// Read reads one model of at most maxBytes.
func Read(r io.Reader, maxBytes int64) (*Saved, error) {
	limited := format
	limited.MaxBytes = maxBytes
	d, err := limited.Read(r)
	if err != nil {
		return nil, err
	}
	var h Header
	for _, s := range []*string{&h.Recipe, &h.Annotator.Name, &h.Annotator.Hash, &h.Vectors.Name, &h.Vectors.Hash} {
		*s = d.String()
	}
	for _, v := range []*float64{&h.Calibration.Platt.Slope, &h.Calibration.Platt.Intercept, &h.Calibration.Bend, &h.Threshold, &h.HeldOutAccuracy} {
		*v = d.Float()
	}
	h.TrainingPairs, h.Seed, h.groups, h.features = d.Int(), d.Uint64(), d.Strings(), d.Strings()
	if !d.Check(0 <= h.Threshold && h.Threshold <= 1 && h.Calibration.Platt.Slope >= 0 && math.Abs(h.Calibration.Bend) < 1, "the calibration is out of range") {
		return nil, d.Err()
	}
	return &Saved{h, func(vectors *wordvec.Vectors) (part, error) {
		scorer := (&partDecoder{d, len(h.features), vectors}).part()
		return scorer, d.Finish()
	}}, nil
}

// A partDecoder reads the parts of a model with the given number of features. What
// it returns may be used only if the Decoder has no fault.
type partDecoder struct {
	*wire.Decoder
	width   int
	vectors *wordvec.Vectors
}

func (d *partDecoder) part() part {
	kind := d.String()
	if kind == stackKind {
		return d.stack()
	}
	return d.base(kind)
}

func (d *partDecoder) base(kind string) part {
	switch kind {
	case linearKind:
		return d.linear()
	case treeKind:
		return d.tree()
	case fragmentKind:
		return d.fragment()
	case latentKind:
		return d.latent()
	case forestKind:
		return d.forest()
	case rbfKind:
		return d.rbf()
	case wordsKind:
		return d.words()
	case generalKind:
		return d.general()
	}
	d.Fail(fmt.Errorf("%w: it has a part of the unknown kind %.40q", wire.ErrNewer, kind))
	return nil
}

// Open finishes reading the model, given its vectors and any feature groups of the
// user's own. It can be called once.
func (s *Saved) Open(vectors *wordvec.Vectors, own []feature.Group) (*Model, error) {
	groups, err := findGroups(s.groups, own)
	if err != nil {
		return nil, err
	}
	m, err := newModel(s.Header, groups, vectors)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(m.features, s.features) {
		return nil, fmt.Errorf("the feature groups %q do not give the %d features that the model was trained with", s.groups, len(s.features))
	}
	if m.scorer, err = s.scorer(vectors); err != nil {
		return nil, fmt.Errorf("loading the model: %w", err)
	}
	return m, nil
}

// findGroups looks names up among the user's groups, then among the built-in ones,
// so that a group added by a later release cannot displace a user's.
func findGroups(names []string, own []feature.Group) ([]feature.Group, error) {
	groups := make([]feature.Group, len(names))
	for i, name := range names {
		if at := slices.IndexFunc(own, func(g feature.Group) bool { return g != nil && g.Name() == name }); at >= 0 {
			groups[i] = own[at]
		} else if g, ok := feature.Lookup(name); ok {
			groups[i] = g
		} else {
			return nil, fmt.Errorf("the model needs the feature group %.40q, which is not built in; supply it in Settings.Features", name)
		}
	}
	return groups, nil
}

// newModel returns a model with no scorer yet. One with no groups has no features,
// and its extractor only aligns.
func newModel(h Header, groups []feature.Group, vectors *wordvec.Vectors) (*Model, error) {
	extractor, err := feature.New(feature.Settings{Groups: groups, Vectors: vectors})
	if err != nil {
		return nil, err
	}
	h.groups, h.features = nil, nil
	for _, g := range groups {
		h.groups = append(h.groups, g.Name())
	}
	if len(groups) > 0 {
		h.features = extractor.Names()
	}
	return &Model{Header: h, extractor: extractor}, nil
}
