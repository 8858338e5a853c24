// Package textio reads lines from text files however they were saved:
// compressed or not, in any common encoding and with any line ends.
package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
)

// bufferBytes is the size of every read buffer, and so the most that can be peeked.
const bufferBytes = 64 << 10

// foreign lists formats that are often mistaken for text, by their first bytes.
var foreign = []struct{ magic, advice string }{
	{"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
	{"\xd0\xcf\x11\xe0", "an Excel or Word document; save it as CSV or plain text"},
	{"%PDF-", "a PDF document; export its text"},
	{"{\\rtf", "a rich text document; save it as plain text"},
	{"PAR1\x15", "a Parquet file; convert it to CSV or JSON Lines"},
	{"\xfd7zXZ\x00", "compressed with xz; unpack it, or use gzip"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or use gzip"},
	{"BZh91AY&SY", "compressed with bzip2; unpack it, or use gzip"},
}

// Unpack returns the bytes of r, decompressed if they are in gzip format. It
// refuses archives and documents with an error that says what they are.
func Unpack(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, bufferBytes)
	head, err := arrived(in)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return nil, damagedGzip(err)
		}
		in = bufio.NewReaderSize(gzipReader{unzipped}, bufferBytes)
		if head, err = arrived(in); err != nil {
			return nil, err
		}
	}
	for _, f := range foreign {
		if bytes.HasPrefix(head, []byte(f.magic)) {
			return nil, fmt.Errorf("the file is %s", f.advice)
		}
	}
	return in, nil
}

// arrived peeks at the start of the input. It waits for a line end or for
// enough bytes to recognise a format, so that typed input is not held up.
func arrived(in *bufio.Reader) ([]byte, error) {
	const enough = 16
	for n := 1; ; n = in.Buffered() + 1 {
		_, err := in.Peek(n)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		head, _ := in.Peek(in.Buffered())
		typed := bytes.HasSuffix(head, []byte("\n")) && bytes.IndexByte(head, 0) < 0
		if err != nil || len(head) >= enough || typed {
			return head, nil
		}
	}
}

// gzipReader says that its errors come from decompression.
type gzipReader struct{ *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damagedGzip(err)
	}
	return n, err
}

func damagedGzip(err error) error {
	return fmt.Errorf("cannot decompress the gzip data: %w", err)
}

// Excerpt quotes the start of s for an error message, with control codes escaped.
func Excerpt[S string | []byte](s S) string {
	const limit = 40
	if len(s) <= limit {
		return fmt.Sprintf("%q", s)
	}
	return fmt.Sprintf("%q...", strings.ToValidUTF8(string(s[:limit]), ""))
}
