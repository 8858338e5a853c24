package pretrained_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"iter"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// The tests in this file download 1.5 GB of real models, and run only if PARAPHRASE_MODELS is set.

var fidelityPairs = flag.Int("fidelity-pairs", 20, "compare the quantised and float32 models on `n` pairs of each corpus")

// A peerModel holds what sentence-transformers 6.3, transformers 5.27 and tokenizers 0.23 give.
type peerModel struct {
	Name, Revision string
	// Unicode and Corpora are digests of the pieces' numbers.
	Unicode, Corpora string
	// An encoder has the start of each text's vector. A classifier has the logits of each
	// text paired with the next.
	Vectors, Logits [][]float64
}

// forEachModel runs a subtest for each model. The texts are model-written, and the last is too long for some.
func forEachModel(t *testing.T, test func(t *testing.T, m peerModel, texts []string)) {
	var peers struct {
		Texts  []string
		Models []peerModel
	}
	data, err := os.ReadFile("testdata/models.json")
	if err == nil {
		err = json.Unmarshal(data, &peers)
	}
	if err != nil {
		t.Fatal(err)
	}
	texts := slices.Concat(peers.Texts, []string{strings.Join(slices.Repeat(peers.Texts, 5), " ")})
	for _, m := range peers.Models {
		t.Run(path.Base(m.Name), func(t *testing.T) { test(t, m, texts) })
	}
}

func (m peerModel) source() string { return m.Name + "@" + m.Revision }

// openReal opens a real model with OpenEncoder or OpenClassifier.
func openReal[M interface{ Close() error }](t testing.TB, open func(context.Context, string, pretrained.OpenSettings) (M, error), source string, s transformer.Settings) M {
	t.Helper()
	if os.Getenv("PARAPHRASE_MODELS") == "" || testing.Short() {
		t.Skip("PARAPHRASE_MODELS is not set, or the tests are short")
	}
	model, err := open(t.Context(), source, pretrained.OpenSettings{Model: s})
	if errors.Is(err, hub.ErrNotFound) {
		t.Skipf("the hub refuses the model: %v", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { model.Close() })
	return model
}

// outputsOf gives each text's vector, or the logits of each text paired with the next.
func (m peerModel) outputsOf(t *testing.T, inFloat32 bool, texts []string) (outputs [][]float64) {
	t.Helper()
	add := func(values []float32) {
		output := make([]float64, len(values))
		for i, value := range values {
			output[i] = float64(value)
		}
		outputs = append(outputs, output)
	}

	s := transformer.Settings{Float32: inFloat32, Truncate: true, OmitPieces: true}
	if m.Logits == nil {
		for _, encoding := range process(t, openReal(t, pretrained.OpenEncoder, m.source(), s), texts) {
			add(encoding.Vector)
		}
		return outputs
	}
	pairs := make([][2]string, len(texts))
	for i := range pairs {
		pairs[i] = [2]string{texts[i], texts[(i+1)%len(texts)]}
	}
	for _, result := range process(t, openReal(t, pretrained.OpenClassifier, m.source(), s), pairs) {
		add(result.Logits)
	}
	return outputs
}

func process[In, Out any](t testing.TB, step text.Step[In, Out], inputs []In) []Out {
	t.Helper()
	outputs, err := step.Process(t.Context(), inputs)
	if err != nil {
		t.Fatal(err)
	}
	return outputs
}

// corpusTexts returns the two texts of each of a corpus's first pairs.
func corpusTexts(t testing.TB, name string, pairs int) (texts []string) {
	t.Helper()
	file, err := os.Open(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for pair, err := range corpus.ScanPairs(file, corpus.Settings{Labels: corpus.IgnoreLabels}) {
		if err != nil {
			t.Fatal(err)
		}
		if len(texts) == 2*pairs {
			break
		}
		texts = append(texts, pair.A, pair.B)
	}
	return texts
}

const quoraFile, msrpFile = "qqp/quora-dev.csv", "msrp/msr_paraphrase_train.txt"

func TestRealModelsAgreeWithPyTorch(t *testing.T) {
	forEachModel(t, func(t *testing.T, m peerModel, texts []string) {
		if os.Getenv("PARAPHRASE_DATA") != "" {
			// The first text is repeated, so that the last one keeps its partner.
			texts = slices.Concat(texts, texts[:1], corpusTexts(t, quoraFile, *fidelityPairs), corpusTexts(t, msrpFile, *fidelityPairs))
		}
		exact, quantized := m.outputsOf(t, true, texts), m.outputsOf(t, false, texts)
		for i, want := range slices.Concat(m.Vectors, m.Logits) {
			if d := floats.Distance(exact[i][:len(want)], want, math.Inf(1)); !(d <= 1e-4) {
				t.Errorf("%.30q: float32 is off by %g", texts[i], d)
			}
		}

		// The float32 outputs now stand in for PyTorch's.
		measures := make([]float64, len(texts))
		for i, a := range exact {
			b := quantized[i]
			if m.Logits == nil {
				measures[i] = floats.Dot(a, b) / floats.Norm(a, 2) / floats.Norm(b, 2)
			} else {
				measures[i] = floats.Distance(classProbabilities(a), classProbabilities(b), math.Inf(1))
			}
		}
		mean, least := floats.Sum(measures)/float64(len(measures)), floats.Min(measures)
		t.Logf("cosine, or change in probability, of %d: mean %.5f, from %.5f to %.5f", len(measures), mean, least, floats.Max(measures))
		if m.Logits == nil && !(mean >= 0.997 && least >= 0.99) || m.Logits != nil && !(mean <= 0.02) {
			t.Error("quantising changes too much")
		}
	})
}

// classProbabilities takes a lone logit for that of a yes against a no.
func classProbabilities(logits []float64) []float64 {
	p := slices.Clone(logits)
	if len(p) == 1 {
		p = append(p, 0)
	}
	total := floats.LogSumExp(p)
	for i := range p {
		p[i] = math.Exp(p[i] - total)
	}
	return p
}

// digestOfPieces hashes a line for each text, in which a space follows each piece's number.
func digestOfPieces(tokenizer *subword.Tokenizer, texts iter.Seq[string]) string {
	digest := sha256.New()
	var (
		pieces []subword.Piece
		line   []byte
	)
	for s := range texts {
		pieces, line = tokenizer.Append(pieces[:0], s), line[:0]
		for _, piece := range pieces {
			line = append(strconv.AppendInt(line, int64(piece.ID), 10), ' ')
		}
		digest.Write(append(line, '\n'))
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

func TestRealTokenizersAgreeWithPython(t *testing.T) {
	everyCharacter := func(yield func(string) bool) {
		for r := range rune(0x20000) {
			if utf8.ValidRune(r) && !yield(fmt.Sprintf("a%cb %[1]c", r)) {
				return
			}
		}
	}
	forEachModel(t, func(t *testing.T, m peerModel, _ []string) {
		tokenizer := openReal(t, pretrained.OpenEncoder, m.source(), transformer.Settings{}).Tokenizer()
		if got := digestOfPieces(tokenizer, everyCharacter); got != m.Unicode {
			t.Errorf("Unicode's first two planes give %s, want %s", got, m.Unicode)
		}

		var lines []string
		for _, name := range []string{msrpFile, "qqp/wang-dev.txt", "paws/dev.tsv", "tickets/hadoop.tsv", "onestop/paragraphs.tsv", "hard/pairs.tsv"} {
			data, err := os.ReadFile(testenv.Data(t, name))
			if err != nil {
				t.Fatal(err)
			}
			lines = append(lines, strings.Split(string(data), "\n")...)
		}
		if got := digestOfPieces(tokenizer, slices.Values(lines)); got != m.Corpora {
			t.Errorf("the corpora give %s, want %s", got, m.Corpora)
		}
	})
}

// Saved detectors record these identities.
func TestThePinnedModelsKeepTheirIdentities(t *testing.T) {
	got := []text.Identity{
		openReal(t, pretrained.OpenEncoder, pretrained.MiniLM, transformer.Settings{}).Identity(),
		openReal(t, pretrained.OpenClassifier, pretrained.DeBERTaNLI, transformer.Settings{}).Identity(),
	}
	if want := "[" + pretrained.MiniLM + " (ecae136d9674) " + pretrained.DeBERTaNLI + " (d1ef7a94140b)]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func BenchmarkMiniLM(b *testing.B) {
	for _, file := range []string{quoraFile, msrpFile} {
		for _, size := range []int{1, 32} {
			b.Run(fmt.Sprintf("%s/batch=%d", path.Dir(file), size), func(b *testing.B) {
				encoder, texts := openReal(b, pretrained.OpenEncoder, pretrained.MiniLM, transformer.Settings{}), corpusTexts(b, file, 128)
				b.ReportAllocs()
				for b.Loop() {
					for batch := range slices.Chunk(texts, size) {
						process(b, encoder, batch)
					}
				}
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(texts)), "ms/text")
			})
		}
	}
}

func BenchmarkEntailmentBothWays(b *testing.B) {
	classifier, texts := openReal(b, pretrained.OpenClassifier, pretrained.DeBERTaNLI, transformer.Settings{}), corpusTexts(b, quoraFile, 32)
	b.ReportAllocs()
	for b.Loop() {
		for pair := range slices.Chunk(texts, 2) {
			process(b, classifier, [][2]string{{pair[0], pair[1]}, {pair[1], pair[0]}})
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(texts)/2), "ms/pair")
}
