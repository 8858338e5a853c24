package fact_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/plain"
)

func analyze(t testing.TB, raw string) text.Sentence {
	t.Helper()
	annotator, err := english.Default()
	if err != nil {
		t.Fatal(err)
	}
	s, err := text.Analyze(annotator, plain.Normalize(raw).String())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func compare(t testing.TB, a, b string) fact.Comparison {
	t.Helper()
	return fact.Compare(fact.Read(analyze(t, a)), fact.Read(analyze(t, b)))
}

// rows splits the lines of a file, less its comments and blank lines.
func rows(t testing.TB, path, separator string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var fields [][]string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(line, "# ") {
			fields = append(fields, strings.Split(line, separator))
		}
	}
	return fields
}

func cases(t testing.TB) [][]string { return rows(t, "testdata/cases.txt", " | ") }

func TestCases(t *testing.T) {
	found := map[string]bool{}
	for _, row := range cases(t) {
		want, c := row[0], compare(t, row[1], row[2])
		var ok bool
		switch want {
		case "equal":
			ok = len(c.Conflicts) == 0 && slices.ContainsFunc(c.Equal, func(m fact.Match) bool { return m.Respelled })
		case "fine":
			ok = !c.Firm()
		default:
			ok = slices.ContainsFunc(c.Conflicts, func(k fact.Conflict) bool { return k.Firm && k.Kind.String() == want })
		}
		if !ok {
			t.Errorf("%s: got %v, only %v and %v", strings.Join(row, " | "), c.Conflicts, c.OnlyA, c.OnlyB)
		}
		found[want] = true
	}

	for _, kind := range fact.Kinds() {
		if !found[kind.String()] {
			t.Errorf("no case has a conflict of kind %v", kind)
		}
	}
}

// checkSymmetry compares the texts both ways round.
func checkSymmetry(t *testing.T, a, b *fact.Text) {
	t.Helper()
	forward, backward := fact.Compare(a, b), fact.Compare(b, a)
	backward.OnlyA, backward.OnlyB = backward.OnlyB, backward.OnlyA
	for i, k := range backward.Conflicts {
		backward.Conflicts[i].A, backward.Conflicts[i].B = k.B, k.A
	}
	for i, m := range backward.Equal {
		backward.Equal[i].A, backward.Equal[i].B = m.B, m.A
	}

	inOrder := cmpopts.SortSlices(func(x, y fact.Match) bool { return fmt.Sprint(x) < fmt.Sprint(y) })
	if diff := cmp.Diff(forward, backward, inOrder, cmpopts.IgnoreFields(fact.Conflict{}, "Reason")); diff != "" {
		t.Errorf("the order of the texts matters:\n%s", diff)
	}
}

func TestSymmetryAndIdentity(t *testing.T) {
	for _, row := range cases(t) {
		a, b := fact.Read(analyze(t, row[1])), fact.Read(analyze(t, row[2]))
		checkSymmetry(t, a, b)
		if c := fact.Compare(a, a); len(c.Conflicts)+len(c.OnlyA)+len(c.OnlyB) > 0 || len(c.Equal) != len(a.Facts()) {
			t.Errorf("%q against itself gives %+v", row[1], c)
		}
	}
}

func TestReasonsFollowTheCallersOrder(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"Use Python 3.1.", "Use Python 3.10.", "The versions differ: 3.1 and 3.10."},
		{"Use Python 3.10.", "Use Python 3.1.", "The versions differ: 3.10 and 3.1."},
		{"Come at 3 a.m.", "Come at 3 p.m.", "The times differ: 3 a.m. and 3 p.m."},
		{"When is it?", "Where is it?", `The questions differ: "When" and "Where".`},
		{"Go from Leeds to York.", "Go from York to Leeds.", `The directions differ: "from Leeds to York" and "from York to Leeds".`},
		{"You can't go.", "You needn't go.", `The words of duty or possibility differ: "can't" and "needn't".`},
		{"Run ls -a.", "Run ls.", "Only the first text says -a."},
		{"Run ls.", "Run ls -a.", "Only the second text says -a."},
	} {
		conflicts := compare(t, c.a, c.b).Conflicts
		if len(conflicts) != 1 || conflicts[0].Reason != c.want {
			t.Errorf("%q and %q: got %v, want %q", c.a, c.b, conflicts, c.want)
		}
	}
}

func TestConflictsPointAtTheirTokens(t *testing.T) {
	a, b := analyze(t, "Please send 5 kg of rice."), analyze(t, "Send me two and a half pounds of rice.")
	conflict := fact.Compare(fact.Read(a), fact.Read(b)).Conflicts[0]

	forms := func(s text.Sentence, indexes []int) (words []string) {
		for _, i := range indexes {
			words = append(words, s.Tokens[i].Form)
		}
		return words
	}
	if got := strings.Join(slices.Concat(forms(a, conflict.A), forms(b, conflict.B)), " "); got != "5 kg two and a half pounds" {
		t.Errorf("the tokens are %q", got)
	}
}

func TestFactsOfOneText(t *testing.T) {
	c := compare(t, "Send 5 boxes by Monday.", "Send five boxes.")
	if len(c.Conflicts) != 0 || len(c.OnlyB) != 0 || len(c.OnlyA) != 1 || c.OnlyA[0].Value != "monday" {
		t.Errorf("got %+v", c)
	}
}

func BenchmarkPair(b *testing.B) {
	var pairs []text.Pair
	for _, row := range rows(b, "testdata/hard.tsv", "\t")[1:] {
		pairs = append(pairs, text.Pair{A: analyze(b, row[0]), B: analyze(b, row[1])})
	}

	b.Run("read and compare", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			p := pairs[i%len(pairs)]
			fact.Compare(fact.Read(p.A), fact.Read(p.B))
		}
	})
	b.Run("annotate, for scale", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			p := pairs[i%len(pairs)]
			analyze(b, p.A.Text)
			analyze(b, p.B.Text)
		}
	})
}
