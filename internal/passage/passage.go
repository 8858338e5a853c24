// Package passage finds what two texts do not share. A greeting, a signature, a prompt
// or a template would otherwise make any two messages look alike.
package passage

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// A Passage is a text divided into its grammatical sentences.
type Passage struct {
	text.Sentence
	sentences []span
}

// A span is the tokens from start up to, but not including, end.
type span struct{ start, end int }

// Divide cuts a valid text after each run of tokens that has a root and that no
// dependency enters or leaves. A text that was never parsed is one sentence.
func Divide(s text.Sentence) Passage {
	// Summed up to i, opened counts the dependencies that pass from i to i+1.
	opened := make([]int32, len(s.Tokens))
	for i, token := range s.Tokens {
		if parent := token.Parent(); parent >= 0 {
			opened[min(i, parent)]++
			opened[max(i, parent)]--
		}
	}

	p := Passage{Sentence: s}
	start, crossing, rooted := 0, int32(0), false
	for i, token := range s.Tokens[:len(s.Tokens)-1] {
		crossing += opened[i]
		rooted = rooted || token.Head == 0 && token.Relation != ""
		if rooted && crossing == 0 {
			p.sentences, start, rooted = append(p.sentences, span{start, i + 1}), i+1, false
		}
	}
	p.sentences = append(p.sentences, span{start, len(s.Tokens)})
	return p
}

func (p Passage) tokens(s span) []text.Token { return p.Tokens[s.start:s.end] }

// shared matches the sentences of a and b one to one. It gives each sentence the number
// of its equal in the other text, or -1.
func shared(a, b Passage, equal func(x, y []text.Token) bool) (inB, inA []int, found bool) {
	inB, inA = slices.Repeat([]int{-1}, len(a.sentences)), slices.Repeat([]int{-1}, len(b.sentences))
	for i, x := range a.sentences {
		for j, y := range b.sentences {
			if inA[j] < 0 && equal(a.tokens(x), b.tokens(y)) {
				inB[i], inA[j], found = j, i, true
				break
			}
		}
	}
	return inB, inA, found
}

// unmatched returns the sentences that have no equal.
func (p Passage) unmatched(equals []int) []span {
	var spans []span
	for i, s := range p.sentences {
		if equals[i] < 0 {
			spans = append(spans, s)
		}
	}
	return spans
}

// indexes lists the tokens of the spans.
func indexes(spans []span) []int {
	var kept []int
	for _, s := range spans {
		for i := s.start; i < s.end; i++ {
			kept = append(kept, i)
		}
	}
	return kept
}

func (p Passage) countWords(kept []int) int {
	words := 0
	for _, i := range kept {
		if !p.Tokens[i].IsPunctuation() {
			words++
		}
	}
	return words
}

// leastUnsharedWords keeps "Thanks." against "Best regards." from being all that is
// judged of two copies of one message.
const leastUnsharedWords = 3

// UnsharedSentences lists the tokens of each text that are not in a sentence which both
// have word for word, whatever the case. It reports false if no sentence is shared, or
// if too little would be left of either text.
func UnsharedSentences(a, b Passage) (keptA, keptB []int, ok bool) {
	if len(a.sentences) == 1 || len(b.sentences) == 1 {
		return nil, nil, false
	}
	inB, inA, found := shared(a, b, func(x, y []text.Token) bool {
		return slices.EqualFunc(x, y, func(s, t text.Token) bool { return strings.EqualFold(s.Form, t.Form) })
	})
	if !found {
		return nil, nil, false
	}
	keptA, keptB = indexes(a.unmatched(inB)), indexes(b.unmatched(inA))
	return keptA, keptB, min(a.countWords(keptA), b.countWords(keptB)) >= leastUnsharedWords
}

// Select returns the given tokens, which are in order, with their offsets into the whole
// text. A token whose head is left out becomes a root.
func (p Passage) Select(kept []int) text.Sentence {
	tokens := make([]text.Token, len(kept))
	for k, i := range kept {
		tokens[k] = p.Tokens[i]
		if tokens[k].Head == 0 {
			continue
		}
		if at, found := slices.BinarySearch(kept, tokens[k].Parent()); found {
			tokens[k].Head = at + 1
		} else {
			tokens[k].Head, tokens[k].Relation = 0, "root"
		}
	}
	return text.Sentence{Text: p.Text, Tokens: tokens}
}

// Extract is Select with a Text of its own that holds those tokens alone, so that work
// on the raw text sees nothing that was left out.
func (p Passage) Extract(kept []int) text.Sentence {
	s := p.Select(kept)
	var whole strings.Builder
	for k, i := range kept {
		token := &s.Tokens[k]
		if k > 0 {
			whole.WriteString(p.gapBefore(i, kept[k-1]))
		}
		written := token.Form
		if token.Start < token.End {
			written = p.Text[token.Start:token.End]
		}
		token.Start, token.End = whole.Len(), whole.Len()+len(written)
		whole.WriteString(written)
	}
	s.Text = whole.String()
	return s
}

// gapBefore returns what to put between token i and the previous one that is kept.
func (p Passage) gapBefore(i, previous int) string {
	from, to := p.Tokens[previous].End, p.Tokens[i].Start
	if previous != i-1 || from > to || p.Tokens[i].End == to {
		return " "
	}
	return p.Text[from:to]
}
