package treesvm_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/treesvm"
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func failure[V any](_ V, err error) error { return err }

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.10g, want %.10g", name, got, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func read(file string) []corpus.Example {
	return must(corpus.ReadExamples(strings.NewReader(file), corpus.ExampleSettings{}))
}

// withResources adds the embedded annotator and vectors.
func withResources(s treesvm.Settings) treesvm.Settings {
	s.Annotator, s.Vectors = must(english.Default()), must(embedded.English())
	return s
}

func resources() treesvm.LoadSettings {
	return treesvm.LoadSettings{Annotator: must(english.Default()), Vectors: must(embedded.English())}
}

func kernelOf(expression string) treesvm.KernelSettings {
	return treesvm.KernelSettings{Expression: expression}
}

func saved(t *testing.T, m *treesvm.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// A toy is a made-up question. Its first word gives its class, unless it is one of
// the tenth whose class is random, and its noun and number give its grade.
type toy struct {
	class, word, verb, noun string
	number, grade           float64
}

func toys(n int, seed uint64) []toy {
	r := rand.New(rand.NewPCG(seed, 0))
	classes, words := []string{"HUM", "LOC", "NUM"}, []string{"who", "where", "when"}
	verbs, nouns := strings.Fields("see find sell paint"), strings.Fields("dog cat ship house")
	all := make([]toy, n)
	for i := range all {
		kind, noun, number := i%3, r.IntN(len(nouns)), r.Float64()
		all[i] = toy{classes[kind], words[kind], verbs[r.IntN(len(verbs))], nouns[noun], number, float64(noun) + number}
		if r.IntN(10) == 0 {
			all[i].class = classes[r.IntN(3)]
		}
	}
	return all
}

func (q toy) tree() string {
	return fmt.Sprintf("(SYNT##Q(POS##W(LEX##%s::w))(POS##V(LEX##%s::v))(SYNT##NP(POS##N(LEX##%s::n))))", q.word, q.verb, q.noun)
}

func (q toy) blocks() string {
	return fmt.Sprintf("|BT:t| %s |ET| |BV:bow| %s:1 %s:1 |EV| |BDV:f| %v 1 |EDV|", q.tree(), q.verb, q.noun, q.number)
}

// toyFile has a line for each toy.
func toyFile(n int, seed uint64, line func(i int, q toy) string) []corpus.Example {
	var file strings.Builder
	for i, q := range toys(n, seed) {
		fmt.Fprintln(&file, line(i, q))
	}
	return read(file.String())
}

func classLine(_ int, q toy) string { return q.class + " " + q.blocks() }

func gradeLine(i int, q toy) string {
	return fmt.Sprintf("grade:%v qid:%d %s", q.grade, i%6, q.blocks())
}

// rankLine makes ships and houses relevant.
func rankLine(i int, q toy) string {
	return fmt.Sprintf("%d qid:%d %s", int(q.grade)/2, i%6, q.blocks())
}

func textLine(_ int, q toy) string {
	return fmt.Sprintf("%s\t%s did %s the %s?", q.class, q.word, q.verb, q.noun)
}
