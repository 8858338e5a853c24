package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/internal/atomicfile"
)

// A session is one run of the program: its streams, and the values of the
// flags that commands share.
type session struct {
	ctx     context.Context
	command string
	flags   *flags

	stdin    io.Reader
	stderr   io.Writer
	out      *bufio.Writer // keeps its first error, which run reports
	typed    bool          // standard input is a terminal
	terminal bool          // standard output is one
	colored  bool
	progress *progress

	options
	analyses   *analyses // those of -conllu, once read
	stdinTaken bool
	skipped    int
	replacing  sync.Mutex // is held while a temporary file exists
	// notedLanguage says that the user has been told of a text that is not English.
	notedLanguage bool
	// whenIdle, if set, is called before a live input waits for more.
	whenIdle func() error
}

func newSession(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) *session {
	return &session{ctx: ctx, stdin: stdin, stderr: stderr, out: bufio.NewWriter(labeledWriter{stdout}), progress: &progress{}}
}

// setTerminals says which of the three streams are terminals.
func (s *session) setTerminals(stdin, stdout, stderr bool) {
	s.typed, s.terminal = stdin, stdout
	s.colored = stdout && os.Getenv("NO_COLOR") == "" && hasEscapes()
	if stderr && os.Getenv("TERM") != "dumb" {
		s.progress.terminal = s.stderr
	}
}

// labeledWriter says that its errors concern the results, not the input.
type labeledWriter struct{ io.Writer }

func (w labeledWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		err = fmt.Errorf("cannot write the results: %w", err)
	}
	return n, err
}

// note prints a line on standard error.
func (s *session) note(format string, args ...any) {
	s.progress.clear()
	fmt.Fprintln(s.stderr, "paraphrase:", printable(fmt.Sprintf(format, args...)))
}

// write prints whole lines of results. On a terminal they appear at once, and
// take over from the progress bar.
func (s *session) write(lines []byte) error {
	if s.terminal {
		s.progress.stop()
	}
	_, err := s.out.Write(lines)
	if s.terminal {
		return s.out.Flush()
	}
	return err
}

// writeFields prints a line of tab-separated fields, which may be users' text.
func (s *session) writeFields(fields ...string) error {
	for i, field := range fields {
		fields[i] = cell(field)
	}
	return s.write([]byte(strings.Join(fields, "\t") + "\n"))
}

// writeJSON prints a value on one line, escaping what a terminal might obey.
func writeJSON[T any](s *session, value T) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return s.write([]byte(escapeControls(line.String(), "\n", `\u%04x`)))
}

// checkOutput fails, before any long work, if a flag's file cannot be written
// or is one of the inputs.
func (s *session) checkOutput(flag, path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if path == "-" {
		return usagef("%s needs the name of a file", flag)
	}

	output, err := os.Stat(path)
	if err == nil && output.Mode().IsRegular() {
		for _, name := range append(inputs, s.vectorsFile, s.conlluFile) {
			if input, err := os.Stat(name); err == nil && os.SameFile(input, output) {
				return usagef("%s would overwrite the input %s", flag, name)
			}
		}
	}

	err = atomicfile.Check(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s %s: %w", flag, path, failure.Err)
	}
	return err
}

// writeFile replaces a file whole, or not at all if it fails or is interrupted.
func (s *session) writeFile(path string, fill func(io.Writer) error) error {
	// The path may be /dev/stdout, where what was printed must come first.
	if err := s.out.Flush(); err != nil {
		return err
	}
	if !mayBlock(path) {
		s.replacing.Lock()
		defer s.replacing.Unlock()
	}

	return atomicfile.Write(path, func(w io.Writer) error {
		if err := fill(interruptibleWriter{s.ctx, w}); err != nil {
			return err
		}
		return s.ctx.Err()
	})
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func percent(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) }

func formatProbability(p float64) string { return fmt.Sprintf("%.4f", p) }

func yesOrNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}
