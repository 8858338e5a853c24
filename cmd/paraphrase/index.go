package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/paraphrase/paraphrase"
)

var indexCommand = command{
	name: "index", arguments: "-o FILE [TEXTS]", most: 1,
	summary: "save the lines of a file as an index, for search and similar",
	details: `
Index encodes each text once, and saves the texts and their vectors. Search and
similar read the file with -index, and encode nothing if they are given the same
-model and -encoder.

  paraphrase index -o faq.index -column question -group answer faq.csv
  paraphrase similar -index faq.index "I forgot my password"`,
	define: func(s *session, f *flags) func([]string) error {
		output := f.String("o", "", "write the index to `FILE`")
		group := f.String("group", "", "rows with the same value in this `COLUMN` are examples of one thing")
		s.modelFlags(f)
		s.collectionFlags(f)
		return func(args []string) error { return s.saveIndex(fileArgument(args), *group, *output) }
	},
}

// The command keeps more analyses than a service would, since it has the machine to itself.
const indexCacheBytes = 256 << 20

// defaultIndexBytes admits about five million sentences.
const defaultIndexBytes = 4 << 30

type indexJSON struct {
	Entries int    `json:"entries"`
	File    string `json:"file"`
}

func (s *session) saveIndex(file, group, output string) error {
	if output == "" {
		return usageError("index needs -o FILE")
	}
	if err := s.checkOutput("-o", output, file, s.modelFile); err != nil {
		return err
	}
	index, err := s.buildIndex(file, group, true)
	if err != nil {
		return err
	}
	if err := s.writeFile(output, index.Save); err != nil {
		return err
	}

	if s.json {
		return writeJSON(s, indexJSON{index.Len(), output})
	}
	s.note("saved %s in %s", count(index.Len(), "text"), output)
	return nil
}

// An origin says where an entry came from. The command's entries have it as their payload, and
// its line as their ID.
type origin struct {
	Line int     `json:"line,omitempty"`
	ID   *string `json:"id,omitempty"`
}

// originOf returns an entry's origin. An entry that a program added has only its own ID.
func originOf(e paraphrase.Entry) origin {
	var o origin
	if json.Unmarshal([]byte(e.Payload), &o) != nil || o.Line < 1 || strconv.Itoa(o.Line) != e.ID {
		return origin{ID: &e.ID}
	}
	return o
}

func (o origin) fields() (fields []string) {
	if o.Line > 0 {
		fields = append(fields, strconv.Itoa(o.Line))
	}
	if o.ID != nil {
		fields = append(fields, *o.ID)
	}
	return fields
}

// buildIndex indexes a list of texts. long admits those that have too many tokens to be judged.
func (s *session) buildIndex(file, group string, long bool) (*paraphrase.Index, error) {
	d, c, err := s.detectorAndCollection(file, column{"-group", group})
	if err != nil {
		return nil, err
	}
	texts := c.Texts()
	entries := make([]paraphrase.Entry, len(texts))
	for i, t := range texts {
		payload, err := json.Marshal(origin{t.Line, c.idOf(t)})
		if err = cmp.Or(err, s.ctx.Err()); err != nil {
			return nil, err
		}
		entries[i] = paraphrase.Entry{ID: strconv.Itoa(t.Line), Text: t.Text, Payload: string(payload)}
		if group != "" {
			entries[i].Group = t.Extra[len(t.Extra)-1]
		}
	}

	index, err := d.NewIndexWith(paraphrase.IndexSettings{LongTexts: long, CacheBytes: indexCacheBytes})
	if err != nil {
		return nil, err
	}
	err = index.AddAll(s.ctx, entries, paraphrase.BatchSettings{Workers: s.workers, Progress: s.progress.of("indexing")})
	return index, c.rejectAll(err, func(i int) int { return texts[i].Line })
}

// loadIndex reads a saved index, for the detector that the flags ask for.
func (s *session) loadIndex(file string) (*paraphrase.Index, error) {
	in, err := s.open(file)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	limit := cmp.Or(int64(s.maxBytes), defaultIndexBytes)
	tooLarge := in.wrap(fmt.Errorf("it is larger than the limit of %d bytes (-max-bytes)", limit))
	if int64(in.size) > limit {
		return nil, tooLarge
	}
	d, err := s.detector()
	if err != nil {
		return nil, err
	}

	noted := false
	progress := func(done, total int) {
		if !noted {
			s.note("%s has no vectors for this -model and -encoder, so its texts are encoded again", in.name)
		}
		noted = true
		s.progress.update("indexing", done, total)
	}
	limited := &io.LimitedReader{R: in, N: limit}
	index, err := d.LoadIndex(s.ctx, limited, paraphrase.BatchSettings{Workers: s.workers, Progress: progress})
	switch {
	case err == nil:
		return index, nil
	case limited.N == 0 && in.size == 0:
		return nil, tooLarge
	}
	return nil, in.wrap(err)
}
