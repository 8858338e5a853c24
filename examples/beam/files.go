package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/log"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/paraphrase/paraphrase/corpus"
)

func init() {
	register.DoFn3x1[context.Context, int, func(*string) bool, error](&writeFn{})
	register.Function1x2(encodeLine)
	register.Iter1[string]()
	register.Emitter1[fault]()
}

// A place is where a row starts.
type place struct {
	File string
	Line int
}

// A fault is a line of the errors output. One that concerns no single row has no
// file or line.
type fault struct {
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitempty"`
	Error string `json:"error"`
}

// readerSettings make package corpus send a file's bad rows to reject and read on.
func readerSettings(ctx context.Context, file string, columns []string, reject func(fault)) corpus.Settings {
	return corpus.Settings{
		Columns: columns,
		Labels:  corpus.IgnoreLabels,
		Skip:    func(bad *corpus.RowError) { reject(fault{file, bad.Line, bad.Err.Error()}) },
		Note:    func(message string) { log.Infof(ctx, "%s: %s", file, message) },
	}
}

// checkScheme returns an error if Beam has no file system for path.
func checkScheme(ctx context.Context, path string) error {
	fs, err := filesystem.New(ctx, path)
	if err != nil {
		return err
	}
	return fs.Close()
}

func list(ctx context.Context, glob string) ([]string, error) {
	fs, err := filesystem.New(ctx, glob)
	if err != nil {
		return nil, err
	}
	defer fs.Close()
	files, err := fs.List(ctx, glob)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", glob, err)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no file matches %s", glob)
	}
	return files, nil
}

// read passes a file to use as one stream. Beam's textio would split it by lines,
// and so lose the header, the encoding, the line numbers and quoted line ends.
func read(ctx context.Context, path string, use func(io.Reader) error) error {
	fs, err := filesystem.New(ctx, path)
	if err != nil {
		return err
	}
	defer fs.Close()
	r, err := fs.OpenRead(ctx, path)
	if err != nil {
		return err
	}
	defer r.Close()
	if err := use(r); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// write saves records as JSON Lines. They reach the worker that writes them through a
// shuffle, which runners can spill to disk; a side input would be held in memory, and
// copied to every worker.
//
// Unlike textio.Write it also writes an empty file, so that an earlier run's errors are
// never taken for this one's. An empty string among the lines sees to that.
func write(s beam.Scope, path string, records beam.PCollection) {
	lines := beam.Flatten(s, beam.ParDo(s, encodeLine, records), beam.Create(s, ""))
	beam.ParDo0(s, &writeFn{Path: path}, beam.GroupByKey(s, beam.AddFixedKey(s, lines)))
}

func encodeLine(record beam.T) (string, error) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(record)
	return line.String(), err
}

type writeFn struct{ Path string }

func (f *writeFn) ProcessElement(ctx context.Context, _ int, next func(*string) bool) error {
	fs, err := filesystem.New(ctx, f.Path)
	if err != nil {
		return err
	}
	defer fs.Close()
	file, err := fs.OpenWrite(ctx, f.Path)
	if err != nil {
		return err
	}

	w, lines := bufio.NewWriter(file), 0
	for line := ""; err == nil && next(&line); {
		_, err = w.WriteString(line)
		lines += strings.Count(line, "\n")
	}
	if err := errors.Join(err, w.Flush(), file.Close()); err != nil {
		return err
	}
	log.Infof(ctx, "lines written to %s: %d", f.Path, lines)
	return nil
}
