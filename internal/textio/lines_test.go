package textio

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

// readAll returns the lines, with "!" for each that is refused.
func readAll(t *testing.T, r io.Reader, limit int) (got []string) {
	t.Helper()
	lines, err := NewLines(r, Options{MaxLineBytes: limit})
	for err == nil {
		var line string
		line, err = lines.Next()
		if _, bad := errors.AsType[*LineError](err); bad {
			line, err = "!", nil
		}
		if err == nil {
			if got = append(got, line); lines.Number() != len(got) {
				t.Fatalf("line %d has the number %d", len(got), lines.Number())
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return got
}

func TestLines(t *testing.T) {
	for file, want := range map[string][]string{
		"":                                   nil,
		"\n":                                 {""},
		"a\r\nb\nc":                          {"a", "b", "c"},
		"a\rb\nc\r\n\rd":                     {"a", "b", "c", "", "d"},
		"a\r\rb":                             {"a", "", "b"},
		"a\nb\rc\n":                          {"a", "b\rc"},
		"12345\r\n123456\r\n12345678\nok":    {"12345", "!", "!", "ok"},
		"\ufeffa\n\ufeffb\n":                 {"a", "b"},
		"\xff\xfe\x00\x00\xe9\x00\x00\x00":   {"é"},
		"\x93\xe9\x94\n\x80\n\xc3\xa9\n\x81": {"“é”", "€", "!", "!"},
	} {
		for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
			if diff := cmp.Diff(want, readAll(t, r, 5)); diff != "" {
				t.Errorf("%q:\n%s", file, diff)
			}
		}
	}
}

func TestLineEndsAcrossBuffers(t *testing.T) {
	for n := bufferBytes - 3; n <= bufferBytes+1; n++ {
		long := strings.Repeat("x", n)
		for _, end := range []string{"\n", "\r\n", "\r"} {
			if got := readAll(t, strings.NewReader(long+end+long+end), n); len(got) != 2 || got[0] != long || got[1] != long {
				t.Errorf("lines of %d bytes that end in %q: got %d lines", n, end, len(got))
			}
		}
	}
}
