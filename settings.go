package paraphrase

import (
	"cmp"
	"fmt"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/recipe"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

// Settings supply what a model file does not hold. The zero value suits any model
// that was trained with the embedded annotator and vectors.
type Settings struct {
	// Annotator replaces the embedded English annotator. A model that was trained
	// with another one loads only with that one, which it recognises by the method
	// Identity() text.Identity or, failing that, by its type's name.
	Annotator text.Annotator
	// Vectors are the word vectors that the model was trained with, if they are not
	// the embedded ones.
	Vectors *wordvec.Vectors
	// Features are the groups of your own that the model was trained with.
	Features []feature.Group
	// MaxTokens limits the tokens of a text, 2,000 by default. A text may also have
	// at most 100 times as many bytes. A comparison's cost is quadratic in length.
	MaxTokens int
	// MaxBytes limits the size of a model file, 1 GiB by default.
	MaxBytes int64
}

const (
	defaultMaxTokens = 2000
	maxBytesPerToken = 100
	defaultMaxBytes  = 1 << 30
)

// resources are Settings with the defaults filled in.
type resources struct {
	annotator text.Annotator
	vectors   *wordvec.Vectors
	maxTokens int
}

func newResources(s Settings) (resources, error) {
	if s.MaxTokens < 0 {
		return resources{}, fmt.Errorf("MaxTokens is %d, and must not be negative", s.MaxTokens)
	}
	r := resources{s.Annotator, s.Vectors, cmp.Or(s.MaxTokens, defaultMaxTokens)}
	var err error
	if r.annotator == nil {
		if r.annotator, err = english.New(english.Settings{MaxTokens: r.maxTokens}); err != nil {
			return resources{}, err
		}
	}
	if r.vectors == nil {
		r.vectors, err = embedded.English()
	}
	return r, err
}

func identify(a text.Annotator) text.Identity {
	if named, ok := a.(interface{ Identity() text.Identity }); ok {
		return named.Identity()
	}
	return text.Identity{Name: fmt.Sprintf("%T", a)}
}

// open joins a saved model to the resources that it names.
func open(saved *recipe.Saved, s Settings) (*Detector, error) {
	r, err := newResources(s)
	if err == nil {
		err = r.check(saved.Header)
	}
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	model, err := saved.Open(r.vectors, s.Features)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return &Detector{model, r}, nil
}

func (r resources) check(h recipe.Header) error {
	if have := r.vectors.Identity(); have.Hash != h.Vectors.Hash {
		return fmt.Errorf("%w: it was trained with %q, not %q", ErrWrongVectors, h.Vectors, have)
	}
	have := identify(r.annotator)
	if have == h.Annotator {
		return nil
	}
	builtIn, err := english.Default()
	if err != nil {
		return err
	}
	if h.Annotator != builtIn.Identity() {
		return fmt.Errorf("%w: it was trained with %q, not %q", ErrWrongAnnotator, h.Annotator, have)
	}
	return nil
}
