package fact

import (
	"slices"
	"strings"
)

// The lists were compiled for this package from general knowledge of English.
var (
	// reversingPrefixes turn a word into its opposite.
	reversingPrefixes = strings.Fields("un dis de non in im il ir mis anti")

	// contraryPrefixes make opposite words from one root.
	contraryPrefixes = [][2]string{
		{"en", "de"}, {"en", "dis"}, {"in", "de"}, {"in", "ex"}, {"im", "ex"}, {"in", "out"}, {"up", "down"}, {"on", "off"},
		{"over", "under"}, {"hyper", "hypo"}, {"pre", "post"}, {"min", "max"}, {"at", "de"}, {"a", "de"}, {"ac", "de"}, {"pro", "de"},
		{"sub", "super"}, {"micro", "macro"}, {"inter", "intra"}, {"im", "e"}, {"re", "un"}, {"re", "de"}, {"re", "dis"},
	}

	// falseReversals look like reversals of a word, but mean the same as it or something unrelated.
	falseReversals = strings.Fields("inflammable invaluable unloosen unthaw unravel debone depart denote delimit defraud devalue " +
		"inhabit inside indoor input income inform instead intake imprint import impact improve impress immigrate incase inbox " +
		"insure inquire intend install display discover dispose dissolve disclose dismiss discount discard disease define design " +
		"detail deliver decide declaim despite default delay depress devote denominate until unless unit union mistake indebted nonstop")

	// alphaPrivatives are the words that "a" or "ab" reverses.
	alphaPrivatives = strings.Fields("symmetric symmetrical synchronous synchronously sync typical symptomatic moral political normal")
)

// minRoot keeps "undo" and "do" but not "unit" and "it".
const minRoot = 3

// isReversal reports whether two lemmas are one root with opposite prefixes or suffixes.
func isReversal(a, b string) bool {
	if len(a) < minRoot || len(b) < minRoot {
		return false
	}
	if rootA, ok := strings.CutSuffix(a, "ful"); ok && b == rootA+"less" {
		return true
	}

	stemA, stemB := stem(a), stem(b)
	if stemA[len(stemA)-1] != stemB[len(stemB)-1] {
		return false
	}
	if prefix, ok := strings.CutSuffix(stemB, stemA); ok {
		if prefix == "a" || prefix == "ab" {
			return slices.Contains(alphaPrivatives, a)
		}
		return slices.Contains(reversingPrefixes, prefix) && !slices.Contains(falseReversals, b)
	}

	return slices.ContainsFunc(contraryPrefixes, func(pair [2]string) bool {
		root, ok := strings.CutPrefix(stemA, pair[0])
		return ok && len(root) >= minRoot && len(stemB) == len(pair[1])+len(root) && strings.HasPrefix(stemB, pair[1]) && strings.HasSuffix(stemB, root)
	})
}

// reversalNeeds asks more of a participle against its verb, since "remains
// unsolved" is "has yet to be solved" and "misspelt" is "spelt wrongly".
func reversalNeeds(a, b string) closeness {
	if strings.HasSuffix(a, "ed") != strings.HasSuffix(b, "ed") || strings.HasPrefix(a, "mis") || strings.HasPrefix(b, "mis") {
		return same
	}
	return related
}

// findReversals reports the words of one text that the other has reversed, as
// "install" and "uninstall".
func (c *comparer) findReversals() {
	if (c.a.negations+c.a.denials+c.a.negativeFacts)%2 != (c.b.negations+c.b.denials+c.b.negativeFacts)%2 {
		return // "not available" is "unavailable"
	}

	var bufferA, bufferB [maxLeftovers]int
	ownB := c.b.unshared(bufferB[:0], c.a)
	for _, i := range c.a.unshared(bufferA[:0], c.b) {
		for _, j := range ownB {
			x, y := c.a.terms[i], c.b.terms[j]
			if isReversal(x.lemma, y.lemma) || isReversal(y.lemma, x.lemma) {
				c.report(Reversal, "words", x.fact(), y.fact(), c.closeness(1, 1) >= reversalNeeds(x.lemma, y.lemma))
			}
		}
	}
}

// unshared appends the indexes of the content terms that the other text lacks, as far as dst has room.
func (t *Text) unshared(dst []int, other *Text) []int {
	for i, w := range t.terms {
		if len(dst) == cap(dst) {
			break
		}
		if w.content != 0 && !other.hasContent(w.content) {
			dst = append(dst, i)
		}
	}
	return dst
}

func (t *Text) hasContent(k key) bool {
	_, found := slices.BinarySearch(t.content, k)
	return found
}

// fact returns the place of a term.
func (w term) fact() Fact {
	return Fact{FirstToken: int(w.token), EndToken: int(w.token) + 1, Start: int(w.start), End: int(w.end)}
}
