package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A LineError is a fault of one line. Reading can go on after it.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Options control a Lines.
type Options struct {
	MaxLineBytes int
	Encoding     string // empty to detect it
	Settings     string // the caller's settings type, for error messages
	// KeepMarks keeps U+FEFF at the start of a later line. Otherwise it is taken for the
	// byte-order mark of a file that was joined on.
	KeepMarks bool
	// Copy, if set, receives the text as it is read.
	Copy *Copy
}

// Lines reads a text file line by line. Lines end in LF or CRLF; a lone CR
// ends them too if it ends the first.
type Lines struct {
	in       *bufio.Reader
	limit    int
	settings string
	encoding string
	guessed  bool // the encoding is Windows-1252 by inference
	number   int
	line     []byte
	ends     string // the bytes that end a line
	overlong bool   // the rest of a refused line is still unread
	err      error  // the error that ended the input

	keepMarks bool
	copy      *Copy
	start     int // the offset of the line last read
}

// NewLines returns the lines of r, decompressed and decoded.
func NewLines(r io.Reader, o Options) (*Lines, error) {
	if o.MaxLineBytes <= 0 {
		return nil, fmt.Errorf("%s.MaxLineBytes is %d; it must be positive", o.Settings, o.MaxLineBytes)
	}
	in, err := Unpack(&steadyReader{from: r})
	if err != nil {
		return nil, err
	}
	in, name, mark, err := widen(in, o.Encoding)
	if err != nil {
		return nil, err
	}
	if o.Copy != nil {
		o.Copy.mark, o.Copy.encoding = mark, name
		in = bufio.NewReaderSize(&steadyReader{from: copier{in, o.Copy}}, bufferBytes)
	}
	return &Lines{in: in, limit: o.MaxLineBytes, settings: o.Settings, encoding: name, ends: "\r\n", keepMarks: o.KeepMarks, copy: o.Copy}, nil
}

// A steadyReader repeats its first error. A bufio.Reader reports each only once, and a
// terminal that is read again after its end waits for more.
type steadyReader struct {
	from io.Reader
	err  error
}

func (r *steadyReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.from.Read(p)
	}
	return n, r.err
}

// Offset returns how many bytes of the Copy have been consumed, or 0 if there is none.
func (l *Lines) Offset() int {
	if l.copy == nil {
		return 0
	}
	return l.copy.text.Len() - l.in.Buffered()
}

// Span returns the offsets of the line last read, with its end.
func (l *Lines) Span() (start, end int) { return l.start, l.Offset() }

// PeekIfStarts returns up to 64 KiB of what is to come, if that starts with one of the
// given bytes after any spaces and tabs. Only then does it wait for so much, and only while
// enough is false of what has arrived.
func (l *Lines) PeekIfStarts(first string, enough func(head []byte) bool) []byte {
	for n := 1; !l.overlong && n < bufferBytes; n++ {
		// An error is met again by the next read.
		head, err := l.in.Peek(n)
		switch {
		case err != nil:
			return nil
		case strings.IndexByte(first, head[n-1]) >= 0:
			return l.peekUntil(enough)
		case head[n-1] != ' ' && head[n-1] != '\t':
			return nil
		}
	}
	return nil
}

func (l *Lines) peekUntil(enough func(head []byte) bool) []byte {
	for {
		head, _ := l.in.Peek(l.in.Buffered())
		if len(head) == bufferBytes || enough(head) {
			return head
		}
		// Peeking may move the bytes, so those of the last round are not kept.
		if head, err := l.in.Peek(len(head) + 1); err != nil {
			return head
		}
	}
}

// Drained reports whether all that has been read from the input has been consumed.
func (l *Lines) Drained() bool { return l.in.Buffered() == 0 }

// Read reads on without regard to lines. Give each piece of the text to [Lines.Decode].
func (l *Lines) Read(p []byte) (int, error) { return l.in.Read(p) }

// Number returns the number of the line last read, counting from 1.
func (l *Lines) Number() int { return l.number }

// Encoding returns the encoding of the lines read so far.
func (l *Lines) Encoding() string {
	if l.encoding == "" {
		return UTF8
	}
	return l.encoding
}

// Next returns the next line as UTF-8 without its end, or io.EOF.
func (l *Lines) Next() (string, error) {
	line, err := l.NextBytes()
	if err != nil {
		return "", err
	}
	s, err := l.Decode(line)
	if err != nil {
		return "", &LineError{l.number, err}
	}
	return s, nil
}

// NextBytes is Next without the check of the encoding. The bytes are valid
// until the next call.
func (l *Lines) NextBytes() ([]byte, error) {
	for l.overlong && l.err == nil {
		_, ended := l.piece()
		l.overlong = !ended
	}
	l.line, l.start = l.line[:0], l.Offset()
	for ended := false; !ended && l.err == nil; {
		var piece []byte
		piece, ended = l.piece()
		l.line = append(l.line, piece...)
		if len(bytes.TrimSuffix(l.line, []byte("\r"))) > l.limit {
			l.number++
			l.overlong = !ended
			return nil, &LineError{l.number, fmt.Errorf("it is longer than %d bytes; raise %s.MaxLineBytes", l.limit, l.settings)}
		}
	}
	if errors.Is(l.err, io.EOF) {
		l.line = bytes.TrimSuffix(l.line, []byte("\x1a")) // the end-of-file mark of DOS
	}
	if l.err != nil && (len(l.line) == 0 || !errors.Is(l.err, io.EOF)) {
		return nil, l.err
	}
	l.number++

	line := bytes.TrimRight(l.line, "\r")
	if l.keepMarks {
		return line, nil
	}
	return bytes.TrimPrefix(line, []byte("\ufeff")), nil
}

// piece consumes buffered input up to the end of the line, and reports
// whether it reached that end.
func (l *Lines) piece() (piece []byte, ended bool) {
	if _, l.err = l.in.Peek(1); l.err != nil {
		return nil, false
	}
	buffered, _ := l.in.Peek(l.in.Buffered())
	end := bytes.IndexAny(buffered, l.ends)
	switch {
	case end < 0:
		_, _ = l.in.Discard(len(buffered))
		return buffered, false
	case buffered[end] == '\n':
		l.settleOnLF()
		_, _ = l.in.Discard(end + 1)
		return buffered[:end], true
	case end > 0:
		// Looking past the CR may refill the buffer, so hand over the text first.
		_, _ = l.in.Discard(end)
		return buffered[:end], false
	}
	_, _ = l.in.Discard(1)
	next, err := l.in.Peek(1)
	if err == nil && next[0] == '\r' && l.number == 0 {
		next, err = l.in.Peek(2) // CR CR LF is CRLF converted twice
	}
	if err != nil && !errors.Is(err, io.EOF) {
		l.err = err
	} else if bytes.HasSuffix(next, []byte("\n")) {
		l.settleOnLF()
		_, _ = l.in.Discard(len(next))
	}
	return nil, true
}

// settleOnLF records that the first line ended in LF, so no lone CR ends a line.
func (l *Lines) settleOnLF() {
	if l.number == 0 {
		l.ends = "\n"
	}
}
