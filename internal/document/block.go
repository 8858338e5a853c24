package document

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A block is lines that no sentence runs beyond.
type block struct {
	text  string
	lines []line
	// offsets say where in text each line starts.
	offsets []int
}

// runs divides lines before each of which starts is true.
func runs(lines []line, starts func(line) bool) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		first := 0
		for i := range lines {
			if i+1 < len(lines) && !starts(lines[i+1]) {
				continue
			}
			if !yield(lines[first : i+1]) {
				return
			}
			first = i + 1
		}
	}
}

func startsBlock(l line) bool { return l.parted || l.kind != proseLine }

// joinLines undoes the wrapping of a document.
func joinLines(lines []line) []*block {
	findMarkers(lines)
	findBreaks(lines)

	var blocks []*block
	for run := range runs(lines, startsBlock) {
		b := &block{lines: run}
		var joined strings.Builder
		for i, l := range run {
			if i > 0 && !endsWithinWord(run[i-1].text) {
				joined.WriteByte(' ')
			}
			b.offsets = append(b.offsets, joined.Len())
			joined.WriteString(l.text)
		}
		b.text = joined.String()
		blocks = append(blocks, b)
	}
	return blocks
}

// place returns the line and the document's offset of a byte of the block's text.
func (b *block) place(at int) (line, offset int) {
	i := sort.SearchInts(b.offsets, at+1) - 1
	return b.lines[i].number, b.lines[i].start + at - b.offsets[i]
}

// fullShare is how much of a paragraph's width a wrapped line and the next word fill at
// least. It is below 1 because people edit wrapped text without wrapping it again.
const fullShare = 0.7

// findBreaks parts the lines whose break the writer meant, though no blank line shows it.
//
// In wrapped text that is a short line before a capital, as under a title. Where most lines
// end a sentence or are short, the document has a sentence a line, and every break counts.
// Either way a line that ends in a comma or the likes of "the" goes on.
func findBreaks(lines []line) {
	var open []*line // may start a sentence, if the document has one a line
	breaks, meant := 0, 0
	for paragraph := range runs(lines, startsBlock) {
		width := widthOf(paragraph)
		for i := 1; i < len(paragraph); i++ {
			before, l := paragraph[i-1], &paragraph[i]
			breaks++
			if goesOn(before.text) {
				continue
			}

			word, _, _ := strings.Cut(l.text, " ")
			short := float64(before.width()+1+utf8.RuneCountInString(word)) < fullShare*float64(width)
			ended := endsSentence(before.text)
			if short || ended {
				meant++
			}
			first, _ := utf8.DecodeRuneInString(l.text)
			l.parted = short && !ended && unicode.IsUpper(first)
			if !ended { // The annotator knows better whether a full stop ends a sentence.
				open = append(open, l)
			}
		}
	}

	for _, l := range open {
		l.parted = l.parted || 2*meant > breaks && breaks >= leastBreaks
	}
}

// leastBreaks is how many line breaks it takes to show how a document is laid out.
const leastBreaks = 4

func (l line) width() int { return l.indent + utf8.RuneCountInString(l.text) }

// widthOf returns the width of a paragraph's longest line or, if it has several more, of the
// second longest, since one may hold a long address or a later insertion.
func widthOf(paragraph []line) int {
	widths := make([]int, len(paragraph))
	for i, l := range paragraph {
		widths[i] = l.width()
	}
	slices.Sort(widths)
	if len(widths) >= leastBreaks {
		return widths[len(widths)-2]
	}
	return widths[len(widths)-1]
}

const (
	sentenceEnds = ".?!…。？！"
	closingMarks = `"'”’»)]*_`
)

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, closingMarks))
	return strings.ContainsRune(sentenceEnds, last)
}

// leadingWords hardly ever end a sentence.
var leadingWords = strings.Fields("a an the and or but of to by with from for as at than that if my your our their its")

func goesOn(text string) bool {
	last := text[strings.LastIndexByte(text, ' ')+1:]
	return strings.HasSuffix(last, ",") || endsWithinWord(last) || slices.Contains(leadingWords, last)
}

// endsWithinWord reports whether a line was wrapped after a hyphen, as in "well-known".
func endsWithinWord(text string) bool {
	word, hyphenated := strings.CutSuffix(text, "-")
	last, _ := utf8.DecodeLastRuneInString(word)
	return hyphenated && isWordRune(last)
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
