package main

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text/english"
)

// A collection is a list of texts that has been read whole.
type collection struct {
	*input
	*corpus.List
}

// collectionFlags are those of the commands that hold a whole list of texts.
func (o *options) collectionFlags(f *flags) {
	o.listFlags(f)
	o.idFlag(f)
	f.size(&o.reading.MaxListBytes, "max-text-bytes", "512M", "refuse a file that takes more than `SIZE` to hold: about twice its size, and 64 bytes a row")
	f.place(limitSection, "max-text-bytes")
}

// A column is one that a flag other than -id asks for. Its name may be empty.
type column struct{ flag, name string }

// detectorAndCollection loads the model and reads a list of texts. Each text's Extra has any
// -id, and then the value of any further column.
func (s *session) detectorAndCollection(name string, further ...column) (*paraphrase.Detector, collection, error) {
	in, err := s.open(name)
	if err != nil {
		return nil, collection{}, err
	}
	defer in.Close()
	d, err := s.detector()
	if err != nil {
		return nil, collection{}, err
	}

	settings, flags := in.settings(corpus.IgnoreLabels), []string{}
	if s.idColumn != "" {
		flags = append(flags, "-id")
	}
	for _, c := range further {
		if c.name != "" {
			settings.ExtraColumns, flags = append(settings.ExtraColumns, c.name), append(flags, c.flag)
		}
	}
	c, err := in.readList(settings)
	return d, c, renamed(err, "ExtraColumns", strings.Join(flags, " or "))
}

func (in *input) readList(settings corpus.Settings) (collection, error) {
	if in.size > settings.MaxListBytes {
		return collection{}, in.wrap(fmt.Errorf("it is larger than the limit of %d bytes (-max-text-bytes)", settings.MaxListBytes))
	}

	list, err := corpus.ReadList(in, settings)
	if bad, ok := errors.AsType[*corpus.RowError](err); ok {
		return collection{}, in.reject(bad.Line, bad.Err)
	}
	if err == nil && len(list.Texts()) == 0 {
		err = errors.New("there are no texts in it")
	}
	if err != nil {
		return collection{}, in.wrap(err)
	}
	return collection{in, list}, nil
}

// collectTexts is collect under the limit of -max-text-bytes.
func collectTexts(in *input, rows iter.Seq2[textRow, error]) ([]corpus.Text, error) {
	return collectWithin(in, rows, in.reading.MaxListBytes, textSize)
}

func textsOf(rows []corpus.Text) []string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row.Text
	}
	return texts
}

// idOf returns a text's value of -id, if that was given.
func (c collection) idOf(t corpus.Text) *string {
	if c.idColumn == "" {
		return nil
	}
	return id(t.Extra)
}

// rejectAll rejects the rows that an error of the library names, and returns any other error.
func (in *input) rejectAll(err error, line func(index int) int) error {
	for _, fault := range joined(err) {
		if bad, ok := errors.AsType[*paraphrase.ItemError](fault); ok {
			fault = in.reject(line(bad.Index), bad.Err)
		}
		if fault != nil {
			return fault
		}
	}
	return nil
}

// noteLanguage warns, once, of a text that the usual encoders make little sense of.
func (s *session) noteLanguage(text string) {
	if s.notedLanguage || s.encoderSource != "" || !english.SeemsForeign(text) {
		return
	}
	s.notedLanguage = true
	s.note("some texts seem not to be English; verdicts need English, and relevance and similarity a multilingual -encoder")
}

// joined undoes errors.Join.
func joined(err error) []error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		return several.Unwrap()
	}
	return []error{err}
}

// renamed returns an error that names a flag where it named one of the reader's settings.
func renamed(err error, setting, flag string) error {
	if err == nil || !strings.Contains(err.Error(), "Settings."+setting) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), "Settings."+setting, flag))
}

// A companion is a command's second list of texts, such as its queries.
type companion struct {
	file string
	// columnsFlag is the flag that sets columns.
	columnsFlag string
	columns     []string
	// alone says that there is no first list, so that the flags of the input describe this one.
	alone bool
}

func (c *companion) flags(f *flags, fileFlag, columnsFlag, usage string) {
	c.columnsFlag = "-" + columnsFlag
	f.StringVar(&c.file, fileFlag, "", usage)
	f.list(&c.columns, columnsFlag, "the columns `A,B` of the texts of -"+fileFlag+" (default those that -column or -columns names, if it has them)")
	f.place(inputSection, columnsFlag)
}

// layouts returns the settings with which to try to read a companion, in order. The flags that
// describe the first list hold for it too if it has the columns that they name. Otherwise, as
// when it is plain lines beside a table, its layout is found from its content.
func (c companion) layouts(in *input, extra ...string) []corpus.Settings {
	given := in.settings(corpus.IgnoreLabels)
	given.ExtraColumns = extra
	if len(c.columns) > 0 {
		given.Columns = c.columns
	}
	if len(c.columns) > 0 || c.alone {
		return []corpus.Settings{given}
	}

	found := given
	found.Columns, found.Delimiter, found.Header, found.Quoting = nil, 0, nil, corpus.DetectQuoting
	isNumber := func(name string) bool {
		_, err := strconv.Atoi(name)
		return err == nil
	}
	if len(given.Columns) == 0 || slices.ContainsFunc(given.Columns, isNumber) {
		return []corpus.Settings{found}
	}
	return []corpus.Settings{given, found}
}

// texts streams a companion's texts, in the first layout that fits it.
func (c companion) texts(in *input, extra ...string) iter.Seq2[textRow, error] {
	return numbered(in, "texts", func(yield func(corpus.Text, error) bool) {
		layouts := c.layouts(in, extra...)
		for i, settings := range layouts {
			mayRetry := i+1 < len(layouts)
			if mayRetry {
				in.record()
			}
			for t, err := range corpus.ScanTexts(in, settings) {
				if _, isRow := errors.AsType[*corpus.RowError](err); mayRetry && err != nil && !isRow {
					break
				}
				mayRetry = false
				in.forget()
				if !yield(t, renamed(err, "Columns", c.columnsFlag)) {
					return
				}
			}
			if !mayRetry || in.rows > 0 { // Rows were read, though all may have been skipped.
				return
			}
			in.note("%s does not have the columns of -column or -columns, so its layout is found from its content (see %s)", in.name, c.columnsFlag)
			in.rewind()
			in.done = 0
		}
	})
}
