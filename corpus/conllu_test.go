package corpus

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase/text"
)

// conllu turns the spaces of word rows into tabs.
func conllu(lines ...string) string {
	for i, l := range lines {
		if !strings.HasPrefix(l, "#") {
			lines[i] = strings.ReplaceAll(l, " ", "\t")
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

var dontGo = conllu(
	"# text = Don't  go",
	"1-2 Don't _ _ _ _ _ _ _ _",
	"1 Do Do AUX VBP _ 3 aux _ _",
	"2 n't not PART RB _ 3 advmod _ _",
	"3 go _ VERB _ VerbForm=Inf 0 root _ _",
	"3.1 go go VERB VB _ _ _ 3:conj _",
)

func TestCoNLLURangesAndEmptyNodes(t *testing.T) {
	want := []text.Sentence{{Text: "Don't  go", Tokens: []text.Token{
		{Form: "Do", Lemma: "do", Tag: "VBP", Chunk: "B-VP", Head: 3, Relation: "aux", End: 2},
		{Form: "n't", Lemma: "not", Tag: "RB", Chunk: "I-VP", Head: 3, Relation: "advmod", Start: 2, End: 5},
		{Form: "go", Lemma: "go", Tag: "VB", Chunk: "I-VP", Relation: "root", Start: 7, End: 9},
	}}}
	for form, file := range savedForms(dontGo) {
		got, err := ReadCoNLLU(strings.NewReader(file), Settings{})
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v\n%s", form, err, diff)
		}
	}
}

func TestCoNLLUTextIsMadeFromFormsThatDoNotSpellIt(t *testing.T) {
	file := conllu("# text = other words", "1-2 del _ _ _ _ _ _ _ _", "1 de _ _ _ _ _ _ _ _", "2 el _ _ _ _ _ _ _ _",
		"3 mar _ _ _ _ _ _ _ SpaceAfter=No", "4 . _ _ _ _ _ _ _ _")
	got, err := ReadCoNLLU(strings.NewReader(file), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	var spans []string
	for _, token := range got[0].Tokens {
		spans = append(spans, got[0].Text[token.Start:token.End])
	}
	if got[0].Text != "del mar." || fmt.Sprint(spans) != "[del del mar .]" {
		t.Errorf("got %q with the spans %q", got[0].Text, spans)
	}
}

func TestBadCoNLLU(t *testing.T) {
	const first = "1 a a X X _ 0 root _ _"
	for file, want := range map[string]string{
		conllu(first, "2 b b X"):                              "line 2: the row has 4 fields, not the 10",
		conllu(first, first):                                  `line 2: the word's number is "1" where 2 is due`,
		conllu(first, "2 b b X X _ 9 dep _ _"):                "line 2: the head is word 9",
		conllu(first, "2 b b X X _ x dep _ _"):                `line 2: the head "x"`,
		conllu(first, "2 b b X X _ 2 dep _ _"):                "own ancestor",
		conllu("1-3 ab _ _ _ _ _ _ _ _", first):               "line 1: the range ends at word 3",
		conllu("1-1 ab _ _ _ _ _ _ _ _", first):               "line 1: the range",
		conllu(first, "2  b X X _ 1 dep _ _"):                 "line 2: field 2 is empty",
		conllu(strings.Repeat("# a long comment\n", 99), "x"): "Settings.MaxLineBytes",
	} {
		file = strings.ReplaceAll(file, "\n\n", "\n")
		s := Settings{MaxLineBytes: 1000}
		_, err := ReadCoNLLU(strings.NewReader(file), s)
		checkError(t, file, err, want)

		skipped := 0
		s.Skip = func(*RowError) { skipped++ }
		if got, err := ReadCoNLLU(strings.NewReader(file+"\n"+dontGo), s); err != nil || skipped != 1 || len(got) != 1 || len(got[0].Tokens) != 3 {
			t.Errorf("%q: skipped %d and got %v (error %v)", file, skipped, got, err)
		}
	}
}

func TestWriteCoNLLU(t *testing.T) {
	const input = "Go\tnow!Yes"
	var out strings.Builder
	err := WriteCoNLLU(&out, "7",
		text.Sentence{Text: input, Tokens: []text.Token{
			{Form: "Go", Lemma: "go", Tag: "VB", Chunk: "B-VP", Relation: "root", End: 2},
			{Form: "now", Lemma: "now", Tag: "RB", Head: 1, Relation: "advmod", Start: 3, End: 6},
			{Form: "!", Lemma: "!", Tag: ".", Chunk: "O", Head: 1, Relation: "punct", Start: 6, End: 7},
		}},
		text.Sentence{Text: input, Tokens: []text.Token{{Form: "Yes", Start: 7, End: 10}}})
	want := conllu("# newpar", "# sent_id = 7-1", "# text = Go now!",
		"1 Go go VERB VB _ 0 root _ Chunk=B-VP",
		"2 now now ADV RB _ 1 advmod _ SpaceAfter=No",
		"3 ! ! PUNCT . _ 1 punct _ Chunk=O|SpaceAfter=No",
		"", "# sent_id = 7-2", "# text = Yes", "1 Yes _ _ _ _ _ _ _ _", "")
	if diff := cmp.Diff(want, out.String()); err != nil || diff != "" {
		t.Errorf("error %v\n%s", err, diff)
	}
	checkError(t, "no tokens", WriteCoNLLU(&out, "1", text.Sentence{}), "empty")
	checkError(t, "identifier", WriteCoNLLU(&out, "a b"), "identifier")
}

// Both directions of the tag mapping are measured against a treebank that has both tags.
func TestTagsAgreeWithTreebank(t *testing.T) {
	var words, universal, penn int
	for l, err := range scanLines(openData(t, "ud-ewt/en_ewt-ud-dev.conllu"), Settings{}, func(_ *source, l line) (line, error) { return l, nil }) {
		if err != nil {
			t.Fatal(err)
		}
		f := strings.Split(l.text, "\t")
		if len(f) != conlluColumns || !isDigits(f[colID]) {
			continue
		}
		words++
		if token, _ := conlluToken(f); universalTag(token) == f[colUPOS] {
			universal++
		}
		if pennTag(f[colUPOS], f[colFeatures], f[colForm]) == f[colXPOS] {
			penn++
		}
	}
	t.Logf("of %d words, %d get the right universal tag and %d the right Penn tag", words, universal, penn)
	if 100*universal < 97*words || 100*penn < 93*words {
		t.Error("too few agree")
	}
}

func FuzzCoNLLU(f *testing.F) {
	f.Add(dontGo + "\n" + dontGo)
	f.Add(conllu("1 if if SCONJ IN _ 0 mark _ _"))
	f.Add(conllu("1 a a DET DT _ 3 det _ _", "2 is be AUX VBZ _ 0 root _ _", "3 b b NOUN NN _ 4 nsubj _ _", "4 to to PART TO _ 2 mark _ _"))
	f.Fuzz(func(t *testing.T, file string) {
		sentences, _ := ReadCoNLLU(strings.NewReader(file), Settings{Skip: func(*RowError) {}})
		var out strings.Builder
		if err := WriteCoNLLU(&out, "1", sentences...); err != nil {
			t.Fatal(err)
		}
		again, err := ReadCoNLLU(strings.NewReader(out.String()), Settings{})
		if err != nil || len(again) != len(sentences) {
			t.Fatalf("%d sentences came back as %d (error %v)", len(sentences), len(again), err)
		}
	})
}
