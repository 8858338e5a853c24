package feature

import (
	"math/bits"
	"slices"
	"strings"
)

// These were set by judgement on development pairs. Lengths are in bytes.
const (
	minNegatedRoot    = 4   // "unsafe" negates "safe", but "under" not "der"
	minClipping       = 3   // "app" for "application"
	minClippingCosine = 0.5 // which a clipping and its word must exceed
	minMistyped       = 5   // in a shorter word, one edit mostly makes another word
	minVariantCosine  = 0.7 // of two spellings that both have vectors: "color" and "colour"
)

// codeCharacters mark a code, an address or a path, in which every character counts.
const codeCharacters = digits + "/@_."

// negates reports whether a is b with a negative prefix, or with "less" for "ful".
func (l *lexicon) negates(a, b string) bool {
	prefixLength := len(a) - len(b)
	if prefixLength > 0 && len(b) >= minNegatedRoot && a[prefixLength:] == b && slices.Contains(l.negativePrefixes, a[:prefixLength]) {
		return true
	}

	root, ok := strings.CutSuffix(a, "less")
	return ok && strings.HasPrefix(b, root) && b[len(root):] == "ful"
}

// spellingVariants reports whether one word is a clipping of the other, or the other
// with a typing error after its first letter.
func spellingVariants(a, b *word, cosine float64) bool {
	short, long := a.lemma, b.lemma
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < minClipping || short[0] != long[0] {
		return false
	}

	var variants bool
	if len(long) > len(short)+1 {
		variants = cosine > minClippingCosine && strings.HasPrefix(long, short)
	} else {
		// Of two words that are both in use, as "trial" and "trail" are, neither is an error.
		bothInUse := a.entry != "" && b.entry != "" || a.vector != none && b.vector != none && cosine < minVariantCosine
		variants = len(long) >= minMistyped && !bothInUse && mayBeOneEdit(a.parity, b.parity) && withinOneEdit(short, long)
	}
	return variants && !strings.ContainsAny(long, codeCharacters)
}

// letterParity has a bit for each letter, which is set if s has an odd number of it.
// Other bytes share those bits.
func letterParity(s string) (parity uint32) {
	for i := range len(s) {
		parity ^= 1 << (s[i] % 32)
	}
	return parity
}

// mayBeOneEdit rules out most pairs of words in constant time, however long they are:
// one edit changes the parity of at most two letters.
func mayBeOneEdit(a, b uint32) bool { return bits.OnesCount32(a^b) <= 2 }

// withinOneEdit reports whether short becomes long by inserting or replacing at most
// one byte, or by transposing two (Damerau, 1964). Long has at most one byte more.
func withinOneEdit(short, long string) bool {
	for short != "" && short[0] == long[0] {
		short, long = short[1:], long[1:]
	}

	switch {
	case len(short) < len(long):
		return short == long[1:]
	case len(short) <= 1 || short[1:] == long[1:]:
		return true
	}
	return short[0] == long[1] && short[1] == long[0] && short[2:] == long[2:]
}
