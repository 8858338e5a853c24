package fact

import (
	"slices"
	"strings"
)

// contraryWords has pairs of function words of which neither can replace the
// other in a sentence. Most prepositions can, as "at" and "on the weekend". The
// list was compiled for this package from general knowledge of English.
var contraryWords = []string{
	"against for", "for from", "from to", "from until", "by to", "by after", "after for", "for off", "by from",
	"off on", "over under", "after within", "at by", "off to", "no some", "all no", "for until",
}

// findSmallEdit reports the one word in which two texts differ, if it is a
// contrary function word, or a name whose case matters.
func (c *comparer) findSmallEdit() {
	if len(c.result.Conflicts) > 0 || len(c.a.terms) != len(c.b.terms) {
		return
	}

	edited := -1
	for i, x := range c.a.terms {
		p, q := c.a.source[x.start:x.end], c.b.source[c.b.terms[i].start:c.b.terms[i].end]
		if p == q || i == 0 && p[1:] == q[1:] && strings.EqualFold(p, q) {
			continue
		}
		if edited >= 0 {
			return
		}
		edited = i
	}
	if edited < 0 {
		return
	}

	x, y := c.a.terms[edited], c.b.terms[edited]
	p, q := c.a.source[x.start:x.end], c.b.source[y.start:y.end]
	switch {
	case strings.EqualFold(p, q) && isCaseSensitive(p, q):
		c.report(Identifier, "identifiers", x.fact(), y.fact(), true)
	case slices.Contains(contraryWords, x.lemma+" "+y.lemma), slices.Contains(contraryWords, y.lemma+" "+x.lemma):
		c.report(Connective, "words", x.fact(), y.fact(), true)
	}
}

// isCaseSensitive reports whether two spellings that differ only in case name
// different things: %m and %M, userId and UserID, us and US.
func isCaseSensitive(a, b string) bool {
	isCamel := func(s string) bool { return isLower(s[0]) && isCamelCase(s) }
	isEscape := isOneOf(a[0], `%\$`)
	isPronoun := (a == "us" || b == "us" || a == "it" || b == "it") && isUpper(a[1]) != isUpper(b[1])
	return isEscape || isPronoun || isCamel(a) && b != strings.ToLower(b) || isCamel(b) && a != strings.ToLower(a)
}
