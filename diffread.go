package paraphrase

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/text"
)

// DocumentSettings control [ReadDocument].
type DocumentSettings struct {
	// Encoding is as in package corpus, and by default is found from the content.
	Encoding string
	// MaxDocumentBytes limits the text, to 8 MiB by default, which is over a million words.
	MaxDocumentBytes int
	// MaxLineBytes limits a line. By default it may be the whole document.
	MaxLineBytes int
	// Note, if not nil, is told in a sentence if the encoding had to be guessed.
	Note func(message string)
}

const defaultMaxDocumentBytes = 8 << 20

// ReadDocument reads a text file for [Detector.Diff], however it was saved: compressed with
// gzip or not; in UTF-8, UTF-16 or Windows-1252; with or without a byte-order mark; with any
// line ends. The result is UTF-8, and each of its lines ends in LF. The error for a document
// that is above the limit wraps [text.ErrTooLong].
func ReadDocument(r io.Reader, s DocumentSettings) (string, error) {
	return wrap(readDocument(r, s))
}

func readDocument(r io.Reader, s DocumentSettings) (string, error) {
	if s.MaxDocumentBytes < 0 {
		return "", fmt.Errorf("MaxDocumentBytes is %d, and must not be negative", s.MaxDocumentBytes)
	}
	limit := cmp.Or(s.MaxDocumentBytes, defaultMaxDocumentBytes)
	tooLong := &textError{"the document", fmt.Errorf("%w: above the limit of %d bytes (MaxDocumentBytes)", text.ErrTooLong, limit)}
	lineLimit := min(limit, cmp.Or(s.MaxLineBytes, limit))
	lines, err := textio.NewLines(r, textio.Options{MaxLineBytes: lineLimit, Encoding: s.Encoding, Settings: "DocumentSettings"})
	if err != nil {
		return "", err
	}

	var content strings.Builder
	for {
		raw, err := lines.NextBytes()
		_, overlong := errors.AsType[*textio.LineError](err)
		switch {
		case errors.Is(err, io.EOF):
			if s.Note != nil && s.Encoding == "" && lines.Encoding() == textio.Windows1252 {
				s.Note("it is not UTF-8; reading it as Windows-1252 (see DocumentSettings.Encoding)")
			}
			return content.String(), nil
		case overlong && lineLimit == limit, content.Len()+len(raw) > limit:
			return "", tooLong
		case err != nil:
			return "", err
		}

		line, err := lines.Decode(raw)
		if err != nil {
			return "", fmt.Errorf("line %d: %w", lines.Number(), err)
		}
		content.WriteString(line)
		content.WriteByte('\n')
	}
}
