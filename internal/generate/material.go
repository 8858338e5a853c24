package generate

import (
	"slices"
	"strings"
)

// This file has the edits that add or drop material.

var (
	openers = strings.Split("by the way|honestly|actually|in fact|to be honest|as you know|well|of course|basically|"+
		"just so you know|for the record|anyway|hi|hello|frankly|as far as I know|unfortunately|as it happens|"+
		"as I mentioned earlier|for your information|however|meanwhile|in other words|as expected|believe it or not|sorry|"+
		"sorry to trouble you|good afternoon|one more thing|truth be told|as we discussed|to put it simply|just to be clear", "|")
	closers = strings.Split("you know|by the way|of course|thanks|thank you|I think|as usual|it seems|as you know|apparently|if you ask me", "|")
	sources = strings.Split("officials|police|the company|a spokesman|the report|analysts|he|she|they|the ministry|witnesses|researchers|a spokeswoman", "|")
	posts   = strings.Split("president|spokesman|chief executive|director|chairman|chief financial officer|senior analyst|head coach", "|")
	times   = strings.Split("|||on Monday|Tuesday|yesterday|on Friday|in a statement|last week|in an interview|at a news conference", "|")
)

// aside adds a remark that says nothing of the matter.
func (g *generator) aside(d draft) draft {
	if g.chance(0.75) {
		return slices.Concat(words(pick(g, openers)+" ,"), d)
	}
	return slices.Concat(d, words(", "+pick(g, closers)))
}

// attribute says who made the statement.
func (g *generator) attribute(d draft) draft { return g.attributeTo(d, g.speaker()) }

// A speaker is the source of a statement: a plain one, or a person with a post.
type speaker struct{ first, last, firm, post string }

func (g *generator) speaker() speaker {
	if g.chance(0.5) {
		return speaker{last: pick(g, sources)}
	}
	return speaker{pick(g, g.names), pick(g, g.names), pick(g, g.names), pick(g, posts)}
}

func (g *generator) attributeTo(d draft, s speaker) draft {
	source := s.last
	if name := s.first + " " + s.last; s.first != "" {
		source = pick(g, []string{
			s.last, name, s.firm + " " + s.post + " " + name,
			name + " , " + s.firm + " 's " + s.post + " ,", name + " , the " + s.post + " of " + s.firm + " ,",
		})
	}
	said := " " + pick(g, []string{"said", "said", "said", "said", "reported", "announced", "added", "told reporters"}) + " " + pick(g, times)
	switch last := strings.TrimSuffix(source, ","); g.IntN(8) {
	case 0:
		return slices.Concat(words("according to "+last+" ,"), d)
	case 1:
		return slices.Concat(d, words(", according to "+last))
	case 2, 3, 4:
		return slices.Concat(words(source+said), d)
	case 5:
		return slices.Concat(d, words(", said "+last))
	}
	return slices.Concat(d, words(", "+source+said))
}

// isAppositive reports whether token i heads an apposition, a parenthesis or a
// short relative clause between commas.
func (d draft) isAppositive(i int) bool {
	s := d.subtree(i)
	setOff := s.lo > 0 && (d[s.lo-1].tag == "," && s.hi < len(d) && d[s.hi].tag == "," || d[s.lo].tag == "-LRB-")
	return setOff && d[i].has("appos", "acl:relcl", "parataxis") && d.of(s).content() <= 4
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
	if subject < 0 || !d[subject].is("NN") || d.content() < 3 {
		return nil
	}
	end := d.subtree(subject).hi
	return d.splice(end, end, words(","), pick(g, g.appositives), words(","))
}

// dropModifier removes an optional part that has from least to most content words.
func (g *generator) dropModifier(d draft, least, most int) draft {
	i := g.find(d, func(i int) bool {
		relation, _, _ := strings.Cut(d[i].relation, ":")
		if !slices.Contains([]string{"amod", "advmod", "compound", "flat", "nmod", "obl", "acl", "advcl", "conj", "parataxis", "appos"}, relation) {
			return false
		}
		part := d.of(d.subtree(i))
		return part.content() >= least && part.content() <= most && d.content()-part.content() >= 2 && (least > 1 || !part.negative())
	})
	if i < 0 {
		return nil
	}
	return d.cut(d.subtree(i))
}

// dropDetail removes a word or two from a long sentence.
func (g *generator) dropDetail(d draft) draft {
	if d.content() < 7 {
		return nil
	}
	return g.dropModifier(d, 1, min(d.content()/5, 3))
}

// dropImportant removes a phrase or clause that is a third or more of the sentence.
func (g *generator) dropImportant(d draft) draft {
	return g.dropModifier(d, min(max(2, (d.content()+2)/3), 5), len(d))
}

// addImportant ends the sentence with a phrase or clause from another.
func (g *generator) addImportant(d draft) draft {
	tail := pick(g, g.tails)
	if n := tail.content(); n < min(max(2, d.content()/2), 5) || n > d.content()+3 {
		return nil
	}
	return slices.Concat(d, tail)
}

// addCondition opens or ends the sentence with a clause that limits it.
func (g *generator) addCondition(d draft) draft {
	clause := pick(g, g.short)
	if clause.content() < 2 || clause.child(clause.root(), "nsubj") < 0 || d.content() > 8 {
		return nil
	}
	clause = slices.Concat(words(pick(g, []string{"if", "unless", "only if", "until", "because", "although", "except when", "after"})), clause.detached(span{0, len(clause)}))
	if g.chance(0.4) {
		return slices.Concat(clause, words(","), d)
	}
	return slices.Concat(d, words(pick(g, []string{"", ","})), clause)
}

// replaceImportant puts another ending in place of an important part.
func (g *generator) replaceImportant(d draft) draft {
	if d = g.dropImportant(d); d == nil {
		return nil
	}
	return g.addImportant(d)
}

// addDetail puts a short phrase from another sentence into a long one.
func (g *generator) addDetail(d draft) draft {
	tail := pick(g, g.tails)
	i := g.find(d, func(i int) bool { return d[i].is("NN") && (i+1 == len(d) || !d[i+1].is("NN")) })
	if i < 0 || d.content() < 7 || tail.content() > 2 || tail.negative() {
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
