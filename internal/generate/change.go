package generate

import (
	"slices"
	"strconv"
	"strings"
)

// This file has the edits that change the meaning.

func (g *generator) antonym(d draft) draft   { return g.replace(d, reverses) }
func (g *generator) otherWord(d draft) draft { return g.replace(d, shifts) }

// strangeWord puts any word of the same tag in place of a content word.
func (g *generator) strangeWord(d draft) draft {
	i := g.find(d, func(i int) bool {
		_, ok := partOfSpeech(d[i])
		return ok && !d[i].edited && !d[i].is("RB")
	})
	if i < 0 {
		return nil
	}

	other := pick(g, g.all)
	k := g.find(other, func(k int) bool {
		return other[k].tag == d[i].tag && other[k].isContent() && !d.contains(other[k].lemma)
	})
	if k < 0 {
		return nil
	}
	return d.reword(i, other[k].form)
}

const (
	negatePhraseChance    = 0.2 // "no" for "a", or "without" for "with"
	negateSubclauseChance = 0.25
	contractNotChance     = 0.5
)

// negate adds a negation, or removes the one that is there.
func (g *generator) negate(d draft) draft {
	if d.negative() {
		return g.affirm(d)
	}

	i := g.find(d, func(i int) bool { return d[i].form == "a" || d[i].form == "some" || d[i].form == "with" })
	if i >= 0 && g.chance(negatePhraseChance) {
		if d[i].form == "with" {
			return d.reword(i, "without")
		}
		return d.reword(i, "no")
	}

	i = d.root()
	if g.chance(negateSubclauseChance) {
		i = g.find(d, func(i int) bool { return d[i].has("ccomp", "advcl", "conj") && d.child(i, "nsubj", "nsubj:pass") >= 0 })
	}
	if i < 0 {
		return nil
	}
	return g.deny(d, i, pick(g, addedNegators))
}

// affirm removes a negation.
func (g *generator) affirm(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].isOneOf("not", "never", "no", "without") })
	switch {
	case i < 0:
		return nil
	case d[i].lemma == "without":
		return d.reword(i, "with")
	case i > 0 && (d[i-1].form == "ca" || d[i-1].form == "wo"):
		d = d.reword(i-1, d[i-1].lemma)
	}
	return d.splice(i, i+1)
}

// deny negates the clause whose head is token i.
func (g *generator) deny(d draft, i int, negator string) draft {
	not := words(negator)
	not[0].lemma = "not"
	auxiliary := d.child(i, "aux", "aux:pass", "cop")
	if auxiliary >= 0 {
		return d.splice(auxiliary+1, auxiliary+1, not)
	}

	switch {
	case !d[i].is("VB"):
		return nil
	case d[i].lemma == "be":
		return d.splice(i+1, i+1, not)
	case negator != "not" || d[i].tag == "VBG" || d[i].tag == "VBN":
		return d.splice(i, i, not)
	}

	do := "do"
	if d[i].tag == "VBD" || d[i].tag == "VBZ" {
		do = g.vocabulary.inflect("do", d[i].tag)
	}
	if g.chance(contractNotChance) {
		not[0].form = "n't"
	}
	return d.reword(i, d[i].lemma).splice(i, i, words(do), not)
}

// numberSteps are what otherNumber may add, besides 1.
var numberSteps = interval{2, 9}

// otherNumber changes a number by a little, or by a factor of two or ten.
func (g *generator) otherNumber(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].tag == "CD" && !d[i].edited })
	if i < 0 {
		return nil
	}

	n := slices.Index(numberWords, d[i].lemma)
	if n >= 0 {
		n = 1 + g.another(n-1, len(numberWords)-1) // but never zero
		return d.reword(i, pick(g, []string{numberWords[n], strconv.Itoa(n)}))
	}

	n = d[i].count()
	if n == 0 {
		return nil
	}
	return d.reword(i, strconv.Itoa(pick(g, []int{n + 1, n + g.within(numberSteps), n * 2, n * 10, n / 2})))
}

const wholeNameChance = 0.6 // that the words before one of a name are replaced with it

// nameTries are the numbers of names of which the nearest may be taken.
var nameTries = []int{1, 30, 300}

// otherName replaces a name by a near one, such as another city, or by any.
func (g *generator) otherName(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].tag == "NNP" && !d[i].edited })
	if i < 0 {
		return nil
	}
	name := g.nearName(d, i)
	if name == "" {
		return nil
	}

	lo, hi := i, i+1
	whole := g.chance(wholeNameChance)
	for whole && lo > 0 && d[lo-1].tag == "NNP" {
		lo--
	}
	for lo < i && hi < len(d) && d[hi].tag == "NNP" {
		hi++
	}
	return d.splice(lo, hi, d.reword(i, name)[i:i+1])
}

// nearName returns the nearest to token i of some names that d does not have, or "".
func (g *generator) nearName(d draft, i int) string {
	self, known := g.Vectors.Index(d[i].lemma)
	best, nearest := "", -1.0
	for range pick(g, nameTries) {
		name, cosine := pick(g, g.names), 0.0
		other, ok := g.Vectors.Index(strings.ToLower(name))
		if ok && known {
			cosine = g.Vectors.Cosine(self, other)
		}
		if cosine > nearest && !d.contains(strings.ToLower(name)) {
			best, nearest = name, cosine
		}
	}
	return best
}

// The counts that addNumber gives. A small one may be spelt out.
var (
	smallCounts = interval{2, 12}
	largeCounts = interval{2, 501}
)

// addNumber counts a plural noun, so that there is a number to spell or change.
func (g *generator) addNumber(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].tag == "NNS" && d.child(i, "nummod", "nmod:poss") < 0 })
	if i < 0 {
		return nil
	}

	form := pick(g, []string{numberWords[g.within(smallCounts)], strconv.Itoa(g.within(smallCounts)), strconv.Itoa(g.within(largeCounts))})
	s := span{d.nominal(i).lo, d.nominal(i).lo}
	if d[s.lo].has("det") {
		s.hi++
	}
	return d.splice(s.lo, s.hi, draft{{form: form, lemma: form, tag: "CD", relation: "nummod", head: d[i].id}})
}

// addName puts a name in place of a personal pronoun.
func (g *generator) addName(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].tag == "PRP" && d[i].isOneOf("he", "she") })
	if i < 0 {
		return nil
	}
	d = slices.Clone(d)
	name := pick(g, g.names)
	d[i].form, d[i].lemma, d[i].tag = name, strings.ToLower(name), "NNP"
	return d
}

const passiveSwapChance = 0.3

// swapArguments turns "A bit B" into "B bit A", or into "A was bitten by B".
func (g *generator) swapArguments(d draft) draft {
	if g.chance(passiveSwapChance) {
		return g.toPassive(d, true)
	}

	verb, subject, object := g.arguments(d)
	if verb < 0 {
		return nil
	}
	return d.splice(subject.lo, object.hi, inCase(d.of(object), true), d[subject.hi:object.lo], inCase(d.of(subject), false))
}

// swapNominals exchanges two noun phrases with different roles, as in "from A to B".
func (g *generator) swapNominals(d draft) draft {
	argument := func(i int) bool {
		return d[i].is("NN") && d[i].has("nsubj", "nsubj:pass", "obj", "iobj", "obl", "nmod", "obl:agent")
	}
	i := g.find(d, argument)
	k := g.find(d, func(k int) bool {
		return i >= 0 && k > i && argument(k) && d[k].tag == d[i].tag && d[k].lemma != d[i].lemma
	})
	if k < 0 {
		return nil
	}
	return d.exchange(span{d.nominal(i).lo, i + 1}, span{d.nominal(k).lo, k + 1})
}

// swapClauses turns "A because B" into "B because A".
func (g *generator) swapClauses(d draft) draft {
	i := d.child(d.root(), "advcl")
	if i < 0 || d.child(i, "nsubj") < 0 || d.child(i, "mark") < 0 || i < d.root() {
		return nil
	}
	return d.exchange(span{0, d.subtree(i).lo}, d.nominal(i))
}

// maxContrastTokens bounds otherFunctionWord, whose change is too often harmless in a
// long text.
const maxContrastTokens = 14

func (g *generator) otherFunctionWord(d draft) draft {
	if len(d) > maxContrastTokens {
		return nil
	}
	return g.swapWithin(d, contrasts)
}

// toFuture turns "paid" into "will pay".
func (g *generator) toFuture(d draft) draft {
	i := d.root()
	if i < 0 || d[i].tag != "VBD" {
		return nil
	}
	return d.reword(i, "will "+d[i].lemma)
}
