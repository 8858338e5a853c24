// Package generate makes labelled sentence pairs by editing parsed open text, to
// teach the default model what no open corpus shows: that a negation, a number or
// a swap changes the meaning, and that synonyms, voice or an aside do not. The
// labels follow from the edits, and some are wrong.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// Sources are what pairs are made from.
type Sources struct {
	// Treebank is running text, in order. It also teaches the inflections.
	Treebank []text.Sentence
	// Others are further parsed sentences.
	Others  []text.Sentence
	WordNet *database.Database
	Vectors *wordvec.Vectors
}

// A Pair is two generated texts.
type Pair struct {
	A, B       string
	Paraphrase bool
	Kind       string // the family, and for a negative the edit that made it one
}

// Counts say how many pairs of each family to make.
type Counts struct {
	Edited    int // a sentence and a close rewrite; half are paraphrases
	Framed    int // questions and requests; half are paraphrases
	Loose     int // two free rewrites of a long sentence; half are paraphrases
	Unrelated int // two sentences, some on one topic
}

type generator struct {
	Sources
	*rand.Rand
	vocabulary *vocabulary

	all, short, long   []draft
	running            []draft // the treebank, in order
	appositives, tails []draft
	names              []string
}

// Pairs returns the pairs, which depend only on the arguments. The sources must
// hold some short and long sentences, names and appositions.
func Pairs(s Sources, counts Counts, seed uint64) []Pair {
	g := newGenerator(s, seed)
	var pairs []Pair
	for _, family := range []struct {
		count int
		make  func(same bool) (Pair, bool)
	}{{counts.Edited, g.edited}, {counts.Framed, g.framed}, {counts.Loose, g.loose}, {counts.Unrelated, g.unrelated}} {
		for n := 0; n < family.count; {
			p, ok := family.make(n%2 == 0)
			if ok && (p.A != p.B || p.Paraphrase && g.chance(0.3)) {
				p.A, p.B = g.typeCarelessly(p.A), g.typeCarelessly(p.B)
				pairs = append(pairs, p)
				n++
			}
		}
	}
	return pairs
}

func newGenerator(s Sources, seed uint64) *generator {
	g := &generator{Sources: s, Rand: rand.New(rand.NewPCG(seed, 1))}
	for n, sentence := range slices.Concat(s.Treebank, s.Others) {
		d, stop := newDraft(sentence)
		if n < len(s.Treebank) && d.content() > 0 {
			g.running = append(g.running, d)
		}
		root := d.root()
		clause := root >= 0 && (d[root].is("VB") || d.child(root, "cop") >= 0)
		if !clause || d.content() < 1 || len(d) > 40 || stop == "?" && len(d) > 14 || slices.ContainsFunc(d, func(t token) bool { return t.tag == "." }) {
			continue
		}
		g.all = append(g.all, d)
		if len(d) <= 11 {
			g.short = append(g.short, d)
		} else if d.content() >= 9 {
			g.long = append(g.long, d)
		}
		g.collectParts(d)
	}
	g.vocabulary = newVocabulary(s.WordNet, s.Vectors, g.running)
	return g
}

// collectParts keeps the parts of d that other sentences may borrow.
func (g *generator) collectParts(d draft) {
	for i, t := range d {
		switch {
		case t.tag == "NNP" && len(t.form) > 2 && t.form[0] < 'a' && t.form[1] >= 'a':
			g.names = append(g.names, t.form)
		case d.isAppositive(i):
			g.appositives = append(g.appositives, d.detached(d.subtree(i)))
		case t.has("advcl", "conj", "obl") && d.index(t.head) == d.root() && d.child(i, "mark", "cc", "case") >= 0:
			g.tails = append(g.tails, d.detached(d.subtree(i)))
		}
	}
}

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

func (g *generator) chance(p float64) bool { return g.Float64() < p }

// find returns a random token that passes the test, or -1.
func (g *generator) find(d draft, test func(i int) bool) int {
	for _, i := range g.Perm(len(d)) {
		if test(i) {
			return i
		}
	}
	return -1
}

// weighted returns a number below n, in proportion to its weight.
func (g *generator) weighted(n int, weight func(i int) float64) int {
	chosen, total := 0, 0.0
	for i := range n {
		if total += weight(i); g.Float64()*total < weight(i) {
			chosen = i
		}
	}
	return chosen
}

// typeCarelessly sometimes drops the capitals or the final stop.
func (g *generator) typeCarelessly(s string) string {
	if g.chance(0.04) {
		s = strings.ToLower(s)
	}
	if g.chance(0.08) {
		s = s[:len(s)-1]
	}
	return s
}

// An edit is chosen in proportion to its weight, so one that seldom applies has more.
type edit struct {
	name   string
	weight float64
	apply  func(*generator, draft) draft
}

var (
	phraseKeeps = []edit{
		{"synonym", 10, (*generator).synonym},
		{"function word", 2, (*generator).functionWord},
		{"light word", 1.5, (*generator).lightWord},
		{"dropped light word", 1, (*generator).dropLightWord},
		{"number spelling", 3, (*generator).spellNumber},
		{"conjuncts", 2, (*generator).swapConjuncts},
		{"genitive", 2, (*generator).genitive},
		{"dative", 5, (*generator).dative},
		{"slip", 0.2, (*generator).slip},
	}
	closeKeeps = slices.Concat(phraseKeeps, []edit{
		{"voice", 4, (*generator).passive},
		{"clause order", 4, (*generator).moveAdjunct},
		{"contraction", 2, (*generator).contraction},
		{"copula", 2, (*generator).invertCopula},
		{"relative clause", 0.3, (*generator).relativize},
		{"light verb", 0.6, (*generator).lightVerb},
		{"aspect", 0.7, (*generator).aspect},
		{"aside", 0.7, (*generator).aside},
		{"attribution", 0.4, (*generator).attribute},
		{"dropped apposition", 3, (*generator).dropAppositive},
		{"added apposition", 0.4, (*generator).addAppositive},
	})
	looseKeeps = slices.Concat(closeKeeps, []edit{
		{"near word", 6, (*generator).nearWord},
		{"other word", 5, (*generator).otherWord},
		{"strange word", 3, (*generator).strangeWord},
		{"dropped detail", 12, (*generator).dropDetail},
		{"added detail", 4, (*generator).addDetail},
		{"attribution", 2, (*generator).attribute},
		{"light word", 4, (*generator).lightWord},
	})

	phraseChanges = []edit{
		{"other word", 6, (*generator).otherWord},
		{"strange word", 3, (*generator).strangeWord},
		{"antonym", 3, (*generator).antonym},
		{"name", 5, (*generator).otherName},
		{"number", 6, (*generator).otherNumber},
		{"swap", 2, (*generator).swapNominals},
		{"narrowed", 5, (*generator).narrow},
		{"important", 2, (*generator).addImportant},
	}
	factChanges = []edit{
		{"negation", 3, (*generator).negate},
		{"number", 10, (*generator).otherNumber},
		{"antonym", 4, (*generator).antonym},
		{"name", 4, (*generator).otherName},
		{"swap", 5, (*generator).swapArguments},
		{"swap", 2, (*generator).swapNominals},
		{"swap", 5, (*generator).swapClauses},
	}
	materialChanges = []edit{
		{"important", 2, (*generator).dropImportant},
		{"important", 2, (*generator).addImportant},
		{"important", 2, (*generator).replaceImportant},
	}
	closeChanges = slices.Concat(factChanges, materialChanges, []edit{
		{"other word", 4, (*generator).otherWord},
		{"strange word", 2, (*generator).strangeWord},
		{"function word", 3, (*generator).otherFunctionWord},
		{"tense", 1, (*generator).toFuture},
	})
)

// apply makes one random edit, and returns nil if it finds none that applies.
func (g *generator) apply(d draft, edits []edit) (draft, string) {
	const tries = 8
	for range tries {
		e := edits[g.weighted(len(edits), func(i int) float64 { return edits[i].weight })]
		if edited := e.apply(g, d); len(edited) > 0 {
			return edited, e.name
		}
	}
	return nil, ""
}

// applySome makes up to n edits.
func (g *generator) applySome(d draft, edits []edit, n int) draft {
	for range n {
		if edited, _ := g.apply(d, edits); edited != nil {
			d = edited
		}
	}
	return d
}

// edited returns a sentence and a close rewrite. Negatives get harmless edits too,
// so that the amount of change says nothing of the label.
func (g *generator) edited(same bool) (Pair, bool) {
	a := pick(g, g.short)
	if g.chance(0.35) {
		a = pick(g, g.all)
	}
	b, kind, edits := a, "edited", pick(g, []int{0, 0, 0, 1, 1, 2, 3})
	switch {
	case !same:
		b, kind = g.apply(a, closeChanges)
		kind = "edited: " + kind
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
		if g.chance(0.15) {
			changes = factChanges[:3]
		}
		if b, kind = g.apply(a, changes); b == nil {
			return Pair{}, false
		}
		kind = "loose: " + kind
	}
	a, b = g.applySome(a, looseKeeps, 2+g.IntN(3)), g.applySome(b, looseKeeps, 2+g.IntN(4))
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: kind}, true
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
