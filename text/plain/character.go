package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The sets below were chosen from the Unicode code charts.
const (
	singleQuotes = "‘’‚‛ʼ′´‹›"
	doubleQuotes = "“”„‟″«»〝〞"
	hyphens      = "‐‑‒–−﹣－"
	longDashes   = "—―⸺﹘"
	// keptForms have a compatibility form that says something else, as "R" for the real numbers.
	keptForms = "™℠ªºℂℍℕℙℚℝℤ"

	// Each raised or lowered character, and below it its plain form.
	superscripts      = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱˣʸᵃᵇᵏᵐˢᵗᵈʳʰ"
	plainSuperscripts = "0123456789+-=()nixyabkmstdrh"
	subscripts        = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₓₐₖₘₜ"
	plainSubscripts   = "0123456789+-=()nijxakmt"
)

const (
	escape        = '\x1b'
	nonJoiner     = '\u200c'
	joiner        = '\u200d'
	fractionSlash = "\u2044"
	divisionSlash = "\u2215"
)

var slashes = strings.NewReplacer(fractionSlash, "/", divisionSlash, "/")

// foldCharacters applies NFKC (Unicode Standard Annex 15) wherever it keeps the
// meaning, folds quotes and dashes, and tidies white space.
func foldCharacters(input string) (string, edits) {
	w := rewriter{input: input}
	for at := 0; at < len(input); {
		c, next := input[at], byteAt(input, at+1)
		isPlainNext := ' ' < next && next < unicode.MaxASCII
		if ' ' < c && c < unicode.MaxASCII && next < utf8.RuneSelf || c == ' ' && isPlainNext && at > 0 {
			at++
			continue
		}

		end, with := foldGap(input, at)
		if end == at {
			end, with = foldCharacter(input, at)
		}
		w.replace(at, end, with)
		at = end
	}
	return w.result()
}

// foldGap reads the run of white space, invisible characters and long dashes
// that starts at an offset, and returns its end and its plain form.
func foldGap(input string, start int) (end int, with string) {
	breaks, spaced, dashed := 0, false, false
scan:
	for end = start; end < len(input); {
		r, size := utf8.DecodeRuneInString(input[end:])
		switch {
		case r == '\u2029':
			breaks += len(blockBreak)
		case r == '\n', r == '\u2028', r == '\u0085', r == '\r' && byteAt(input, end+1) != '\n':
			breaks++
		case r == escape:
			size = colourCodeLength(input[end:])
		case unicode.IsSpace(r) || unicode.IsControl(r):
			spaced = true
		case r < utf8.RuneSelf:
			break scan
		case strings.ContainsRune(longDashes, r):
			dashed = true
		case !isInvisible(r) || end == start && isJoining(input, end, r):
			break scan
		}
		end += size
	}

	with = gapForm(breaks, spaced, dashed)
	if dashed && breaks == 0 && input[start] == ' ' && strings.HasSuffix(input[:end], "—") && isLower(byteAt(input, end)) {
		with = " --" // An editor made the dash from the two hyphens of a flag.
	}
	if start == 0 {
		with = strings.TrimLeft(with, " \n")
	}
	if end == len(input) {
		with = strings.TrimRight(with, " \n")
	}
	return end, with
}

func gapForm(breaks int, spaced, dashed bool) string {
	switch {
	case breaks > 1 && dashed:
		return blockBreak + "- "
	case breaks > 1:
		return blockBreak
	case dashed:
		return " - "
	case breaks == 1:
		return "\n"
	case spaced:
		return " "
	}
	return ""
}

// colourCodeLength returns the length of the terminal colour code (ECMA-48, SGR)
// that starts s, or 1 for a lone escape character.
func colourCodeLength(s string) int {
	end := skip(s, len("\x1b["), func(c byte) bool { return isDigit(c) || c == ';' })
	if byteAt(s, 1) == '[' && byteAt(s, end) == 'm' {
		return end + 1
	}
	return 1
}

// isInvisible reports whether r only steers how its neighbours are drawn. The
// tag characters that spell a region's flag do more.
func isInvisible(r rune) bool {
	const keycap, firstTag, lastTag = '\u20e3', '\U000e0020', '\U000e007f'
	return r == keycap || unicode.Is(unicode.Variation_Selector, r) || unicode.Is(unicode.Cf, r) && (r < firstTag || r > lastTag)
}

// isJoining reports whether r, at the given offset, is a joiner that belongs to
// an emoji or to a word of a script such as Persian.
func isJoining(input string, at int, r rune) bool {
	if r != joiner && r != nonJoiner {
		return false
	}
	next, _ := utf8.DecodeRuneInString(input[at+utf8.RuneLen(r):])
	return byteAt(input, at-1) >= utf8.RuneSelf && next > unicode.MaxLatin1 && next != utf8.RuneError &&
		(unicode.IsSymbol(next) || unicode.IsLetter(next) && !unicode.Is(unicode.Latin, next))
}

// foldCharacter returns the end and the plain form of the character at an offset, with its accents.
func foldCharacter(input string, at int) (end int, with string) {
	r, size := utf8.DecodeRuneInString(input[at:])
	end = at + size
	before := byteAt(input, at-1)

	switch {
	case r < utf8.RuneSelf:
	case strings.ContainsRune(singleQuotes, r):
		return end, "'"
	case strings.ContainsRune(doubleQuotes, r):
		return end, `"`
	case strings.ContainsRune(hyphens, r):
		return end, "-"
	case strings.ContainsRune(keptForms, r), '①' <= r && r <= '⑳':
		return end, input[at:end]
	case input[at:end] == fractionSlash, input[at:end] == divisionSlash:
		return end, "/"
	case strings.ContainsRune(superscripts, r):
		end, with = transcribe(input, at, superscripts, plainSuperscripts)
		if strings.HasPrefix(input[end:], fractionSlash) {
			return end, apart(before, with) // a numerator
		}
		opener, closer := raised(with)
		return end, opener + with + closer
	case strings.ContainsRune(subscripts, r):
		end, with = transcribe(input, at, subscripts, plainSubscripts)
		if strings.HasSuffix(input[:at], fractionSlash) {
			return end, with // a denominator
		}
		return end, lowered(before, with) + with
	}

	end = clusterEnd(input, end)
	with = input[at:end]
	if norm.NFKC.QuickSpanString(with) == len(with) {
		return end, with
	}
	return end, compatibilityForm(r, before, with)
}

// clusterEnd returns the end of the accents that follow a character.
func clusterEnd(input string, end int) int {
	for byteAt(input, end) >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(input[end:])
		if norm.NFKC.PropertiesString(input[end:]).BoundaryBefore() || isInvisible(r) {
			break
		}
		end += size
	}
	return end
}

// compatibilityForm returns the NFKC form of a cluster that starts with r, mended where that misleads.
func compatibilityForm(r rune, before byte, cluster string) string {
	const firstSquaredUnit, lastSquaredUnit = '\u3380', '\u33df'
	folded := norm.NFKC.String(cluster)
	last := len(folded) - 1

	switch {
	case folded[0] == ' ':
		return cluster // an accent that stands alone
	case strings.Contains(folded, fractionSlash):
		return apart(before, slashes.Replace(folded))
	case firstSquaredUnit <= r && r <= lastSquaredUnit && isDigit(folded[last]):
		return slashes.Replace(folded[:last]) + "^" + folded[last:]
	case strings.Contains(folded, divisionSlash):
		return slashes.Replace(folded)
	}
	return folded
}

// apart keeps a fraction from running into the whole number before it.
func apart(before byte, fraction string) string {
	if isDigit(before) {
		return " " + fraction
	}
	return fraction
}

// transcribe returns the end of the run of characters of a set that starts at an
// offset, and the plain forms of those characters.
func transcribe(input string, at int, set, plainForms string) (end int, plain string) {
	var forms []byte
	for end = at; end < len(input); {
		r, size := utf8.DecodeRuneInString(input[end:])
		index := strings.IndexRune(set, r)
		if index < 0 {
			break
		}
		forms = append(forms, plainForms[utf8.RuneCountInString(set[:index])])
		end += size
	}
	return end, string(forms)
}

// raised returns what goes around raised text: "x^2", "x^(n+1)", but "1st".
func raised(content string) (opener, closer string) {
	switch content {
	case "", "st", "nd", "rd", "th", "®", "™":
		return "", ""
	}
	if content[0] == '(' || content[0] == '[' || skip(content, 1, isAlnum) == len(content) {
		return "^", ""
	}
	return "^(", ")"
}

// lowered returns what goes before lowered text: "x_i" and "101_2", but "CO2".
func lowered(before byte, content string) string {
	if !isDigit(before) && skip(content, 0, isDigit) == len(content) {
		return ""
	}
	return "_"
}
