package generate

import "strings"

// This file has the families that rewrite whole sentences. A chance applies only if those
// that are tested before it have failed.

const (
	anyLengthChance = 0.35 // that the sentence need not be short
	enrichChance    = 0.3
	enrichEdits     = 2

	// rewordedChance is that of a word that is less than a synonym, in a close paraphrase.
	rewordedChance       = 0.2
	negatedAntonymChance = 0.12
	manySynonymsChance   = 0.2
)

var (
	closeEdits    = []int{0, 0, 0, 1, 1, 2, 3} // harmless ones
	furtherWords  = []int{0, 0, 1, 1}          // that change, after one has
	rewordedEdits = interval{1, 3}
	manySynonyms  = interval{2, 4}
)

// edited returns a sentence and a close rewrite. Negatives get harmless edits too,
// so that the amount of change says nothing of the label.
func (g *generator) edited(same bool) (Pair, bool) {
	a := pick(g, g.short)
	if g.chance(anyLengthChance) {
		a = pick(g, g.all)
	}
	if g.chance(enrichChance) {
		a = g.applySome(a, enrichments, enrichEdits)
	}

	b, kind, edits := a, "edited", pick(g, closeEdits)
	switch {
	case !same:
		var change string
		b, change = g.apply(a, closeChanges)
		kind += ": " + change
		if strings.HasSuffix(change, " word") {
			b = g.applySome(b, wordChanges, pick(g, furtherWords))
			edits /= 2
		}
	case g.chance(rewordedChance):
		b, kind = g.applySome(a, rewordings, 1), "reworded"
		edits = g.within(rewordedEdits)
	case g.chance(negatedAntonymChance):
		b = g.negatedAntonym(a)
	case g.chance(manySynonymsChance):
		b = g.applySome(a, synonyms, g.within(manySynonyms))
		edits /= 2
	default:
		edits++
	}
	if b == nil {
		return Pair{}, false
	}

	b = g.applySome(b, closeKeeps, edits)
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: kind}, true
}

const (
	starkChance            = 0.2 // that a loose negative differs in a fact, and not in a large part
	looseAttributionChance = 0.2
)

var looseEdits = interval{2, 6} // on each side

// loose returns two rewrites of a long sentence, as two reporters might give. They
// differ in many details, and are paraphrases unless a fact or a large part differs.
func (g *generator) loose(same bool) (Pair, bool) {
	a := pick(g, g.long)
	b, kind := a, "loose"
	if !same {
		changes := materialChanges
		if g.chance(starkChance) {
			changes = starkChanges
		}
		var change string
		b, change = g.apply(a, changes)
		kind += ": " + change
	}
	if b == nil {
		return Pair{}, false
	}

	a = g.applySome(a, looseKeeps, g.within(looseEdits))
	b = g.applySome(b, looseKeeps, g.within(looseEdits))
	a, b = g.attributeBoth(a, b, looseAttributionChance)
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: kind}, true
}

// attributeBoth, with probability p, gives two drafts one speaker, each in its own way.
func (g *generator) attributeBoth(a, b draft, p float64) (draft, draft) {
	s := g.speaker()
	if !g.chance(p) {
		return a, b
	}
	return g.attributeTo(a, s), g.attributeTo(b, s)
}

const (
	extraParaphraseChance      = 0.5 // that a negative is made a paraphrase after all
	reorderedAttributionChance = 0.5
)

var (
	moveEdits           = interval{0, 3}
	reorderedCloseEdits = interval{0, 1}
	reorderedLooseEdits = interval{0, 2}
)

// reordered moves whole parts of a long sentence, often its attribution too. PAWS
// alone would teach that nearly any movement among the same words is a swap.
func (g *generator) reordered(same bool) (Pair, bool) {
	a := pick(g, g.long)
	b, kind := a, "reordered"
	same = same || g.chance(extraParaphraseChance)
	if !same {
		var change string
		b, change = g.apply(a, factChanges)
		kind += ": " + change
	}
	if b == nil {
		return Pair{}, false
	}

	b = g.applySome(b, moves, g.within(moveEdits))
	b = g.applySome(b, closeKeeps, g.within(reorderedCloseEdits))
	if same {
		a = g.applySome(a, looseKeeps, g.within(reorderedLooseEdits))
		b = g.applySome(b, looseKeeps, g.within(reorderedLooseEdits))
	}
	a, b = g.attributeBoth(a, b, reorderedAttributionChance)
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: kind}, true
}

const (
	minPassage          = 2   // sentences
	halfUnrelatedChance = 0.5 // that a negative is half unrelated, and has no changed fact
	sentenceSwapChance  = 0.25
)

// furtherSentences are added to half the passages.
var furtherSentences = interval{0, 5}

// passage joins several pairs. In a negative, one has a changed fact or many are unrelated.
func (g *generator) passage(same bool) (Pair, bool) {
	n := minPassage + g.IntN(2)*g.within(furtherSentences)
	unrelated := g.chance(halfUnrelatedChance)

	var a, b []string
	for len(a) < n {
		p, ok := pick(g, []func(bool) (Pair, bool){g.edited, g.edited, g.loose})(true)
		switch {
		case same:
		case unrelated && 2*len(a) < n:
			p, ok = g.unrelated(false)
		case !unrelated && len(a) == 0:
			d := pick(g, g.all)
			changed, _ := g.apply(d, factChanges)
			p, ok = Pair{A: d.render("."), B: changed.render(".")}, changed != nil
		}
		if ok {
			a, b = append(a, p.A), append(b, p.B)
		}
	}

	g.Shuffle(n, func(i, j int) { a[i], a[j], b[i], b[j] = a[j], a[i], b[j], b[i] })
	if g.chance(sentenceSwapChance) {
		b[0], b[1] = b[1], b[0]
	}
	return Pair{A: strings.Join(a, " "), B: strings.Join(b, " "), Paraphrase: same, Kind: "passage"}, true
}
