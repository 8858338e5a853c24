package generate

import (
	"slices"
	"strings"
)

// This file has the edits that add or drop material.

const (
	openerChance         = 0.75 // that an aside comes first
	plainSpeakerChance   = 0.5
	conditionFirstChance = 0.4
)

// Sizes, in content words.
const (
	maxAppositive = 4
	minDescribed  = 3 // a sentence that gains an apposition
	minRemainder  = 2 // what a dropped part leaves

	minDetailed      = 7 // a sentence in which a word or two are a detail
	detailParts      = 5 // a dropped detail is at most one part in so many
	maxDroppedDetail = 3
	maxAddedDetail   = 2

	// A part is important if it is one in droppedParts of its sentence or, where it is
	// added, one in addedParts; but always from alwaysImportant, and never below minImportant.
	droppedParts    = 3
	addedParts      = 2
	minImportant    = 2
	alwaysImportant = 5
	maxExcess       = 3 // by which an added part may outgrow its sentence

	minCondition   = 2
	maxConditioned = 8 // a sentence that gains a condition
)

// optionalRelations are those of the parts that a sentence is whole without.
var optionalRelations = []string{"amod", "advmod", "compound", "flat", "nmod", "obl", "acl", "advcl", "conj", "parataxis", "appos"}

// aside adds a remark that says nothing of the matter.
func (g *generator) aside(d draft) draft {
	if g.chance(openerChance) {
		return slices.Concat(words(pick(g, openers)+" ,"), d)
	}
	return slices.Concat(d, words(", "+pick(g, closers)))
}

// attribute says who made the statement.
func (g *generator) attribute(d draft) draft { return g.attributeTo(d, g.speaker()) }

// A speaker is the source of a statement: a plain one, or a person with a post.
type speaker struct{ first, last, firm, post string }

func (g *generator) speaker() speaker {
	if g.chance(plainSpeakerChance) {
		return speaker{last: pick(g, sources)}
	}
	return speaker{pick(g, g.names), pick(g, g.names), pick(g, g.names), pick(g, posts)}
}

// attributeTo names a speaker, before or after the statement.
func (g *generator) attributeTo(d draft, s speaker) draft {
	source := s.last
	if s.first != "" {
		name := s.first + " " + s.last
		source = pick(g, []string{
			s.last,
			name,
			s.firm + " " + s.post + " " + name,
			name + " , " + s.firm + " 's " + s.post + " ,",
			name + " , the " + s.post + " of " + s.firm + " ,",
		})
	}
	said := source + " " + pick(g, reportingVerbs) + " " + pick(g, times)
	bare := strings.TrimSuffix(source, ",")

	place := pick(g, []struct{ before, after string }{
		{before: "according to " + bare + " ,"},
		{after: ", according to " + bare},
		{before: said}, {before: said}, {before: said},
		{after: ", said " + bare},
		{after: ", " + said}, {after: ", " + said},
	})
	return slices.Concat(words(place.before), d, words(place.after))
}

// isAppositive reports whether token i heads an apposition, a parenthesis or a
// short relative clause between commas.
func (d draft) isAppositive(i int) bool {
	s := d.subtree(i)
	setOff := s.lo > 0 && (d[s.lo-1].tag == "," && s.hi < len(d) && d[s.hi].tag == "," || d[s.lo].tag == "-LRB-")
	return setOff && d[i].has("appos", "acl:relcl", "parataxis") && d.of(s).content() <= maxAppositive
}

func (g *generator) dropAppositive(d draft) draft {
	i := g.find(d, d.isAppositive)
	if i < 0 {
		return nil
	}
	return d.cut(d.subtree(i))
}

// addAppositive describes the subject with an apposition from another sentence.
func (g *generator) addAppositive(d draft) draft {
	subject := d.child(d.root(), "nsubj", "nsubj:pass")
	if subject < 0 || !d[subject].is("NN") || d.content() < minDescribed {
		return nil
	}
	end := d.subtree(subject).hi
	return d.splice(end, end, words(","), pick(g, g.appositives), words(","))
}

// dropModifier removes an optional part that has so many content words. Only a part that
// must be important may hold a negation.
func (g *generator) dropModifier(d draft, size interval) draft {
	i := g.find(d, func(i int) bool {
		relation, _, _ := strings.Cut(d[i].relation, ":")
		if !slices.Contains(optionalRelations, relation) {
			return false
		}
		part := d.of(d.subtree(i))
		return size.holds(part.content()) && d.content()-part.content() >= minRemainder && (size.least >= minImportant || !part.negative())
	})
	if i < 0 {
		return nil
	}
	return d.cut(d.subtree(i))
}

// dropDetail removes a word or two from a long sentence.
func (g *generator) dropDetail(d draft) draft {
	if d.content() < minDetailed {
		return nil
	}
	return g.dropModifier(d, interval{1, min(d.content()/detailParts, maxDroppedDetail)})
}

// dropImportant removes a phrase or clause that is a third or more of the sentence.
func (g *generator) dropImportant(d draft) draft {
	share := (d.content() + droppedParts - 1) / droppedParts
	return g.dropModifier(d, interval{important(share), len(d)})
}

// important returns the size from which a part is important, given its share of a sentence.
func important(share int) int { return min(max(minImportant, share), alwaysImportant) }

// addImportant ends the sentence with a phrase or clause from another.
func (g *generator) addImportant(d draft) draft {
	tail := pick(g, g.tails)
	size := interval{important(d.content() / addedParts), d.content() + maxExcess}
	if !size.holds(tail.content()) {
		return nil
	}
	return slices.Concat(d, tail)
}

// addCondition opens or ends the sentence with a clause that limits it.
func (g *generator) addCondition(d draft) draft {
	clause := pick(g, g.short)
	if clause.content() < minCondition || clause.child(clause.root(), "nsubj") < 0 || d.content() > maxConditioned {
		return nil
	}

	clause = slices.Concat(words(pick(g, limiters)), clause.detached(span{0, len(clause)}))
	if g.chance(conditionFirstChance) {
		return slices.Concat(clause, words(","), d)
	}
	return slices.Concat(d, words(pick(g, []string{"", ","})), clause)
}

// replaceImportant puts another ending in place of an important part.
func (g *generator) replaceImportant(d draft) draft {
	d = g.dropImportant(d)
	if d == nil {
		return nil
	}
	return g.addImportant(d)
}

// addDetail puts a short phrase from another sentence into a long one.
func (g *generator) addDetail(d draft) draft {
	tail := pick(g, g.tails)
	i := g.find(d, func(i int) bool { return d[i].is("NN") && (i+1 == len(d) || !d[i+1].is("NN")) })
	if i < 0 || d.content() < minDetailed || tail.content() > maxAddedDetail || tail.negative() {
		return nil
	}
	return d.splice(i+1, i+1, tail)
}

// detached copies a span so that it can join another draft.
func (d draft) detached(s span) draft {
	part := slices.Clone(d.of(s))
	for i := range part {
		part[i].id, part[i].head, part[i].relation, part[i].edited = 0, -1, "", true
	}
	return part
}
