package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/chunk"
)

// The columns of a CoNLL-U row.
const (
	colID = iota
	colForm
	colLemma
	colUPOS
	colXPOS
	colFeatures
	colHead
	colRelation
	_ // enhanced dependencies
	colMisc
	conlluColumns
)

// ReadCoNLLU collects the sentences of [ScanCoNLLU].
func ReadCoNLLU(r io.Reader, s Settings) ([]text.Sentence, error) { return collect(ScanCoNLLU(r, s)) }

// ScanCoNLLU streams the sentences of a CoNLL-U file. Each is valid, and has
// a token for each word: multiword ranges (1-2) and empty nodes (3.1) add none.
//
// Nor does white space that a parser has made a word.
//
// Dependencies in the schemes of spaCy's English models, Stanford or Universal
// Dependencies 1 are converted to Universal Dependencies 2.
//
// A token's Tag is XPOS or, where that is missing or from another tag set, the
// Penn tag nearest to UPOS and FEATS.
// Its Lemma is put in lower case, and is the form if missing.
// Its Chunk is the attribute Chunk in MISC; a parsed sentence with none gets
// chunks derived from its dependencies, as in package english. The sentence's
// Text is the "text" comment if the forms spell it, and is otherwise made from
// them.
func ScanCoNLLU(r io.Reader, s Settings) iter.Seq2[text.Sentence, error] {
	return scan(r, s, func(in *source) (func() (text.Sentence, error), error) {
		return (&conlluReader{source: in}).next, nil
	})
}

type conlluReader struct {
	*source
	failed bool // the rest of a bad sentence is still unread
}

func (c *conlluReader) next() (text.Sentence, error) {
	var s conlluSentence
	for size := 0; ; {
		l := c.source.next()
		switch {
		case l.blank() || errors.Is(l.err, io.EOF):
			c.failed = false
			if len(s.spaces) < len(s.tokens) || len(s.tokens) == 0 && len(s.spans) > 0 {
				return s.finish(c.source)
			}
			if l.err != nil {
				return text.Sentence{}, l.err
			}
			s, size = conlluSentence{}, 0
			continue
		case c.failed && (l.err == nil || isRowError(l.err)):
			continue
		}
		err := l.err
		size += len(l.text)
		if err == nil && size > c.MaxLineBytes {
			err = rowErrorf(l.number, "the sentence is longer than %d bytes; raise Settings.MaxLineBytes", c.MaxLineBytes)
		}
		if err == nil {
			if err = s.add(l); err != nil {
				err = &RowError{l.number, err}
			}
		}
		if err != nil {
			c.failed = true
			return text.Sentence{}, err
		}
	}
}

// A span is a stretch of the text, and the words that it stands for.
type span struct {
	form        string
	first, last int // numbers of the words
	spaceAfter  bool
}

// universal is a word's UPOS and FEATS.
type universal struct{ tag, features string }

type conlluSentence struct {
	text      string
	tokens    []text.Token
	lines     []int       // of each token
	universal []universal // of each token
	spaces    []int       // the tokens that are white space
	spans     []span
	line      int // of the last span
}

func (s *conlluSentence) add(l line) error {
	if comment, ok := strings.CutPrefix(l.text, "#"); ok {
		if key, value, _ := strings.Cut(comment, "="); strings.TrimSpace(key) == "text" {
			s.text = strings.TrimSpace(value)
		}
		return nil
	}

	fields := strings.Split(strings.Trim(l.text, " \t"), "\t")
	isSpace := isSpaceRow(fields)
	if isSpace {
		fields = slices.Concat(fields[:colForm], []string{"_", "_"}, fields[len(fields)-conlluColumns+colUPOS:])
	}
	if len(fields) != conlluColumns {
		return fmt.Errorf("the row has %s, not the %d of CoNLL-U with tabs between them", count(len(fields), "field"), conlluColumns)
	}
	for i, field := range fields {
		fields[i] = strings.Trim(field, " ")
		if fields[i] == "" && i <= colForm {
			return fmt.Errorf("field %d is empty", i+1)
		}
	}

	id, want := fields[colID], len(s.tokens)+1
	if before, after, isEmptyNode := strings.Cut(id, "."); isEmptyNode && isDigits(before) && isDigits(after) {
		return nil
	}
	first, last, isRange := strings.Cut(id, "-")
	if first != strconv.Itoa(want) {
		return fmt.Errorf("the word's number is %s where %d is due; a blank line must end each sentence", textio.Excerpt(id), want)
	}
	covered := len(s.spans) > 0 && s.spans[len(s.spans)-1].last >= want
	own := span{fields[colForm], want, want, attribute(fields[colMisc], "SpaceAfter") != "No"}
	if isRange {
		var err error
		if own.last, err = strconv.Atoi(last); err != nil || own.last <= want || covered {
			return fmt.Errorf("the range %s is malformed or overlaps another", textio.Excerpt(id))
		}
	}
	if isSpace && (isRange || covered) {
		return errors.New("white space cannot be a range, or part of one")
	}
	if isSpace {
		own.form, own.spaceAfter = "", true
		s.spaces = append(s.spaces, len(s.tokens))
	}
	if !covered {
		s.spans, s.line = append(s.spans, own), l.number
	}
	if isRange {
		return nil
	}
	token, err := conlluToken(fields)
	s.tokens, s.lines = append(s.tokens, token), append(s.lines, l.number)
	s.universal = append(s.universal, universal{fields[colUPOS], fields[colFeatures]})
	return err
}

// isSpaceRow reports whether a row is that of white space, as spaCy writes it. Tabs in
// its form and lemma make more fields.
func isSpaceRow(fields []string) bool {
	upos := len(fields) - conlluColumns + colUPOS
	if upos < colUPOS {
		return false
	}
	isBlank := func(columns []string) bool { return strings.TrimSpace(strings.Join(columns, "")) == "" }
	if upos > colUPOS {
		return fields[upos] == "SPACE" && isBlank(fields[colForm:upos])
	}
	return fields[colUPOS] == "SPACE" || fields[colForm] != "" && isBlank(fields[colForm:colLemma])
}

func conlluToken(fields []string) (text.Token, error) {
	value := func(column int) string {
		if fields[column] == "_" {
			return ""
		}
		return fields[column]
	}
	token := text.Token{
		Form:     fields[colForm],
		Lemma:    strings.ToLower(value(colLemma)),
		Tag:      value(colXPOS),
		Chunk:    attribute(fields[colMisc], "Chunk"),
		Relation: value(colRelation),
	}
	if token.Lemma == "" {
		token.Lemma = strings.ToLower(token.Form)
	}
	if token.Tag == "" {
		token.Tag = pennTag(value(colUPOS), fields[colFeatures], token.Form)
	}
	if head := value(colHead); head != "" {
		var err error
		if token.Head, err = strconv.Atoi(head); err != nil || token.Head < 0 {
			return token, fmt.Errorf("the head %s is not a word's number", textio.Excerpt(head))
		}
	}
	return token, nil
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// attribute returns the value of a key in a list such as "A=1|B=2".
func attribute(list, key string) string {
	for item := range strings.SplitSeq(list, "|") {
		if k, value, _ := strings.Cut(item, "="); k == key {
			return value
		}
	}
	return ""
}

func (s *conlluSentence) finish(in *source) (text.Sentence, error) {
	if last := s.spans[len(s.spans)-1].last; last > len(s.tokens) {
		return text.Sentence{}, rowErrorf(s.line, "the range ends at word %d of a sentence of %d", last, len(s.tokens))
	}
	for i, token := range s.tokens {
		if token.Head > len(s.tokens) {
			return text.Sentence{}, rowErrorf(s.lines[i], "the head is word %d of a sentence of %d", token.Head, len(s.tokens))
		}
	}

	if !s.locate() {
		var spelt strings.Builder
		for i, span := range s.spans {
			spelt.WriteString(span.form)
			if span.spaceAfter && i < len(s.spans)-1 {
				spelt.WriteByte(' ')
			}
		}
		s.text = spelt.String()
		s.locate()
	}
	sentence := text.Sentence{Text: s.text, Tokens: s.tokens}
	if err := sentence.Validate(); err != nil {
		return text.Sentence{}, &RowError{s.lines[0], err}
	}

	if s.replaceForeignTags() {
		in.note("line %d: XPOS is not the Penn Treebank's tag set, so tags are taken from UPOS and FEATS", s.lines[0])
	}
	s.tokens = withoutTokens(s.tokens, s.spaces)
	sentence.Tokens = s.tokens
	if toUniversal(s.tokens) {
		in.note("converting the dependencies to Universal Dependencies 2")
	}

	// The chunker needs a whole parse, in which only a "root" has no head.
	unfit := func(t text.Token) bool {
		return t.Chunk != "" || t.Relation == "" || t.Head == 0 && t.Relation != "root"
	}
	if !slices.ContainsFunc(s.tokens, unfit) {
		new(chunk.Chunker).Label(s.tokens)
	}
	return sentence, nil
}

// replaceForeignTags takes the tags of a sentence from UPOS, if some XPOS is not a Penn
// tag, and reports whether it did. It keeps a Penn tag that agrees with UPOS, and any tag
// for which UPOS gives nothing better.
func (s *conlluSentence) replaceForeignTags() bool {
	nearest := func(i int) string {
		if s.universal[i].tag == "X" {
			return ""
		}
		return pennTag(s.universal[i].tag, s.universal[i].features, s.tokens[i].Form)
	}

	foreign := false
	for i, token := range s.tokens {
		foreign = foreign || byPenn[token.Tag] == "" && nearest(i) != ""
	}
	if !foreign {
		return false
	}

	for i := range s.tokens {
		token := &s.tokens[i]
		if byPenn[token.Tag] == "" || universalTag(*token) != s.universal[i].tag {
			token.Tag = cmp.Or(nearest(i), token.Tag)
		}
	}
	return true
}

// withoutTokens removes some tokens of a valid parse, given in order. What hung from one
// hangs from its head, or takes its place if it was a root.
func withoutTokens(tokens []text.Token, removed []int) []text.Token {
	if len(removed) == 0 {
		return tokens
	}

	// numbers maps a word's old number to its new one, or to 0 if it is removed.
	numbers := make([]int, len(tokens)+1)
	kept := make([]text.Token, 0, len(tokens)-len(removed))
	for i, token := range tokens {
		if len(removed) > 0 && removed[0] == i {
			removed = removed[1:]
			continue
		}
		kept = append(kept, token)
		numbers[i+1] = len(kept)
	}

	// survivor passes over removed heads, and shortens the way for the next to ask.
	var survivor func(head int) int
	survivor = func(head int) int {
		if head == 0 || numbers[head] != 0 {
			return head
		}
		tokens[head-1].Head = survivor(tokens[head-1].Head)
		return tokens[head-1].Head
	}
	for i := range kept {
		head := survivor(kept[i].Head)
		if head == 0 && kept[i].Head != 0 {
			kept[i].Relation = "root"
		}
		kept[i].Head = numbers[head]
	}
	return kept
}

// locate sets the tokens' offsets, and reports whether the spans spell the
// text. Words that do not spell their span, as "de" and "el" do not spell
// "del", each cover the whole of it.
func (s *conlluSentence) locate() bool {
	at := 0
	for _, span := range s.spans {
		for !strings.HasPrefix(s.text[at:], span.form) {
			r, size := utf8.DecodeRuneInString(s.text[at:])
			if !unicode.IsSpace(r) {
				return false
			}
			at += size
		}
		words, end := s.tokens[span.first-1:span.last], at+len(span.form)
		rest, spelt := span.form, true
		for i := range words {
			words[i].Start = end - len(rest)
			if rest, spelt = strings.CutPrefix(rest, words[i].Form); !spelt {
				break
			}
			words[i].End = end - len(rest)
		}
		if !spelt || rest != "" {
			for i := range words {
				words[i].Start, words[i].End = at, end
			}
		}
		at = end
	}
	return at == len(s.text)
}
