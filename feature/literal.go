package feature

import (
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// literalClasses gives a class to the kinds of fact that are read as one word.
var literalClasses = map[fact.Kind]class{
	fact.Number: number, fact.Amount: number, fact.Money: number, fact.Date: number, fact.Clock: number, fact.Version: number,
	fact.Identifier: name, fact.Flag: name, fact.Path: name, fact.URL: name, fact.Email: name,
	fact.Operator: quantifier, fact.Emoji: filler,
}

// readLiteral adds the literal that starts at token i, if one does, with its value for a
// lemma. Its form is its spelling, in case the other text's context gives it another value.
func (r *wordReader) readLiteral(i int) int {
	for len(r.facts) > 0 && r.facts[0].FirstToken <= i {
		f := r.facts[0]
		r.facts = r.facts[1:]
		c, isWord := literalClasses[f.Kind]
		if !isWord || f.FirstToken < i || f.EndToken <= i || f.Value == "" {
			continue
		}

		r.add(f.Value, c, i, f.EndToken-i)
		w := &r.words[len(r.words)-1]
		w.literal, w.form, w.stem = f.Kind, 0, w.key
		for _, token := range r.tokens[i:f.EndToken] {
			w.form = w.form.Add(token.Form)
		}
		if f.Kind == fact.Number || f.Kind == fact.Amount || f.Kind == fact.Money {
			amount, _, _ := strings.Cut(f.Value, " ")
			w.value, _ = strconv.ParseFloat(amount, 64) // 0 is near to nothing.
		}
		if c == name && f.EndToken == i+1 { // It may be a plain word in the other text.
			w.form = wordnet.KeyOf(r.tokens[i].Form)
		}
		return f.EndToken - i
	}
	return 0
}

// linkLiterals links the facts that agree although their values differ, as "March" and
// "3 March" do, and those that are several words.
func (p *Pair) linkLiterals() {
	for _, m := range p.facts.Equal {
		if !m.A.Kind.IsLiteral() {
			continue
		}
		x, y := p.x.freeWords(m.A), p.y.freeWords(m.B)
		if len(x) == 0 || len(y) == 0 {
			continue
		}
		for _, i := range x {
			p.x.links[i] = link{spellingSimilarity, int32(y[0]), sameSpelling}
		}
		for _, j := range y {
			p.y.links[j] = link{spellingSimilarity, int32(x[0]), sameSpelling}
		}
	}
}

// freeWords lists the words within a fact that have no link.
func (s side) freeWords(f fact.Fact) []int {
	var list []int
	for i := range s.words {
		if first := int(s.words[i].first); f.FirstToken <= first && first < f.EndToken && s.free(i) {
			list = append(list, i)
		}
	}
	return list
}

// Facts compares the literals and grammar of the two texts; see package fact.
func (p *Pair) Facts() fact.Comparison {
	if p.a.facts == nil {
		return fact.Compare(fact.Read(p.a.sentence), fact.Read(p.b.sentence))
	}
	return fact.Compare(p.a.facts, p.b.facts)
}
