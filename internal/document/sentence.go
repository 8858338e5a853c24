package document

import (
	"hash/crc32"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/plain"
)

const (
	// MostBytes is the length of the longest key of prose, about 250 words. It keeps a
	// sentence within a detector's usual limit of 2,000 tokens. A longer one is cut.
	MostBytes = 1500
	// mostMarkedUpBytes is the length of the longest sentence with its markup, which may
	// hold a whole picture.
	mostMarkedUpBytes = 10 * MostBytes
	// windowBytes is how much the annotator is given at once. It is within its limit on tokens.
	windowBytes = 8000
)

// sentences divides a block. Prose is divided in its plain form, so that markup neither
// hides the end of a sentence nor is cut in two.
func (b *block) sentences(annotator text.Annotator) iter.Seq2[Sentence, error] {
	return func(yield func(Sentence, error) bool) {
		first := b.lines[0]
		if first.kind == codeLine || first.kind == rowLine {
			yield(b.whole(), nil)
			return
		}

		normal := plain.Normalize(b.text[first.marker:])
		words := normal.String()
		from, wordsFrom := 0, 0
		for next, err := range starts(annotator, words) {
			if err != nil {
				yield(Sentence{}, err)
				return
			}
			at, _ := normal.Source(next, next+1)
			at = withOpeningMarkup(b.text, first.marker+at)
			if at <= max(from, first.marker) || !HasWord(words[wordsFrom:next]) || !HasWord(b.text[from:at]) {
				continue
			}
			if !yield(b.prose(from, at, collapse(words[wordsFrom:next])), nil) {
				return
			}
			from, wordsFrom = at, next
		}
		yield(b.prose(from, len(b.text), collapse(words[wordsFrom:])), nil)
	}
}

// whole returns a line of code or a row.
func (b *block) whole() Sentence {
	s := b.sentence(0, len(b.text))
	if b.lines[0].kind == codeLine {
		s.Kind, s.Key = Verbatim, s.Text
		return s
	}

	var keys []string
	for _, cell := range s.Cells() {
		keys = append(keys, cell.Key)
	}
	s.Kind, s.Key = Row, strings.Join(keys, " | ")
	if !s.suitsModel() {
		s.Kind = Verbatim
	}
	return s
}

func (b *block) prose(from, to int, key string) Sentence {
	s := b.sentence(trim(b.text, from, to))
	s.Key = key
	if from == 0 {
		s.Marker = min(b.lines[0].marker, len(s.Text))
	}
	if !s.suitsModel() {
		s.Kind = Verbatim
	}
	return s
}

func (s Sentence) suitsModel() bool {
	return HasWord(s.Key) && len(s.Key) <= MostBytes && len(s.Text) <= mostMarkedUpBytes
}

func (b *block) sentence(from, to int) Sentence {
	s := Sentence{Text: b.text[from:to], block: b, at: from}
	s.Line, s.Start = b.place(from)
	_, last := b.place(to - 1)
	s.End = last + 1
	return s
}

// withOpeningMarkup moves the start of a sentence back over any marks of emphasis or a link.
func withOpeningMarkup(s string, at int) int {
	before := strings.TrimRight(s[:at], "*_`[!")
	if strings.HasSuffix(before, " ") {
		return len(before)
	}
	return at
}

// starts yields the offset of each sentence but the first.
func starts(annotator text.Annotator, words string) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for from := 0; from < len(words); {
			window := words[from:runeStart(words, from+windowBytes)]
			ends, err := endsIn(annotator, window)
			if err != nil {
				yield(0, err)
				return
			}
			// The window's end may have cut the last sentence short, so it is read again.
			if from+len(window) < len(words) {
				ends = ends[:len(ends)-1]
			}

			for _, end := range ends {
				if from+end < len(words) && !yield(from+end, nil) {
					return
				}
			}
			from += ends[len(ends)-1]
		}
	}
}

// endsIn divides a window into stretches of at most MostBytes, and returns their ends.
func endsIn(annotator text.Annotator, window string) ([]int, error) {
	var found []int
	if HasWord(window) && strings.ContainsAny(strings.TrimRight(window, sentenceEnds), sentenceEnds+"\n") {
		sentences, err := annotator.Annotate(window)
		if err != nil {
			return nil, err
		}
		for i, s := range sentences {
			for k, token := range s.Tokens {
				if k == 0 && i > 0 || startsAfterAbbreviation(s, k) {
					found = append(found, token.Start)
				}
			}
		}
	}

	for _, match := range footnotedEnd.FindAllStringSubmatchIndex(window, -1) {
		found = append(found, match[2])
	}
	slices.Sort(found)

	var ends []int
	from := 0
	for _, end := range append(slices.Compact(found), len(window)) {
		for end-from > MostBytes {
			from += cutPoint(window[from:])
			ends = append(ends, from)
		}
		ends, from = append(ends, end), end
	}
	return ends, nil
}

// footnotedEnd matches the end of a sentence that marks such as "[2]" or "[^fee]" hide from
// the annotator. Its group is the next sentence's capital.
var footnotedEnd = regexp.MustCompile(`[.?!]["')]?(?:\[(?:\d+|\^[\w-]+)\])+ (\p{Lu})`)

// finalAbbreviation matches those that often end a sentence, as in "vitamin C." or "Acme Inc."
var finalAbbreviation = regexp.MustCompile(`^(?:[A-Z]|Inc|Ltd|Corp|etc|[ap]\.m)\.$`)

// startsAfterAbbreviation reports whether token k starts a sentence that the annotator ran on
// into, since it decides before it has tagged the words. A capital on a word that is no name
// shows it, and the C of °C is no initial.
func startsAfterAbbreviation(s text.Sentence, k int) bool {
	if k < 2 || !strings.HasSuffix(s.Tokens[k-1].Form, ".") || !finalAbbreviation.MatchString(s.Tokens[k-1].Form) {
		return false
	}
	token := s.Tokens[k]
	first, _ := utf8.DecodeRuneInString(token.Form)
	return unicode.IsUpper(first) && (!strings.HasPrefix(token.Tag, "NNP") || s.Tokens[k-2].Form == "°")
}

// cutPoint says where to cut a sentence that is too long: after a semicolon or else a comma
// if it can, and before the word with the least checksum. A cut that depends on the words
// and not on their offsets falls in the same place in both versions of an edited text.
func cutPoint(s string) int {
	const leastBytes, hashedBytes = MostBytes / 5, 16
	cut := runeStart(s, MostBytes)
	for _, gap := range []string{"; ", ", ", " "} {
		least := int64(math.MaxInt64)
		for at := leastBytes; at <= MostBytes-hashedBytes; at++ {
			if !strings.HasSuffix(s[:at], gap) {
				continue
			}
			sum := int64(crc32.ChecksumIEEE([]byte(s[at : at+hashedBytes])))
			if sum < least {
				cut, least = at, sum
			}
		}
		if least < math.MaxInt64 {
			break
		}
	}
	return cut
}

// runeStart returns the start of the character at an offset, or the end of s.
func runeStart(s string, at int) int {
	for at < len(s) && !utf8.RuneStart(s[at]) {
		at--
	}
	return min(at, len(s))
}

// reconcileRounds bounds how often a cut in one version can lead to one in the other.
const reconcileRounds = 3

// Reconcile cuts sentences again where the other version shows that they are two. The end of
// "He works for Acme Inc. Sally does too." is uncertain, unless the other version has either
// half as a sentence; and if that half is all it has, the rest must be seen to be missing.
func Reconcile(a, b []Sentence) (_, _ []Sentence) {
	for range reconcileRounds {
		before := len(a) + len(b)
		a = cutBy(a, b)
		b = cutBy(b, a)
		if len(a)+len(b) == before {
			break
		}
	}
	return a, b
}

// cutBy cuts each sentence that other lacks, if other has one of the halves to spare.
func cutBy(sentences, other []Sentence) []Sentence {
	spare := map[string]int{}
	for _, s := range other {
		spare[s.Key]++
	}
	for _, s := range sentences {
		spare[s.Key]--
	}

	result := make([]Sentence, 0, len(sentences))
	for _, s := range sentences {
		result = append(result, s)
		if s.Kind != Prose || spare[s.Key] >= 0 {
			continue
		}
		for _, at := range s.possibleEnds() {
			head, tail := keyOf(s.Text[s.Marker:at]), keyOf(s.Text[at:])
			if (spare[head] > 0 || spare[tail] > 0) && HasWord(head) && HasWord(tail) {
				result[len(result)-1] = s.block.prose(s.at, s.at+at, head)
				result = append(result, s.block.prose(s.at+at, s.at+len(s.Text), tail))
				break
			}
		}
	}
	return result
}

// mostPossibleEnds bounds the cost of a sentence that is full of stops.
const mostPossibleEnds = 12

// possibleEnds lists the spaces in Text that follow a stop or stand for a line break.
func (s Sentence) possibleEnds() []int {
	var ends []int
	for at := s.Marker + 1; at < len(s.Text) && len(ends) < mostPossibleEnds; at++ {
		if s.Text[at] != ' ' {
			continue
		}
		_, wrapped := slices.BinarySearch(s.block.offsets, s.at+at+1)
		if wrapped || endsSentence(s.Text[:at]) {
			ends = append(ends, at)
		}
	}
	return ends
}
