package wordvec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// Settings control reading. The zero value reads a whole file within limits
// that admit the largest sets in common use, 3 million words by 300.
type Settings struct {
	// Name is the name in the set's identity. The default is the name stored
	// in a compact file, or else the file's base name, or else "vectors".
	Name string
	// First, if positive, reads only so many words, normally the most frequent.
	First int
	// MaxDim limits the components of a vector. The default is 8,192.
	MaxDim int
	// MaxBytes limits the memory of the words and vectors. The default is 4 GiB.
	MaxBytes int64
	// MaxLineBytes limits a line of a text file. The default is 1 MiB.
	MaxLineBytes int
}

// fastTextMagic starts fastText's .bin models.
const fastTextMagic = "\xba\x16\x4f\x2f"

// ReadFile is [Read] for a named file.
func ReadFile(name string, s Settings) (*Vectors, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("wordvec: %w", err)
	}
	defer f.Close()
	v, err := read(f, s, filepath.Base(name))
	if err != nil {
		return nil, fmt.Errorf("wordvec: %s: %w", name, err)
	}
	return v, nil
}

// Read reads vectors in word2vec's text or binary format, GloVe's, fastText's
// .vec or this package's compact form, compressed with gzip or not.
//
// A first line of two integers is always a header: the number of words and of
// components. Without one, the first row sets the number of components. A word
// may hold spaces. In a text file, if its last part is a number, a tab must
// follow it, or the row is taken to be too long.
func Read(r io.Reader, s Settings) (*Vectors, error) {
	v, err := read(r, s, "")
	if err != nil {
		return nil, fmt.Errorf("wordvec: %w", err)
	}
	return v, nil
}

// loader reads one file within the limits of its settings.
type loader struct {
	Settings
	builder
	claimed int64 // words in the header, or 0 without one
}

func read(r io.Reader, s Settings, fileName string) (*Vectors, error) {
	if s.First < 0 || s.MaxDim < 0 || s.MaxBytes < 0 || s.MaxLineBytes < 0 {
		return nil, fmt.Errorf("a setting is negative: %+v", s)
	}
	s.MaxDim = cmp.Or(s.MaxDim, 8192)
	s.MaxBytes = cmp.Or(s.MaxBytes, 4<<30)
	s.MaxLineBytes = cmp.Or(s.MaxLineBytes, 1<<20)
	in, err := textio.Unpack(r)
	if err != nil {
		return nil, err
	}
	head, err := in.Peek(in.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	l := &loader{Settings: s}
	switch {
	case bytes.HasPrefix(head, []byte(compactMagic)):
		return l.readCompact(in, string(head))
	case bytes.HasPrefix(head, []byte(fastTextMagic)):
		err = errors.New("this is a fastText .bin model; use the .vec file that comes with it")
	case isBinary(head):
		err = l.readBinary(in)
	default:
		err = l.readText(in)
	}
	switch {
	case err != nil:
		return nil, err
	case l.rows == 0:
		return nil, errors.New("the file holds no vectors")
	case !l.enough() && int64(l.rows) < l.claimed:
		return nil, fmt.Errorf("the header promises %d words but the file ends after %d", l.claimed, l.rows)
	}
	return l.finish(cmp.Or(s.Name, fileName)), nil
}

// enough reports whether all the words asked for have been read.
func (l *loader) enough() bool { return l.First > 0 && l.rows == l.First }

// parseHeader returns the two integers of a header line. Integers too large
// for an int64 come back as the largest, which no limit admits.
func parseHeader(line []byte) (words, dim int64, ok bool) {
	fields := bytes.FieldsFunc(line, func(r rune) bool { return r <= ' ' })
	if len(fields) != 2 {
		return 0, 0, false
	}
	var sizes [2]int64
	for i, field := range fields {
		var err error
		if sizes[i], err = strconv.ParseInt(string(field), 10, 64); errors.Is(err, strconv.ErrSyntax) {
			return 0, 0, false
		}
	}
	return sizes[0], sizes[1], true
}

// expect checks the sizes that a header claims.
func (l *loader) expect(words, dim int64) error {
	if words <= 0 || dim <= 0 {
		return fmt.Errorf("the header claims %d words of %d components", words, dim)
	}
	if err := l.setDim(dim); err != nil {
		return err
	}
	l.claimed = words
	if l.First > 0 {
		words = min(words, int64(l.First))
	}
	if words > l.MaxBytes/dim/4 {
		return l.tooLarge(words)
	}
	return nil
}

func (l *loader) setDim(dim int64) error {
	if dim > int64(l.MaxDim) {
		return fmt.Errorf("vectors of %d components exceed the limit of %d; raise Settings.MaxDim", dim, l.MaxDim)
	}
	l.dim = int(dim)
	return nil
}

func (l *loader) tooLarge(words int64) error {
	return fmt.Errorf("%d words of %d components exceed the limit of %d bytes; raise Settings.MaxBytes, or read fewer with Settings.First", words, l.dim, l.MaxBytes)
}

func (l *loader) addRow(word []byte, row []float32) error {
	const indexBytes = 20 // the most that a word adds to the vocabulary's tables
	words := int64(l.rows) + 1
	if l.claimed > 0 && words > l.claimed {
		return fmt.Errorf("the header promises only %d words", l.claimed)
	}
	if words*(4*int64(l.dim)+indexBytes)+int64(len(l.words)+len(word)) > l.MaxBytes {
		return l.tooLarge(words)
	}
	return l.add(word, row)
}

func (l *loader) readCompact(in io.Reader, head string) (*Vectors, error) {
	h, err := parseCompactHeader(head)
	if err != nil {
		return nil, err
	}
	if err := l.setDim(h.dim); err != nil {
		return nil, err
	}
	if h.fileBytes() > l.MaxBytes {
		return nil, fmt.Errorf("the compact file claims %d bytes, over the limit of %d; raise Settings.MaxBytes", h.fileBytes(), l.MaxBytes)
	}
	var data strings.Builder
	if _, err := io.Copy(&data, io.LimitReader(in, h.fileBytes()+1)); err != nil {
		return nil, err
	}
	v, err := fromCompact(data.String())
	if err != nil {
		return nil, err
	}
	v.name = cmp.Or(l.Name, v.name)
	if l.First > 0 && l.First < v.Len() {
		v.vocabulary = newVocabulary(v.words[:v.starts[l.First]], l.First)
		hash := v.digest()
		v.hash = func() string { return hash }
	}
	return v, nil
}
