package feature

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// editGroup describes small edits exactly, where the other groups measure by degree.
var editGroup = newTable("edit", func(p *Pair, s *editSummary) { s.Pair, s.own = p, [2][]int{p.x.ownWords(p.y), p.y.ownWords(p.x)} },
	ofEach("own_words", "how many content words the other text neither has nor has a fair substitute for",
		func(s *editSummary, k int) float64 { return float64(len(s.own[k])) }),
	ofEach("own_unknown", "how many of those words are in no dictionary",
		func(s *editSummary, k int) float64 {
			return count(s.own[k], func(i int) bool { return s.side(k).words[i].isUnknown() })
		}),
	ofPair("reversed", "1 if a negation or an opposite word reverses the meaning, and no other content word differs",
		func(s *editSummary) float64 {
			return indicator(len(s.own[0])+len(s.own[1]) <= 2*s.antonyms() && s.reversesPolarity())
		}),
	ofPair("only_fact", "1 if a fact surely conflicts, and no other content word differs",
		(*editSummary).onlyFact),
	ofPair("added_head", `how many nouns are added after a shared one, as in "flight" and "flight meal", with nothing else replaced`,
		func(s *editSummary) float64 { return s.additions(side.isNewHead) }),
	ofPair("added_modifier", `how many words are added before a shared noun, as in "poem" and "short poem", with nothing else replaced`,
		func(s *editSummary) float64 { return s.additions(side.isNewModifier) }),
	ofPair("added_other", "how many other content words are added, with nothing else replaced",
		func(s *editSummary) float64 {
			return s.additions(func(t side, i int) bool { return !t.isNewHead(i) && !t.isNewModifier(i) })
		}),
	ofPair("turned_compound", `how many compounds are turned round, as "chocolate milk" and "milk chocolate" are`,
		(*editSummary).turnedCompounds),
	ofPair("exchanged", "1 if the texts are the same but for a few words that have changed places, other than within a list",
		func(s *editSummary) float64 { return indicator(len(s.exchangedWords()) > 0) }),
	ofPair("moved_limiter", `how many times "only" or "not" stands before another word in each text`,
		(*editSummary).movedLimiters),
	ofPair("symmetric", `1 if both texts have a word such as "marry" or "next to", whose two parties can change places`,
		(*editSummary).symmetric),
	ofPair("question_form", "1 if both texts ask, but only one has a question word",
		func(s *editSummary) float64 {
			return indicator(s.x.asks && s.y.asks && s.x.hasClass(question) != s.y.hasClass(question))
		}),
	ofEach("own_symbols", "how many symbols of code, such as brackets and a leading ! or *, the other text lacks",
		func(s *editSummary, k int) float64 {
			return surplus(s.side(k).codeSymbols(), s.side(1-k).codeSymbols())
		}),
	ofPair("letter_case", `how many shared words differ in case where that can matter, as "us" and "US" do`,
		(*editSummary).caseChanges),
)

type editSummary struct {
	*Pair
	own [2][]int
}

func (w *word) isUnknown() bool { return w.vector == none && w.entry == "" && w.class != number }

func (t *Text) hasClass(c class) bool {
	return slices.ContainsFunc(t.words, func(w word) bool { return w.class == c })
}

func (s *editSummary) antonyms() int {
	return int(count(s.x.links, func(l link) bool { return l.match == opposite }))
}

func (s *editSummary) onlyFact() float64 {
	if !s.facts.Firm() {
		return 0
	}
	var x, y []int
	for _, c := range s.facts.Conflicts {
		x, y = append(x, c.A...), append(y, c.B...)
	}
	return indicator(within(s.x.tokensOf(s.own[0]), x) && within(s.y.tokensOf(s.own[1]), y))
}

// additions counts some of the words that one text has alone, if the other has none.
func (s *editSummary) additions(counts func(t side, i int) bool) float64 {
	for k, own := range s.own {
		if len(s.own[1-k]) == 0 {
			return count(own, func(i int) bool { return counts(s.side(k), i) })
		}
	}
	return 0
}

func (s side) isSharedNoun(i int) bool {
	return 0 <= i && i < len(s.words) && s.words[i].class <= name && s.links[i].covered()
}

func (s side) isNewHead(i int) bool {
	return s.words[i].class <= name && !s.words[i].afterBreak && s.isSharedNoun(i-1) && !s.isSharedNoun(i+1)
}

func (s side) isNewModifier(i int) bool {
	return s.words[i].class != adverb && s.isSharedNoun(i+1) && !s.words[i+1].afterBreak && int(s.words[i].head) > i
}

func (s *editSummary) turnedCompounds() (n float64) {
	for i := 1; i < len(s.x.words); i++ {
		first, second := s.x.links[i-1], s.x.links[i]
		if s.x.isSharedNoun(i-1) && s.x.isSharedNoun(i) && first.to == second.to+1 {
			n += indicator(!s.x.words[i].afterBreak && !s.y.words[first.to].afterBreak)
		}
	}
	return n
}

// mostExchanged is the number of words that two short names or phrases have together.
const mostExchanged = 4

// exchangedWords lists the words of x that stand in one another's places in y, if the texts
// are otherwise the same word for word and some word other than a conjunction parts them.
// It needs no parse, which is often wrong in just these texts.
func (p *Pair) exchangedWords() []int {
	if len(p.x.words) != len(p.y.words) {
		return nil
	}
	var moved []int
	for i := range p.x.words {
		if same(&p.x.words[i], &p.y.words[i]) {
			continue
		}
		if len(moved) == mostExchanged || !p.x.words[i].class.isMeaningful() || !p.y.has(&p.x.words[i]) || !p.x.has(&p.y.words[i]) {
			return nil
		}
		moved = append(moved, i)
	}
	if len(moved) < 2 {
		return nil
	}
	between := p.x.words[moved[0]+1 : moved[len(moved)-1]]
	isConjunction := func(w word) bool { return w.class == conjunction }
	if len(between) == len(moved)-2 || slices.ContainsFunc(between, isConjunction) {
		return nil
	}
	return moved
}

var onlyKey = wordnet.KeyOf("only")

func (s *editSummary) movedLimiters() (n float64) {
	for i, l := range s.x.links {
		if l.match != sameWord || s.x.words[i].key != onlyKey && s.x.words[i].class != negator {
			continue
		}
		a, b := s.x.nextMeaningful(i), s.y.nextMeaningful(int(l.to))
		n += indicator(a != none && b != none && s.x.links[a].literal() && s.y.links[b].literal() && int(s.x.links[a].to) != b)
	}
	return n
}

func (s side) nextMeaningful(i int) int {
	for k := i + 1; k < len(s.words); k++ {
		if s.words[k].class.isMeaningful() {
			return k
		}
	}
	return none
}

// symmetricWords name relations that hold both ways. The list is from general knowledge.
var symmetricWords = keySet([]string{
	"marry", "married", "wed", "meet", "resemble", "equal", "match", "border", "adjoin", "merge", "collide", "differ",
	"near", "opposite", "adjacent", "similar", "same", "different", "equivalent", "related", "compatible",
	"between", "versus", "vs", "sibling", "cousin", "neighbour", "neighbor", "colleague", "friend", "partner",
})

func (s *editSummary) symmetric() float64 {
	for i, l := range s.x.links {
		if l.literal() && symmetricWords[s.x.words[i].key] {
			return 1
		}
	}
	return 0
}

// codeSymbols returns the symbols that prose would not have there: those that start a word,
// those that stand alone in quotation marks, and square and curly brackets.
func (t *Text) codeSymbols() (symbols []byte) {
	s := t.sentence.String()
	for i := range len(s) {
		before, after := byte(' '), byte(' ')
		if i > 0 {
			before = s[i-1]
		}
		if i+1 < len(s) {
			after = s[i+1]
		}
		prefix := strings.IndexByte(`!*&?#^~\.:`, s[i]) >= 0 && (before == ' ' || before == '(') && after != ' ' && after != s[i]
		quoted := (before == '"' || before == '\'') && after == before && s[i] != ' '
		if prefix || quoted || strings.IndexByte("[]{}", s[i]) >= 0 {
			symbols = append(symbols, s[i])
		}
	}
	return symbols
}

// surplus counts the bytes of a that b lacks, or has fewer times.
func surplus(a, b []byte) (n float64) {
	var counts [256]int32
	for _, c := range b {
		counts[c]++
	}
	for _, c := range a {
		counts[c]--
		n += indicator(counts[c] < 0)
	}
	return n
}

// caseChanges passes over a word's first letter, and over texts typed in one case.
func (s *editSummary) caseChanges() (n float64) {
	if !s.x.mixesCase() || !s.y.mixesCase() {
		return 0
	}
	for i, l := range s.x.links {
		if !l.literal() {
			continue
		}
		a, b := s.x.sentence.Tokens[s.x.words[i].last].Form, s.y.sentence.Tokens[s.y.words[l.to].last].Form
		_, first := utf8.DecodeRuneInString(a)
		n += indicator(len(a) == len(b) && a[first:] != b[first:] && strings.EqualFold(a, b))
	}
	return n
}

func (t *Text) mixesCase() bool {
	s := t.sentence.String()
	return strings.ContainsFunc(s, unicode.IsUpper) && strings.ContainsFunc(s, unicode.IsLower)
}
