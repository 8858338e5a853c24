package general

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// leastUnsharedWords keeps "Thanks." against "Best regards." from being all that is
// judged of two copies of one message.
const leastUnsharedWords = 3

// A Passage is a text divided into its grammatical sentences.
type Passage struct {
	text      string
	sentences [][]text.Token // Empty if there is only one.
}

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
	p := Passage{text: s.Text}
	start, crossing, rooted := 0, int32(0), false
	for i, token := range s.Tokens[:len(s.Tokens)-1] {
		crossing += opened[i]
		if rooted = rooted || token.Head == 0 && token.Relation != ""; rooted && crossing == 0 {
			p.sentences, start, rooted = append(p.sentences, s.Tokens[start:i+1]), i+1, false
		}
	}
	if start > 0 {
		p.sentences = append(p.sentences, s.Tokens[start:])
	}
	return p
}

// Unshared returns the texts less the sentences that both have word for word, which
// is what the model should judge: a greeting or signature would otherwise make any
// two messages look alike. It returns false if no sentence is shared, or if too
// little would be left of either text.
func Unshared(a, b Passage) (rest text.Pair, ok bool) {
	sharedA, sharedB := make([]bool, len(a.sentences)), make([]bool, len(b.sentences))
	for i, x := range a.sentences {
		for j, y := range b.sentences {
			if !sharedB[j] && slices.EqualFunc(x, y, sameWord) {
				sharedA[i], sharedB[j], ok = true, true, true
				break
			}
		}
	}
	if !ok {
		return rest, false
	}
	rest = text.Pair{A: a.without(sharedA), B: b.without(sharedB)}
	return rest, min(countWords(rest.A), countWords(rest.B)) >= leastUnsharedWords
}

func sameWord(a, b text.Token) bool { return strings.EqualFold(a.Form, b.Form) }

func (p Passage) without(dropped []bool) text.Sentence {
	rest, removed := text.Sentence{Text: p.text}, 0
	for i, sentence := range p.sentences {
		if dropped[i] {
			removed += len(sentence)
			continue
		}
		for _, token := range sentence {
			if token.Head > 0 {
				token.Head -= removed
			}
			rest.Tokens = append(rest.Tokens, token)
		}
	}
	return rest
}

func countWords(s text.Sentence) int {
	words := 0
	for _, token := range s.Tokens {
		if !token.IsPunctuation() {
			words++
		}
	}
	return words
}
