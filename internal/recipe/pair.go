package recipe

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// A Text is a sentence with the work that one model does on it alone.
type Text struct {
	sentence  text.Sentence
	extractor *feature.Extractor // Tells whose work it is.
	features  *feature.Text
	latent    []float64       // Only where the model is, or has, a latentPart.
	passage   general.Passage // Only where it is a generalPart.
}

// Sentence returns the sentence that t was prepared from.
func (t *Text) Sentence() text.Sentence { return t.sentence }

// Identical reports whether the texts have the same tokens, spelt the same.
func (t *Text) Identical(other *Text) bool {
	return slices.EqualFunc(t.sentence.Tokens, other.sentence.Tokens, func(x, y text.Token) bool { return x.Form == y.Form })
}

// Prepare readies a valid sentence for any number of pairs.
func (m *Model) Prepare(s text.Sentence) *Text {
	t := &Text{sentence: s, extractor: m.extractor, features: m.extractor.Prepare(s)}
	for _, p := range m.parts() {
		if latent, ok := p.(*latentPart); ok {
			t.latent = latent.model.Space().Embed(s)
		}
	}
	if _, ok := m.scorer.(*generalPart); ok {
		t.passage = general.Divide(s)
	}
	return t
}

// A Pair is two texts and their features. The texts are put in an order of their
// own, so that no score can depend on which came first.
type Pair struct {
	// Swapped is true if that order is not the caller's.
	Swapped bool

	a, b    *Text
	aligned *feature.Pair
	links   []feature.Link // In place of aligned, in training.
	names   []string
	row     []float64
}

// Pair computes the features of two texts, or for the embedded model those of their
// unshared sentences. A text that another model prepared is prepared again.
func (m *Model) Pair(a, b *Text) *Pair {
	p := &Pair{a: m.own(a), b: m.own(b), names: m.features}
	if p.Swapped = slices.CompareFunc(a.sentence.Tokens, b.sentence.Tokens, compareTokens) > 0; p.Swapped {
		p.a, p.b = p.b, p.a
	}
	if rest, ok := general.Unshared(p.a.passage, p.b.passage); ok {
		p.row = m.extractor.Append(nil, m.extractor.Pair(m.extractor.Prepare(rest.A), m.extractor.Prepare(rest.B)))
		return p
	}
	p.aligned = m.extractor.Pair(p.a.features, p.b.features)
	if len(m.features) > 0 {
		p.row = m.extractor.Append(nil, p.aligned)
	}
	return p
}

func (m *Model) own(t *Text) *Text {
	if t.extractor == m.extractor {
		return t
	}
	return m.Prepare(t.Sentence())
}

func compareTokens(a, b text.Token) int {
	if order := strings.Compare(a.Form, b.Form); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Lemma, b.Lemma), strings.Compare(a.Tag, b.Tag), strings.Compare(a.Chunk, b.Chunk),
		strings.Compare(a.Relation, b.Relation), a.Head-b.Head, a.Start-b.Start)
}

// Aligned returns the alignment of the whole texts, in the pair's own order.
func (p *Pair) Aligned() *feature.Pair {
	if p.aligned == nil {
		p.aligned = p.a.extractor.Pair(p.a.features, p.b.features)
	}
	return p.aligned
}

// Check returns an error that names any feature which is not finite.
func (p *Pair) Check() error {
	for i, value := range p.row {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("feature %s is %v", p.names[i], value)
		}
	}
	return nil
}

func (p *Pair) sentences() text.Pair { return text.Pair{A: p.a.Sentence(), B: p.b.Sentence()} }

func (p *Pair) trees() [2]*tree.Tree {
	a, b := tree.MarkedPair(p.a.Sentence(), p.b.Sentence())
	return [2]*tree.Tree{a, b}
}
