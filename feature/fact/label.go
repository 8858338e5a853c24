package fact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxAcronymLength = 6
	// maxQuoteWords parts a quoted name or string, which must be kept, from
	// quoted speech, which may be reworded.
	maxQuoteWords = 4
)

// romanNumerals are those from 2 on that are not also letters or words.
var romanNumerals = strings.Split("II III IV  VI VII VIII IX  XI XII XIII XIV XV XVI XVII XVIII XIX XX", " ")

// speltSuffixes are the signs of names such as C# and O-, in words.
var speltSuffixes = map[string]string{"sharp": "#", "plus": "+", "positive": "+", "minus": "-", "negative": "-"}

// readLabel reads a letter that names something, a Roman numeral, an acronym or a symbol.
func (r *reader) readLabel(i int) int {
	w := r.at(i)
	switch {
	case w.class == mark:
		return r.readSymbol(i)
	case w.class != letters:
		return 0
	case len(w.raw) == 1, len(w.lower) == len("α") && "α" <= w.lower && w.lower <= "ω":
		return r.readLetter(i)
	case w.isForeign():
		return r.readForeign(i)
	case !isUpper(w.raw[1]) && w.raw[1] != '.':
		return 0
	}

	if index := slices.Index(romanNumerals, w.raw); index >= 0 {
		n := numeral{value: float64(index + 2), digits: strconv.Itoa(index + 2), end: i + 1}
		r.addNumber(numbers, n.digits, i, n)
		return i + 1
	}

	name := strings.TrimSuffix(without(w.raw, "."), "s")
	isStressed := w.is(negator|filler|conjunction|auxiliary) && name != "IT" && name != "WHO"
	if r.shouts || len(name) > maxAcronymLength || !consistsOf(name, isUpper) || isStressed {
		return 0
	}
	r.add(acronyms, strings.ToLower(name), i, i+1)
	return i + 1
}

// isForeign reports whether a word starts with a letter of another script than Latin.
func (w *word) isForeign() bool {
	first, _ := utf8.DecodeRuneInString(w.raw)
	return w.class == letters && first >= utf8.RuneSelf && !unicode.In(first, unicode.Latin, unicode.Common)
}

// readForeign reads a run of words in another script. English text quotes them, and an
// English encoder cannot tell one from another.
func (r *reader) readForeign(i int) int {
	var words []string
	for r.at(i + len(words)).isForeign() {
		words = append(words, r.at(i+len(words)).lower)
	}
	r.add(foreignWords, strings.Join(words, " "), i, i+len(words))
	return i + len(words)
}

// readLetter reads the B of "plan B" and the x of "solve for x".
func (r *reader) readLetter(i int) int {
	w, before, after := r.at(i), r.at(i-1), r.at(i+1)
	isNamed := before.is(labelNoun) && !w.opens
	isJoined := !after.spaced && after.class == mark && isOneOf(after.raw[0], "-/&") && !r.at(i+2).spaced && !r.isOperand(i+2) // "e-mail", "w/ milk"

	if suffix := speltSuffixes[after.lower]; suffix != "" && (isUpper(w.raw[0]) && !w.opens || after.lower == "sharp" || r.lower(i+2) == "plus") && !r.isOperand(i+2) {
		end := i + 2
		if r.lower(end) == "plus" {
			suffix, end = "++", end+1
		}
		r.add(labels, w.lower+suffix, i, end)
		return end
	}

	switch {
	case w.lower == "a" || w.lower == "i":
		// These are words, unless no noun or verb can follow them.
		isLast := after.endsClause() || after.is(preposition|conjunction) || w.lower == "a" && after.is(auxiliary)
		isCapitalA := w.raw == "A" && !w.opens && before.class == letters && !r.shouts && !after.isCapitalized()
		isOperand := after.class == mark && !after.is(pause) && r.isOperand(i+2) || before.class == mark && r.owner(i-1) != nil && r.isOperand(i-2) && isLast
		if !isCapitalA && (!isNamed || !isLast) && !isOperand {
			return 0
		}
	case isJoined && !isUpper(w.raw[0]), w.lower == "u" && !isNamed && !w.isCapitalized():
		return 0
	}

	if w.raw == "I" && !r.shouts {
		r.addNumber(numbers, "1", i, numeral{value: 1, digits: "1", end: i + 1, isWeak: true})
		return i + 1
	}
	f := r.add(labels, w.lower, i, i+1)
	if isInitial := after.raw == "." && r.at(i+2).class == letters; !isNamed && (isLower(w.raw[0]) || isInitial) {
		f.traits |= weak
	}
	return i + 1
}

// readQuotes notes each short run of words between quotation marks, and each that is struck out.
func (r *reader) readQuotes() {
	for i := 0; i < len(r.words); i++ {
		opener := &r.words[i]
		isQuote := opener.raw == `"` || opener.raw == "'" && !r.at(i+1).spaced || opener.raw == "~~"
		if opener.class != mark || !isQuote || opener.fact > 0 || !opener.spaced && r.at(i-1).class != mark {
			continue
		}

		// A single quote may be an apostrophe, so its partner must be near.
		end := i + 1
		for end < len(r.words) && r.words[end].raw != opener.raw && (opener.raw == `"` || end-i <= maxLookAround) {
			end++
		}
		if end == len(r.words) && opener.raw == `"` {
			return
		}
		if r.at(end).raw != opener.raw || end == i+1 {
			continue
		}

		content := strings.ToLower(r.source[r.words[i+1].start:r.words[end-1].end])
		content = cmp.Or(strings.TrimRight(content, ".,!? "), content)
		if opener.raw == "~~" {
			r.note(strikings, content, i, end+1)
		} else if end-i-1 <= maxQuoteWords {
			r.note(quotes, content, i+1, end)
		}
		i = end
	}
}
