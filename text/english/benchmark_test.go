package english_test

import (
	"os"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

func benchmarkAnnotate(b *testing.B, inputs ...string) {
	a, tokens := annotator(b), 0
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		sentences, err := a.Annotate(inputs[i%len(inputs)])
		if err != nil {
			b.Fatal(err)
		}
		for _, s := range sentences {
			tokens += len(s.Tokens)
		}
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}

// BenchmarkAnnotateMSRP annotates one raw sentence of MSRP's training set per operation.
func BenchmarkAnnotateMSRP(b *testing.B) {
	var inputs []string
	for line := range strings.Lines(readData(b, "msrp/msr_paraphrase_train.txt")) {
		inputs = append(inputs, strings.Split(strings.TrimSpace(line), "\t")[3:]...)
	}
	benchmarkAnnotate(b, inputs[2:]...)
}

func BenchmarkAnnotateShort(b *testing.B) { benchmarkAnnotate(b, "How do I change my address?") }

func BenchmarkAnnotateAtTheLimit(b *testing.B) {
	for name, input := range longTexts() {
		b.Run(name, func(b *testing.B) { benchmarkAnnotate(b, input) })
	}
}

func BenchmarkLoad(b *testing.B) {
	data, err := os.ReadFile("english.model")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := model.Open(data); err != nil {
			b.Fatal(err)
		}
	}
}
