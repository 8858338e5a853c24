package paraphrase

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/plain"
)

// modelFormat is the model file. Its payload is a header, with which every version
// starts; then the fields that encode adds; then the classifier as part.Save writes it.
var modelFormat = wire.Format{Kind: "paraphrase model", Version: 2}

// A header is what a model file says of itself.
type header struct {
	Detector // with no resources, features or classifier
	vectors  text.Identity
	groups   []savedGroup
	features []string
	space    text.Identity // of the encoder; zero for the embedded one
}

func encodeIdentity(e *wire.Encoder, id text.Identity) {
	e.String(id.Name)
	e.String(id.Hash)
}

func decodeIdentity(d *wire.Decoder) text.Identity {
	return text.Identity{Name: d.String(), Hash: d.String()}
}

func (d *Detector) encode(w io.Writer) error {
	groups, err := d.describeGroups()
	if err != nil {
		return err
	}
	e, m := new(wire.Encoder), d.model
	e.String(string(m.Name))
	encodeIdentity(e, d.annotator)
	encodeIdentity(e, d.vectors.Identity())
	for _, value := range []float64{m.Calibration.Platt.Slope, m.Calibration.Platt.Intercept, m.Calibration.Bend, d.threshold, d.training.heldOutAccuracy} {
		e.Float(value)
	}
	e.Int(d.training.pairs)
	e.Uint64(d.training.seed)
	e.Int(len(groups))
	for _, g := range groups {
		e.String(g.name)
	}
	e.Strings(d.reader.judging.Names())

	for _, g := range groups {
		g.encode(e)
	}
	edition := ""
	if m.Input.Normalize {
		edition = plain.Edition
	}
	e.String(edition)
	e.String(string(m.Input.Skip))
	e.Bool(m.Input.DoubtForeign)
	e.Bool(d.strict)
	encodeSpace(e, m.Space)
	e.Bool(m.Fragments != nil)
	if m.Fragments != nil {
		if err := m.Fragments.Save(e); err != nil {
			return err
		}
	}

	if err := part.Save(e, m.Classifier, d.codecs...); err != nil {
		return err
	}
	return modelFormat.Write(w, e)
}

func encodeSpace(e *wire.Encoder, s Space) {
	var id text.Identity
	if s.Encoder != nil {
		id = s.Encoder.Identity()
	}
	encodeIdentity(e, id)
	e.Int(len(s.Projection))
	for _, row := range s.Projection {
		e.Float32s(row)
	}
}

func decodeHeader(in *wire.Decoder) *header {
	h := &header{Detector: Detector{model: new(Model)}}
	h.model.Name, h.annotator, h.vectors = Recipe(in.String()), decodeIdentity(in), decodeIdentity(in)
	c := &h.model.Calibration
	for _, value := range []*float64{&c.Platt.Slope, &c.Platt.Intercept, &c.Bend, &h.threshold, &h.training.heldOutAccuracy} {
		*value = in.Float()
	}
	h.training.pairs, h.training.seed = in.Int(), in.Uint64()
	for _, name := range in.Strings() {
		h.groups = append(h.groups, savedGroup{name: name})
	}
	h.features = in.Strings()
	in.Check(0 <= h.threshold && h.threshold <= 1 && isIncreasing(*c), "the calibration is out of range")
	return h
}

// decodeSettings reads the fields between the header and the classifier.
func (h *header) decodeSettings(in *wire.Decoder) {
	for i := range h.groups {
		h.groups[i].decode(in)
	}
	edition := in.String()
	h.model.Input = Input{Normalize: edition != "", Skip: Skip(in.String()), DoubtForeign: in.Bool()}
	if h.model.Input.check() != nil || edition != "" && edition != plain.Edition {
		in.Fail(fmt.Errorf("%w: it prepares its input by the unknown rules %.40q and %.40q", ErrNewer, edition, h.model.Input.Skip))
	}
	h.strict, h.space = in.Bool(), decodeIdentity(in)
	for range in.Count(1) {
		h.model.Space.Projection = append(h.model.Space.Projection, in.Float32s())
	}
	if in.Bool() {
		var err error
		h.model.Fragments, err = atf.LoadCues(in)
		in.Fail(err)
	}
}

// readModel verifies one model file's envelope.
func readModel(r io.Reader, s Settings) (*wire.Decoder, error) {
	limited := modelFormat
	limited.MaxBytes = cmp.Or(max(s.MaxBytes, 0), defaultMaxBytes)
	return limited.Read(r)
}

// decodeModel joins a saved model to the resources that it names.
func decodeModel(in *wire.Decoder, s Settings) (*Detector, error) {
	h := decodeHeader(in)
	if in.Version() > 1 {
		h.decodeSettings(in)
	}
	if err := in.Err(); err != nil {
		return nil, err
	}
	var err error
	if h.resources, err = newResources(s); err != nil {
		return nil, err
	}
	if err := h.check(h.annotator, h.vectors); err != nil {
		return nil, err
	}
	found := &finding{Settings: s}
	if h.model.Features, err = h.findGroups(found); err != nil {
		return nil, err
	}

	parts := part.LoadSettings{
		Features: len(h.features), Vectors: h.resources.vectors, Codecs: s.Codecs,
		Encoder: found.encoder, PairClassifier: found.pairClassifier,
	}
	if in.Version() == 1 {
		err = h.migrateVersion1(in, parts)
	} else {
		h.model.Classifier, err = part.Load(in, parts)
	}
	if err := cmp.Or(err, in.Finish()); err != nil {
		return nil, err
	}

	if h.model.Space, err = found.space(h.space, h.model.Space.Projection); err != nil {
		return nil, err
	}
	d, err := h.withModel(*h.model)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(d.reader.judging.Names(), h.features) {
		return nil, fmt.Errorf("%w: they do not give the %d features that the model was trained with", ErrWrongFeatures, len(h.features))
	}
	return d, nil
}
