package fact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
)

// scan cuts the text that the tokens cover into words.
func (r *reader) scan(s text.Sentence) {
	if !hasOffsets(s) {
		s = withOffsets(s)
	}
	r.source, r.tokens, r.shouts = s.Text, s.Tokens, true

	for first := 0; first < len(s.Tokens); {
		// A run of tokens ends where some text was left out.
		end, until := first+1, s.Tokens[first].End
		for end < len(s.Tokens) && (s.Tokens[end].Start <= until || isBlank(s.Text[until:s.Tokens[end].Start])) {
			end, until = end+1, max(until, s.Tokens[end].End)
		}
		r.scanRun(first, end, until)
		first = end
	}
}

func hasOffsets(s text.Sentence) bool {
	previous := 0
	for i := range s.Tokens {
		token := &s.Tokens[i]
		if token.Start < previous || token.End <= token.Start || token.End > len(s.Text) {
			return false
		}
		previous = token.Start
	}
	return true
}

// withOffsets returns a copy of s whose text is its forms joined by spaces.
func withOffsets(s text.Sentence) text.Sentence {
	var joined strings.Builder
	tokens := make([]text.Token, len(s.Tokens))
	for i, token := range s.Tokens {
		if i > 0 {
			joined.WriteByte(' ')
		}
		token.Start = joined.Len()
		joined.WriteString(token.Form)
		token.End = joined.Len()
		tokens[i] = token
	}
	return text.Sentence{Text: joined.String(), Tokens: tokens}
}

// scanRun reads the words of the tokens from token to endToken, which end at byte until.
func (r *reader) scanRun(token, endToken, until int) {
	source := r.source[:until]
	spaced, opens := true, true

	for at := r.tokens[token].Start; at < until; {
		c, size := utf8.DecodeRuneInString(source[at:])
		if isSpace(c) {
			spaced, opens = true, opens || c == '\n'
			at += size
			continue
		}

		r.words = append(r.words, word{})
		w := &r.words[len(r.words)-1]
		w.start, w.spaced, w.opens = at, spaced, opens
		r.cut(w, source)
		for token < endToken-1 && r.tokens[token].End <= w.start {
			token++
		}
		r.annotate(w, token, endToken)

		at, spaced = w.end, false
		isStop := w.is(pause) && isOneOf(w.raw[0], ".?!") && !isAlnum(byteAt(source, at)) && !r.at(len(r.words)-2).is(abbreviated)
		opens = w.class == mark && opens || isStop
	}
}

// cut finds the class, the end and the forms of the word that starts at w.start.
func (r *reader) cut(w *word, source string) {
	rest, before := source[w.start:], byteAt(source, w.start-1)
	length := 0
	continuesFigure := before == '-' && isDigit(byteAt(source, w.start-2)) && isDigit(rest[0])
	if !isAlnum(before) && before != '%' && !continuesFigure {
		w.set, length = r.lexicon.technicalAt(rest, before)
	}

	first, _ := utf8.DecodeRuneInString(rest)
	switch {
	case length > 0:
		w.class = technical
	case isDigit(rest[0]), rest[0] == '.' && isDigit(byteAt(rest, 1)) && !isAlnum(before) && before != '.' && r.lower(len(r.words)-2) != "rs":
		w.class, length = figure, figureLength(rest, before)
		r.figureCount++
	case unicode.IsLetter(first) && first != 'º':
		w.class, length = letters, lettersLength(rest)
		isJoined := byteAt(rest, length) == '-' && r.lexicon.find(strings.ToLower(rest[:length])).is(joinedPrefix) || strings.HasPrefix(rest, "non ")
		if isJoined && isLetter(byteAt(rest, length+1)) {
			prefix := length
			length += 1 + lettersLength(rest[length+1:])
			w.lower = strings.ToLower(rest[:prefix] + rest[prefix+1:length]) // "re-install"
		}
	case cliticLength(rest) > 0 && (isAlnum(before) || w.spaced):
		w.class, length = letters, cliticLength(rest)
	case emojiLength(rest, w.spaced) > 0:
		w.class, length = emoji, emojiLength(rest, w.spaced)
	default:
		w.class, length = mark, markLength(rest, w.spaced)
	}

	w.raw, w.end = rest[:length], w.start+length
	if w.lower == "" {
		w.lower = strings.ToLower(w.raw)
	}
	if r.shouts && w.class == letters {
		r.shouts = !strings.ContainsFunc(w.raw, unicode.IsLower)
	}
}

// annotate gives a word its tokens, the tag and lemma of the first, and its entry in the lexicon.
func (r *reader) annotate(w *word, token, endToken int) {
	w.token, w.endToken = token, token+1
	for w.endToken < endToken && r.tokens[w.endToken].Start < w.end {
		w.endToken++
	}

	w.entry = r.lexicon.find(w.lower)
	isCutShort := w.lower == "ca" || w.lower == "wo" || w.lower == "sha"
	if w.fullForm != "" && (!isCutShort || cliticLength(strings.TrimPrefix(r.source[w.end:], " ")) > 0) {
		w.lower = w.fullForm
		w.entry = r.lexicon.find(w.lower)
	}

	if w.set == identifiers && w.entry != unknown && hasDigit(w.raw) {
		w.class = letters // "2day", "mp3"
	}

	t := &r.tokens[token]
	w.tag, w.lemma = t.Tag, w.lower
	if t.Start == w.start && t.End == w.end && t.Lemma != "" && w.class == letters && len(w.lower) >= len(w.raw) {
		w.lemma = t.Lemma
	}
	w.base = w.entry
	if w.lemma != w.lower {
		w.base = r.lexicon.find(w.lemma)
	}
	if w.entry == unknown {
		w.entry = w.base
	}
	if w.isContent() {
		w.key = stemKey(w.lemma)
	}
	r.hasVersions = r.hasVersions || w.is(versionCue)
}

// lettersLength returns the length of the word that starts s, without its
// clitic. An abbreviation such as "a.m." or "U.S." keeps its points.
func lettersLength(s string) int {
	const can, cannot = "can", "cannot"
	if end := skip(s, 1, isLower); byteAt(s, end) == ' ' && end != len(cannot) {
		return end
	}

	dotted := 0
	for isLetter(byteAt(s, dotted)) && byteAt(s, dotted+1) == '.' {
		dotted += len("a.")
	}
	if dotted > 0 && isLetter(byteAt(s, dotted)) && !isAlnum(byteAt(s, dotted+1)) {
		return dotted + 1
	}
	if dotted > len("a.") {
		return dotted
	}

	for i, c := range s {
		isInner := c == '\'' && isLetter(byteAt(s, i+1))
		switch {
		case i > 0 && (c == '\'' || c|caseBit == 'n') && cliticLength(s[i:]) > 0:
			return i
		case i == len(can) && hasPrefixFold(s, cannot):
			return i
		case !isInner && !unicode.IsLetter(c) && !unicode.IsMark(c), i > 0 && c == 'º':
			return i
		}
	}
	return len(s)
}

// cliticLength returns the length of the "n't", "'ll" or the like that starts s, or 0.
func cliticLength(s string) int {
	if byteAt(s, 0) != '\'' && byteAt(s, 1) != '\'' {
		return 0
	}
	for _, clitic := range [...]string{"n't", "'s", "'ll", "'re", "'ve", "'d", "'m"} {
		if next := byteAt(s, len(clitic)); hasPrefixFold(s, clitic) && !isAlnum(next) && next != '\'' {
			return len(clitic)
		}
	}
	return 0
}

// figureLength returns the length of the figure that starts s. A comma belongs
// to it if it groups digits or is a decimal comma, but not in a list such as "1,2,3" or "(6,8)".
func figureLength(s string, before byte) int {
	const group = 3
	end := skip(s, 1, isDigit)
	for isOneOf(byteAt(s, end), ".,:_") && isDigit(byteAt(s, end+1)) {
		next := skip(s, end+1, isDigit)
		digits := next - end - 1
		if s[end] == '_' && digits != group {
			break
		}
		if s[end] == ',' && digits != group {
			continues := byteAt(s, next) == ',' && isDigit(byteAt(s, next+1))
			isIndian := continues && digits == 2 && skip(s, next+1, isDigit)-next > 2
			if !isIndian && (continues || digits > group || isOneOf(before, "([,") || strings.Contains(s[:end], ",")) {
				break
			}
		}
		end = next
	}
	return end
}

// longMarks are the operators of several characters in common programming
// languages, and the brackets of the Penn Treebank, longest first.
var longMarks = strings.Fields(`-LRB- -RRB- -LSB- -RSB- -LCB- -RCB-
	=== !== <=> >>> <<= >>= ... +/-
	~~ == != <= >= <> =~ && || ++ -- -> => <- << >> += -= *= /= := ** // ?? ?. :: |> $? $! $@ $# $* $$`)

func markLength(s string, spaced bool) int {
	if next := byteAt(s, 1); next > ' ' && (!isAlnum(next) || s[0] == '-') && (spaced || s[0] != '$') {
		for _, m := range longMarks {
			if strings.HasPrefix(s, m) {
				return len(m)
			}
		}
	}
	_, size := utf8.DecodeRuneInString(s)
	return size
}
