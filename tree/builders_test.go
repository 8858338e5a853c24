package tree_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

func ExampleMarkShared() {
	a, errA := tree.Parse("(S (NP (DT The) (NN dog)) (VP (VBD barked)))")
	b, errB := tree.Parse("(S (NP (DT The) (NN cat)) (VP (VBD saw) (NP (DT a) (NN dog))))")
	if errA != nil || errB != nil {
		log.Fatal(errA, errB)
	}
	a, b = tree.MarkShared(a, b, tree.MarkSettings{})
	fmt.Println(a)
	fmt.Println(b)
	// Output:
	// (S (REL-NP (DT The) (REL-NN dog)) (VP (VBD barked)))
	// (S (NP (DT The) (NN cat)) (VP (VBD saw) (REL-NP (DT a) (REL-NN dog))))
}

func ExampleLCT() {
	fmt.Println(tree.LCT(text.Sentence{Tokens: []text.Token{
		{Form: "Dogs", Lemma: "dog", Tag: "NNS", Head: 2, Relation: "nsubj"},
		{Form: "bark", Lemma: "bark", Tag: "VBP", Relation: "root"},
	}}))
	// Output: (LEX##bark::v (LEX##dog::n POS##NNS SYNT##nsubj) POS##VBP SYNT##root)
}

var builders = map[string]func(text.Sentence) *tree.Tree{
	"grct": tree.GRCT, "lct": tree.LCT, "loct": tree.LOCT, "cgrct": tree.CompositionalGRCT, "clct": tree.CompositionalLCT,
}

// parseOf recovers the sentence that a GRCT shows.
func parseOf(grct *tree.Tree) text.Sentence {
	var s text.Sentence
	var visit func(node *tree.Tree) (position int)
	visit = func(node *tree.Tree) (position int) {
		var dependents []int
		for i := range node.NumChildren() {
			child := node.Child(i)
			kind, tag := tree.SplitKind(child.Label())
			if kind != "POS" {
				dependents = append(dependents, visit(child))
				continue
			}
			word, _, _ := tree.SplitWord(child.Child(0).Label())
			_, relation := tree.SplitKind(node.Label())
			s.Tokens = append(s.Tokens, text.Token{Form: word, Lemma: word, Tag: tag, Relation: relation})
			position = len(s.Tokens)
		}
		for _, d := range dependents {
			s.Tokens[d-1].Head = position
		}
		return position
	}
	visit(grct)
	return s
}

func TestBuildersGiveKeLPsTrees(t *testing.T) {
	file, err := os.Open(testenv.Data(t, "trec-qc/TREC_10.coarse.klp.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	examples, err := corpus.ReadKeLP(file, corpus.Settings{})
	if err != nil || len(examples) != 500 {
		t.Fatalf("%d examples, error %v", len(examples), err)
	}
	for _, e := range examples {
		s := parseOf(e.Trees["grct"])
		for name, build := range builders {
			if got, want := build(s).String(), e.Trees[name].String(); got != want {
				t.Errorf("line %d, %s:\n got %s\nwant %s", e.Line, name, got, want)
			}
		}
	}
}

func TestBuildersAndTheirMarks(t *testing.T) {
	a := testenv.Sentence("The//DT/B-NP/2/det dogs/dog/NNS/I-NP/3/nsubj bark//VBP/B-VP/0/root .//./O/3/punct")
	b := testenv.Sentence("The//DT/B-NP/2/det Dog//NN/I-NP/0/root")
	for name, want := range map[string]string{
		"grct":  "(SYNT##root (SYNT##REL-nsubj (SYNT##det (POS##DT LEX##the::d)) (POS##REL-NNS LEX##dog::n)) (POS##VBP LEX##bark::v))",
		"lct":   "(LEX##bark::v (LEX##dog::n (LEX##the::d POS##DT SYNT##det) POS##REL-NNS SYNT##REL-nsubj) POS##VBP SYNT##root)",
		"loct":  "(LEX##bark::v (LEX##dog::REL-n LEX##the::d))",
		"cgrct": "(COMP##root<*::*,bark::v> (COMP##REL-nsubj<bark::v,dog::n> (COMP##det<dog::n,the::d> (POS##DT LEX##the::d)) (POS##REL-NNS LEX##dog::n)) (POS##VBP LEX##bark::v))",
		"clct": "(COMP##root<*::*,bark::v> (COMP##REL-nsubj<bark::v,dog::n> (COMP##det<dog::n,the::d> POS##DT SYNT##det LEX##the::d) " +
			"POS##NNS SYNT##nsubj LEX##dog::n) POS##VBP SYNT##root LEX##bark::v)",
	} {
		plain := builders[name](a)
		if got := plain.String(); got != strings.ReplaceAll(want, "REL-", "") {
			t.Errorf("%s: got %s", name, got)
		}
		x, y := tree.MarkShared(plain, builders[name](b), tree.MarkSettings{})
		again, _ := tree.MarkShared(x, y, tree.MarkSettings{})
		if x.String() != want || again.String() != want {
			t.Errorf("%s: marked %s, and again %s", name, x, again)
		}
	}

	x, y := tree.MarkShared(tree.Shallow(a), tree.Shallow(b), tree.MarkSettings{})
	wantX, wantY := tree.MarkedPair(a, b)
	if x.String() != wantX.String() || y.String() != wantY.String() {
		t.Errorf("got %v and %v, want %v and %v", x, y, wantX, wantY)
	}

	odd := testenv.Sentence("a::b//NN//0/root 1,000>//CD//1/nummod")
	if got := tree.CompositionalGRCT(odd).Child(1).Label(); got != "COMP##nummod<a_colon__colon_b::n,1_comma_000_cang_::c>" {
		t.Errorf("got %s", got)
	}
}

func TestMarksOnOtherTrees(t *testing.T) {
	x := tree.New("Id", tree.New("x"))
	sum := tree.New("Add", tree.New("Neg", x), tree.New("Num", tree.New("1")), x) // x occurs twice
	call := tree.New("Call", tree.New("f"), tree.New("x"), tree.New("1"))
	a, b := tree.MarkShared(sum, call, tree.MarkSettings{Counts: func(word, _ string) bool { return word != "1" }})
	if got := a.String() + b.String(); got != "(REL-Add (REL-Neg (REL-Id x)) (Num 1) (REL-Id x))(REL-Call f x 1)" {
		t.Errorf("got %s", got)
	}
}

func TestKinds(t *testing.T) {
	for label, want := range map[string]string{
		"POS###": "POS #", "dog::n": "LEX dog::n", "NP": "NOTYPE NP", "##": "NOTYPE ##", "a##b": "NOTYPE a##b", "NOTYPE##a::b": "NOTYPE a::b",
	} {
		if kind, text := tree.SplitKind(label); kind+" "+text != want {
			t.Errorf("%s: got %s and %s", label, kind, text)
		}
	}
	plain := tree.New("Op", tree.New("##"))
	got := tree.WithoutKinds(tree.New("SYNT##S", tree.New("LEX##a::n"), plain))
	if got.String() != "(S a::n (Op ##))" || got.Child(1) != plain {
		t.Errorf("got %v", got)
	}
}

func TestNilIsTheEmptyTree(t *testing.T) {
	var empty *tree.Tree
	three := tree.New("S", tree.New("a"), tree.New("b"))
	if empty.Size() != 0 || empty.NumChildren() != 0 || empty.Label() != "" || tree.WithoutKinds(nil) != nil {
		t.Error("the empty tree has something")
	}
	if tree.Distance(nil, three) != 3 || tree.Distance(three, nil) != 3 || tree.Distance(nil, nil) != 0 {
		t.Error("the distance from the empty tree is not the other's size")
	}
	if a, b := tree.MarkShared(nil, three, tree.MarkSettings{}); a != nil || b != three {
		t.Errorf("marking gave %v and %v", a, b)
	}
	_, noAnnotator := tree.FromText(nil, "Go.")
	for _, err := range []error{tree.WriteSVG(io.Discard, nil), tree.Gallery{{Trees: make([]tree.Captioned, 1)}}.WriteSVG(io.Discard), noAnnotator} {
		if err == nil || !strings.Contains(err.Error(), "nil") {
			t.Errorf("got %v", err)
		}
	}
}

func TestGalleryKeepsTextInsideThePicture(t *testing.T) {
	item := tree.Captioned{Tree: tree.New("<b>", tree.New("a&b"), tree.New("c")), Caption: "+0.5 <i>"}
	row := tree.GalleryRow{Title: "</svg>"}
	for range 30 {
		row.Trees = append(row.Trees, item)
	}
	var out strings.Builder
	if err := (tree.Gallery{row, row}).WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
		Texts  []struct {
			X    float64 `xml:"x,attr"`
			Y    float64 `xml:"y,attr"`
			Text string  `xml:",chardata"`
		} `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(out.String()), &svg); err != nil || len(svg.Texts) != 2*(1+30*4) || svg.Width > 1000 {
		t.Fatalf("%d texts in a width of %v, error %v", len(svg.Texts), svg.Width, err)
	}
	for _, label := range svg.Texts {
		if label.X >= svg.Width || label.Y >= svg.Height || !slices.Contains([]string{"</svg>", "+0.5 <i>", "<b>", "a&b", "c"}, label.Text) {
			t.Errorf("%+v in a picture of %v by %v", label, svg.Width, svg.Height)
		}
	}
}
