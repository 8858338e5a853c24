package wordvec

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

func binaryRecord(word string, row ...float32) string {
	record, _ := binary.Append([]byte(word+" "), binary.LittleEndian, row)
	return string(record)
}

func gzipped(s string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, s)
	w.Close()
	return out.String()
}

func mustRead(t testing.TB, file string, s Settings) *Vectors {
	t.Helper()
	v, err := Read(strings.NewReader(file), s)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func contents(v *Vectors) (words []string, rows [][]float32) {
	for i := range v.Len() {
		words, rows = append(words, v.Word(i)), append(rows, v.Unit(nil, i))
	}
	return words, rows
}

func TestEveryFormatGivesTheSameSet(t *testing.T) {
	const glove = "cat 3 4\n1990 0 -2\ncafé 0 0\n"
	cat, year, cafe := binaryRecord("cat", 3, 4), binaryRecord("1990", 0, -2), binaryRecord("café", 0, 0)
	utf16File, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff3 2\r\n"+glove)))
	files := map[string]string{
		"glove":                glove,
		"word2vec text":        "3 2\n" + glove,
		"fastText":             "3 2\n" + strings.ReplaceAll(glove, "\n", " \n"),
		"binary":               "3 2\n" + cat + "\n" + year + "\n" + cafe + "\n",
		"binary, no line ends": "3 2\n" + cat + year + cafe,
		"binary, gzip":         gzipped("3 2\n" + cat + year + cafe),
		"gzip":                 gzipped(glove),
		"mark and CRLF":        "\ufeff3 2\r\n" + strings.ReplaceAll(glove, "\n", "\r\n"),
		"CR":                   "3 2\r" + strings.ReplaceAll(glove, "\n", "\r"),
		"UTF-16":               string(utf16File),
		"tabs":                 strings.ReplaceAll(glove, " ", "\t"),
		"blank lines":          "\n3 2\n\n" + glove + "\n",
		"exponents":            "cat  3e0 +4.0\n1990 0 -.2E1\ncafé 0.0 0",
	}
	wantWords, wantRows := []string{"cat", "1990", "café"}, [][]float32{{0.6, 0.8}, {0, -1}, {0, 0}}
	wantHash := mustRead(t, glove, Settings{}).Identity().Hash
	for name, file := range files {
		t.Run(name, func(t *testing.T) {
			v, err := Read(iotest.OneByteReader(strings.NewReader(file)), Settings{})
			if err != nil {
				t.Fatal(err)
			}
			words, rows := contents(v)
			if diff := cmp.Diff(wantWords, words) + cmp.Diff(wantRows, rows); diff != "" {
				t.Error(diff)
			}
			if v.Identity().Hash != wantHash {
				t.Error("the hash depends on the format")
			}
			if first := mustRead(t, file, Settings{First: 2}); first.Len() != 2 || first.Identity().Hash == wantHash {
				t.Errorf("First: 2 gave %d words and the hash %s", first.Len(), first.Identity().Hash)
			}
		})
	}
}

func TestWordsWithSpaces(t *testing.T) {
	for file, want := range map[string][]string{
		"cat 1 0\nnew york 0 1\n":      {"cat", "new york"},
		"2 2\ncat 1 0\nnew york 0 1\n": {"cat", "new york"},
		"new york 1 0\n. . . 0 1\n":    {"new york", ". . ."},
		"route 66\t1 0\nno 10\t0\t1\n": {"route 66", "no 10"},
		"nan 1 0\nto infinity 0 1\n":   {"nan", "to infinity"},
		"\u00a0 1 0\nb\xc3 0 1\n":      {"\u00a0", "b\xc3"},
	} {
		words, rows := contents(mustRead(t, file, Settings{}))
		if diff := cmp.Diff(want, words) + cmp.Diff([][]float32{{1, 0}, {0, 1}}, rows); diff != "" {
			t.Errorf("%q:\n%s", file, diff)
		}
	}
}

func TestBadFiles(t *testing.T) {
	cat := binaryRecord("cat", 3, 4)
	for _, c := range []struct {
		file     string
		settings Settings
		want     string
	}{
		{"", Settings{}, "no vectors"},
		{"cat 1 0\ndog 1\n", Settings{}, `line 2: "dog" has 1 components, not 2`},
		{"cat 1 0\ndog 1 0 3\n", Settings{}, `line 2: "dog" has 3 components, not 2`},
		{"cat 1 0\ndog 1 x\n", Settings{}, `line 2: "x" is not a number`},
		{"cat 0,5 0,1\n", Settings{}, `line 1: "0,1" is not a number`},
		{"cat,1,0\n", Settings{}, "has no components"},
		{"cat 1 NaN\n", Settings{}, "not finite"},
		{"cat 1 1e99\n", Settings{}, "not finite"},
		{"3 2\ncat 1 0\n", Settings{}, "promises 3 words but the file ends after 1"},
		{"1 2\ncat 1 0\ndog 0 1\n", Settings{}, "line 3: the header promises only 1"},
		{"1 3\ncat 1 0\n", Settings{}, "has 2 components, not 3"},
		{"-1 2\ncat 1 0\n", Settings{}, "claims -1 words"},
		{"2 2\n" + cat + cat[:7], Settings{}, "binary record 2: the file ends in the middle"},
		{"1 2\n" + cat + cat, Settings{}, "binary record 2: the header promises only 1"},
		{"1 2\n" + binaryRecord("cat", 1, float32(math.Inf(1))), Settings{}, "not finite"},
		{gzipped("cat 1 0\n")[:20], Settings{}, "gzip"},
		{fastTextMagic + "\x0c\x00\x00\x00", Settings{}, ".vec"},
		{"PK\x03\x04", Settings{}, "zip archive"},
		{"1 99999999999999999999\n", Settings{}, "Settings.MaxDim"},
		{"99999999999 300\n" + cat, Settings{}, "Settings.MaxBytes"},
		{"cat 1 0 0\n", Settings{MaxDim: 2}, "Settings.MaxDim"},
		{"cat 1 0\ndog 0 1\n", Settings{MaxBytes: 40}, "Settings.MaxBytes"},
		{"cat 1 0\n", Settings{MaxLineBytes: 6}, "Settings.MaxLineBytes"},
		{"cat 1 0\n", Settings{First: -1}, "negative"},
	} {
		_, err := Read(strings.NewReader(c.file), c.settings)
		if err == nil || !strings.HasPrefix(err.Error(), "wordvec: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want an error with %q", c.file, err, c.want)
		}
	}
}

func TestClaimedSizesAreNotAllocated(t *testing.T) {
	compact := []byte(compactMagic)
	for _, n := range []uint32{compactVersion, 3_000_000, 1000, 0, 1 << 20} {
		compact = binary.LittleEndian.AppendUint32(compact, n)
	}
	for _, file := range []string{"3000000 300\n" + binaryRecord("cat", make([]float32, 300)...), string(compact)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(strings.NewReader(file), Settings{})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 1<<20 {
			t.Errorf("got the error %v after allocating %d bytes", err, used)
		}
	}
}

// checkUsable exercises every method of a set that was accepted.
func checkUsable(t *testing.T, v *Vectors) {
	for i := range v.Len() {
		if j, ok := v.Index(v.Word(i)); !ok || j > i || v.Word(j) != v.Word(i) {
			t.Fatalf("word %d is found at %d, %v", i, j, ok)
		}
		if c := v.Cosine(0, i); !(math.Abs(c) <= 1) || len(v.Unit(nil, i)) != v.Dim() {
			t.Fatalf("word %d has the cosine %v", i, c)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("2 2\ncat 1 0\nnew york 0 1\n")
	f.Add("route 66\t1 0\r\n")
	f.Add("1 2\n" + binaryRecord("cat", 3, 4))
	f.Add(gzipped("cat 1 0\n"))
	f.Fuzz(func(t *testing.T, file string) {
		if v, err := Read(strings.NewReader(file), Settings{MaxBytes: 1 << 20}); err == nil {
			checkUsable(t, v)
		}
	})
}

func BenchmarkReadText(b *testing.B) {
	words, rows := randomSet(2000, 100)
	var file strings.Builder
	for i, word := range words {
		fmt.Fprintln(&file, word, strings.Trim(fmt.Sprintf("%.5f", rows[i]), "[]"))
	}
	b.SetBytes(int64(file.Len()))
	for b.Loop() {
		mustRead(b, file.String(), Settings{})
	}
}
