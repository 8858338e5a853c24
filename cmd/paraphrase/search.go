package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
)

var searchCommand = command{
	name: "search", arguments: "[TEXTS] QUERY", fewest: 1, most: 2,
	summary: "find a query's best matches among the lines of a file",
	details: `
Search prints the line number, yes or no, probability and text of the lines
that most probably mean the same as the query, best first. Even the best may be
a no.

  paraphrase search -k 3 faq.txt "How can I change my password?"`,
	define: func(s *session, f *flags) func([]string) error {
		var k int
		f.integer(&k, "k", "5", 1, "print the best `N` matches")
		s.verdictFlags(f)
		s.listFlags(f)
		s.idFlag(f)
		return func(args []string) error { return s.search(fileArgument(args[:len(args)-1]), args[len(args)-1], k) }
	},
}

type matchJSON struct {
	Line int     `json:"line"`
	ID   *string `json:"id,omitempty"`
	paraphrase.Result
	Text string `json:"text"`
}

func (s *session) search(file, query string, k int) error {
	if _, err := os.Stat(query); err == nil && s.flags.NArg() == 1 {
		return usagef("search needs a query after the file %s", query)
	}
	if err := text.Check(query); err != nil {
		return fmt.Errorf("query %w", err)
	}
	d, in, texts, err := s.readCollection(file)
	if err != nil {
		return err
	}
	entries := make([]paraphrase.Entry, len(texts))
	for i, t := range texts {
		entries[i] = paraphrase.Entry{ID: strconv.Itoa(i), Text: t.Text}
	}
	index := d.NewIndex()
	err = index.AddAll(s.ctx, entries, paraphrase.BatchSettings{Workers: s.workers, Progress: s.progress.of("indexing")})
	for _, fault := range joined(err) {
		if bad, ok := errors.AsType[*paraphrase.ItemError](fault); ok {
			fault = in.reject(texts[bad.Index].Line, bad.Err)
		}
		if fault != nil {
			return fault
		}
	}
	matches, err := index.Search(s.ctx, query, k)
	for i := 0; err == nil && i < len(matches); i++ {
		m := matches[i]
		number, _ := strconv.Atoi(m.ID) // made above
		if t := texts[number]; s.json {
			err = writeJSON(s, matchJSON{t.Line, id(t.Extra), m.Result, t.Text})
		} else {
			err = s.writeFields(append(place(t.Line, t.Extra), yesOrNo(m.Paraphrase), formatProbability(m.Probability), t.Text)...)
		}
	}
	return err
}

// joined undoes errors.Join.
func joined(err error) []error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return several.Unwrap()
	}
	return []error{err}
}
