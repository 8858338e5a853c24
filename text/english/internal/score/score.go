// Package score measures an annotator against a treebank.
package score

import (
	"fmt"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// A Tally counts the tokens, punctuation included, that were analysed rightly.
type Tally struct{ Tokens, Tags, Lemmas, Heads, Arcs int }

// Add compares two analyses of the same tokens. Relations must agree in their
// subtypes too, and lemmas in all but case.
func (t *Tally) Add(got, want []text.Token) {
	count := func(n *int, right bool) {
		if right {
			*n++
		}
	}
	t.Tokens += len(want)
	for i, w := range want {
		g := got[i]
		count(&t.Tags, g.Tag == w.Tag)
		count(&t.Lemmas, strings.EqualFold(g.Lemma, w.Lemma))
		count(&t.Heads, g.Head == w.Head)
		count(&t.Arcs, g.Head == w.Head && g.Relation == w.Relation)
	}
}

// Percent returns a count as a percentage of the tokens.
func (t Tally) Percent(count int) float64 { return 100 * float64(count) / float64(t.Tokens) }

func (t Tally) String() string {
	return fmt.Sprintf("tags %.2f, lemmas %.2f, UAS %.2f, LAS %.2f", t.Percent(t.Tags), t.Percent(t.Lemmas), t.Percent(t.Heads), t.Percent(t.Arcs))
}
