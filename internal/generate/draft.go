package generate

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
)

// A token of a draft keeps its id as it moves. A token that an edit wrote has
// the id 0 and no head.
type token struct {
	form, lemma, tag, relation string
	id, head                   int
	edited                     bool // no later edit may replace it
}

// is reports whether the tag starts so.
func (t token) is(tagPrefix string) bool { return strings.HasPrefix(t.tag, tagPrefix) }

// has reports whether the relation is one of these.
func (t token) has(relations ...string) bool { return slices.Contains(relations, t.relation) }

func (t token) isOneOf(lemmas ...string) bool { return slices.Contains(lemmas, t.lemma) }

// count returns the whole number that the token writes in digits, or 0.
func (t token) count() int {
	n, err := strconv.Atoi(strings.ReplaceAll(t.form, ",", ""))
	if err != nil {
		return 0
	}
	return n
}

func (t token) isPunctuation() bool { return text.Token{Tag: t.tag}.IsPunctuation() }

func (t token) isContent() bool {
	return text.Token{Tag: t.tag}.IsContent() && t.lemma != "be" && t.lemma != "not" && !strings.HasPrefix(t.relation, "aux")
}

// A draft is a sentence being edited, without its final stop. Edits never change
// a draft in place: they return a new one, or nil if they do not apply.
type draft []token

// newDraft returns the draft of a sentence, and its final stop.
func newDraft(s text.Sentence) (d draft, stop string) {
	for i, t := range s.Tokens {
		d = append(d, token{form: t.Form, lemma: t.Lemma, tag: t.Tag, relation: t.Relation, id: i + 1, head: t.Head})
	}
	if !d[0].is("NNP") && d[0].form != "I" {
		d[0].form = strings.ToLower(d[0].form)
	}

	stop = "."
	for len(d) > 0 && d[len(d)-1].tag == "." {
		d, stop = d[:len(d)-1], d[len(d)-1].form[:1]
	}
	return d, stop
}

// words returns new tokens for the words of s.
func words(s string) draft {
	var d draft
	for w := range strings.FieldsSeq(s) {
		t := token{form: w, lemma: strings.ToLower(w), head: -1, edited: true}
		if w == "," {
			t.tag = ","
		}
		d = append(d, t)
	}
	return d
}

// splice replaces the tokens from lo up to hi.
func (d draft) splice(lo, hi int, with ...draft) draft {
	return slices.Concat(d[:lo], slices.Concat(with...), d[hi:])
}

// reword gives token i another form, which may be several words.
func (d draft) reword(i int, form string) draft {
	d = slices.Clone(d)
	d[i].form, d[i].edited = form, true
	return d
}

// exchange swaps two spans, of which the first must end before the second starts.
func (d draft) exchange(a, b span) draft {
	if a.hi > b.lo {
		return nil
	}
	return slices.Concat(d[:a.lo], d[b.lo:b.hi], d[a.hi:b.lo], d[a.lo:a.hi], d[b.hi:])
}

// index returns the place of the token with an id, or -1.
func (d draft) index(id int) int {
	return slices.IndexFunc(d, func(t token) bool { return t.id == id && id > 0 })
}

func (d draft) root() int { return slices.IndexFunc(d, func(t token) bool { return t.head == 0 }) }

// child returns the first dependent of token i with one of the relations, or -1.
func (d draft) child(i int, relations ...string) int {
	if i < 0 {
		return -1
	}
	return slices.IndexFunc(d, func(t token) bool { return t.head == d[i].id && t.head > 0 && t.has(relations...) })
}

// A span is the tokens from lo up to hi.
type span struct{ lo, hi int }

// subtree returns the span of token i and all below it, without outer commas.
func (d draft) subtree(i int) span {
	s := span{i, i + 1}
	for k, t := range d {
		if t.head == d[i].id && t.head > 0 {
			below := d.subtree(k)
			s = span{min(s.lo, below.lo), max(s.hi, below.hi)}
		}
	}

	for s.lo < i && d[s.lo].tag == "," {
		s.lo++
	}
	for s.hi > i+1 && d[s.hi-1].tag == "," {
		s.hi--
	}
	return s
}

// nominal is subtree without the leading preposition or conjunction.
func (d draft) nominal(i int) span {
	s := d.subtree(i)
	for s.lo < i && d[s.lo].has("case", "cc", "mark") {
		s.lo++
	}
	return s
}

func (d draft) of(s span) draft { return d[s.lo:s.hi] }

// cut removes a span with the commas round it.
func (d draft) cut(s span) draft {
	if s.hi < len(d) && d[s.hi].tag == "," && (s.lo == 0 || d[s.lo-1].tag == ",") {
		s.hi++
	}
	if s.lo > 0 && d[s.lo-1].tag == "," {
		s.lo--
	}
	return d.splice(s.lo, s.hi)
}

// content counts the content words.
func (d draft) content() int {
	n := 0
	for _, t := range d {
		if t.isContent() {
			n++
		}
	}
	return n
}

func (d draft) contains(lemmas ...string) bool {
	return slices.ContainsFunc(d, func(t token) bool { return t.isOneOf(lemmas...) })
}

func (d draft) negative() bool { return d.contains(negators...) }

// render writes the draft as people type, with a capital and the given stop.
func (d draft) render(stop string) string {
	var b strings.Builder
	glue := true // no space comes before the next token
	for i, t := range d {
		form := t.form
		if (form == "a" || form == "an") && i+1 < len(d) {
			form = "a"
			if strings.ContainsAny(d[i+1].form[:1], "aeiou") {
				form = "an"
			}
		}

		closes := t.tag == "''" || t.tag == "HYPH" || t.tag == "POS" || form == "n't" ||
			len(form) == 1 && strings.ContainsAny(form, ",.;:!?)%") || form[0] == '\'' && t.tag != "``"
		if t.tag == "``" || t.tag == "''" {
			form = `"`
		}

		if !glue && !closes {
			b.WriteByte(' ')
		}
		b.WriteString(form)
		glue = t.tag == "``" || t.tag == "HYPH" || form == "(" || form == "$"
	}

	first, size := utf8.DecodeRuneInString(b.String())
	return string(unicode.ToUpper(first)) + b.String()[size:] + stop
}
