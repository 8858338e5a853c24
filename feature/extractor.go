package feature

import (
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// Settings configure an [Extractor].
type Settings struct {
	// Groups are the features to compute, in order. None means [Standard].
	Groups []Group
	// Vectors tell how alike two words are and, by their order, how rare a
	// word is. With none, words match only by spelling and through WordNet.
	Vectors *wordvec.Vectors
}

// An Extractor turns pairs of sentences into rows of numbers. It is immutable
// and safe for concurrent use.
type Extractor struct {
	groups  []Group
	widths  []int
	names   []string
	vectors *wordvec.Vectors
}

// New returns an extractor for the given groups. It is an error for two
// features to have the same name.
func New(s Settings) (*Extractor, error) {
	e := &Extractor{groups: slices.Clone(s.Groups), vectors: s.Vectors}
	if len(e.groups) == 0 {
		e.groups = Standard()
	}
	seen := make(map[string]bool)
	for _, g := range e.groups {
		if g == nil {
			return nil, errors.New("feature: a group is nil")
		}
		features := g.Features()
		for _, f := range features {
			name := g.Name() + "." + f
			if seen[name] {
				return nil, fmt.Errorf("feature: two features are named %q", name)
			}
			seen[name] = true
			e.names = append(e.names, name)
		}
		e.widths = append(e.widths, len(features))
	}
	return e, nil
}

// Names returns the name of each value that [Extractor.Append] gives, in the
// form "group.feature".
func (e *Extractor) Names() []string { return slices.Clone(e.names) }

// Prepare does all the work that depends on one text alone. The sentence must
// be valid, as those from [text.Analyze] are, and must not be changed later.
func (e *Extractor) Prepare(s text.Sentence) *Text {
	t := newText(s, e.vectors)
	for _, g := range e.groups {
		if p, ok := g.(preparer); ok {
			p.prepare(t)
		}
	}
	return t
}

// Pair aligns two texts. It panics unless both were prepared with the same
// vectors as the extractor's.
func (e *Extractor) Pair(a, b *Text) *Pair {
	if a.vectors != e.vectors || b.vectors != e.vectors {
		panic("feature: a text was prepared by an extractor with other vectors")
	}
	return newPair(a, b)
}

// Append appends the features of p to dst, in the order of [Extractor.Names].
// It panics if a group gives more or fewer values than it names.
func (e *Extractor) Append(dst []float64, p *Pair) []float64 {
	dst = slices.Grow(dst, len(e.names))
	for i, g := range e.groups {
		before := len(dst)
		dst = g.Append(dst, p)
		if got := len(dst) - before; got != e.widths[i] {
			panic(fmt.Sprintf("feature: group %q names %d features but gave %d", g.Name(), e.widths[i], got))
		}
	}
	return dst
}
