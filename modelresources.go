package paraphrase

import (
	"fmt"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// A Finder gets the pretrained models that a saved detector names. Package pretrained has
// one that looks in the hub's cache, and downloads what is not there.
type Finder interface {
	Encoder(id text.Identity) (text.Encoder, error)
	PairClassifier(id text.Identity) (text.PairClassifier, error)
}

// A finding is the search for the models of one file. It opens each of them once.
type finding struct {
	Settings
	encoders    []text.Encoder
	classifiers []text.PairClassifier
	// usedEncoder is true once Settings.Encoder has been found to be one of the model's.
	usedEncoder bool
}

func (f *finding) encoder(id text.Identity) (text.Encoder, error) {
	if f.Encoder != nil && sameResource(f.Encoder.Identity(), id) {
		f.usedEncoder = true
		return f.Encoder, nil
	}
	builtIn, err := embedded.English()
	if err != nil || sameResource(builtIn.Identity(), id) {
		return builtIn, err
	}
	var open func(text.Identity) (text.Encoder, error)
	if f.Finder != nil {
		open = f.Finder.Encoder
	}
	return find(id, &f.encoders, f.Encoder, open, "Encoder")
}

func (f *finding) pairClassifier(id text.Identity) (text.PairClassifier, error) {
	if f.Entailment != nil && sameResource(f.Entailment.Identity(), id) {
		return f.Entailment, nil
	}
	var open func(text.Identity) (text.PairClassifier, error)
	if f.Finder != nil {
		open = f.Finder.PairClassifier
	}
	return find(id, &f.classifiers, f.Entailment, open, "Entailment")
}

type identifiedResource interface{ Identity() text.Identity }

// find returns the model with the given identity from those already opened, or opens it.
// The one given in the field of Settings is known not to be it.
func find[M identifiedResource](id text.Identity, opened *[]M, given M, open func(text.Identity) (M, error), field string) (none M, err error) {
	for _, m := range *opened {
		if sameResource(m.Identity(), id) {
			return m, nil
		}
	}
	have := given
	if open != nil {
		if have, err = open(id); err != nil {
			return none, fmt.Errorf("%w, %q: %w", ErrWrongPretrained, id, err)
		}
	}
	if identifiedResource(have) == nil {
		return none, fmt.Errorf("%w, %q: load it with package pretrained, or give that model in Settings.%s", ErrWrongPretrained, id, field)
	}
	if !sameResource(have.Identity(), id) {
		return none, fmt.Errorf("%w: it was trained with %q, not %q", ErrWrongPretrained, id, have.Identity())
	}
	*opened = append(*opened, have)
	return have, nil
}

// space finds the encoder of a saved Space. One that was given in Settings, and that the
// model does not need, takes the place of the embedded one.
func (f *finding) space(id text.Identity, projection [][]float32) (Space, error) {
	s := Space{Projection: projection}
	if id != (text.Identity{}) {
		var err error
		if s.Encoder, err = f.encoder(id); err != nil {
			return Space{}, err
		}
	}
	switch {
	case f.Encoder == nil || f.usedEncoder:
		return s, nil
	case s.Encoder == nil && projection == nil:
		return Space{Encoder: f.Encoder}, nil
	}
	return Space{}, fmt.Errorf("%w: it measures similarity by %q, not %q; see Detector.WithEncoder", ErrWrongPretrained, id, f.Encoder.Identity())
}

// sameResource compares hashes, so that a resource may be moved or renamed, or else names.
func sameResource(a, b text.Identity) bool {
	return a.Hash == b.Hash && (a.Hash != "" || a.Name == b.Name)
}
