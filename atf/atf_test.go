package atf_test

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/tree"
)

func TestWorkedExamplesOfThePaper(t *testing.T) {
	const fauci = "Dr. Anthony Fauci, director of the National Institute of Allergy and Infectious Diseases"
	for want, texts := range map[string][2]string{
		"Although it's unclear whether Sobig was to blame": {
			`Although it's unclear whether Sobig was to blame, The New York Times also asked employees at its headquarters yesterday to shut down their computers because of "system difficulties."`,
			`The New York Times asked employees at its headquarters to shut down their computers yesterday because of "computing system difficulties."`,
		},
		`"We have been somewhat lucky," said`: {`"We have been somewhat lucky," said ` + fauci + ".", fauci + ", agreed."},
	} {
		for side, p := range map[atf.Side]text.Pair{atf.SideA: analyze(texts[0], texts[1]), atf.SideB: analyze(texts[1], texts[0])} {
			f, ok := atf.Find(p, atf.Settings{})
			if !ok || f.Side != side || f.Text != want || texts[0][f.Start:f.End] != want || f.Size != 5 {
				t.Errorf("got %+v, want %q on side %s", f, want, side)
			}
		}
	}
}

func TestTauIsAStrictMargin(t *testing.T) {
	p := text.Pair{
		A: testenv.Sentence("cats//NNS purr//VBP in//IN warm//JJ and//CC quiet//JJ rooms//NNS"),
		B: testenv.Sentence("old//JJ cats//NNS purr//VBP"),
	}
	for tau, want := range map[int]bool{-1: true, 0: true, 1: true, 2: false} {
		f, found := atf.Find(p, atf.Settings{Tau: &tau})
		if found != want || found && (f.Text != "in warm and quiet rooms" || f.Size != 3 || len(f.Tokens) != 5) {
			t.Errorf("tau %d: %+v, %v", tau, f, found)
		}
	}
	if f, found := atf.Find(text.Pair{A: p.A, B: p.A}, atf.Settings{Tau: new(-1)}); found {
		t.Errorf("a text and itself: %+v", f)
	}
}

func TestTrainingNeedsBothKindsOfFragment(t *testing.T) {
	k, _ := kernel.NewPTK(kernel.PTKSettings{})
	pairs := []text.Pair{analyze("It rains.", "It rains."), analyze("It rains.", "It rains on many small green hills.")}
	for n := range 3 {
		if _, err := atf.Train(t.Context(), k, pairs[:n], []bool{false, true}[:n], atf.TrainSettings{}); !errors.Is(err, learn.ErrOneClass) {
			t.Errorf("%d pairs: got %v", n, err)
		}
	}
	if _, err := atf.Corpus(pairs, nil, atf.Settings{}); err == nil || !strings.Contains(err.Error(), "0 labels") {
		t.Errorf("got %v", err)
	}
}

func readMSRP(t *testing.T, split string) (pairs []text.Pair, labels []bool) {
	file, err := os.Open(testenv.Data(t, "msrp/msr_paraphrase_"+split+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for row, err := range corpus.ScanPairs(file, corpus.Settings{}) {
		if err != nil {
			t.Fatal(err)
		}
		pairs, labels = append(pairs, analyze(row.A, row.B)), append(labels, row.Label)
	}
	return pairs, labels
}

func TestTables1And3OfThePaper(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	var (
		trees     []*tree.Tree
		ancillary []bool
	)
	for s, split := range []string{"train", "test"} {
		pairs, labels := readMSRP(t, split)
		for i, paper := range [][2]float64{{790, 317}, {335, 141}, {132, 57}} {
			tau := i + 2
			examples, err := atf.Corpus(pairs, labels, atf.Settings{Tau: &tau})
			t.Logf("%s, tau %d: %d fragments", split, tau, len(examples))
			if err != nil || math.Abs(float64(len(examples))/paper[s]-1) > 0.15 {
				t.Errorf("%s, tau %d: %d fragments, the paper has %v; %v", split, tau, len(examples), paper[s], err)
			}
			for _, example := range examples {
				if tau == 3 {
					trees, ancillary = append(trees, example.Tree), append(ancillary, example.Ancillary)
				}
			}
		}
	}
	vectors, err := embedded.English()
	if err != nil {
		t.Fatal(err)
	}
	ptk, _ := kernel.NewPTK(kernel.PTKSettings{})
	sptk, _ := kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors})
	for name, k := range map[string]kernel.Kernel[*tree.Tree]{"PTK": ptk, "SPTK": sptk} {
		v, err := learn.CrossValidate(t.Context(), svm.Learner(kernel.Normalize(k), svm.Settings{}), trees, ancillary, learn.FoldSettings{Repeats: 10})
		if t.Logf("%s: accuracy %.4f", name, v.Accuracy.Mean); err != nil || v.Accuracy.Mean < 0.66 {
			t.Errorf("%s: accuracy %.4f, %v", name, v.Accuracy.Mean, err)
		}
	}
}

func TestHyphenatedWordCountsOnce(t *testing.T) {
	p := text.Pair{A: testenv.Sentence("go//VB far//RB long//JJ -//HYPH term//NN"), B: testenv.Sentence("go//VB")}
	if f, _ := atf.Find(p, atf.Settings{Tau: new(0)}); f.Size != 2 || f.Text != "far long - term" {
		t.Errorf("got %+v", f)
	}
}
