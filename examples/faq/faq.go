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
)

var errFull = fmt.Errorf("there are already %d entries", maxEntries)

type entry struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

type match struct {
	ID string `json:"id"`
	entry
	paraphrase.Result
}

// A faq keeps questions in an index, and their answers beside it under the same IDs.
type faq struct {
	index *paraphrase.Index // Safe for concurrent use by itself.

	mu      sync.RWMutex // Keeps entries in step with the index.
	entries map[string]entry
}

// readFAQ reads a file of questions and answers. An entry's ID is its line number.
func readFAQ(r io.Reader) (*faq, error) {
	d, err := paraphrase.DefaultWith(paraphrase.Settings{MaxTokens: maxTokens})
	if err != nil {
		return nil, err
	}
	f := &faq{index: d.NewIndex(), entries: map[string]entry{}}
	for row, err := range corpus.ScanTexts(r, corpus.Settings{Columns: []string{"question"}, ExtraColumns: []string{"answer"}}) {
		if err != nil {
			return nil, err
		}
		if err := f.put(strconv.Itoa(row.Line), entry{row.Text, row.Extra[0]}); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	return f, nil
}

func (f *faq) put(id string, e entry) error {
	if e.Answer == "" {
		return errors.New("the answer is missing")
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, replaces := f.entries[id]; !replaces && len(f.entries) >= maxEntries {
		return errFull
	}
	if err := f.index.Add(id, e.Question); err != nil {
		return err
	}
	f.entries[id] = e
	return nil
}

func (f *faq) remove(id string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.entries, id)
	return f.index.Remove(id)
}

// search returns the k best matches, good or not: each has its verdict.
func (f *faq) search(ctx context.Context, question string, k int) ([]match, error) {
	found, err := f.index.Search(ctx, question, k)
	if err != nil {
		return nil, err
	}
	f.mu.RLock()
	defer f.mu.RUnlock()
	matches := []match{}
	for _, m := range found {
		if e := f.entries[m.ID]; e.Question == m.Text { // Unless it changed during the search.
			matches = append(matches, match{m.ID, e, m.Result})
		}
	}
	return matches, nil
}
