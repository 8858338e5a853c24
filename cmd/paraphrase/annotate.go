package main

import (
	"bytes"
	"fmt"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

var annotateCommand = command{
	name: "annotate", arguments: "[TEXTS]", most: 1,
	summary: "tag and parse each line of a file, as CoNLL-U or trees",
	details: `
Annotate prints CoNLL-U for each sentence of each line: tokens, lemmas, tags,
dependencies and chunks. Sentence 2 of line 7 has the sent_id 7-2. With -format
tree it prints one shallow tree for each line, which gram reads.

  echo "The dog barked." | paraphrase annotate -format tree`,
	define: func(s *session, f *flags) func([]string) error {
		var format string
		f.choice(&format, "format", "conllu", []string{"conllu", "tree"}, "the `NAME` of the format")
		s.tokenFlag(f, "10000")
		s.listFlags(f)
		return func(args []string) error { return s.annotate(fileArgument(args), format) }
	},
}

func (s *session) annotate(file, format string) error {
	in, err := s.open(file)
	if err != nil {
		return err
	}
	defer in.Close()
	annotator, err := s.annotator()
	if err != nil {
		return err
	}
	convert := func(t corpus.Text) ([]byte, error) { return annotateText(annotator, t, format) }
	return convertRows(s, in.texts(), convert, func(r textRow, lines []byte, err error) error {
		if err != nil {
			return in.reject(r.record.Line, err)
		}
		if in.advance("annotating"); s.terminal {
			lines = []byte(escapeControls(string(lines), "\t\n", "<%U>"))
		}
		return s.write(lines)
	})
}

func annotateText(annotator text.Annotator, t corpus.Text, format string) ([]byte, error) {
	if format == "tree" {
		shallow, err := tree.FromText(annotator, t.Text)
		return fmt.Appendln(nil, shallow), err
	}
	sentences, err := annotator.Annotate(norm.NFC.String(t.Text)) // CoNLL-U requires this form
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = corpus.WriteCoNLLU(&out, strconv.Itoa(t.Line), sentences...)
	return out.Bytes(), err
}
