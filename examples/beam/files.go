package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/log"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/paraphrase/paraphrase/corpus"
)

func init() {
	register.DoFn3x1[context.Context, []byte, func(*beam.T) bool, error](&writeFn{})
	register.Iter1[beam.T]()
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

// write saves records as JSON Lines. Unlike textio.Write it also writes an empty
// file, so that an earlier run's errors are never taken for this one's.
func write(s beam.Scope, path string, records beam.PCollection) {
	beam.ParDo0(s, &writeFn{Path: path}, beam.Impulse(s), beam.SideInput{Input: records})
}

type writeFn struct{ Path string }

func (f *writeFn) ProcessElement(ctx context.Context, _ []byte, next func(*beam.T) bool) error {
	fs, err := filesystem.New(ctx, f.Path)
	if err != nil {
		return err
	}
	defer fs.Close()
	file, err := fs.OpenWrite(ctx, f.Path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	lines := 0
	for record := beam.T(nil); err == nil && next(&record); lines++ {
		err = encoder.Encode(record)
	}
	if err := errors.Join(err, w.Flush(), file.Close()); err != nil {
		return err
	}
	log.Infof(ctx, "lines written to %s: %d", f.Path, lines)
	return nil
}
