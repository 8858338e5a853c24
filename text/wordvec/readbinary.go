package wordvec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The binary format ends a word with a space, so a word that holds one can be told from
// its components only by their values. Bytes that are read from the wrong place have
// random exponents, and so seven in ten lie outside this range; real components lie
// well within it. It was set by judgement.
const (
	minComponent = 1e-15
	maxComponent = 1e8

	maxTailBytes   = 256 // of a word, after its first space
	maxCheckedDims = 256 // components that are looked at
)

const float32Bytes = 4

// isBinary reports whether a header is followed by something other than text.
func isBinary(head []byte) bool {
	header, body, _ := bytes.Cut(head, []byte("\n"))
	_, dim, ok := parseHeader(header)
	if !ok {
		return false
	}
	first, _, _ := bytes.Cut(body, []byte("\n"))
	if _, row := splitRow(bytes.TrimRight(first, " \t\r"), nil, math.MaxInt); int64(len(row)) >= dim {
		return false
	}
	return bytes.ContainsFunc(body, func(r rune) bool {
		return r == '\ufffd' || r < ' ' && !strings.ContainsRune("\t\r\n", r)
	})
}

// readBinary reads a header line and then, for each word, its bytes, a space,
// its components as little-endian float32, and an optional line feed.
func (l *loader) readBinary(in *bufio.Reader) error {
	header, err := in.ReadSlice('\n')
	if err != nil {
		return err
	}
	words, dim, _ := parseHeader(header)
	if err := l.expect(words, dim); err != nil {
		return err
	}

	var word []byte
	raw, row := make([]byte, float32Bytes*l.dim), make([]float32, l.dim)
	for !l.enough() {
		word, err = l.readWord(in, word[:0])
		if errors.Is(err, io.EOF) && len(bytes.TrimSpace(word)) == 0 {
			return nil
		}
		if err == nil && l.rows > 0 && !isText(word) && !plausible(raw) {
			err = errors.New("it starts in the wrong place: the header's number of components is wrong, or the record before it is damaged")
		}
		if err == nil {
			_, err = io.ReadFull(in, raw)
		}

		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			err = fmt.Errorf("the file ends in the middle of it; the header promises %d words", l.claimed)
		case errors.Is(err, bufio.ErrBufferFull):
			err = fmt.Errorf("the word is longer than %d bytes", in.Size())
		case err == nil:
			for k := range row {
				row[k] = componentAt(raw, k)
			}
			err = l.addRow(word, row)
		}
		if err != nil {
			return fmt.Errorf("binary record %d: %w", l.rows+1, err)
		}
	}
	return nil
}

// readWord appends the next word to dst, and consumes the space after it.
func (l *loader) readWord(in *bufio.Reader, dst []byte) ([]byte, error) {
	field, err := in.ReadSlice(' ')
	dst = append(dst, bytes.TrimLeft(field, "\n")...)
	if err != nil {
		return dst, err
	}

	checked := float32Bytes * min(l.dim, maxCheckedDims)
	ahead, err := in.Peek(maxTailBytes + checked)
	if err != nil && !errors.Is(err, io.EOF) {
		return dst, err
	}
	tail := ahead[:tailLength(ahead, checked)]
	dst = append(dst, tail...)
	_, err = in.Discard(len(tail))
	return dst[:len(dst)-1], err
}

// tailLength returns how many of the bytes after a word's first space still belong to
// it, with their final space. That is none, unless the next size bytes are no vector, and
// are one after some more text and a space.
func tailLength(ahead []byte, size int) int {
	for start := 0; start+size <= len(ahead); {
		space := bytes.IndexByte(ahead[start:], ' ')
		mayGoOn := space >= 0 && isText(ahead[start:start+space])
		if start == 0 && !mayGoOn {
			break
		}
		if plausible(ahead[start : start+size]) {
			return start
		}
		if !mayGoOn {
			break
		}
		start += space + 1
	}
	return 0
}

// isText reports whether b is UTF-8 with no control character.
func isText(b []byte) bool {
	return !bytes.ContainsFunc(b, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) })
}

// plausible reports whether every component has a size that real ones have.
func plausible(raw []byte) bool {
	for k := range len(raw) / float32Bytes {
		size := math.Abs(float64(componentAt(raw, k)))
		if size != 0 && !(minComponent <= size && size <= maxComponent) {
			return false
		}
	}
	return true
}

func componentAt(raw []byte, k int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(raw[float32Bytes*k:]))
}
