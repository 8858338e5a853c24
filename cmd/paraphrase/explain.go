package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
)

// shownWeights is how many of the strongest weights people are shown.
const shownWeights = 5

// A role is what a stretch of text is in an explanation. It is also a CSS class.
type role string

const (
	roleAligned  role = "aligned"
	roleFragment role = "fragment"
	roleConflict role = "conflict"
)

// A segment is a stretch of text with one role, or none.
type segment struct {
	Text string
	Role role
}

// segments divides one of the texts by role. A conflict outranks the others.
func segments(e paraphrase.Explanation, side atf.Side) (parts []segment) {
	sentence := pick(side, e.Pair.A, e.Pair.B)
	roles := make([]role, len(sentence.Text))
	mark := func(start, end int, r role) {
		for i := start; i < end; i++ {
			roles[i] = r
		}
	}
	for _, link := range e.Links {
		for _, i := range pick(side, link.A, link.B).Tokens {
			mark(sentence.Tokens[i].Start, sentence.Tokens[i].End, roleAligned)
		}
	}
	if e.Fragment != nil && e.Fragment.Side == side {
		mark(e.Fragment.Start, e.Fragment.End, roleFragment)
	}
	for _, conflict := range e.Conflicts {
		for _, span := range pick(side, conflict.A, conflict.B) {
			mark(span.Start, span.End, roleConflict)
		}
	}
	start := 0
	for i, r := range roles {
		if i+1 == len(roles) || roles[i+1] != r {
			parts, start = append(parts, segment{printable(sentence.Text[start : i+1]), r}), i+1
		}
	}
	return parts
}

func pick[T any](side atf.Side, a, b T) T {
	if side == atf.SideA {
		return a
	}
	return b
}

// spanWords lists one side of a conflict.
func spanWords(spans []paraphrase.Span) string {
	if len(spans) == 0 {
		return "(nothing)"
	}
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = printable(span.Text)
	}
	return strings.Join(words, ", ")
}

// splitLinks separates the links between words that are written alike.
func splitLinks(e paraphrase.Explanation) (alike []string, others []paraphrase.Link) {
	for _, link := range e.Links {
		if link.Match == feature.MatchSame && strings.EqualFold(link.A.Text, link.B.Text) {
			alike = append(alike, printable(link.A.Text))
		} else {
			others = append(others, link)
		}
	}
	return alike, others
}

// splitWeights returns the strongest weights, and the share of all the others.
func splitWeights(e paraphrase.Explanation) (strongest []paraphrase.Weight, rest float64) {
	strongest = e.Weights[:min(len(e.Weights), shownWeights)]
	for _, w := range e.Weights[len(strongest):] {
		rest += w.Share
	}
	return strongest, rest
}

func judgement(ancillary bool) string {
	if ancillary {
		return "ancillary"
	}
	return "important"
}

func (s *session) printExplanation(e paraphrase.Explanation) {
	colors := map[role]color{roleAligned: green, roleFragment: yellow, roleConflict: red}
	for _, reason := range e.Reasons {
		fmt.Fprintf(s.out, "  %s\n", printable(reason.Text))
	}
	fmt.Fprintln(s.out)
	for _, side := range []atf.Side{atf.SideA, atf.SideB} {
		fmt.Fprintf(s.out, "%s  ", s.paint(bold, strings.ToUpper(string(side))))
		for _, part := range segments(e, side) {
			fmt.Fprint(s.out, s.paint(colors[part.Role], part.Text))
		}
		fmt.Fprintln(s.out)
	}
	if e.Identical {
		return
	}
	w := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	defer w.Flush() // s.out keeps any error
	heading := func(title string) { fmt.Fprintf(w, "\n%s\n", s.paint(bold, title)) }
	if len(e.Conflicts) > 0 {
		heading("Conflicts")
	}
	for _, c := range e.Conflicts {
		fmt.Fprintf(w, "  %s\t%s / %s\n", c.Kind, spanWords(c.A), spanWords(c.B))
	}
	if f := e.Fragment; f != nil {
		heading("Only in " + strings.ToUpper(string(f.Side)))
		fmt.Fprintf(w, "  %s\t%s\n", judgement(f.Ancillary), printable(f.Text))
	}
	alike, others := splitLinks(e)
	if len(e.Links) > 0 {
		heading("Aligned words")
	}
	for _, link := range others {
		fmt.Fprintf(w, "  %s\t%s / %s\n", link.Match, printable(link.A.Text), printable(link.B.Text))
	}
	if len(alike) > 0 {
		fmt.Fprintf(w, "  in both\t%s\n", strings.Join(alike, ", "))
	}
	heading("What weighed most (+ speaks for a paraphrase)")
	strongest, rest := splitWeights(e)
	for _, weight := range strongest {
		fmt.Fprintf(w, "  %+6.2f\t%s = %.3g\n", weight.Share, printable(weight.Name), weight.Value)
		if weight.Definition != "" {
			fmt.Fprintf(w, "\t  %s\n", printable(weight.Definition))
		}
	}
	fmt.Fprintf(w, "  %+6.2f\teverything else, with the base of %+.2f\n", rest+e.Base, e.Base)
	fmt.Fprintf(w, "  %+6.2f\tscore\n", e.Score)
}
