package english_test

import (
	"os"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english/internal/score"
)

func readData(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("reads a corpus")
	}
	data, err := os.ReadFile(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func annotateTokens(t *testing.T, gold []text.Token, change func(string) string) []text.Token {
	t.Helper()
	forms := make([]string, len(gold))
	for i, token := range gold {
		forms[i] = change(token.Form)
	}
	s, err := annotator(t).AnnotateTokens(forms)
	if err != nil {
		t.Fatal(err)
	}
	return s.Tokens
}

func unchanged(form string) string { return form }

// A span is a token's bytes or a chunk's tokens.
type span struct {
	start, end int
	label      string
}

// An overlap counts spans for an F1 score.
type overlap struct{ right, total int }

// add reports whether the two sets are equal.
func (o *overlap) add(got, want map[span]bool) bool {
	right := 0
	for s := range got {
		if want[s] {
			right++
		}
	}
	o.right += right
	o.total += len(got) + len(want)
	return 2*right == len(got)+len(want)
}

func (o *overlap) f1() float64 { return 200 * float64(o.right) / float64(o.total) }

func tokenSpans(tokens []text.Token) map[span]bool {
	spans := map[span]bool{}
	for _, t := range tokens {
		spans[span{start: t.Start, end: t.End}] = true
	}
	return spans
}

func chunkSpans(tokens []text.Token) map[span]bool {
	spans := map[span]bool{}
	for i := 0; i < len(tokens); {
		start, label := i, tokens[i].Chunk[1:]
		for i++; i < len(tokens) && tokens[i].Chunk == "I"+label; {
			i++
		}
		if label != "" {
			spans[span{start, i, label}] = true
		}
	}
	return spans
}

// The floors are UDPipe 1's figures on EWT.
func TestTreebanks(t *testing.T) {
	for _, name := range []string{"ud-ewt/en_ewt-ud-dev.conllu", "ud-ewt/en_ewt-ud-test.conllu", "ud-pud/en_pud-ud-test.conllu"} {
		treebank, err := corpus.ReadCoNLLU(strings.NewReader(readData(t, name)), corpus.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		var given, lower score.Tally
		var tokens overlap
		exact := 0
		for _, gold := range treebank {
			given.Add(annotateTokens(t, gold.Tokens, unchanged), gold.Tokens)
			lower.Add(annotateTokens(t, gold.Tokens, strings.ToLower), gold.Tokens)
			if tokens.add(tokenSpans(analyze(t, gold.Text)), tokenSpans(gold.Tokens)) {
				exact++
			}
		}
		exactPercent := 100 * float64(exact) / float64(len(treebank))
		t.Logf("%s\ngold tokens: %v\nlower-cased: %v\nraw text: token F1 %.2f, exact sentences %.2f", name, given, lower, tokens.f1(), exactPercent)
		if given.Percent(given.Tags) < 93.9 || given.Percent(given.Lemmas) < 96.4 || given.Percent(given.Heads) < 84.4 ||
			given.Percent(given.Arcs) < 81.1 || lower.Percent(lower.Arcs) < 81.1 || tokens.f1() < 98 || exactPercent < 80 {
			t.Errorf("%s: accuracy is below the floor", name)
		}
	}
}

func TestChunksOnCoNLL2000(t *testing.T) {
	var chunks overlap
	for block := range strings.SplitSeq(strings.TrimSpace(readData(t, "conll2000/test.txt")), "\n\n") {
		var gold []text.Token
		for line := range strings.Lines(block) {
			fields := strings.Fields(line)
			gold = append(gold, text.Token{Form: fields[0], Chunk: fields[2]})
		}
		chunks.add(chunkSpans(annotateTokens(t, gold, unchanged)), chunkSpans(gold))
	}
	t.Logf("chunk F1 %.2f", chunks.f1())
	if chunks.f1() < 85 {
		t.Error("chunk F1 is below 85")
	}
}
