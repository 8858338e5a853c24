package feature

import (
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

func TestReaderFollowsItsLexicon(t *testing.T) {
	e := firstEdition()
	e.closedClasses[quantifier] = append(e.closedClasses[quantifier], []string{"many", "heaps of"})
	e.symbols["₹"] = "rupee"

	s := testenv.Sentence("heaps//NNS of//IN ₹//$")
	for l, want := range map[*lexicon]string{firstLexicon: "heaps of ₹", newLexicon(e): "many rupee"} {
		var lemmas []string
		words, _ := readWords(l, s.Tokens, nil)
		for _, w := range words {
			lemmas = append(lemmas, w.lemma)
		}
		if got := strings.Join(lemmas, " "); got != want {
			t.Errorf("read %q, want %q", got, want)
		}
	}
}

// oneEditFrom lists s, and all that one insertion, replacement or transposition makes of it.
func oneEditFrom(s, alphabet string) []string {
	list := []string{s}
	for i := 0; i <= len(s); i++ {
		for _, letter := range alphabet {
			list = append(list, s[:i]+string(letter)+s[i:])
			if i < len(s) {
				list = append(list, s[:i]+string(letter)+s[i+1:])
			}
		}
		if i+1 < len(s) {
			list = append(list, s[:i]+s[i+1:i+2]+s[i:i+1]+s[i+2:])
		}
	}
	return list
}

func TestOneEditAgainstBruteForce(t *testing.T) {
	const alphabet = "abcd"
	words := []string{""}
	for i := 0; len(words[i]) < 4; i++ {
		for _, letter := range alphabet {
			words = append(words, words[i]+string(letter))
		}
	}

	for _, short := range words {
		edits := oneEditFrom(short, alphabet)
		for _, long := range words {
			if len(long) != len(short) && len(long) != len(short)+1 {
				continue
			}
			got := mayBeOneEdit(letterParity(short), letterParity(long)) && withinOneEdit(short, long)
			if got != slices.Contains(edits, long) {
				t.Fatalf("%q and %q: got %v", short, long, got)
			}
		}
	}
}
