package paraphrase

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	staticembedded "github.com/paraphrase/paraphrase/text/static/embedded"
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
	// Encoder and Entailment are the pretrained models that the model was trained with,
	// and Finder gets any that they are not. If the model needs no encoder, Encoder is
	// used as by [Detector.WithEncoder].
	Encoder    text.Encoder
	Entailment text.PairClassifier
	Finder     Finder
	// Codecs load, and save again, the classifiers of your own that the model has.
	Codecs []part.Codec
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
	annotation text.Step[string, text.Sentence]
	vectors    *wordvec.Vectors
	codecs     []part.Codec
	maxTokens  int
}

func newResources(s Settings) (r *resources, err error) {
	if s.MaxTokens < 0 {
		return nil, fmt.Errorf("MaxTokens is %d, and must not be negative", s.MaxTokens)
	}
	r = &resources{vectors: s.Vectors, codecs: slices.Clone(s.Codecs), maxTokens: cmp.Or(s.MaxTokens, defaultMaxTokens)}

	// The annotator takes as long to load as both kinds of vector, so they load beside it.
	// Each is loaded once, and gives any error again where it is used.
	var loading sync.WaitGroup
	defer loading.Wait()
	if s.Annotator == nil && s.Vectors == nil {
		loading.Go(func() {
			_, _ = embedded.English()
			_, _ = staticembedded.English()
		})
	}

	if s.Annotator == nil {
		if s.Annotator, err = english.New(english.Settings{MaxTokens: r.maxTokens}); err != nil {
			return nil, err
		}
	}
	r.annotation = text.Annotation(s.Annotator)
	if r.vectors == nil {
		r.vectors, err = embedded.English()
	}
	return r, err
}

// check compares r with the resources that a model was trained with. Any annotator may
// stand in for the embedded one.
func (r *resources) check(annotator, vectors text.Identity) error {
	if have := r.vectors.Identity(); have.Hash != vectors.Hash {
		return fmt.Errorf("%w: it was trained with %q, not %q", ErrWrongVectors, vectors, have)
	}
	have := r.annotation.Identity()
	if have == annotator {
		return nil
	}
	builtIn, err := english.Default()
	if err != nil {
		return err
	}
	if annotator != builtIn.Identity() {
		return fmt.Errorf("%w: it was trained with %q, not %q", ErrWrongAnnotator, annotator, have)
	}
	return nil
}
