package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"

	"github.com/paraphrase/paraphrase/corpus"
)

// An input is an open file or standard input. An interruption ends any read.
type input struct {
	*session
	*feed
	name       string
	size, done int    // in bytes; size is 0 if unknown
	rows       int    // so far, bad ones included
	stage      string // if set, reading itself shows progress
	// live says that each line of a pipe is to be answered as it comes.
	live bool
}

// fileArgument returns the name in a command's optional argument.
func fileArgument(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

func (s *session) open(name string) (*input, error) {
	in := &input{session: s, name: name}
	source := io.NopCloser(s.stdin)
	switch {
	case name == "-" && s.stdinTaken:
		return nil, usageError("only one file can be standard input")
	case name == "-":
		if in.name, s.stdinTaken = "standard input", true; s.typed {
			s.note("reading standard input; end it with Ctrl-D")
		}
	default:
		file, err := os.Open(name)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, in.wrap(failure.Err)
		} else if err != nil {
			return nil, err
		}
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			in.size = int(info.Size())
		}
		source = file
	}
	in.feed = newFeed(s.ctx, source)
	return in, nil
}

func (in *input) Read(p []byte) (int, error) {
	if in.live && in.size == 0 && in.whenIdle != nil && !in.arrives(0) {
		if err := in.whenIdle(); err != nil {
			return 0, err
		}
	}

	n, err := in.feed.Read(p)
	if in.done += n; in.stage != "" && in.size > 0 {
		in.advance(in.stage)
	}
	return n, err
}

func (in *input) wrap(err error) error { return fmt.Errorf("%s: %w", in.name, err) }

// advance shows progress through the file, or through the rows of a stream.
func (in *input) advance(stage string) {
	if in.size > 0 {
		in.progress.update(stage, min(in.done, in.size-1), in.size)
	} else {
		in.progress.update(stage, in.rows, 0)
	}
}

// reject deals with a bad row: it is an error, or under -skip-bad is reported
// and counted.
func (in *input) reject(line int, cause error) error {
	const mostShown = 20
	err := in.wrap(&corpus.RowError{Line: line, Err: cause})
	switch {
	case in.ctx.Err() != nil:
		return in.ctx.Err()
	case !in.skipBad:
		return fmt.Errorf("%w (-skip-bad skips bad rows)", err)
	case in.skipped < mostShown:
		in.note("skipping %s", in.describe(err))
	case in.skipped == mostShown:
		in.note("further bad rows are only counted")
	}
	in.skipped++
	return nil
}

// settings returns the reader's settings that the flags ask for.
func (in *input) settings(labels corpus.LabelUse) corpus.Settings {
	s := in.reading
	s.Labels = labels
	s.Quoting = map[string]corpus.Quoting{"csv": corpus.CSVQuoting, "none": corpus.NoQuoting}[in.quoting]
	s.Header = map[string]*bool{"yes": new(true), "no": new(false)}[in.header]
	if in.idColumn != "" {
		s.ExtraColumns = []string{in.idColumn}
	}
	if in.live && in.size == 0 {
		s.Paused = func() bool { return !in.arrives(layoutPatience) }
	}
	s.Note = func(message string) { in.note("%s: %s", in.name, in.inFlags(message)) }
	if in.skipBad {
		s.Skip = func(bad *corpus.RowError) {
			in.rows++
			_ = in.reject(bad.Line, bad.Err) // It fails only when interrupted, and then so does the next read.
		}
	}
	return s
}

// A row is a record with its number among the file's rows, from 1.
type row[T any] struct {
	record T
	number int
}

type (
	pairRow = row[corpus.Pair]
	textRow = row[corpus.Text]
)

// numbered numbers records, names the file in their errors, and makes an error
// of a file that has none.
func numbered[T any](in *input, plural string, records iter.Seq2[T, error]) iter.Seq2[row[T], error] {
	return func(yield func(row[T], error) bool) {
		found := false
		for record, err := range records {
			if bad, ok := errors.AsType[*corpus.RowError](err); ok && in.flags.Lookup("skip-bad") != nil {
				err = in.reject(bad.Line, bad.Err)
			} else if err != nil {
				err = in.wrap(err)
			}
			in.rows++
			if found = true; !yield(row[T]{record, in.rows}, err) {
				return
			}
		}
		if !found {
			yield(row[T]{}, in.wrap(fmt.Errorf("there are no %s in it", plural)))
		}
	}
}

func (in *input) pairs(labels corpus.LabelUse) iter.Seq2[pairRow, error] {
	return numbered(in, "pairs", corpus.ScanPairs(in, in.settings(labels)))
}

func (in *input) texts() iter.Seq2[textRow, error] {
	return numbered(in, "texts", corpus.ScanTexts(in, in.settings(corpus.IgnoreLabels)))
}

// openPairs opens the pair file of a command.
func (s *session) openPairs(args []string) (*input, error) {
	if err := s.checkPairFlags(); err != nil {
		return nil, err
	}
	return s.open(fileArgument(args))
}

func collect[T any](rows iter.Seq2[row[T], error]) ([]T, error) {
	var records []T
	for r, err := range rows {
		if err != nil {
			return nil, err
		}
		records = append(records, r.record)
	}
	return records, nil
}

// replay streams records that have been collected.
func replay[T any](records []T) iter.Seq2[row[T], error] {
	return func(yield func(row[T], error) bool) {
		for i, record := range records {
			if !yield(row[T]{record, i + 1}, nil) {
				return
			}
		}
	}
}

// id returns the value of the -id column among a record's extra ones.
func id(extra []string) *string {
	if len(extra) == 0 {
		return nil
	}
	return &extra[0]
}

// place returns the fields that say where a record is: its line, and any -id.
func place(line int, extra []string) []string {
	return slices.Concat([]string{fmt.Sprint(line)}, extra)
}
