package fact

import "strings"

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
