package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// The encodings, by the names that users give.
const (
	UTF8        = "utf-8"
	UTF16LE     = "utf-16le"
	UTF16BE     = "utf-16be"
	UTF32LE     = "utf-32le"
	UTF32BE     = "utf-32be"
	Windows1252 = "windows-1252"
)

// marks lists the byte-order marks. That of UTF-32LE starts with that of UTF-16LE.
var marks = []struct{ mark, encoding string }{
	{"\xef\xbb\xbf", UTF8},
	{"\xff\xfe\x00\x00", UTF32LE},
	{"\x00\x00\xfe\xff", UTF32BE},
	{"\xff\xfe", UTF16LE},
	{"\xfe\xff", UTF16BE},
}

var wide = map[string]encoding.Encoding{
	UTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	UTF16BE: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	UTF32LE: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	UTF32BE: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
}

// widen drops a byte-order mark and converts UTF-16 and UTF-32 to UTF-8. It returns
// the mark and the encoding, which is name unless the input shows another, and is
// empty while both UTF-8 and Windows-1252 remain possible.
func widen(in *bufio.Reader, name string) (text *bufio.Reader, encodingName, mark string, err error) {
	name = strings.ToLower(name)
	if name != "" && name != UTF8 && name != Windows1252 && wide[name] == nil {
		return nil, "", "", fmt.Errorf("unknown encoding %q; want utf-8, utf-16le, utf-16be, utf-32le, utf-32be or windows-1252", name)
	}
	head, err := arrived(in)
	if err != nil {
		return nil, "", "", err
	}
	if name == "" {
		name = unmarkedUTF16(head)
	}
	for _, m := range marks {
		if bytes.HasPrefix(head, []byte(m.mark)) {
			name, mark = m.encoding, m.mark
			_, _ = in.Discard(len(m.mark)) // the bytes are in the buffer
			break
		}
	}
	if e := wide[name]; e != nil {
		in = bufio.NewReaderSize(e.NewDecoder().Reader(in), bufferBytes)
	}
	return in, name, mark, nil
}

// unmarkedUTF16 recognises Latin text in UTF-16 by its alternating zero bytes.
func unmarkedUTF16(head []byte) string {
	units := min(len(head)/2, 8)
	var zeros [2]int
	for i, c := range head[:2*units] {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case units < 2:
	case zeros[0] == 0 && 2*zeros[1] > units:
		return UTF16LE
	case zeros[1] == 0 && 2*zeros[0] > units:
		return UTF16BE
	}
	return ""
}

// Decode returns a line as UTF-8. The first line that is not ASCII settles an
// open choice between UTF-8 and Windows-1252, and later lines must agree.
func (l *Lines) Decode(line []byte) (string, error) {
	if bytes.IndexByte(line, 0) >= 0 {
		return "", errors.New("it holds a zero byte, so this is not a text file")
	}
	if isASCII(line) {
		return string(line), nil
	}
	valid := utf8.Valid(line)
	if l.encoding == "" {
		switch {
		case valid:
			l.encoding = UTF8
		case looksWestern(line):
			l.encoding, l.guessed = Windows1252, true
		}
	}
	switch {
	case l.encoding != Windows1252 && valid:
		return string(line), nil
	case l.encoding != Windows1252:
		at := firstInvalid(line)
		return "", fmt.Errorf("invalid UTF-8 at byte %d (0x%02X); save the file as UTF-8, or name its encoding with %s.Encoding", at+1, line[at], l.settings)
	case l.guessed && (valid || !looksWestern(line)):
		return "", fmt.Errorf("earlier lines are in Windows-1252 and this one is not; save the file as UTF-8, or name its encoding with %s.Encoding", l.settings)
	}
	var decoded strings.Builder
	for _, c := range line {
		decoded.WriteRune(charmap.Windows1252.DecodeByte(c))
	}
	return decoded.String(), nil
}

func isASCII(line []byte) bool {
	var all byte
	for _, c := range line {
		all |= c
	}
	return all < utf8.RuneSelf
}

func firstInvalid(line []byte) int {
	at := 0
	for {
		r, size := utf8.DecodeRune(line[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

// looksWestern reports whether a line could be a Western language in
// Windows-1252. Other code pages show as long runs of accented letters, and
// damaged UTF-8 as intact punctuation or as bytes that UTF-8 never uses.
func looksWestern(line []byte) bool {
	const longestRun = 3
	run := 0
	for i, c := range line {
		if c >= 0xfe || charmap.Windows1252.DecodeByte(c) == utf8.RuneError {
			return false
		}
		if r, size := utf8.DecodeRune(line[i:]); size > 2 || size == 2 && r <= 0xff {
			return false
		}
		if run++; c < 0xc0 {
			run = 0
		}
		if run > longestRun {
			return false
		}
	}
	return true
}
