package document

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file finds bullets and the numbers of clauses. A marker is left out of comparisons,
// so that renumbering changes nothing; hence a number in a sentence must never pass for one,
// even where wrapping has put it at the start of a line.

// A marker is what may open an item of a list.
type marker struct {
	length int    // with the space after it; 0 if there is none
	label  string // "4.2", "b" or "iv"; empty for a bullet
	// doubtful is true for the likes of "2.5" and "J.", with which a sentence may start too.
	doubtful bool
}

const (
	numberPattern = `\d{1,3}(?:\.\d{1,3})*`
	letterPattern = `[A-Za-z]|[ivx]{2,5}|[IVX]{2,5}`
	gapPattern    = `[ \t\x{a0}]+`
)

var (
	bullet        = regexp.MustCompile(`^[-*+•◦▪‣–]` + gapPattern)
	certainLabel  = regexp.MustCompile(`^(?:\(?(` + numberPattern + `|` + letterPattern + `)\)|(?:(?i:section|article|clause|§)[ \x{a0}]?)?(` + numberPattern + `)\.)` + gapPattern)
	doubtfulLabel = regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d{1,3})+)|(` + letterPattern + `)\.)` + gapPattern)

	romanNumerals = strings.Fields("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx")
)

func markerOf(text string) marker {
	if found := bullet.FindString(text); found != "" {
		return marker{length: len(found)}
	}
	if found := certainLabel.FindStringSubmatch(text); found != nil {
		return marker{length: len(found[0]), label: strings.ToLower(found[1] + found[2])}
	}
	found := doubtfulLabel.FindStringSubmatch(text)
	if found == nil || found[1] != "" && startsLower(text[len(found[0]):]) { // "2.5 million"
		return marker{}
	}
	return marker{len(found[0]), strings.ToLower(found[1] + found[2]), true}
}

// successors lists the labels that may come next at the same level, one deeper or one higher.
func successors(label string) []string {
	var next []string
	if at := slices.Index(romanNumerals, label); at >= 0 && at+1 < len(romanNumerals) {
		next = append(next, romanNumerals[at+1])
	}
	if len(label) == 1 && !isDigit(label[0]) {
		next = append(next, string(label[0]+1))
	}

	dot := strings.LastIndexByte(label, '.')
	last, err := strconv.Atoi(label[dot+1:])
	if err != nil {
		return next
	}
	next = append(next, label[:dot+1]+strconv.Itoa(last+1), label+".1")
	if dot >= 0 {
		uncle := successors(label[:dot])[0]
		next = append(next, uncle, uncle+".1")
	}
	return next
}

// findMarkers sets the markers of prose and headings, and parts the lines that have one.
//
// Where a sentence may start, a bullet or label is taken as it comes, but a doubtful label
// only if the document has the one before or after it. Within a sentence, a marker must
// continue the current list or be followed by its successor.
func findMarkers(lines []line) {
	markers := make([]marker, len(lines))
	present, announced := map[string]bool{}, map[string]bool{}
	for i, l := range lines {
		if l.kind == proseLine || l.kind == headingLine {
			markers[i] = markerOf(l.text[l.marker:])
		}
		present[markers[i].label] = true
		for _, next := range successors(markers[i].label) {
			announced[next] = true
		}
	}

	var current marker // of the item that is being read
	for i, m := range markers {
		l := &lines[i]
		if l.parted {
			current = marker{}
		}
		if m.length == 0 {
			continue
		}

		var accepted bool
		if l.parted || l.kind == headingLine || endsClause(lines[i-1].text) {
			accepted = !m.doubtful || announced[m.label] || slices.ContainsFunc(successors(m.label), func(next string) bool { return present[next] })
		} else {
			next := i + 1
			for next < len(lines) && !lines[next].parted && markers[next].length == 0 && lines[next].indent > l.indent {
				next++
			}
			opensList := next < len(lines) && !lines[next].parted && markers[next].continues(m)
			accepted = m.continues(current) || opensList || current.length > 0 && m.label == ""
		}
		if accepted {
			l.marker, l.parted, current = l.marker+m.length, true, m
		}
	}
}

// continues reports whether m may mark the item after previous's. Markdown lets every item
// have the number 1.
func (m marker) continues(previous marker) bool {
	repeats := m.label == previous.label && (m.label == "" || m.label == "1")
	return m.length > 0 && previous.length > 0 && (repeats || slices.Contains(successors(previous.label), m.label))
}

// endsClause reports whether an item of a list may come after a line.
func endsClause(text string) bool {
	return endsSentence(text) || slices.ContainsFunc([]string{":", ":*", ":**", ";", "; and", "; or"}, func(end string) bool { return strings.HasSuffix(text, end) })
}
