package feature

import (
	"context"
	"errors"
	"fmt"
	"math"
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
	// Work is done on each text besides that of the groups, as for a classifier.
	Work []Work
}

// An Extractor turns pairs of sentences into rows of numbers. It is immutable
// and safe for concurrent use.
type Extractor struct {
	groups      []Group
	widths      []int
	names       []string
	definitions []string
	work        []Work
	vectors     *wordvec.Vectors
	lexicon     *lexicon
}

// New returns an extractor for the given groups. It is an error for two
// features to have the same name.
func New(s Settings) (*Extractor, error) {
	e := &Extractor{groups: slices.Clone(s.Groups), vectors: s.Vectors}
	if len(e.groups) == 0 {
		e.groups = Standard()
	}
	var err error
	if e.lexicon, err = lexiconOf(e.groups); err != nil {
		return nil, err
	}

	work := slices.Clone(s.Work)
	for _, g := range e.groups {
		if err := e.addFeatures(g); err != nil {
			return nil, err
		}
		if p, ok := g.(Preparer); ok {
			work = append(work, p.Work()...)
		}
	}
	for _, w := range work {
		if w == nil {
			return nil, errors.New("feature: some work is nil")
		}
		if !slices.Contains(e.work, w) {
			e.work = append(e.work, w)
		}
	}

	sorted := slices.Sorted(slices.Values(e.names))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return nil, fmt.Errorf("feature: two features are named %q", sorted[i])
		}
	}
	return e, nil
}

func (e *Extractor) addFeatures(g Group) error {
	if g == nil {
		return errors.New("feature: a group is nil")
	}
	features := g.Features()
	definitions := make([]string, len(features))
	if d, ok := g.(Definer); ok {
		definitions = d.Definitions()
	}
	if len(definitions) != len(features) {
		return fmt.Errorf("feature: group %q names %d features but defines %d", g.Name(), len(features), len(definitions))
	}

	for _, f := range features {
		e.names = append(e.names, g.Name()+"."+f)
	}
	e.definitions, e.widths = append(e.definitions, definitions...), append(e.widths, len(features))
	return nil
}

// Names returns the name of each value that [Extractor.Append] gives, in the
// form "group.feature".
func (e *Extractor) Names() []string { return slices.Clone(e.names) }

// Definitions returns a line that defines each feature, in the order of
// [Extractor.Names]. It is empty for a feature whose group is no [Definer].
func (e *Extractor) Definitions() []string { return slices.Clone(e.definitions) }

// PrepareAll does all the work that depends on one text alone, giving each step the
// whole batch. The sentences must be valid, as those from [text.Analyze] are, and
// must not be changed later.
func (e *Extractor) PrepareAll(ctx context.Context, sentences []text.Sentence) ([]*Text, error) {
	texts := make([]*Text, len(sentences))
	for i, s := range sentences {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		texts[i] = newText(s, e.vectors, e.lexicon)
	}
	for _, w := range e.work {
		if err := w.run(ctx, texts); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// Prepare is [Extractor.PrepareAll] for one text and steps that cannot fail, as the
// built-in ones cannot. If a step does fail, the features that need it are NaN.
func (e *Extractor) Prepare(s text.Sentence) *Text {
	texts, err := e.PrepareAll(context.Background(), []text.Sentence{s})
	if err != nil {
		return newText(s, e.vectors, e.lexicon)
	}
	return texts[0]
}

// Pair aligns two texts. It panics unless both were prepared with the same
// vectors as the extractor's.
func (e *Extractor) Pair(a, b *Text) *Pair {
	if a.vectors != e.vectors || b.vectors != e.vectors {
		panic("feature: a text was prepared by an extractor with other vectors")
	}
	return newPair(e.restore(a), e.restore(b))
}

// Append appends the features of p to dst, in the order of [Extractor.Names].
// It panics if a group gives more or fewer values than it names.
func (e *Extractor) Append(dst []float64, p *Pair) []float64 {
	dst, err := e.appendGroups(dst, p)
	if err != nil {
		panic(err.Error())
	}
	return dst
}

// Row returns the features of p, or an error that names a group which gave the wrong
// number of values, or a feature that is not finite.
func (e *Extractor) Row(p *Pair) ([]float64, error) {
	row, err := e.appendGroups(nil, p)
	if err != nil {
		return nil, err
	}
	for i, value := range row {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("feature %s is %v", e.names[i], value)
		}
	}
	return row, nil
}

func (e *Extractor) appendGroups(dst []float64, p *Pair) ([]float64, error) {
	dst = slices.Grow(dst, len(e.names))
	for i, g := range e.groups {
		before := len(dst)
		dst = g.Append(dst, p)
		if got := len(dst) - before; got != e.widths[i] {
			return nil, fmt.Errorf("feature: group %q names %d features but gave %d", g.Name(), e.widths[i], got)
		}
	}
	return dst, nil
}
