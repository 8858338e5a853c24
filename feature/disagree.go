package feature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// Further kinds of conflict, which only [Pair.Disagreements] gives. It also gives the
// names of package fact's kinds, such as "version", "date" and "question".
const (
	ConflictWord     ConflictKind = "word"     // in texts that are otherwise alike, an unlike word stands in another's place
	ConflictAddition ConflictKind = "addition" // one text is the other with a content word added
)

// A Disagreement is a conflict, put in words.
type Disagreement struct {
	Conflict
	// Firm is true if true paraphrases seldom have such a conflict.
	Firm bool
	// Reason is a whole sentence, such as "The versions differ: 3.1 and 3.10." It quotes
	// the texts, so escape it as you would them.
	Reason string
}

// Disagreements returns every conflict between the texts, the firm ones first: those of
// [Pair.Facts], those of [Pair.Conflicts] that do not repeat one, and replaced or added words.
func (p *Pair) Disagreements() []Disagreement {
	var all []Disagreement
	for _, c := range p.Facts().Conflicts {
		all = append(all, Disagreement{Conflict{ConflictKind(c.Kind.String()), c.A, c.B}, c.Firm, c.Reason})
	}
	for _, c := range slices.Concat(p.Conflicts(), p.wordConflicts()) {
		firm := p.isFirm(c)
		repeats := slices.ContainsFunc(all, func(d Disagreement) bool {
			return (d.Firm || !firm) && within(c.A, d.A) && within(c.B, d.B)
		})
		if !repeats {
			all = append(all, Disagreement{c, firm, p.reason(c)})
		}
	}
	slices.SortStableFunc(all, func(x, y Disagreement) int { return int(indicator(y.Firm) - indicator(x.Firm)) })
	return all
}

func within(some, all []int) bool {
	return !slices.ContainsFunc(some, func(i int) bool { return !slices.Contains(all, i) })
}

// mostOwnWords is the number of content words that either of two alike texts may have alone.
const mostOwnWords = 2

// isFirm holds a conflict of words to be firm where nothing else differs. In a freer
// rewording, a negation or an antonym often belongs to the new words, and the parse of a
// swap is often wrong. The rules were set by the conflicts' precision on development pairs.
func (p *Pair) isFirm(c Conflict) bool {
	x, y := p.x.ownWords(p.y), p.y.ownWords(p.x)
	a, b := p.tokens(x, y)
	alone := within(a, c.A) && within(b, c.B)
	switch c.Kind {
	case ConflictNumber:
		return max(len(x), len(y)) <= 2*mostOwnWords
	case ConflictName:
		return alone
	case ConflictNegation, ConflictAntonym:
		return alone && p.reversesPolarity()
	}
	return false
}

// reversesPolarity reports whether the denials and opposite words are odd in number.
func (p *Pair) reversesPolarity() bool {
	var s negationSummary
	summarizeNegation(p, &s)
	return int(s.x.ofShared+s.y.ofShared+s.antonyms)%2 == 1
}

// ownWords lists the content words that the other text neither has nor covers.
func (s side) ownWords(other side) []int {
	var list []int
	for i := range s.words {
		if s.words[i].class.isContent() && !s.links[i].covered() && !other.has(&s.words[i]) {
			list = append(list, i)
		}
	}
	return list
}

func (p *Pair) wordConflicts() []Conflict {
	if moved := p.exchangedWords(); len(moved) > 0 {
		return []Conflict{{ConflictRole, p.a.tokensOf(moved), p.b.tokensOf(moved)}}
	}
	x, y := p.x.ownWords(p.y), p.y.ownWords(p.x)
	if len(x)+len(y) == 0 || max(len(x), len(y)) > mostOwnWords {
		return nil
	}
	c := Conflict{Kind: ConflictWord}
	if len(x) == 0 || len(y) == 0 {
		c.Kind = ConflictAddition
	}
	c.A, c.B = p.tokens(x, y)
	return []Conflict{c}
}

func (p *Pair) reason(c Conflict) string {
	a, b := Quote(p.a.sentence, c.A), Quote(p.b.sentence, c.B)
	switch {
	case b == "":
		return "Only the first text says " + a + "."
	case a == "":
		return "Only the second text says " + b + "."
	}
	switch c.Kind {
	case ConflictNegation:
		return "The texts deny different things."
	case ConflictNumber:
		return fmt.Sprintf("The numbers differ: %s and %s.", a, b)
	case ConflictName:
		return fmt.Sprintf("The names differ: %s and %s.", a, b)
	case ConflictAntonym:
		return fmt.Sprintf("The words %s and %s are opposites.", a, b)
	case ConflictRole:
		return fmt.Sprintf("The words %s have changed places.", a)
	}
	return fmt.Sprintf("The first text says %s where the second says %s.", a, b)
}

// A quotation shows at most so many runs of so many tokens.
const mostQuotedRuns, mostQuotedTokens = 3, 12

// Quote returns the given tokens of s, which are in order, as a reason shows them: each
// run in quotation marks, and cut short if it is long.
func Quote(s text.Sentence, tokens []int) string {
	var runs []string
	for first := 0; first < len(tokens) && len(runs) < mostQuotedRuns; {
		end := first + 1
		for end < len(tokens) && tokens[end] == tokens[end-1]+1 {
			end++
		}
		from, length, tail := tokens[first], end-first, ""
		if length > mostQuotedTokens {
			length, tail = mostQuotedTokens, " …"
		}
		if from > 0 && isClitic(s.Tokens[from-1], s.Tokens[from]) {
			from, length = from-1, length+1
		}
		words := strings.Fields(text.Sentence{Text: s.Text, Tokens: s.Tokens[from : from+length]}.String())
		runs, first = append(runs, `"`+strings.Join(words, " ")+tail+`"`), end
	}
	if len(runs) <= 1 {
		return strings.Join(runs, "")
	}
	return strings.Join(runs[:len(runs)-1], ", ") + " and " + runs[len(runs)-1]
}

// isClitic reports whether a token such as "n't" makes one word with the one before.
func isClitic(before, token text.Token) bool {
	return before.End == token.Start && token.Start < token.End && !before.IsPunctuation() && strings.ContainsAny(token.Form, "'’")
}
