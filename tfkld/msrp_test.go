package tfkld

import (
	"os"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/factorize"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

// readMSRP analyses the "train" or the "test" pairs.
func readMSRP(t testing.TB, part string) (pairs []text.Pair, labels []bool) {
	t.Helper()
	file := must(os.Open(testenv.Data(t, "msrp/msr_paraphrase_"+part+".txt")))
	defer file.Close()
	annotator := must(english.Default())
	for _, row := range must(corpus.ReadPairs(file, corpus.Settings{})) {
		pairs = append(pairs, text.Pair{A: must(text.Analyze(annotator, row.A)), B: must(text.Analyze(annotator, row.B))})
		labels = append(labels, row.Label)
	}
	return pairs, labels
}

func withFineGrained(pairs []text.Pair) []Sample {
	group, _ := feature.Lookup("fine")
	e := must(feature.New(feature.Settings{Groups: []feature.Group{group}}))
	samples := samplesOf(pairs)
	for i, pair := range pairs {
		samples[i].Extra = e.Append(nil, e.Pair(e.Prepare(pair.A), e.Prepare(pair.B)))
	}
	return samples
}

func TestMSRP(t *testing.T) {
	if testing.Short() {
		t.Skip("trains on a corpus")
	}
	pairs, labels := readMSRP(t, "train")
	test, truth := readMSRP(t, "test")
	latent, _ := train(t, samplesOf(pairs), labels, Settings{K: []int{100}})
	if got := accuracy(t, latent, samplesOf(test), truth); got < 0.68 {
		t.Errorf("latent features alone: accuracy %v", got)
	}
	model, _ := train(t, withFineGrained(pairs), labels, Settings{})
	if got := accuracy(t, model, withFineGrained(test), truth); got < 0.74 {
		t.Errorf("with fine-grained features: accuracy %v", got)
	}
	if size := saved(t, model).Len(); size > 70<<20 {
		t.Errorf("the saved model takes %d bytes", size)
	}
}

// msrpMatrix is the Feat2 matrix of all the sentences, with unit rows and the
// weights of the authors' Python code.
func msrpMatrix(t testing.TB) *sparse.Matrix {
	t.Helper()
	pairs, labels := readMSRP(t, "train")
	test, _ := readMSRP(t, "test")
	var sentences []text.Sentence
	for _, pair := range append(pairs, test...) {
		sentences = append(sentences, pair.A, pair.B)
	}
	s := WeightSettings{Weighting: ReverseKLD, Smoothing: Additive, Unlabeled: sentences[2*len(pairs):]}
	return must(FitWeights(t.Context(), pairs, labels, s)).Matrix(sentences)
}

func BenchmarkFactorizeMSRP(b *testing.B) {
	x := msrpMatrix(b)
	b.Run("SVD", func(b *testing.B) {
		for b.Loop() {
			model := must(factorize.SVD(b.Context(), x, 100, factorize.SVDSettings{Workers: 1}))
			b.ReportMetric(100*model.Report().RelativeError, "%error")
		}
	})
	b.Run("NMF", func(b *testing.B) {
		for b.Loop() {
			model := must(factorize.NMF(b.Context(), x, 100, factorize.NMFSettings{Workers: 1, MaxIterations: 20, Tolerance: 1e-9}))
			b.ReportMetric(100*model.Report().RelativeError, "%error")
		}
	})
}

func BenchmarkModelMSRP(b *testing.B) {
	pairs, labels := readMSRP(b, "train")
	samples := withFineGrained(pairs)
	fit := func() *Model { return must(Settings{Workers: 1}.Fit(b.Context(), samples, labels)).(*Model) }
	b.Run("Train", func(b *testing.B) {
		for b.Loop() {
			fit()
		}
	})
	b.Run("Score", func(b *testing.B) {
		model := fit()
		for i := 0; b.Loop(); i++ {
			model.Score(samples[i%len(samples)])
		}
	})
}
