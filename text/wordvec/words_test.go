package wordvec_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

func listWords(v *wordvec.Vectors) (words []string) {
	for i := range v.Len() {
		words = append(words, v.Word(i))
	}
	return words
}

func TestOddWordsAreKept(t *testing.T) {
	for file, want := range map[string][]string{
		"bomword2.vec":    {"\ufeffthe", "the"},
		"trained-bom.vec": {"the", "\ufeff", "sleeps", "cat", "barks", "dog"},
		"spaces.bin":      {"the", "new york", "dog"},
	} {
		v, err := wordvec.ReadFile("testdata/"+file, wordvec.Settings{})
		if err != nil || !slices.Equal(listWords(v), want) {
			t.Fatalf("%s: got %v, want %q", file, err, want)
		}
	}
}

// One vector in 500 starts with a printable byte and a space, and is no part of its word.
func TestBinaryWordsMayHoldSpaces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Fields("a of NEW York san josé 2020 東京 car")
	for _, end := range []string{"", "\n"} { // as gensim and word2vec end a record
		words, rows := make([]string, 5000), make([][]float32, 5000)
		file := fmt.Appendf(nil, "%d 25\n", len(words))
		for i := range words {
			words[i] = fmt.Sprint("w", i)
			for range random.IntN(4) {
				words[i] += " " + parts[random.IntN(len(parts))]
			}
			for range 25 {
				rows[i] = append(rows[i], float32(random.NormFloat64()))
			}
			file, _ = binary.Append(append(file, words[i]+" "...), binary.LittleEndian, rows[i])
			file = append(file, end...)
		}

		want, err := wordvec.New(words, rows)
		if err != nil {
			t.Fatal(err)
		}
		got, err := wordvec.Read(bytes.NewReader(file), wordvec.Settings{})
		if err != nil || got.Identity() != want.Identity() {
			t.Errorf("the set was not read as written (error %v)", err)
		}

		file = bytes.Replace(file, []byte(" 25\n"), []byte(" 26\n"), 1)
		if _, err := wordvec.Read(bytes.NewReader(file), wordvec.Settings{First: 20}); err == nil {
			t.Error("records were read from the wrong places")
		}
	}
}

func TestZeroVectorsHaveNoWords(t *testing.T) {
	var v wordvec.Vectors
	if _, found := v.Index("dog"); found || v.Len() != 0 || v.Identity() != (text.Identity{}) || v.WriteCompact(io.Discard) == nil {
		t.Error("the zero value is not an empty set")
	}

	for _, call := range []func(){func() { v.Word(0) }, func() { v.Unit(nil, 0) }, func() { v.Cosine(0, 0) }} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.HasPrefix(message, "wordvec: ") {
					t.Errorf("the panic says %s", message)
				}
			}()
			call()
		}()
	}
}
