package generate

import (
	"slices"
	"strconv"
	"strings"
)

// This file has the edits of words that keep the meaning.

// replace puts a word with the given bond in place of a random content word.
func (g *generator) replace(d draft, b bond) draft {
	i := g.find(d, func(i int) bool { return len(g.vocabulary.choices(d[i], b)) > 0 && d.child(i, "compound:prt") < 0 })
	if i < 0 {
		return nil
	}
	return g.replaceAt(d, i, b)
}

func (g *generator) replaceAt(d draft, i int, b bond) draft {
	choices := g.vocabulary.choices(d[i], b)
	if len(choices) == 0 {
		return nil
	}

	lemma := choices[g.weighted(len(choices), func(k int) float64 { return choices[k].weight })].lemma
	form := g.vocabulary.inflect(lemma, d[i].tag)
	if form == "" || d.contains(lemma) {
		return nil
	}
	d = d.reword(i, form)
	d[i].lemma = lemma
	return d
}

func (g *generator) synonym(d draft) draft   { return g.replace(d, keeps) }
func (g *generator) nearWord(d draft) draft  { return g.replace(d, blurs) }
func (g *generator) driftWord(d draft) draft { return g.replace(d, drifts) }

// swapWithin replaces a word or phrase by another of the same set.
func (g *generator) swapWithin(d draft, sets [][]string) draft {
	type option struct {
		span
		set    []string
		member int
	}

	var options []option
	for _, set := range sets {
		for m, member := range set {
			parts := strings.Split(member, " ")
			for i := 0; i+len(parts) <= len(d); i++ {
				if slices.EqualFunc(d[i:i+len(parts)], parts, func(t token, s string) bool { return t.form == s && !t.edited }) {
					options = append(options, option{span{i, i + len(parts)}, set, m})
				}
			}
		}
	}
	if len(options) == 0 {
		return nil
	}

	o := pick(g, options)
	other := o.set[g.another(o.member, len(o.set))]
	return d.reword(o.lo, other).splice(o.lo+1, o.hi)
}

func (g *generator) functionWord(d draft) draft { return g.swapWithin(d, equivalents) }
func (g *generator) contraction(d draft) draft  { return g.swapWithin(d, contractions) }
func (g *generator) lightWord(d draft) draft    { return g.swapWithin(d, lightWords) }

// spellNumber turns "three" into "3", or the reverse.
func (g *generator) spellNumber(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].tag == "CD" && !d[i].edited })
	if i < 0 {
		return nil
	}

	n := slices.Index(numberWords, d[i].lemma)
	if n >= 0 {
		return d.reword(i, strconv.Itoa(n))
	}
	n, err := strconv.Atoi(d[i].form)
	if err == nil && n >= 0 && n < len(numberWords) {
		return d.reword(i, numberWords[n])
	}
	return nil
}

const roundingParts = 50

// years are the numbers that may be one.
var years = interval{1000, 2100}

// roundNumber moves a large count, but not a year, by one part in roundingParts.
func (g *generator) roundNumber(d draft) draft {
	i := g.find(d, func(i int) bool {
		return d[i].has("nummod") && d[i].count() >= roundingParts && !years.holds(d[i].count())
	})
	if i < 0 {
		return nil
	}
	return d.reword(i, strconv.Itoa(d[i].count()+d[i].count()/roundingParts))
}

// negatedAntonym turns "is safe" into "is not dangerous".
func (g *generator) negatedAntonym(d draft) draft {
	root := d.root()
	if root < 0 || d[root].is("NN") || d.negative() {
		return nil
	}

	d = g.replaceAt(d, root, reverses)
	if d == nil {
		return nil
	}
	return g.deny(d, root, "not")
}

// dropLightWord removes an article, an optional "that" or an intensifier.
func (g *generator) dropLightWord(d draft) draft {
	i := g.find(d, func(i int) bool {
		t := d[i]
		return t.lemma == "the" || t.lemma == "that" && t.has("mark") ||
			t.has("advmod", "discourse") && t.isOneOf(droppableAdverbs...)
	})
	if i < 0 {
		return nil
	}
	return d.cut(span{i, i + 1})
}

// lightVerb turns "decided" into "made a decision".
func (g *generator) lightVerb(d draft) draft {
	i := g.find(d, func(i int) bool {
		return d[i].is("VB") && d[i].isContent() && !d[i].edited && d.child(i, "aux:pass") < 0 && g.vocabulary.action(d[i].lemma) != ""
	})
	if i < 0 {
		return nil
	}

	noun := words("a " + g.vocabulary.action(d[i].lemma))
	if d.child(i, "obj") > i {
		noun = append(noun, words(pick(g, []string{"of", "to", "for"}))...)
	}
	verb := g.vocabulary.inflect(pick(g, lightVerbs), d[i].tag)
	if verb == "" {
		return nil
	}
	return d.reword(i, verb).splice(i+1, i+1, noun)
}

// aspects gives, for the tag of a simple verb, its auxiliary and tag in another aspect.
var aspects = map[string]struct{ auxiliary, tag string }{
	"VBZ": {"is", "VBG"},
	"VBP": {"are", "VBG"},
	"VBD": {"has", "VBN"},
}

// aspect turns "rises" into "is rising", and "rose" into "has risen".
func (g *generator) aspect(d draft) draft {
	i := d.root()
	if i < 0 || !d[i].isContent() || d.child(i, "aux", "aux:pass") >= 0 {
		return nil
	}

	change, ok := aspects[d[i].tag]
	form := g.vocabulary.inflect(d[i].lemma, change.tag)
	if !ok || form == "" {
		return nil
	}
	auxiliary := token{form: change.auxiliary, tag: "VBZ", relation: "aux", head: d[i].id, edited: true}
	return d.reword(i, form).splice(i, i, draft{auxiliary})
}

const maxReplacedSubject = 3 // content words

// pronoun puts a pronoun in place of the subject.
func (g *generator) pronoun(d draft) draft {
	i := g.find(d, func(i int) bool {
		return d[i].has("nsubj", "nsubj:pass") && d.of(d.subtree(i)).content() <= maxReplacedSubject
	})
	if i < 0 {
		return nil
	}
	s := d.subtree(i)
	return d.splice(s.lo, s.hi, words(pick(g, []string{"he", "she", "it", "they"})))
}

const minMistypedBytes = 6

// slip transposes two letters of a long word, after its first.
func (g *generator) slip(d draft) draft {
	i := g.find(d, func(i int) bool {
		return len(d[i].form) >= minMistypedBytes && !d[i].edited && strings.Trim(d[i].form, "abcdefghijklmnopqrstuvwxyz") == ""
	})
	if i < 0 {
		return nil
	}

	b := []byte(d[i].form)
	k := 1 + g.IntN(len(b)-2)
	b[k], b[k+1] = b[k+1], b[k]
	return d.reword(i, string(b))
}
