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
