package main

import (
	"encoding/binary"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const tickets = `key,summary
T1,The baker bought a ladder.
T2,Which river did you cross?

T3,The baker purchased a ladder.
T4,The baker bought a ladder.
`

func TestMine(t *testing.T) {
	args := []string{"mine", "-model", toyModel(t), "-column", "summary"}
	var lines [][2]int
	for _, p := range decode[minedJSON](t, succeed(t, tickets, append(args, "-json")...)) {
		lines = append(lines, [2]int{p.A, p.B})
	}
	if diff := cmp.Diff([][2]int{{2, 5}, {2, 6}, {5, 6}}, lines); diff != "" {
		t.Error(diff)
	}
	contains(t, succeed(t, tickets, append(args, "-id", "key")...), "2\tT1\t6\tT4\t1.0000\tThe baker bought a ladder.\tThe baker bought a ladder.\n")
	contains(t, succeed(t, tickets, append(args, "-groups", "-json", "-id", "key")...), `{"lines":[2,5,6],"ids":["T1","T3","T4"],"texts":[`)
	contains(t, succeed(t, tickets, append(args, "-groups")...), "1\t5\tThe baker purchased a ladder.\n")
}

func TestMineSaysWhenItStopsShort(t *testing.T) {
	same := strings.Repeat("It rains.\n", 4)
	for limit, want := range map[string]int{"2": 2, "6": 6} {
		o := execute(t, same, []string{"mine", "-max-pairs", limit})
		if strings.Count(o.stdout, "\n") != want || strings.Contains(o.stderr, "-max-pairs") != (want < 6) {
			t.Errorf("-max-pairs %s: %+v", limit, o)
		}
	}
}

func TestSearch(t *testing.T) {
	file := tempFile(t, "tickets.csv", tickets)
	got := decode[matchJSON](t, succeed(t, "", "search", "-json", "-k", "2", "-column", "2", "-header", "yes", "-id", "key", file, "Which river did you cross?"))
	if len(got) != 2 || got[0].Line != 3 || *got[0].ID != "T2" || got[0].Probability != 1 || got[1].Probability == 1 {
		t.Errorf("got %+v", got)
	}
	o := execute(t, "one two three four\n\nGo.\n", []string{"search", "-skip-bad", "-max-tokens", "3", "Go."})
	if o.expect(t, 0, "skipped 1 bad row"); o.stdout != "3\tyes\t1.0000\tGo.\n" {
		t.Errorf("got %q", o.stdout)
	}
}

func TestAnnotate(t *testing.T) {
	const file = "The dog barked.\n\nI can’t go. Sorry!\n"
	contains(t, succeed(t, file, "annotate"),
		"# newpar\n# sent_id = 1-1\n# text = The dog barked.\n1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\tChunk=B-NP\n",
		"# sent_id = 3-1\n# text = I can’t go.\n", "# sent_id = 3-2\n# text = Sorry!\n")
	trees := succeed(t, file, "annotate", "-format", "tree")
	if !strings.HasPrefix(trees, "(S (NP (DT the) (NN dog)) (VP (VBD bark)))\n") || strings.Count(trees, "\n") != 2 {
		t.Errorf("got %s", trees)
	}
	if got := parseMatrix(t, succeed(t, trees, "gram", "-kernel", "sptk", "-normalize")); len(got) != 4 || math.Abs(got[0]-1) > 1e-12 {
		t.Errorf("got %v", got)
	}
}

func parseMatrix(t *testing.T, output string) (values []float64) {
	t.Helper()
	for field := range strings.FieldsSeq(output) {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, x)
	}
	return values
}

// The values are worked out from the kernels' definitions.
func TestGramKernels(t *testing.T) {
	const (
		phrases = "(NP (D a) (N dog))\n(NP (D a) (N cat))\n"
		flat    = "(S a b)\n(S a x b)\n"
		nouns   = "(N dog)\n(N cat)\n"
	)
	sptk := "-kernel sptk -lambda 1 -mu 1 -vectors VECTORS "
	vectors := tempFile(t, "vectors.txt", "dog 1 0\ncat 0.8 0.6\n")
	for _, c := range []struct {
		trees, flags string
		want         float64
	}{
		{phrases, "-kernel stk -lambda 1", 3},
		{phrases, "-kernel stk -lambda 1 -leaves", 4},
		{phrases, "-kernel stk -lambda 1 -normalize", 0.5},
		{phrases, "-kernel st -lambda 1", 1},
		{flat, "-lambda 0.5 -mu 1", 1.28125},
		{flat, "-lambda 0.5 -mu 1 -maxlen 1", 1.25},
		{flat, "-lambda 0.5 -mu 1 -terminal 2", 2.375},
		{nouns, sptk, 2.6},
		{nouns, sptk + "-threshold 0.9", 1},
		{"(N dog)\n(V cat)\n", sptk, 0},
		{"(N dog)\n(V cat)\n", sptk + "-lexical leaf", 0.8},
		{"(dog::n x)\n(cat::n y)\n", sptk + "-lexical tagged", 0.8},
	} {
		args := strings.Fields("gram " + c.flags)
		for i := range args {
			args[i] = strings.Replace(args[i], "VECTORS", vectors, 1)
		}
		if got := parseMatrix(t, succeed(t, c.trees, args...)); len(got) != 4 || math.Abs(got[1]-c.want) > 1e-6 || got[1] != got[2] {
			t.Errorf("%s: got %v, want %v off the diagonal", c.flags, got, c.want)
		}
	}
	execute(t, phrases, []string{"gram", "-leaves"}).expect(t, 0, "-leaves has no effect on -kernel ptk")
}

func TestGramFormats(t *testing.T) {
	const trees = "+1 (NP (D a) (N dog))\n-1\t(VP (V go))\n"
	args := []string{"gram", "-kernel", "stk", "-lambda", "1", "-format"}
	for format, want := range map[string]string{"text": "6\t0\n0\t3\n", "libsvm": "1 0:1 1:6 2:0\n-1 0:2 1:0 2:3\n"} {
		if got := succeed(t, trees, append(args, format)...); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
	path := filepath.Join(t.TempDir(), "gram.npy")
	succeed(t, trees, append(args, "npy", "-o", path)...)
	want := "\x93NUMPY\x01\x00\x76\x00{'descr': '<f8', 'fortran_order': False, 'shape': (2, 2), }"
	data, _ := binary.Append([]byte(want+strings.Repeat(" ", 127-len(want))+"\n"), binary.LittleEndian, []float64{6, 0, 0, 3})
	if got := readFile(t, path); got != string(data) {
		t.Errorf("got %q", got)
	}
	execute(t, trees, append(args, "npy"), onTerminal).expect(t, exitBadUsage, "binary")
}
