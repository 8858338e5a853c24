package subword_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text/subword"
)

// samples names the small tokenizers in testdata. Between them they use every stage.
var samples = []string{"uncased", "cased", "bare", "unigram", "undivided"}

func file(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func sample(t testing.TB, name string) *subword.Tokenizer {
	t.Helper()
	tokenizer, err := subword.Read(bytes.NewReader(file(t, name+".json")))
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

// The expected values are those of the Python tokenizers library, version 0.23.3.
func TestAgreesWithThePythonLibrary(t *testing.T) {
	for line := range bytes.Lines(file(t, "expected.jsonl")) {
		var want struct {
			Tokenizer  string
			Texts      []string
			IDs, Types []int
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		tokenizer := sample(t, want.Tokenizer)
		var pieces [][]subword.Piece
		for _, text := range want.Texts {
			pieces = append(pieces, tokenizer.Split(text))
		}

		var ids, types []int
		for _, position := range tokenizer.Frame(nil, pieces...) {
			ids, types = append(ids, position.ID), append(types, position.Type)
		}
		if !slices.Equal(ids, want.IDs) || !slices.Equal(types, want.Types) {
			t.Errorf("%s, %+q: got %v of types %v, want %v of types %v", want.Tokenizer, want.Texts, ids, types, want.IDs, want.Types)
		}
	}
}

func TestOffsets(t *testing.T) {
	for _, c := range []struct{ tokenizer, text, want string }{
		{"uncased", "  Unbelievable,\tCAFÉS", "Un|believ|able|,|CAFÉ|S"},
		{"uncased", "c\x01at [SEP]中文", "c\x01at|[SEP]|中|文"},
		{"uncased", "한 xyz \xffa", "한|한|한|xyz|a"},
		{"unigram", " The   cats ", "The|cats"},
		{"unigram", "the ½ xyz", "the||½|½|½||xyz"},
		{"unigram", "cafe\u0301 ﬁne", "caf|e\u0301||ﬁ|ne"},
		{"undivided", "a  [MASK]", "a|[MASK]"},
	} {
		var covered []string
		for _, piece := range sample(t, c.tokenizer).Split(c.text) {
			covered = append(covered, c.text[piece.Start:piece.End])
		}
		if got := strings.Join(covered, "|"); got != c.want {
			t.Errorf("%s, %q: got %q, want %q", c.tokenizer, c.text, got, c.want)
		}
	}
}

func TestAListGivesTheSameTokenizerAsItsFile(t *testing.T) {
	read := sample(t, "uncased")
	pieces := make([]string, read.Len())
	for id := range pieces {
		pieces[id] = read.Spelling(id)
	}
	listed, err := subword.NewWordPiece(pieces)
	if err != nil {
		t.Fatal(err)
	}
	const text = "The CAFÉS, 中文 [MASK] un\x00believable xyz"
	got, want := listed.Split(text), read.Split(text)
	if !slices.Equal(got, want) || !slices.Equal(listed.Frame(nil, got, got), read.Frame(nil, want, want)) {
		t.Errorf("got %v, want %v", got, want)
	}

	for _, bad := range [][]string{nil, {"a"}, {"[UNK]", strings.Repeat("a", 2000)}} {
		if _, err := subword.NewWordPiece(bad); err == nil {
			t.Errorf("no error for %.20q", bad)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		tokenizer, old, new, want string
		unsupported               bool
	}{
		{"uncased", `"WordPiece"`, `"BPE"`, `"BPE"`, true},
		{"uncased", `"BertNormalizer"`, `"Nmt"`, `"Nmt"`, true},
		{"uncased", `"BertPreTokenizer"`, `"ByteLevel"`, `"ByteLevel"`, true},
		{"uncased", `"BertProcessing"`, `"ByteLevel"`, `"ByteLevel"`, true},
		{"unigram", `"byte_fallback": false`, `"byte_fallback": true`, "byte_fallback", true},
		{"unigram", ` {2,}`, `\\w+`, "pattern", true},
		{"uncased", `"the": 5`, `"the": 4000000000`, `"the"`, false},
		{"uncased", `"the": 5`, `"the": 4`, "each once", false},
		{"uncased", `"the": 5`, `"the": "5"`, "entry 5", false},
		{"uncased", `"[UNK]": 1`, `"[unk]": 1`, "unknown piece", false},
		{"uncased", `["[SEP]", 3]`, `["[SEP]", 300]`, "marker 300", false},
		{"uncased", `}}}`, `}`, "not a tokenizer.json", false},
		{"unigram", `"unk_id": 3`, `"unk_id": 3000`, "unk_id", false},
		{"unigram", `"id": "B"`, `"id": "A"`, "each once", false},
		{"unigram", `"AAQAA`, `"AAQQA`, "precompiled_charsmap", false},
		{"unigram", `"content": " "`, `"content": "` + strings.Repeat("a", 99) + `"`, "times as long", false},
	} {
		changed := bytes.Replace(file(t, c.tokenizer+".json"), []byte(c.old), []byte(c.new), 1)
		_, err := subword.Read(bytes.NewReader(changed))
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, subword.ErrUnsupported) != c.unsupported {
			t.Errorf("with %s: got %v, want an error about %s", c.new, err, c.want)
		}
	}
}

func TestFileAsWindowsSavesIt(t *testing.T) {
	var indented bytes.Buffer
	if err := json.Indent(&indented, file(t, "unigram.json"), "", "\t"); err != nil {
		t.Fatal(err)
	}
	tokenizer, err := subword.Read(strings.NewReader("\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := tokenizer.Split("The cats"), sample(t, "unigram").Split("The cats"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// checkPieces checks what holds for the pieces of any text.
func checkPieces(t *testing.T, tokenizer *subword.Tokenizer, text string) {
	t.Helper()
	pieces := tokenizer.Split(text)
	var last subword.Piece
	for _, p := range pieces {
		inOrder := last.Start <= p.Start && last.End <= p.End && p.Start <= p.End && p.End <= len(text)
		if !inOrder || utf8.ValidString(text) && !utf8.ValidString(text[p.Start:p.End]) {
			t.Fatalf("%+q: the offsets %v follow %v", text, p, last)
		}
		last = p
	}
	for _, position := range tokenizer.Frame(nil, pieces, pieces) {
		if position.ID < 0 || position.ID >= tokenizer.Len() {
			t.Fatalf("%+q: there is no piece %d", text, position.ID)
		}
	}
}

const awkwardText = " The ﬁne ½ cafe\u0301\t[MASK] a¨a 中文..\xff</s> 한!\r\n"

func FuzzSplit(f *testing.F) {
	var tokenizers []*subword.Tokenizer
	for _, name := range samples {
		tokenizers = append(tokenizers, sample(f, name))
	}
	f.Add(awkwardText)
	f.Fuzz(func(t *testing.T, text string) {
		for _, tokenizer := range tokenizers {
			checkPieces(t, tokenizer, text)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, name := range samples {
		f.Add(file(f, name+".json"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if tokenizer, err := subword.Read(bytes.NewReader(data)); err == nil {
			checkPieces(t, tokenizer, awkwardText)
		}
	})
}

func BenchmarkNewWordPiece(b *testing.B) {
	pieces := []string{"[UNK]"}
	for i := range 30_000 {
		pieces = append(pieces, fmt.Sprint("##", i))
	}
	for b.Loop() {
		if _, err := subword.NewWordPiece(pieces); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	const text = "The cats believe the unbelievable cat, the café."
	for _, name := range []string{"uncased", "unigram"} {
		b.Run(name, func(b *testing.B) {
			tokenizer := sample(b, name)
			var pieces []subword.Piece
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				pieces = tokenizer.Append(pieces[:0], text)
			}
		})
	}
}
