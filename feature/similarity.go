package feature

import (
	"math"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// A match is the way in which two words are linked.
type match uint8

const (
	unmatched match = iota
	sameWord
	sameSpelling // but for an ending, a slip, a space or an abbreviation
	synonymous
	related // in WordNet, by less than synonymy
	nearby  // in the vectors' space only
	opposite
	negatedOpposite
)

// A likeness is all that is known of how one word could stand for another.
type likeness struct {
	match      match
	similarity float64 // from 0 to 1
	cosine     float64
	relation   wordnet.Relation
}

const (
	minSimilarity      = 0.35 // for a link
	minAntonym         = 0.12
	spellingSimilarity = 0.9
	assumedCosine      = 0.45 // where a word has no vector
)

func (t *Text) cosine(a, b *word) (float64, bool) {
	if a.vector == none || b.vector == none {
		return 0, false
	}
	return t.vectors.Cosine(int(a.vector), int(b.vector)), true
}

// liken compares two words. A participle is also tried as an adjective.
func (t *Text) liken(a, b *word) likeness {
	l := t.likenLemmas(a, b)
	if a.participle == "" && b.participle == "" || !a.describes() || !b.describes() || l.match == opposite {
		return l
	}
	x, y := a.asAdjective(), b.asAdjective()
	if other := t.likenLemmas(&x, &y); other.similarity > l.similarity && (other.match != nearby || a.class != b.class) {
		return other
	}
	return l
}

func (w *word) describes() bool {
	return w.participle != "" || w.class == adjective || w.class == adverb
}

func (w *word) asAdjective() word {
	a := *w
	if w.participle != "" {
		a.entry, a.vector, a.class, a.pos = w.participle, w.formVector, adjective, wordnet.Adjective
	}
	return a
}

func (t *Text) likenLemmas(a, b *word) likeness {
	if a.key == b.key {
		return likeness{match: sameWord, similarity: 1, cosine: 1}
	}
	if a.class == number || b.class == number {
		return likeness{}
	}
	cosine, known := t.cosine(a, b)
	l := likeness{cosine: cosine}
	if !known {
		cosine = assumedCosine
	}
	// Words that are used so differently are related only through rare senses.
	if cosine > 0.05 {
		l.relation = wordnet.Relate(a.entry, a.pos, b.entry, b.pos)
	}
	l.match, l.similarity = judge(l.relation, cosine)
	if !a.class.isContent() || !b.class.isContent() {
		if l.match != synonymous && l.match != opposite {
			return likeness{}
		}
		return l
	}
	switch {
	case l.match == opposite:
	case l.relation.Sibling > 0.25 && l.relation.Synonym+l.relation.Similar+l.relation.Hypernym+l.relation.Derived == 0 && a.class != verb && a.stem != b.stem:
		l.match, l.similarity = nearby, max(l.cosine, 0)*0.5
	case l.relation.Synonym == 0 && cosine > 0.25 && (negates(a.lemma, b.lemma) || negates(b.lemma, a.lemma)):
		l.match, l.similarity, l.relation.Antonym = opposite, 0.8, 0.8
	case a.stem == b.stem && cosine > 0.3, respelled(a, b, cosine):
		l.match, l.similarity = sameSpelling, max(l.similarity, spellingSimilarity)
	case a.class == name && b.class == name && l.match != synonymous && l.relation.Derived == 0:
		l.match, l.similarity = nearby, max(l.cosine, 0)*0.5
	default:
		s := l.cosine * min(vectorTrust[a.class], vectorTrust[b.class])
		if a.pos < wordnet.Adjective || b.pos < wordnet.Adjective {
			s = min(s, 0.48) // the very nearest are contrasts, such as "read" and "write"
		}
		if s > l.similarity {
			l.match, l.similarity = nearby, s
		}
	}
	return l
}

// vectorTrust turns a cosine into a similarity. Near nouns are mostly different
// things of one kind, and near modifiers mostly mean the same.
var vectorTrust = [number]float64{noun: 0.58, name: 0.55, verb: 0.66, adjective: 0.74, adverb: 0.74}

// judge weighs WordNet's evidence by how far the vectors bear it out. Neither
// serves alone: WordNet relates words through senses that nobody means, and
// vectors put "Monday" as near to "Tuesday" as "film" is to "movie".
func judge(r wordnet.Relation, cosine float64) (match, float64) {
	if r == (wordnet.Relation{}) {
		return unmatched, 0
	}
	if r.Antonym >= minAntonym && r.Antonym >= max(r.Synonym, r.Similar, r.Hypernym) {
		return opposite, 0.1 + 0.6*min(cosine, 0.6) + 0.4*float64(r.Antonym)
	}
	evidence := func(scale float64, strength float32) float64 { return scale * math.Cbrt(float64(strength)) }
	synonymy := evidence(1, r.Synonym)
	apart := 1 - 0.6*float64(r.Sibling) // siblings often define each other, as "hour" and "minute" do
	var strongest, second float64
	for _, e := range [...]float64{
		synonymy, evidence(0.88, r.Similar), evidence(0.88, r.Derived),
		evidence(0.75, r.Hypernym), evidence(0.62*apart, r.Gloss), evidence(0.55*apart, r.Cluster),
	} {
		strongest, second = max(strongest, e), max(second, min(strongest, e))
	}
	combined := strongest + 0.4*second*(1-strongest)
	support := min(max((cosine-0.1)/0.5, 0), 1)
	similarity := 0.97 * (combined*(0.6+0.4*support) + 0.6*max(cosine-0.4, 0)*(1-combined)*min(4*combined, 1))
	if synonymy > 0 && synonymy == strongest {
		return synonymous, similarity
	}
	return related, similarity
}

// negates reports whether a is b with a negative affix.
func negates(a, b string) bool {
	if prefix, ok := strings.CutSuffix(a, b); ok && len(b) >= 4 {
		switch prefix {
		case "un", "non", "non-", "dis", "de", "in", "im", "il", "ir", "anti":
			return true
		}
	}
	root, ok := strings.CutSuffix(a, "less")
	return ok && strings.HasPrefix(b, root) && b[len(root):] == "ful"
}

// respelled reports whether one word is a slip for the other, or a clipping of it.
func respelled(a, b *word, cosine float64) bool {
	short, long := a.lemma, b.lemma
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < 3 || short[0] != long[0] || strings.ContainsAny(long, "0123456789/@_.") {
		return false
	}
	if len(long) > len(short)+1 {
		return cosine > 0.5 && strings.HasPrefix(long, short)
	}
	// Two words that are both in use, as "affect" and "effect" are, are no slip.
	bothKnown := a.vector != none && b.vector != none || a.entry != "" && b.entry != ""
	if len(long) < 5 || bothKnown && (cosine < 0.7 || a.entry != "" && b.entry != "") {
		return false
	}
	for len(short) > 0 && short[0] == long[0] {
		short, long = short[1:], long[1:]
	}
	for len(short) > 0 && short[len(short)-1] == long[len(long)-1] {
		short, long = short[:len(short)-1], long[:len(long)-1]
	}
	return len(long) <= 1 || len(long) == 2 && len(short) == 2 && long[0] == short[1] && long[1] == short[0]
}
