package testenv

import (
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// Sentence builds an analysed sentence with no annotator, from words written as
// form/lemma/tag/chunk/head/relation. Trailing fields may be left out, and an
// empty lemma is the lower-case form.
func Sentence(words string) text.Sentence {
	var s text.Sentence
	for word := range strings.FieldsSeq(words) {
		var fields [6]string
		copy(fields[:], strings.Split(word, "/"))
		if fields[1] == "" {
			fields[1] = strings.ToLower(fields[0])
		}
		if s.Text != "" {
			s.Text += " "
		}
		head, _ := strconv.Atoi(fields[4])
		s.Tokens = append(s.Tokens, text.Token{
			Form: fields[0], Lemma: fields[1], Tag: fields[2], Chunk: fields[3], Head: head, Relation: fields[5],
			Start: len(s.Text), End: len(s.Text) + len(fields[0]),
		})
		s.Text += fields[0]
	}
	return s
}
