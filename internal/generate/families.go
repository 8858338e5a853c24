package generate

import "strings"

// rewordedShare of the close paraphrases have a word that is less than a synonym.
const rewordedShare = 0.2

// edited returns a sentence and a close rewrite. Negatives get harmless edits too,
// so that the amount of change says nothing of the label.
func (g *generator) edited(same bool) (Pair, bool) {
	a := pick(g, g.short)
	if g.chance(0.35) {
		a = pick(g, g.all)
	}
	if g.chance(0.3) {
		a = g.applySome(a, enrichments, 2)
	}
	b, kind, edits := a, "edited", pick(g, []int{0, 0, 0, 1, 1, 2, 3})
	switch {
	case !same:
		if b, kind = g.apply(a, closeChanges); b != nil && strings.HasSuffix(kind, " word") {
			edits /= 2
			b = g.applySome(b, phraseChanges[:3], g.IntN(4)/2)
		}
		kind = "edited: " + kind
	case g.chance(rewordedShare):
		b, kind, edits = g.applySome(a, rewordings, 1), "reworded", 1+g.IntN(3)
	case g.chance(0.12):
		b = g.negatedAntonym(a)
	case g.chance(0.2):
		b, edits = g.applySome(a, phraseKeeps[:1], 2+g.IntN(3)), edits/2
	default:
		edits++
	}
	if b == nil {
		return Pair{}, false
	}
	return Pair{A: a.render("."), B: g.applySome(b, closeKeeps, edits).render("."), Paraphrase: same, Kind: kind}, true
}

// loose returns two rewrites of a long sentence, as two reporters might give. They
// differ in many details, and are paraphrases unless a fact or a large part differs.
func (g *generator) loose(same bool) (Pair, bool) {
	a := pick(g, g.long)
	b, kind := a, "loose"
	if !same {
		changes := materialChanges
		if g.chance(0.2) {
			changes = factChanges[:3]
		}
		if b, kind = g.apply(a, changes); b == nil {
			return Pair{}, false
		}
		kind = "loose: " + kind
	}
	a, b = g.applySome(a, looseKeeps, 2+g.IntN(5)), g.applySome(b, looseKeeps, 2+g.IntN(5))
	if s := g.speaker(); g.chance(0.2) {
		a, b = g.attributeTo(a, s), g.attributeTo(b, s)
	}
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: kind}, true
}

// reordered moves whole parts of a long sentence, often its attribution too. PAWS
// alone would teach that nearly any movement among the same words is a swap.
func (g *generator) reordered(same bool) (Pair, bool) {
	a := pick(g, g.long)
	b, kind := a, "reordered"
	if same = same || g.chance(0.5); !same {
		if b, kind = g.apply(a, factChanges); b == nil {
			return Pair{}, false
		}
		kind = "reordered: " + kind
	}
	b = g.applySome(g.applySome(b, moves, g.IntN(4)), closeKeeps, g.IntN(2))
	if same {
		a, b = g.applySome(a, looseKeeps, g.IntN(3)), g.applySome(b, looseKeeps, g.IntN(3))
	}
	if s := g.speaker(); g.chance(0.5) {
		a, b = g.attributeTo(a, s), g.attributeTo(b, s)
	}
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: kind}, true
}

// passage joins several pairs. In a negative, one has a changed fact or many are unrelated.
func (g *generator) passage(same bool) (Pair, bool) {
	var a, b []string
	n, unrelated := 2+g.IntN(2)*g.IntN(6), g.chance(0.5)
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
	if g.chance(0.25) {
		b[0], b[1] = b[1], b[0]
	}
	return Pair{A: strings.Join(a, " "), B: strings.Join(b, " "), Paraphrase: same, Kind: "passage"}, true
}

// unrelated returns two sentences: any two, two of one document, or two that share words.
func (g *generator) unrelated(bool) (Pair, bool) {
	i := g.IntN(len(g.running))
	a, b, kind := g.running[i], g.running[min(i+1+g.IntN(3), len(g.running)-1)], "unrelated: one document"
	switch g.IntN(4) {
	case 0:
		a, b, kind = pick(g, g.all), pick(g, g.all), "unrelated"
	case 1, 2:
		pool := pick(g, [][]draft{g.short, g.all})
		a, kind = pick(g, pool), "unrelated: shared words"
		best := -1.0
		for range 600 {
			if other := pick(g, pool); overlap(a, other) > best && overlap(a, other) < maxOverlap {
				b, best = other, overlap(a, other)
			}
		}
	}
	return Pair{A: a.render("."), B: b.render("."), Kind: kind}, overlap(a, b) < maxOverlap && len(a)+len(b) < 100
}

// mismatched returns texts with nothing in common but their form, or not even that:
// two questions about different things, or texts of very different length or kind.
func (g *generator) mismatched(bool) (Pair, bool) {
	question := func() (string, bool) {
		if g.chance(0.5) {
			phrase := g.nounPhrase(pick(g, g.all))
			return fill(pick(g, nounFrames[g.IntN(len(nounFrames))*g.IntN(2)]), phrase), phrase != nil
		}
		phrase := g.verbPhrase(pick(g, g.all))
		return fill(pick(g, verbFrames[g.IntN(len(verbFrames))*g.IntN(2)]), phrase), phrase != nil
	}
	a, ok := question()
	b, fits := question()
	switch g.IntN(8) {
	case 0:
		start := g.IntN(len(g.running))
		b = ""
		for _, d := range g.running[start:min(start+2+g.IntN(20), len(g.running))] {
			b += d.render(". ")
		}
	case 1:
		if b = g.noise(); g.chance(0.3) {
			a = g.noise()
		}
	case 2:
		b = pick(g, g.running).render(".")
	}
	return Pair{A: a, B: b, Kind: "unrelated: mismatched"}, ok && fits
}

// noise returns made-up words, numbers and symbols, as in code or another language.
func (g *generator) noise() string {
	alphabets := []string{"aeiouklmnrstz", "aeiouklmnrstz", "0123456789", "{}()[]=+-*/\\^_;<>", "xyijn"}
	alphabets = alphabets[g.IntN(3) : 3+g.IntN(3)]
	var b strings.Builder
	for range 2 + g.IntN(60) {
		alphabet := pick(g, alphabets)
		for range 1 + g.IntN(5) {
			b.WriteByte(alphabet[g.IntN(len(alphabet))])
		}
		b.WriteByte(' ')
	}
	return b.String()
}

// definitions returns WordNet's definitions of two things of one kind.
func (g *generator) definitions(bool) (Pair, bool) {
	siblings := pick(g, g.WordNet.Synsets).Follow("~")
	if len(siblings) < 2 {
		return Pair{}, false
	}
	a, b := words(pick(g, siblings).Gloss), words(pick(g, siblings).Gloss)
	return Pair{A: a.render("."), B: b.render("."), Kind: "unrelated: definitions"}, min(len(a), len(b)) >= 6
}

// maxOverlap is the overlap from which two sentences of a corpus may well be paraphrases.
const maxOverlap = 0.6

// overlap is the Dice coefficient of two drafts' content lemmas.
func overlap(a, b draft) float64 {
	shared := 0
	for _, t := range a {
		if b.contains(t.lemma) && t.isContent() {
			shared++
		}
	}
	return 2 * float64(shared) / float64(a.content()+b.content())
}
