package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

const (
	// A comparison's cost is quadratic in length, so a server wants a far lower
	// limit than the library's default.
	maxTokens  = 100
	maxEntries = 100_000
	// minRelevance is the least at which an answer is offered. Choose your own on labelled
	// questions, with Index.Measure.
	minRelevance = 0.35
)

var errFull = errors.New("there is no room for more entries")

type entry struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

type match struct {
	ID string `json:"id"`
	entry
	Relevance float64 `json:"relevance"`
	paraphrase.Result
}

// A faq keeps questions in an index. Each has its answer as its payload, and also as its group,
// so that the questions with one answer are taken as examples of one thing.
type faq struct {
	index *paraphrase.Index // Safe for concurrent use by itself.

	adding   sync.Mutex // Keeps two additions from both taking the last place.
	capacity int
}

// readFAQ reads a file of questions and answers. An entry's ID is its line number.
func readFAQ(ctx context.Context, r io.Reader) (*faq, error) {
	d, err := paraphrase.DefaultWith(paraphrase.Settings{MaxTokens: maxTokens})
	if err != nil {
		return nil, err
	}
	f := &faq{index: d.NewIndex(), capacity: maxEntries}
	for row, err := range corpus.ScanTexts(r, corpus.Settings{Columns: []string{"question"}, ExtraColumns: []string{"answer"}}) {
		if err != nil {
			return nil, err
		}
		if err := f.put(ctx, strconv.Itoa(row.Line), entry{row.Text, row.Extra[0]}); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	return f, nil
}

func (f *faq) put(ctx context.Context, id string, e entry) error {
	if e.Answer == "" {
		return errors.New("the answer is missing")
	}
	f.adding.Lock()
	defer f.adding.Unlock()

	if _, replaces := f.index.Get(id); !replaces && f.index.Len() >= f.capacity {
		return errFull
	}
	return f.index.Put(ctx, paraphrase.Entry{ID: id, Text: e.Question, Group: e.Answer, Payload: e.Answer})
}

// search returns at most k answers, the most relevant first, and none for a question that is
// about something else. Each comes with its nearest question and the verdict on that.
func (f *faq) search(ctx context.Context, question string, k int) ([]match, error) {
	hits, err := f.index.Find(ctx, question, paraphrase.SearchSettings{K: k, Groups: true, MinScore: minRelevance, Judge: true})
	matches := []match{}
	for _, hit := range hits {
		matches = append(matches, match{hit.ID, entry{hit.Text, hit.Payload}, hit.Relevance, hit.Result})
	}
	return matches, err
}
