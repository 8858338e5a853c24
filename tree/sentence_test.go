package tree_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

var (
	dogBarked = testenv.Sentence("The//DT/B-NP/2/det dog//NN/I-NP/3/nsubj barked/bark/VBD/B-VP/0/root .//./O/3/punct")
	dogsSleep = testenv.Sentence("The//DT/B-NP/2/det dogs/dog/NNS/I-NP/3/nsubj sleep//VBP/B-VP/0/root")
)

func ExampleMarkedPair() {
	// The sentences are "The dog barked." and "The dogs sleep", from any annotator.
	a, b := tree.MarkedPair(dogBarked, dogsSleep)
	fmt.Println(a)
	fmt.Println(b)
	// Output:
	// (S (REL-NP (DT the) (REL-NN dog)) (VP (VBD bark)))
	// (S (REL-NP (DT the) (REL-NNS dog)) (VP (VBP sleep)))
}

func TestTreesOfSentences(t *testing.T) {
	quoted := testenv.Sentence("gave//VBD/B-VP/0 him//PRP/B-NP/1 ``//``/B-NP/1 it//PRP/I-NP/3 and//CC/O/1 or//CC/O/1")
	for want, got := range map[string]*tree.Tree{
		"(S (NP (DT the) (NN dog)) (VP (VBD bark)))":                                tree.Shallow(dogBarked),
		"(S (VP (VBD gave)) (NP (PRP him)) (NP (PRP it)) (O (CC and)) (O (CC or)))": tree.Shallow(quoted),
		"(bark (dog the))":                                  tree.Dependency(dogBarked),
		"(gave him it and or)":                              tree.Dependency(quoted),
		"(ROOT (bark (dog the)) (sleep (dog the)))":         tree.Dependency(text.Join(dogBarked, dogsSleep)),
		"(root (nsubj (det (DT the)) (NN dog)) (VBD bark))": tree.Relations(dogBarked),
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestFigureIsEscapedXML(t *testing.T) {
	var out strings.Builder
	figure := tree.Figure{
		Pair:       text.Pair{A: dogBarked, B: testenv.Sentence(",//, <script>&\x1b//NN/B-NP dog//NN/I-NP")},
		Links:      []text.Link{{A: 1, B: 2}, {A: 3, B: 0}, {A: 9, B: 9}},
		HighlightB: []int{0, 1},
	}
	if err := figure.WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string   `xml:"text"`
		Rects []struct{} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(out.String()), &svg); err != nil {
		t.Fatal(err)
	}
	links := strings.Count(out.String(), "stroke-dasharray")
	if !slices.Contains(svg.Texts, "<script>&\uFFFD") || len(svg.Texts) != 15 || len(svg.Rects) != 2 || links != 1 {
		t.Errorf("labels %q, %d rectangles, %d links", svg.Texts, len(svg.Rects), links)
	}
}
