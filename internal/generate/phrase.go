package generate

import "slices"

// This file has the families that are made of phrases.

// The most tokens in each kind of phrase.
const (
	maxVerbPhrase = 10
	maxNounPhrase = 8
	maxTitle      = 4
)

// verbPhrase returns a verb in its base form with its object and what follows, or nil.
func (g *generator) verbPhrase(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].is("VB") && d[i].isContent() && d.child(i, "obj") > i })
	if i < 0 {
		return nil
	}

	object := d.child(i, "obj")
	end := d.subtree(object).hi
	oblique := d.child(i, "obl")
	if oblique > object && d.subtree(oblique).lo == end {
		end = d.subtree(oblique).hi
	}
	if !d[object].is("NN") || end-i > maxVerbPhrase || d[i:end].negative() {
		return nil
	}

	phrase := slices.Clone(d[i:end])
	phrase[0].form, phrase[0].tag, phrase[0].head, phrase[0].relation = phrase[0].lemma, "VB", -1, ""
	return phrase
}

// nounPhrase returns a short noun phrase, or nil.
func (g *generator) nounPhrase(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].is("NN") && d[i].has("nsubj", "obj", "obl") })
	if i < 0 {
		return nil
	}
	phrase := slices.Clone(d.of(d.nominal(i)))
	if len(phrase) > maxNounPhrase || phrase.negative() {
		return nil
	}
	head := phrase.index(d[i].id)
	phrase[head].head, phrase[head].relation = -1, ""
	return phrase
}

// narrow drops any modifier: in a question, each one matters.
func (g *generator) narrow(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].has("nmod", "obl", "acl", "acl:relcl", "conj") && d[i].isContent() })
	if i < 0 || d.subtree(i).lo == 0 {
		return nil
	}
	return d.cut(d.subtree(i))
}

const (
	nounFrameChance    = 0.3
	enrichPhraseChance = 0.15
	sameFrameChance    = 0.35
	otherFrameChance   = 0.2 // that a negative asks something else of the same phrase
	secondChangeChance = 0.3

	firstSetBonus = 3 // further draws that give the first set of frames
)

var phraseEdits = interval{0, 2} // harmless ones

// framed returns two questions or requests.
func (g *generator) framed(same bool) (Pair, bool) {
	frames, phrase := verbFrames, g.verbPhrase(pick(g, g.all))
	if g.chance(nounFrameChance) {
		frames, phrase = nounFrames, g.nounPhrase(pick(g, g.all))
	}
	if phrase == nil {
		return Pair{}, false
	}
	if g.chance(enrichPhraseChance) {
		phrase = g.applySome(phrase, enrichments, 1)
	}

	set := max(g.IntN(len(frames)+firstSetBonus)-firstSetBonus, 0)
	a, b := pick(g, frames[set]), pick(g, frames[set])
	if g.chance(sameFrameChance) {
		b = a
	}

	other, kind := phrase, "question"
	switch {
	case same && a != b && g.chance(rewordedChance):
		other, kind = g.applySome(phrase, rewordings, 1), "reworded"
	case same:
	case g.chance(otherFrameChance):
		b, kind = pick(g, frames[g.another(set, len(frames))]), "question: frame"
	default:
		var change string
		other, change = g.apply(phrase, phraseChanges)
		kind += ": " + change
		if other != nil && g.chance(secondChangeChance) {
			other, _ = g.apply(other, phraseChanges)
		}
	}
	if other == nil {
		return Pair{}, false
	}

	other = g.applySome(other, phraseKeeps, g.within(phraseEdits))
	return Pair{A: fill(a, phrase), B: fill(b, other), Paraphrase: same, Kind: kind}, true
}

// compared returns "A is taller than B" with its converse, or with only half of that change.
func (g *generator) compared(same bool) (Pair, bool) {
	a, b, d := g.nounPhrase(pick(g, g.short)), g.nounPhrase(pick(g, g.short)), pick(g, g.all)
	i := g.find(d, func(i int) bool { return d[i].tag == "JJ" && g.vocabulary.inflect(d[i].lemma, "JJR") != "" })
	if a == nil || b == nil || i < 0 {
		return Pair{}, false
	}

	adjective := d[i:i+1].reword(0, g.vocabulary.inflect(d[i].lemma, "JJR"))
	adjective[0].tag, adjective[0].edited = "JJR", false
	opposite := g.replaceAt(adjective, 0, reverses)
	if opposite == nil {
		return Pair{}, false
	}

	compare := func(a, adjective, b draft) string {
		return slices.Concat(a, words("is"), adjective, words("than"), b).render(".")
	}
	p := Pair{A: compare(a, adjective, b), B: compare(b, opposite, a), Paraphrase: same, Kind: "edited: comparison"}
	if !same {
		p.B = pick(g, []string{compare(b, adjective, a), compare(a, opposite, b)})
	}
	return p, true
}

var (
	statementEdits = interval{0, 1}
	questionEdits  = interval{1, 2}
)

// questioned returns a statement and the question whether it is so, or that
// question and a rewrite of it.
func (g *generator) questioned(same bool) (Pair, bool) {
	d := pick(g, g.short)
	auxiliary, subject := d.child(d.root(), "aux", "aux:pass", "cop"), d.child(d.root(), "nsubj", "nsubj:pass")
	if auxiliary < 0 || subject < 0 || d.subtree(subject) != (span{0, auxiliary}) || d[auxiliary].form[0] == '\'' || d.negative() {
		return Pair{}, false
	}

	question := d.exchange(span{0, auxiliary}, span{auxiliary, auxiliary + 1})
	p := Pair{A: question.render("?"), B: g.applySome(d, phraseKeeps, g.within(statementEdits)).render("."), Paraphrase: same, Kind: "question: mood"}
	if same {
		p.B = g.applySome(question, phraseKeeps, g.within(questionEdits)).render("?")
	}
	return p, true
}

const strayTitleChance = 0.25 // that a negative is the start of another sentence

var strayTitleTokens = interval{1, 2}

// title returns two bare phrases or words, such as people search for.
func (g *generator) title(same bool) (Pair, bool) {
	d := pick(g, g.all)
	i := g.IntN(len(d))
	a := pick(g, []draft{g.nounPhrase(d), g.verbPhrase(d), d[i : i+1]})
	if len(a) == 0 || len(a) > maxTitle || a.content() == 0 && len(a) > 1 || a[0].isPunctuation() {
		return Pair{}, false
	}

	var b draft
	other := pick(g, g.short)
	switch {
	case same:
		b = g.applySome(a, phraseKeeps, g.within(phraseEdits))
	case g.chance(strayTitleChance):
		b = other[:g.within(interval{strayTitleTokens.least, min(len(other), strayTitleTokens.most)})]
		if b.contains(a[0].lemma) || b[0].isPunctuation() {
			b = nil
		}
	default:
		b, _ = g.apply(a, titleChanges)
	}
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: "title"}, b != nil
}
