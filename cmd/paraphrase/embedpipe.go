package main

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"time"

	"github.com/paraphrase/paraphrase/corpus"
)

// How long a pipe must be silent to have paused. Within quotes or brackets, a record
// is probably not over, and gets longer.
const pause, pauseWithin = 5 * time.Millisecond, time.Second

// liveTexts is texts for a command that answers each line of a pipe as it comes. It
// calls answer whenever the pipe pauses.
//
// The reader of texts looks far ahead to find a file's layout. So if the pipe pauses
// before the reader has given a text, it is told that the file has ended. What it had
// by the first pause, with any header, is the head. Each later stretch is read as a file
// that has the head before it, and only its own texts are kept.
func (in *input) liveTexts(answer func() error) iter.Seq2[textRow, error] {
	if in.size > 0 {
		return in.texts()
	}
	return numbered(in, "texts", func(yield func(corpus.Text, error) bool) {
		done := make(chan struct{})
		defer close(done)
		p := &pausingReader{chunks: readChunks(in, done), answer: answer}
		var head []byte
		stretch := pipeStretch{noted: map[string]bool{}}

		for {
			p.mayEnd, p.taken = true, nil
			for t, err := range corpus.ScanTexts(io.MultiReader(bytes.NewReader(head), p), stretch.settings(in)) {
				p.mayEnd = false
				if bad, ok := errors.AsType[*corpus.RowError](err); ok {
					bad.Line += stretch.shift
				}
				isOwn := t.Line > stretch.headLines
				t.Line += stretch.shift
				if (isOwn || err != nil) && !yield(t, err) || err != nil {
					return
				}
			}
			if !p.paused {
				return
			}
			if err := answer(); err != nil {
				yield(corpus.Text{}, err)
				return
			}

			p.paused = false
			lines := bytes.Count(p.taken, []byte("\n"))
			if head == nil {
				head, stretch.headLines = p.taken, lines
			} else {
				stretch.shift += lines
			}
		}
	})
}

// A pipeStretch places the lines that the reader sees in the whole of a pipe.
type pipeStretch struct {
	// headLines were read before, and shift lines lie between them and the rest.
	headLines, shift int
	noted            map[string]bool
}

// settings returns the reader's settings, changed to report nothing twice.
func (s pipeStretch) settings(in *input) corpus.Settings {
	settings := in.settings(corpus.IgnoreLabels)
	note, skip := settings.Note, settings.Skip
	settings.Note = func(message string) {
		if !s.noted[message] {
			note(message)
		}
		s.noted[message] = true
	}
	if skip != nil {
		settings.Skip = func(bad *corpus.RowError) {
			if bad.Line > s.headLines {
				skip(&corpus.RowError{Line: bad.Line + s.shift, Err: bad.Err})
			}
		}
	}
	return settings
}

type chunk struct {
	data []byte
	err  error
}

// readChunks passes on what r gives, until an error or until done is closed.
func readChunks(r io.Reader, done <-chan struct{}) <-chan chunk {
	chunks := make(chan chunk, 1)
	go func() {
		buffer := make([]byte, 32<<10)
		for err := error(nil); err == nil; {
			var n int
			n, err = r.Read(buffer)
			select {
			case chunks <- chunk{bytes.Clone(buffer[:n]), err}:
			case <-done:
				return
			}
		}
	}()
	return chunks
}

// maxStretchBytes is more than the reader of texts looks ahead.
const maxStretchBytes = 4 << 20

// A pausingReader reads a pipe, and acts when it pauses.
type pausingReader struct {
	chunks  <-chan chunk
	current chunk
	answer  func() error

	// While mayEnd is set, the bytes are kept in taken, and a pause after a line of
	// text sets paused and looks like the end.
	mayEnd, paused bool
	taken          []byte
}

var _ io.Reader = (*pausingReader)(nil)

func (p *pausingReader) Read(dst []byte) (int, error) {
	for len(p.current.data) == 0 && p.current.err == nil && !p.paused {
		p.wait()
	}
	if p.paused {
		return 0, io.EOF
	}
	if len(p.current.data) == 0 {
		return 0, p.current.err
	}

	n := copy(dst, p.current.data)
	p.current.data = p.current.data[n:]
	p.mayEnd = p.mayEnd && len(p.taken) < maxStretchBytes && bytes.IndexByte(dst[:n], 0) < 0 // as in gzip and UTF-16
	if p.mayEnd {
		p.taken = append(p.taken, dst[:n]...)
	}
	return n, nil
}

// wait sets current or paused.
func (p *pausingReader) wait() {
	canEnd := p.mayEnd && bytes.HasSuffix(p.taken, []byte("\n"))
	patience := pause
	if canEnd && isUnclosed(p.taken) {
		patience = pauseWithin
	}
	select {
	case p.current = <-p.chunks:
		return
	case <-time.After(patience):
	}

	p.paused = canEnd
	if !p.paused {
		p.current.err = p.answer()
	}
	if !p.paused && p.current.err == nil {
		p.current = <-p.chunks
	}
}

// isUnclosed reports whether the lines may end within a quoted cell or a JSON document.
func isUnclosed(lines []byte) bool {
	count := func(s string) int { return bytes.Count(lines, []byte(s)) }
	return count(`"`)%2 == 1 || count("[")+count("{") > count("]")+count("}")
}
