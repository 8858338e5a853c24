package part

import (
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// A cue is a word or construction that a pair has, such as "unaligned word: say".
// Saved models refer to cues by name, so their meanings never change.
type cue struct {
	name  string
	value float64
}

// What one occurrence of each kind of cue is worth. Under a penalty on weights, a
// larger value lets a kind count for more.
const (
	alignedWordValue   = 0.7
	unalignedWordValue = 2
	constructionValue  = 1
)

// cues returns the pair's cues in order of name. One that occurs n times is worth √n
// times as much as one that occurs once.
func (p *Pair) cues() []cue {
	a, b := p.a.Sentence().Tokens, p.b.Sentence().Tokens
	alignedA, alignedB := make([]bool, len(a)), make([]bool, len(b))
	for _, link := range p.Links() {
		for _, i := range link.A {
			alignedA[i] = true
		}
		for _, j := range link.B {
			alignedB[j] = true
		}
	}
	all := appendCues(appendCues(nil, a, alignedA), b, alignedB)
	slices.SortFunc(all, func(x, y cue) int { return strings.Compare(x.name, y.name) })
	merged := all[:0]
	for first, last := 0, 0; first < len(all); first = last {
		for last < len(all) && all[last] == all[first] {
			last++
		}
		merged = append(merged, cue{all[first].name, all[first].value * math.Sqrt(float64(last-first))})
	}
	return merged
}

// appendCues gives each word's lemma, aligned or not. A phrase of unaligned words
// also gives the relation that attaches it, once for itself and once, under another
// name, for each of its content words.
func appendCues(cues []cue, tokens []text.Token, aligned []bool) []cue {
	for i, token := range tokens {
		if token.IsPunctuation() {
			continue
		}
		if aligned[i] {
			cues = append(cues, cue{"aligned word: " + token.Lemma, alignedWordValue})
			continue
		}
		cues = append(cues, cue{"unaligned word: " + token.Lemma, unalignedWordValue})
		top := i
		for parent := token.Parent(); parent >= 0 && !aligned[parent]; parent = tokens[parent].Parent() {
			top = parent
		}
		if top == i {
			cues = append(cues, cue{"unaligned phrase: " + token.Relation, constructionValue})
		}
		if token.IsContent() {
			cues = append(cues, cue{"words in unaligned phrase: " + tokens[top].Relation, constructionValue})
		}
	}
	return cues
}
