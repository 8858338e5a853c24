package tree_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/tree"
)

func identicalTrees(a, b *tree.Tree) bool {
	same := a.Label() == b.Label() && a.NumChildren() == b.NumChildren() && a.Size() == b.Size()
	for i := 0; same && i < a.NumChildren(); i++ {
		same = identicalTrees(a.Child(i), b.Child(i))
	}
	return same
}

func checkRoundTrip(t *testing.T, want *tree.Tree) {
	t.Helper()
	data, err := tree.Codec{}.Marshal(want)
	if err != nil || string(data) != want.String() || strings.ContainsAny(string(data), "\t\r\n") {
		t.Fatalf("Marshal(%v) = %q, %v", want, data, err)
	}
	if got, err := (tree.Codec{}).Unmarshal(data); err != nil || !identicalTrees(got, want) {
		t.Fatalf("%q came back as %v, %v", data, got, err)
	}
}

func TestParseReadsTheStructure(t *testing.T) {
	n := tree.New
	for input, want := range map[string]*tree.Tree{
		"(a)":                                 n("a"),
		"(S a b)":                             n("S", n("a"), n("b")),
		"(S(a)(b))":                           n("S", n("a"), n("b")),
		" ( S\r\n\t(A x) c )\n":               n("S", n("A", n("x")), n("c")),
		"( (S (X a)) (S (X b)) )":             n("", n("S", n("X", n("a"))), n("S", n("X", n("b")))),
		"(Call (Str a::b) (Op ##) (Id 東京))":   n("Call", n("Str", n("a::b")), n("Op", n("##")), n("Id", n("東京"))),
		`(S (SYM \) 1\/2 -LRB- \x41 "a b")`:   n("S", n("SYM", n(`\`)), n(`1\/2`), n("-LRB-"), n(`\x41`), n(`"a`), n(`b"`)),
		"(CD 1\u00a0000)":                     n("CD", n("1\u00a0000")),
		`(S :\x29 file\x28s\x29 \x \x5cx28 )`: n("S", n(":)"), n("file(s)"), n(""), n(`\x28`)),
	} {
		if got, err := tree.Parse(input); err != nil || !identicalTrees(got, want) {
			t.Errorf("Parse(%q) = %v, %v; want %v", input, got, err, want)
		}
		checkRoundTrip(t, want)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for input, want := range map[string]string{
		"":            "offset 0: no tree",
		" \n":         "offset 2: no tree",
		"The dog":     `offset 0: a tree starts with '(', not "The dog"`,
		")":           "offset 0: a tree starts with '('",
		"(":           "offset 1: missing ')'",
		"(S (X a)":    "offset 8: missing ')' for the '(' at offset 0",
		"(S (X a":     "offset 7: missing ')' for the '(' at offset 3",
		"(S a))":      `offset 5: unexpected ")"`,
		"(S a) (S b)": `offset 6: unexpected "(S b)"`,
		"(S ( ) a)":   "offset 3: empty brackets",
	} {
		if got, err := tree.Parse(input); err == nil || !strings.HasPrefix(err.Error(), "tree: "+want) {
			t.Errorf("Parse(%q) = %v, %v; want the error %q", input, got, err, want)
		}
	}
}

func TestAnyLabelSurvives(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"(", ")", " ", "\t", "\n", "\v", "\f", "\r", `\`, "x", `\x`, "28", "5c", "a", "\x00", "\xff", "é"}
	var grow func(depth int) *tree.Tree
	grow = func(depth int) *tree.Tree {
		label := ""
		for range r.IntN(5) {
			label += pieces[r.IntN(len(pieces))]
		}
		var children []*tree.Tree
		for range r.IntN(depth + 1) {
			children = append(children, grow(depth-1))
		}
		return tree.New(label, children...)
	}
	for range 3000 {
		checkRoundTrip(t, grow(3))
	}
}

func TestCodecLimits(t *testing.T) {
	deep := func(n int) string { return strings.Repeat("(a ", n-1) + "b" + strings.Repeat(")", n-1) }
	wide := func(n int) string { return "(a" + strings.Repeat(" b", n-1) + ")" }
	for _, c := range []struct {
		name   string
		shape  func(nodes int) string
		limit  int
		raised tree.Codec
	}{
		{"MaxDepth", deep, 1000, tree.Codec{MaxDepth: 1001}},
		{"MaxNodes", wide, 10_000, tree.Codec{MaxNodes: 10_001}},
	} {
		largest, err := tree.Parse(c.shape(c.limit))
		if err != nil || largest.Size() != c.limit {
			t.Fatalf("at %s: %v", c.name, err)
		}
		checkRoundTrip(t, largest)
		for _, nodes := range []int{c.limit + 1, 1_000_000} {
			if _, err := tree.Parse(c.shape(nodes)); err == nil || !strings.Contains(err.Error(), c.name) {
				t.Errorf("%d nodes: got %v, want an error that names %s", nodes, err, c.name)
			}
		}
		beyond, err := c.raised.Parse(c.shape(c.limit + 1))
		if err != nil {
			t.Fatalf("with %s raised: %v", c.name, err)
		}
		if _, err := (tree.Codec{}).Marshal(beyond); err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("Marshal beyond %s: got %v", c.name, err)
		}
	}
	if _, err := (tree.Codec{}).Marshal(nil); err == nil {
		t.Error("Marshal accepted a nil tree")
	}
}

func TestSizeOfSharedSubtreesDoesNotWrap(t *testing.T) {
	doubled := tree.New("a")
	for range 70 {
		doubled = tree.New("a", doubled, doubled)
	}
	if _, err := (tree.Codec{}).Marshal(doubled); doubled.Size() != math.MaxInt || err == nil {
		t.Errorf("size %d, Marshal error %v", doubled.Size(), err)
	}
}

func TestNewCopiesItsChildren(t *testing.T) {
	for n := 1; n <= 4; n++ {
		children := []*tree.Tree{tree.New("a"), tree.New("b"), tree.New("c"), tree.New("d")}
		root := tree.New("S", children[:n]...)
		children[0] = root
		if root.Child(0).Label() != "a" || root.Size() != n+1 {
			t.Errorf("a tree with %d children changed with its argument", n)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"(S (NP (DT the) (NN dog)) bark)", "( (S a) (\\x b))", `(a \x28\x5cx)`, "((", "(S ())"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if parsed, err := tree.Parse(input); err == nil {
			checkRoundTrip(t, parsed)
		}
		checkRoundTrip(t, tree.New(input, tree.New(input), tree.New(input, tree.New("a"))))
	})
}
