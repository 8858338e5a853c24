package fact

import (
	"strings"
	"unicode/utf8"
)

// maxNameLength bounds the search for a technical string, which may fail and
// start again a word later. A URL is always taken whole.
const maxNameLength = 256

func isNameByte(c byte) bool { return isAlnum(c) || c == '_' }

func isPathByte(c byte) bool {
	return isNameByte(c) || c >= utf8.RuneSelf && c < 0xe0 || isOneOf(c, `./\-~*:{}$%+@`)
}

// technicalAt returns the set and the length of the technical string that starts
// s, or a length of 0. The byte before s is no letter or digit.
func (l *lexicon) technicalAt(s string, before byte) (*set, int) {
	// Most words are small letters up to a space, with perhaps a capital before and a stop after.
	end := skip(s, 1, isLower)
	if isOneOf(byteAt(s, end), ".,?!") {
		end++
	}
	if (isLetter(s[0]) || end == 1) && byteAt(s, end) <= ' ' {
		return nil, 0
	}

	window := s[:min(len(s), maxNameLength)]
	scheme := skip(window, 0, isAlnum)
	if scheme > 0 && strings.HasPrefix(s[scheme:], "://") || hasPrefixFold(s, "www.") {
		return urls, urlLength(s)
	}
	if length := emailLength(window); length > 0 {
		return emails, length
	}

	if before <= ' ' || isOneOf(before, `"'([=`) {
		if found, length := prefixedAt(window); length > 0 {
			return found, length
		}
	}
	if !isNameByte(s[0]) {
		return nil, 0
	}

	name := window[:nameLength(window)]
	if byteAt(window, len(name)) >= utf8.RuneSelf && emojiLength(s[len(name):], false) == 0 {
		return nil, 0 // a word with an accent
	}
	if l.isHost(name) {
		return urls, urlLength(s)
	}
	if length := l.relativePathLength(window, name); length > 0 {
		return paths, length
	}
	return l.classifyName(name, s[len(name):])
}

// prefixedAt reads the strings that their first character gives away.
func prefixedAt(s string) (*set, int) {
	second := byteAt(s, 1)
	switch {
	case s[0] == '-' || s[0] == '+':
		const mostModeLetters = 3 // as in chmod +rwx
		start := skip(s, 1, func(c byte) bool { return c == '-' })
		end := start + nameLength(s[start:])
		if start <= len("--") && isLetter(byteAt(s, start)) && byteAt(s, end) != '-' && (s[0] == '-' || end-start <= mostModeLetters) {
			return flags, end
		}

	case s[0] == '<':
		start := skip(s, 1, func(c byte) bool { return c == '/' })
		end := skip(s, skip(s, start, isNameByte), func(c byte) bool { return c == '/' })
		if isLetter(byteAt(s, start)) && byteAt(s, end) == '>' {
			return identifiers, end + 1
		}

	case isOneOf(s[0], "$@#%") && (isLetter(second) || second == '_') && !isDigit(byteAt(s, 2)), s[0] == '#' && isColourCode(s[1:]):
		return identifiers, 1 + nameLength(s[1:])

	case hasPrefixFold(s, ".net") && !isAlnum(byteAt(s, len(".net"))):
		return labels, len(".net")

	case s[0] == '/' && (isNameByte(second) || second == '.'), s[0] == '.' && isLetter(second), s[0] == '*' && (second == '.' || isLetter(second)),
		isLetter(s[0]) && second == ':' && isOneOf(byteAt(s, 2), `\/`), strings.HasPrefix(s, `\\`),
		strings.HasPrefix(s, "~/"), strings.HasPrefix(s, "./"), strings.HasPrefix(s, "../"):
		return paths, pathLength(s)

	case strings.HasPrefix(s, "**") && isLetter(byteAt(s, 2)):
		return paths, pathLength(s)

	case s[0] == '\\' && isLetter(second):
		return identifiers, skip(s, 1, isLetter)
	}
	return nil, 0
}

func isColourCode(s string) bool {
	code := s[:skip(s, 0, isAlnum)]
	return code != "" && !consistsOf(code, isDigit)
}

// urlLength returns the length of a URL, less the punctuation of the sentence around it.
func urlLength(s string) int {
	depth := 0
	end := skip(s, 0, func(c byte) bool {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		return c > ' ' && depth >= 0 && !isOneOf(c, `<>"`)
	})
	return len(strings.TrimSuffix(strings.TrimRight(s[:end], ".,;:!?']"), "'s"))
}

func emailLength(s string) int {
	at := skip(s, 0, func(c byte) bool { return isNameByte(c) || isOneOf(c, ".+-%") })
	if !isNameByte(s[0]) || byteAt(s, at) != '@' {
		return 0
	}
	host := s[at+1 : at+1+nameLength(s[at+1:])]
	if !strings.Contains(host, ".") || !isLetter(host[len(host)-1]) {
		return 0
	}
	return at + 1 + len(host)
}

func pathLength(s string) int {
	end := len(strings.TrimRight(s[:skip(s, 0, isPathByte)], ".:-"))
	for end > 0 && end < len(s) && !utf8.RuneStart(s[end]) {
		end--
	}
	return end
}

// nameLength returns the length of the letters, digits and underscores that
// start s, with the single points and hyphens and the double colons between them.
func nameLength(s string) int {
	end := skip(s, 0, isNameByte)
	for end > 0 {
		joint := 1
		if strings.HasPrefix(s[end:], "::") {
			joint = len("::")
		} else if !isOneOf(byteAt(s, end), ".-") {
			break
		}
		if !isNameByte(byteAt(s, end+joint)) {
			break
		}
		end = skip(s, end+joint, isNameByte)
	}
	return end
}

// endsIn reports whether the part of name after its last point has a role. A
// part such as "It" begins a sentence whose space was forgotten.
func (l *lexicon) endsIn(name string, r role) bool {
	dot := strings.LastIndexByte(name, '.')
	last := strings.TrimRight(name[dot+1:], "0123456789")
	isSentence := len(last) == len("It") && isUpper(last[0]) && isLower(last[1])
	return dot > 0 && !isSentence && l.find(strings.ToLower(last)).is(r)
}

func (l *lexicon) isHost(name string) bool {
	return l.endsIn(name, topDomain) && isLetter(name[len(name)-1]) && !strings.Contains(name, "_") && !strings.EqualFold(name, "asp.net")
}

// relativePathLength returns the length of a path such as "src/main.go" that
// starts s, or 0 for "and/or", "km/h" and "3/4".
func (l *lexicon) relativePathLength(s, name string) int {
	if !isOneOf(byteAt(s, len(name)), `/\`) || !isLetter(s[0]) {
		return 0
	}
	path := s[:pathLength(s)]
	if l.find(name).is(folder) || strings.ContainsAny(path, `_\`) || l.endsIn(path, extension) || len(name) > 1 && strings.HasSuffix(path, "/") {
		return len(path)
	}
	return 0
}

// classifyName decides whether a name, followed by rest, is technical.
func (l *lexicon) classifyName(name, rest string) (*set, int) {
	hasLetter := strings.ContainsFunc(name, func(c rune) bool { return isLetter(byte(c)) })
	if !hasLetter {
		return nil, 0
	}
	if suffix := symbolSuffix(name, rest); suffix > 0 {
		return labels, len(name) + suffix
	}

	isCall := strings.HasPrefix(rest, "(") && len(name) > 1 && isLetter(name[0]) && !hasPrefixFold(rest, "(s)") && !hasPrefixFold(rest, "(es)")
	switch {
	case strings.HasPrefix(rest, "()"):
		return identifiers, len(name) + len("()")
	case isVersion(name):
		return versions, len(name)
	case l.endsIn(name, extension) && !isCall:
		return paths, len(name)
	case strings.ContainsAny(name, "_:"), isCall && isLower(name[0]) && skip(rest, 1, func(c byte) bool { return c > ' ' && c != ')' }) < maxArgument:
		return identifiers, len(name)
	case hasDigit(name):
		if length := l.codeLength(name); length > 0 {
			return identifiers, length
		}
	case strings.Contains(name, ".") && name[1] != '.' && !strings.EqualFold(name, "ph.d"):
		return identifiers, len(name)
	}

	if first, _, _ := strings.Cut(name, "-"); isCamelCase(first) && l.symbols[first] == nil && l.find(strings.ToLower(first)) == unknown {
		return identifiers, len(first)
	}
	return nil, 0
}

// maxArgument is the longest first argument after which "name(" is taken for a call.
const maxArgument = 32

// symbolSuffix returns the length of the signs that end a name such as C++, F# or A-.
func symbolSuffix(name, rest string) int {
	for _, suffix := range [...]string{"++", "#", "+", "-", "*"} {
		next := byteAt(rest, len(suffix))
		if !strings.HasPrefix(rest, suffix) || isLetter(next) || isOneOf(next, "=>(-") {
			continue
		}
		isGrade := len(name) <= len("AB") && consistsOf(name, isUpper) && !isDigit(next)
		if isGrade || len(name) == 1 && (suffix == "#" || suffix == "++" && name[0]|caseBit == 'c') {
			return len(suffix)
		}
	}
	return 0
}

// isVersion recognises "v2", "v2.4.1", "3.x" and "1.2.0-rc1".
func isVersion(name string) bool {
	if name[0]|caseBit == 'v' {
		digits := skip(name, 1, isDigit)
		return digits > 1 && (digits == len(name) || name[digits] == '.')
	}
	end := skip(name, 0, func(c byte) bool { return isDigit(c) || c == '.' })
	number, tail := name[:end], strings.TrimPrefix(name[end:], "-")
	isPrerelease := hasPrefixFold(tail, "rc") || hasPrefixFold(tail, "beta") || hasPrefixFold(tail, "alpha")
	return strings.Count(number, ".") > 1 || strings.HasSuffix(number, ".") && tail == "x" || strings.Contains(number, ".") && isPrerelease
}

// codeLength returns the length of a name of letters and digits if it is a code
// such as "E404" or "us-east-1", and 0 if it is words and numbers that are
// written together, such as "5kg", "3-year-old" and "mid-2020".
func (l *lexicon) codeLength(name string) int {
	const isoDate = len("2025-06-09")
	if byteAt(name, isoDate) == 'T' && !strings.ContainsFunc(name[:isoDate], func(c rune) bool { return isLetter(byte(c)) }) {
		return 0
	}

	if mantissa, exponent, ok := strings.Cut(name, "e-"); ok && consistsOf(without(mantissa, "."), isDigit) && smallNumber(exponent) >= 0 {
		return 0
	}

	length, previous := 0, ""
	for part := range strings.SplitSeq(name, "-") {
		switch {
		case previous != "" && isDigit(part[0]) && l.takesNumber(previous):
			return len(name)
		case hasDigit(part) && !l.isNumberAndUnit(part):
			if length == 0 && isWordAfter(name[len(part):]) {
				return len(part) // "A4-sized"
			}
			return len(name)
		case length > 0 && isDigit(name[0]) && consistsOf(part, isUpper) && l.find(strings.ToLower(part)) == unknown:
			return len(name) // "1099-MISC"
		}
		length, previous = length+len(part)+1, part
	}
	return 0
}

// isWordAfter reports whether s is a hyphen and a word that makes a compound.
func isWordAfter(s string) bool {
	return strings.HasPrefix(s, "-") && consistsOf(s[1:], isLower) && len(s) > len("-prod")
}

// takesNumber reports whether a word, a hyphen and a number make a code.
func (l *lexicon) takesNumber(word string) bool {
	e := l.find(strings.ToLower(word))
	isVariable := len(word) == 1 && isLower(word[0])
	isZone := strings.EqualFold(word, "utc") || strings.EqualFold(word, "gmt")
	return consistsOf(word, isLetter) && !isVariable && !isZone && e.month == 0 && (!e.is(numberPrefix) || consistsOf(word, isUpper))
}

// isNumberAndUnit reports whether every run of letters in s belongs with the
// numbers beside it, as in "5kg", "1h30m", "3rd", "4x4" and "USD100".
func (l *lexicon) isNumberAndUnit(s string) bool {
	const mostRuns, shortestWord = 2, 4
	isNumeric := func(c byte) bool { return isDigit(c) || c == '.' }

	for at, runs := 0, 0; ; runs++ {
		start := skip(s, at, isNumeric)
		if start == len(s) {
			return true
		}
		at = skip(s, start, isLetter)
		run, lower := s[start:at], strings.ToLower(s[start:at])
		u, e := l.unitOf(run), l.find(lower)

		var fits bool
		switch {
		case start == 0:
			fits = u != nil && u.isMoney && len(run) > 1 || e.month > 0
		case at < len(s):
			fits = lower == "x" && s[:start] != "0" || lower == "e" && start <= len("1.23") && len(s)-at <= 2 ||
				u != nil && (u.dimension == seconds || lower == "ft") && consistsOf(run, isLower)
		default:
			fits = u != nil || e.month > 0 || isNumberSuffix(lower) || len(run) >= shortestWord && consistsOf(run, isLower)
		}
		if !fits || runs == mostRuns {
			return false
		}
	}
}

func isNumberSuffix(lower string) bool {
	switch lower {
	case "st", "nd", "rd", "th", "am", "pm", "a", "p", "x", "y", "k", "bn", "mn", "s", "ish":
		return true
	}
	return false
}

// isCamelCase recognises "getUser" and "NullPointerException", but not "iPhone", "McCoy" or "URLs".
func isCamelCase(s string) bool {
	for i := len("Mac"); i < len(s)-1; i++ {
		if isUpper(s[i]) && isLower(s[i-1]) {
			return true
		}
	}
	return len(s) > len("isOk") && isLower(s[0]) && isLower(s[1]) && isUpper(s[2])
}

// readTechnical gives a technical string its canonical value.
func (r *reader) readTechnical(i int) int {
	w := &r.words[i]
	f := r.add(w.set, w.lower, i, i+1)
	switch w.set {
	case urls:
		f.Value = canonicalURL(w.raw)
	case versions:
		written := strings.TrimPrefix(w.lower, "v")
		f.Value, f.parts[0] = canonicalVersion(written), written
	case flags:
		f.Value = w.raw
	case paths:
		f.Value = r.canonicalPath(w)
	case identifiers:
		f.Value = strings.TrimSuffix(w.lower, "()")
		if hasDigit(w.raw) {
			f.Value = canonicalCode(f.Value)
			f.parts[0] = numberWithin(f.Value)
		} else if isUpper(w.raw[0]) && consistsOf(w.raw, isLetter) || startsSentence(w.raw) {
			f.traits |= weak // perhaps a brand, or a forgotten space
		}
	}
	return i + 1
}

// numberWithin returns the number that ends a code such as "iphone15", or that starts one such as "2fa".
func numberWithin(code string) string {
	if digits := skip(code, 0, isDigit); digits > 0 && len(code)-digits > 1 && consistsOf(code[digits:], isLetter) {
		return code[:digits]
	}
	return code[skip(code, 0, func(c byte) bool { return !isDigit(c) }):]
}

// startsSentence reports whether s could be two words with a point and no space between them.
func startsSentence(s string) bool {
	_, next, _ := strings.Cut(s, ".")
	return isUpper(byteAt(next, 0)) && consistsOf(next, isLetter)
}

// canonicalCode drops the hyphens beside letters, which people write or not.
func canonicalCode(code string) string {
	if !strings.ContainsAny(code, "-#") {
		return code
	}
	kept := make([]byte, 0, len(code))
	for i := range len(code) {
		if !isOneOf(code[i], "-#") || isDigit(byteAt(code, i-1)) && isDigit(byteAt(code, i+1)) {
			kept = append(kept, code[i])
		}
	}
	return string(kept)
}

// canonicalURL drops what does not change where a URL leads. The scheme stays
// unless it is https, which a URL without one is taken to have.
func canonicalURL(raw string) string {
	scheme, rest, found := strings.Cut(raw, "://")
	if !found {
		scheme, rest = "https", raw
	}
	hostEnd := skip(rest, 0, func(c byte) bool { return !isOneOf(c, "/?#") })
	address := strings.TrimPrefix(strings.ToLower(rest[:hostEnd]), "www.") + strings.TrimSuffix(rest[hostEnd:], "/")
	if strings.EqualFold(scheme, "https") {
		return address
	}
	return strings.ToLower(scheme) + "://" + address
}

// canonicalPath drops a leading "./" and a final slash. Case counts, except on Windows.
func (r *reader) canonicalPath(w *word) string {
	path := w.raw
	if byteAt(path, 1) == ':' || strings.Contains(path, `\`) {
		path = strings.ReplaceAll(w.lower, `\`, "/")
	} else if r.shouts {
		path = w.lower
	}
	return strings.TrimSuffix(strings.TrimPrefix(path, "./"), "/")
}

// canonicalVersion drops the zeros that end a version: 3.0 is 3, but 3.10 is not 3.1.
func canonicalVersion(version string) string {
	version = without(version, "-")
	for strings.HasSuffix(version, ".0") {
		version = strings.TrimSuffix(version, ".0")
	}
	return version
}
