package paraphrase

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

// A savedGroup is how a model file recognises a feature group.
type savedGroup struct {
	name string
	mark groupMark
	// identity is the group's own, and samples are its values on samplePairs.
	identity text.Identity
	samples  []float64
}

// A groupMark says what a model file knows of a group besides its name.
type groupMark int

const (
	unmarked groupMark = iota // Nothing, as in version 1 of the file.
	builtIn
	identified
	sampled // A group with no identity is known by what it computes.
)

// samplePairs differ in many of the ways that a feature might notice. They never change.
var samplePairs = []Pair{
	{"How do I reset my password?", "What is the way to reset a forgotten password?"},
	{"The refund of $25.50 was approved on 3 March.", "Ann Lee didn't approve the 40 euro refund, she said."},
	{"The dog chased the cat.", "The cat was chased by two big dogs!"},
	{"Is the \"blue\" lamp still available in Oslo, or not?", "It was sold yesterday; we have no more."},
	{"He bought a car.", "He purchased an automobile."},
	{"error E404 in v2.4.1: cannot open /var/log", "Thanks."},
}

// sampleTolerance allows for processors that round differently.
const sampleTolerance = 1e-4

func (g savedGroup) encode(e *wire.Encoder) {
	e.Int(int(g.mark))
	encodeIdentity(e, g.identity)
	e.Floats(g.samples)
}

func (g *savedGroup) decode(in *wire.Decoder) {
	g.mark, g.identity, g.samples = groupMark(in.Int()), decodeIdentity(in), in.Floats()
	in.Check(unmarked <= g.mark && g.mark <= sampled, "a feature group is malformed")
}

func (d *Detector) describeGroups() ([]savedGroup, error) {
	groups := make([]savedGroup, len(d.model.Features))
	for i, g := range d.model.Features {
		var err error
		if groups[i], err = d.describe(g); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

func (r *resources) describe(g feature.Group) (savedGroup, error) {
	if named, ok := g.(identifiedResource); ok {
		return savedGroup{name: g.Name(), mark: identified, identity: named.Identity()}, nil
	}
	if feature.IsBuiltIn(g) {
		return savedGroup{name: g.Name(), mark: builtIn}, nil
	}
	samples, err := r.sample(g)
	if err != nil {
		return savedGroup{}, err
	}
	saved := savedGroup{name: g.Name(), mark: sampled, samples: samples}
	if r.checkGroup(saved, g) != nil { // It does not give the same values twice.
		return savedGroup{name: g.Name(), mark: unmarked}, nil
	}
	return saved, nil
}

// sample returns the group's values on samplePairs. Those that it cannot give, as when it
// only looks up texts that it knows, count as 0.
func (r *resources) sample(g feature.Group) ([]float64, error) {
	annotator, err := english.Default()
	if err != nil {
		return nil, err
	}
	extractor, err := feature.New(feature.Settings{Groups: []feature.Group{g}, Vectors: r.vectors})
	if err != nil {
		return nil, err
	}
	var samples []float64
	for _, p := range samplePairs {
		sentences, err := text.Run(context.Background(), text.Annotation(annotator), []string{p.A, p.B})
		if err != nil {
			return nil, err
		}
		row := make([]float64, len(g.Features()))
		copy(row, tryRow(extractor, sentences[0], sentences[1]))
		samples = append(samples, row...)
	}
	return samples, nil
}

// tryRow returns nil if the group fails or panics. It was never promised these texts.
func tryRow(e *feature.Extractor, a, b text.Sentence) []float64 {
	defer func() { _ = recover() }()
	row, _ := e.Row(e.Pair(e.Prepare(a), e.Prepare(b)))
	return row
}

func (h *header) findGroups(found *finding) ([]feature.Group, error) {
	groups := make([]feature.Group, len(h.groups))
	for i, saved := range h.groups {
		var err error
		if groups[i], err = h.findGroup(saved, found); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// findGroup looks among the user's groups first, so that a group added by a later release
// cannot displace one of theirs.
func (r *resources) findGroup(saved savedGroup, found *finding) (feature.Group, error) {
	own := found.Features
	at := slices.IndexFunc(own, func(g feature.Group) bool { return g != nil && g.Name() == saved.name })
	if at >= 0 && saved.mark != builtIn {
		return own[at], r.checkGroup(saved, own[at])
	}
	if saved.name == feature.PiecesName && saved.mark == identified {
		encoder, err := found.encoder(saved.identity)
		if err != nil {
			return nil, err
		}
		return feature.Pieces(encoder), nil
	}
	if g, ok := feature.Lookup(saved.name); ok && saved.mark <= builtIn {
		return g, nil
	}
	if saved.mark == builtIn {
		return nil, fmt.Errorf("%w: it has the unknown feature group %.40q", ErrNewer, saved.name)
	}
	return nil, fmt.Errorf("%w: supply the feature group %.40q in Settings.Features", ErrWrongFeatures, saved.name)
}

func (r *resources) checkGroup(saved savedGroup, g feature.Group) error {
	switch saved.mark {
	case identified:
		var have text.Identity
		if named, ok := g.(identifiedResource); ok {
			have = named.Identity()
		}
		if !sameResource(have, saved.identity) {
			return fmt.Errorf("%w: it was trained with %q as the group %q, not %q", ErrWrongFeatures, saved.identity, saved.name, have)
		}
	case sampled:
		samples, err := r.sample(g)
		if err != nil {
			return err
		}
		near := func(x, y float64) bool { return math.Abs(x-y) <= sampleTolerance*max(1, math.Abs(y)) }
		if !slices.EqualFunc(samples, saved.samples, near) {
			return fmt.Errorf("%w: the group %q gives other values than the one that it was trained with", ErrWrongFeatures, saved.name)
		}
	}
	return nil
}
