package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
)

// jsonSpace is the white space of JSON.
const jsonSpace = " \t\r\n"

var (
	// Each of these matches the start of a file.
	objectArray  = regexp.MustCompile(`^\[\s*\{\s*"`)
	otherArray   = regexp.MustCompile(`^\[\s*(\[\s*["\d-]|\][\s\x1a]*$)|^\[[ \t]*[\r\n]\s*["\[{]`)
	stringArray  = regexp.MustCompile(`^\[\s*"`)
	objectStream = regexp.MustCompile(`^\{[ \t]*[\r\n]\s*"`)
)

// startsJSONDocument reports whether the input goes on with JSON that cannot be read a
// line at a time: an array of records, or objects that each take several lines. A file
// that is one line with an array of strings is one record of JSON Lines, unless a list
// of texts is wanted.
func startsJSONDocument(in *source, wantTexts bool) bool {
	// A pause within a JSON value settles nothing.
	enough := func(head []byte) bool {
		first, _, _ := bytes.Cut(head, []byte("\n"))
		return in.Paused != nil && bytes.HasSuffix(head, []byte("\n")) && (json.Valid(first) || !startsJSON(head)) && in.Paused()
	}
	head := bytes.TrimLeft(in.lines.PeekIfStarts("[{", enough), jsonSpace)
	first, rest := head, []byte(nil)
	end := bytes.IndexAny(head, "\r\n")
	if end >= 0 {
		first, rest = head[:end], bytes.TrimLeft(head[end:], jsonTail)
	}

	// What is clearly meant as JSON is refused if it is malformed, not read as a line.
	first = bytes.TrimRight(first, jsonSpace)
	switch {
	case objectArray.Match(head), objectStream.Match(head):
		return true
	case stringArray.Match(head) && wantTexts && len(rest) == 0:
		return startsJSON(first) || bytes.HasSuffix(first, []byte("]"))
	case stringArray.Match(first):
		return end >= 0 && startsJSON(first) && bytes.HasSuffix(first, []byte(","))
	}
	return otherArray.Match(head) && startsJSON(first)
}

// startsJSON reports whether text is JSON as far as it goes.
func startsJSON(text []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		err := decoder.Decode(new(json.RawMessage))
		if err != nil {
			return len(text) > 0 && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
		}
	}
}

// jsonTail is what may follow a document: space, a Markdown fence and the end-of-file
// mark of DOS.
const jsonTail = jsonSpace + "`\x1a"

// A jsonDocument gives each record of a JSON document as a line, so that a table reads
// it as it does JSON Lines. Several arrays or objects may follow one another.
type jsonDocument struct {
	*source
	decoder *json.Decoder
	inArray bool
	err     error // that ended the document

	unplaced []byte // what the decoder has taken, from the start of the last record
	offset   int    // of unplaced, in the decoder's input
	base     int    // the offset of that input in the file
	previous int    // the length of the last record
	line     int    // on which unplaced starts
	records  int    // so far
	number   int    // that the last record was given
}

func newJSONDocument(in *source) *jsonDocument {
	d := &jsonDocument{source: in, base: in.lines.Offset(), line: in.lines.Number() + 1}
	d.decoder = json.NewDecoder(d)
	return d
}

// Read feeds the decoder, which asks for more only while a record is incomplete.
func (d *jsonDocument) Read(p []byte) (int, error) {
	const chunkBytes = 32 << 10
	if len(d.unplaced)-d.previous > d.MaxLineBytes {
		return 0, fmt.Errorf("line %d: a record of the JSON is longer than %d bytes; raise Settings.MaxLineBytes", d.lineAt(d.previous), d.MaxLineBytes)
	}

	n, err := d.lines.Read(p[:min(len(p), chunkBytes)])
	d.unplaced = append(d.unplaced, p[:n]...)
	return n, err
}

func (d *jsonDocument) next() line {
	var record json.RawMessage
	if d.err == nil {
		d.err = d.decode(&record)
	}
	if d.err != nil {
		return line{err: d.err}
	}

	end := int(d.decoder.InputOffset())
	start := end - len(record)
	d.line = d.lineAt(start - d.offset)
	d.unplaced, d.offset, d.previous = d.unplaced[start-d.offset:], start, len(record)

	// A number must name one record, though a program writes them all on one line.
	if d.line <= d.number {
		d.note("numbering the records of the JSON as if each began a line")
	}
	d.number = max(d.line, d.number+1)
	d.records++

	l := line{number: d.number, extent: extent{d.base + start, d.base + end}}
	text, err := d.lines.Decode(record)
	d.noteEncoding(l.number)
	switch {
	case len(record) > d.MaxLineBytes:
		l.err = rowErrorf(l.number, "the record is longer than %d bytes; raise Settings.MaxLineBytes", d.MaxLineBytes)
	case err != nil:
		l.err = &RowError{l.number, err}
	default:
		l.text = text
	}
	return l
}

// decode reads the next record, passing over the brackets of the arrays that hold them.
func (d *jsonDocument) decode(record *json.RawMessage) error {
	for {
		more := d.decoder.More()
		ahead := bytes.TrimLeft(d.unplaced[d.consumed():], jsonSpace)
		if more && (d.inArray || bytes.HasPrefix(ahead, []byte("{"))) {
			return d.describe(d.decoder.Decode(record))
		}

		token, err := d.decoder.Token()
		if err != nil {
			return d.describe(err)
		}
		if token != json.Delim('[') && token != json.Delim(']') {
			return fmt.Errorf("line %d: a value stands outside the JSON array", d.lineAt(d.consumed()))
		}
		d.inArray = !d.inArray
	}
}

// consumed is how much of unplaced the decoder has finished with.
func (d *jsonDocument) consumed() int { return int(d.decoder.InputOffset()) - d.offset }

// describe places an error of the decoder. No later record can be found after one, so
// it is a fault of the file and not of a row.
func (d *jsonDocument) describe(err error) error {
	if err == nil {
		return nil
	}

	rest := d.unplaced[d.consumed():]
	place := d.lineAt(len(d.unplaced) - len(bytes.TrimLeft(rest, jsonSpace+",")))
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case !d.inArray && malformed && len(bytes.TrimLeft(rest, jsonTail)) == 0 && d.onlyTailFollows():
		return io.EOF
	case malformed:
		return fmt.Errorf("line %d: the JSON is malformed after %s: %w", place, count(d.records, "record"), err)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF) && d.inArray:
		return fmt.Errorf("line %d: the JSON is cut short after %s", place, count(d.records, "record"))
	}
	return err
}

func (d *jsonDocument) onlyTailFollows() bool {
	rest, err := io.ReadAll(d)
	return err == nil && len(bytes.TrimLeft(rest, jsonTail)) == 0
}

// lineAt returns the line of a byte of unplaced.
func (d *jsonDocument) lineAt(i int) int {
	ends := bytes.Count(d.unplaced[:i], []byte("\n"))
	if ends == 0 {
		ends = bytes.Count(d.unplaced[:i], []byte("\r"))
	}
	return d.line + ends
}
