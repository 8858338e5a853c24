package generate

import (
	"slices"
	"strings"
)

// This file has the edits of structure that keep the meaning.

var subjectForms = map[string]string{"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}

// inCase returns a phrase with a lone pronoun in the subject or the object case.
func inCase(phrase draft, subject bool) draft {
	if len(phrase) != 1 {
		return phrase
	}
	for object, nominative := range subjectForms {
		if phrase[0].form == object || phrase[0].form == nominative {
			if subject {
				return phrase.reword(0, nominative)
			}
			return phrase.reword(0, object)
		}
	}
	return phrase
}

// arguments returns a random active verb with the spans of its subject and object.
func (g *generator) arguments(d draft) (verb int, subject, object span) {
	verb = g.find(d, func(i int) bool {
		s, o := d.child(i, "nsubj"), d.child(i, "obj")
		return d[i].is("VB") && s >= 0 && o >= 0 && d.subtree(s).hi <= i && d.subtree(o).lo > i && !d[s].is("W")
	})
	if verb < 0 {
		return verb, subject, object
	}
	return verb, d.subtree(d.child(verb, "nsubj")), d.subtree(d.child(verb, "obj"))
}

func (g *generator) passive(d draft) draft { return g.toPassive(d, false) }

// passiveAuxiliaries gives the forms of "be" that take over each tag of a verb.
var passiveAuxiliaries = map[string]struct{ singular, plural string }{
	"VBD": {"was", "were"},
	"VBZ": {"is", "are"},
	"VBP": {"is", "are"},
	"VB":  {"be", "be"},
	"VBN": {"been", "been"},
	"VBG": {"being", "being"},
}

// toPassive turns "A bit B" into "B was bitten by A" or, if reversed, into "A was bitten by B".
func (g *generator) toPassive(d draft, reversed bool) draft {
	verb, subject, object := g.arguments(d)
	if verb < 0 || d[verb].lemma == "have" || d[verb].lemma == "be" || d[subject.hi:verb].contains("do") {
		return nil
	}
	participle := g.vocabulary.inflect(d[verb].lemma, "VBN")
	if participle == "" {
		return nil
	}

	be := passiveAuxiliaries[d[verb].tag]
	auxiliary := token{form: be.singular, lemma: "be", tag: "VBD", relation: "aux:pass", head: d[verb].id, edited: true}
	if d[d.child(verb, "obj")].tag == "NNS" {
		auxiliary.form = be.plural
	}

	patient, agent := d.of(object), d.of(subject)
	if reversed {
		patient, agent = agent, patient
	}
	head := d[verb]
	head.form, head.tag = participle, "VBN"
	return d.splice(subject.lo, object.hi,
		inCase(patient, true), d[subject.hi:verb], draft{auxiliary, head}, d[verb+1:object.lo], words("by"), inCase(agent, false))
}

const frontedCommaChance = 0.7

// moveAdjunct takes an adverbial phrase or clause to the other end of the sentence.
func (g *generator) moveAdjunct(d draft) draft {
	root := d.root()
	i := g.find(d, func(i int) bool {
		t := d[i]
		adverbial := strings.HasPrefix(t.relation, "obl") || t.has("advcl") || t.has("advmod") && strings.HasSuffix(t.form, "ly")
		return root >= 0 && t.head == d[root].id && adverbial
	})
	if i < 0 {
		return nil
	}

	s := d.subtree(i)
	switch {
	case s.lo <= root && root < s.hi:
		return nil
	case i < root:
		return slices.Concat(d.cut(s), d.of(s))
	case g.chance(frontedCommaChance):
		return slices.Concat(d.of(s), words(","), d.cut(s))
	}
	return slices.Concat(d.of(s), d.cut(s))
}

// swapConjuncts turns "cats and dogs" into "dogs and cats", and so with clauses.
func (g *generator) swapConjuncts(d draft) draft {
	i := g.find(d, func(i int) bool {
		h := d.index(d[i].head)
		return d[i].has("conj") && h >= 0 && h < i && d.child(i, "cc") >= 0 && d.child(h, "conj") == i
	})
	if i < 0 {
		return nil
	}

	// The first conjunct takes its determiner along only if the second has its own.
	h := d.index(d[i].head)
	first := span{d.nominal(h).lo, d.subtree(i).lo}
	if d.child(i, "nsubj", "nsubj:pass", "det") < 0 && !d[i].is("NNP") {
		first.lo = h
	}
	if first.hi > 0 && d[first.hi-1].tag == "," {
		first.hi--
	}
	if first.lo >= first.hi {
		return nil
	}
	return d.exchange(first, d.nominal(i))
}

// genitive turns "the roof of the house" into "the house's roof", and "city hall"
// or "the city's hall" into "the hall of the city".
func (g *generator) genitive(d draft) draft {
	i := g.find(d, func(i int) bool {
		h := d.index(d[i].head)
		return d[i].is("NN") && h >= 0 && !d[h].is("NNP") && d[h].is("NN") &&
			(d[i].has("nmod") && d.subtree(i).lo == h+1 && d[h+1].lemma == "of" || d[i].has("nmod:poss", "compound") && i < h)
	})
	if i < 0 {
		return nil
	}

	h := d.index(d[i].head)
	if i > h { // The owner follows "of".
		owner, lo := d.nominal(i), d.nominal(h).lo
		rest := lo
		if d[lo].has("det") {
			rest++
		}
		if rest > h {
			return nil
		}
		return d.splice(lo, owner.hi, d.of(owner), words("'s"), d[rest:h+1])
	}

	s := d.subtree(i)
	if s.hi > h {
		return nil
	}
	owner := d.of(s)
	if owner[len(owner)-1].tag == "POS" {
		return d.splice(s.lo, h+1, words("the"), d[s.hi:h+1], words("of"), owner[:len(owner)-1])
	}
	return d.splice(s.lo, h+1, d[s.hi:h+1], words(pick(g, []string{"of", "for", "of the"})), d.of(s))
}

// dative turns "gave Bo the key" into "gave the key to Bo".
func (g *generator) dative(d draft) draft {
	i := g.find(d, func(i int) bool { return d.child(i, "iobj") > i && d.child(i, "obj") > i })
	if i < 0 {
		return nil
	}
	recipient, object := d.subtree(d.child(i, "iobj")), d.subtree(d.child(i, "obj"))
	if recipient.hi != object.lo {
		return nil
	}
	return d.splice(recipient.lo, object.hi, d.of(object), words("to"), d.of(recipient))
}

// invertCopula turns "A is the B" into "the B is A".
func (g *generator) invertCopula(d draft) draft {
	root := d.root()
	subject, copula := d.child(root, "nsubj"), d.child(root, "cop")
	if subject < 0 || copula < 0 || !d[root].is("NN") || !d[subject].is("NN") || d.child(root, "case") >= 0 || d.subtree(subject).hi != copula {
		return nil
	}
	return d.exchange(span{0, copula}, span{copula + 1, len(d)})
}

// relativize turns "the old house" into "the house that is old".
func (g *generator) relativize(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].has("amod") && d[i].tag == "JJ" && d.index(d[i].head) == i+1 })
	if i < 0 {
		return nil
	}
	return d.splice(i, i+2, d[i+1:i+2], words("that is"), d[i:i+1])
}

// swapApposition turns "Ann, the chair," into "the chair, Ann," or "chair Ann".
func (g *generator) swapApposition(d draft) draft {
	i := g.find(d, func(i int) bool {
		h := d.index(d[i].head)
		return d[i].has("appos") && h >= 0 && h < i
	})
	if i < 0 {
		return nil
	}

	second := d.subtree(i)
	first := span{d.nominal(d.index(d[i].head)).lo, second.lo - 1}
	if first.lo >= first.hi || d[first.hi].tag != "," {
		return nil
	}
	return d.exchange(first, second)
}

// shuffleList exchanges two later items of a list.
func (g *generator) shuffleList(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].has("conj") })
	k := g.find(d, func(k int) bool { return i >= 0 && k > i && d[k].has("conj") && d[k].head == d[i].head })
	if k < 0 {
		return nil
	}
	return d.exchange(d.nominal(i), d.nominal(k))
}

// moveOblique moves a phrase or an adverb of any verb, to just before or after
// that verb or to the end of its clause.
func (g *generator) moveOblique(d draft) draft {
	i := g.find(d, func(i int) bool {
		h := d.index(d[i].head)
		return h >= 0 && d[h].is("VB") && (strings.HasPrefix(d[i].relation, "obl") || d[i].has("advmod") && d[i].isContent())
	})
	if i < 0 {
		return nil
	}

	s := d.subtree(i)
	rest := d.cut(s)
	verb := rest.index(d[i].head)
	if verb < 0 {
		return nil
	}
	at := pick(g, []int{verb + 1, rest.subtree(verb).hi, rest.subtree(verb).hi, rest.nominal(verb).lo})
	return rest.splice(at, at, d.of(s))
}
