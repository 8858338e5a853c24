package paraphrase_test

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// BenchmarkCompare times one raw MSRP pair, and reports the live heap at the end.
func BenchmarkCompare(b *testing.B) {
	pairs, _ := readPairs(b, testenv.Data(b, msrpTest))
	d := detector(b, "default")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		must(d.Compare(pairs[i%len(pairs)].A, pairs[i%len(pairs)].B))(b)
	}
	b.ReportMetric(liveMegabytes(), "live-MB")
}

func BenchmarkCompareTexts(b *testing.B) {
	pairs, _ := readPairs(b, testenv.Data(b, msrpTest))
	d := detector(b, "default")
	texts := make([][2]*paraphrase.Text, len(pairs))
	for i, p := range pairs {
		texts[i] = [2]*paraphrase.Text{must(d.Analyze(p.A))(b), must(d.Analyze(p.B))(b)}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		must(d.CompareTexts(texts[i%len(texts)][0], texts[i%len(texts)][1]))(b)
	}
}

func BenchmarkCompareEach(b *testing.B) {
	pairs, _ := readPairs(b, testenv.Data(b, msrpTrain))
	d := detector(b, "default")
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			for b.Loop() {
				for r, err := range d.CompareEach(b.Context(), slices.Values(pairs), paraphrase.BatchSettings{Workers: workers}) {
					must(r, err)(b)
				}
			}
		})
	}
}

// BenchmarkRecipe trains each recipe on MSRP, and then compares raw pairs with it.
func BenchmarkRecipe(b *testing.B) {
	pairs, labels := readPairs(b, testenv.Data(b, msrpTrain))
	test, _ := readPairs(b, testenv.Data(b, msrpTest))
	for _, recipe := range paraphrase.Recipes() {
		var d *paraphrase.Detector
		train := func(b *testing.B) {
			d = must(paraphrase.Train(b.Context(), pairs, labels, paraphrase.TrainSettings{Recipe: recipe}))(b)
		}
		b.Run(string(recipe)+"/train", func(b *testing.B) {
			for b.Loop() {
				train(b)
			}
		})
		b.Run(string(recipe)+"/compare", func(b *testing.B) {
			if d == nil {
				train(b)
			}
			for i := 0; b.Loop(); i++ {
				must(d.Compare(test[i%len(test)].A, test[i%len(test)].B))(b)
			}
		})
	}
}

// collection returns n distinct sentences, in the same mix of corpora for any n up
// to 100,000.
func collection(b *testing.B, n int) []string {
	const most = 100_000
	all := sentences(b, most, msrpTrain, msrpTest, "paws/dev.tsv", "paws/test.tsv", "qqp/quora-dev.csv", "qqp/wang-dev.txt", "qqp/wang-test.txt", "snli/dev.txt")
	var texts []string
	for run := range slices.Chunk(all, 100*most/n) {
		texts = append(texts, run[:100]...)
	}
	return texts
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

func BenchmarkMine(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			texts, d := collection(b, n), detector(b, "default")
			var live float64
			for b.Loop() {
				pairs, report := mine(b, d, texts, paraphrase.MineSettings{Progress: func(stage string, done, total int) {
					if stage == "comparing" && done == total {
						live = liveMegabytes()
					}
				}})
				b.ReportMetric(float64(len(pairs)), "pairs")
				b.ReportMetric(float64(report.Comparisons), "comparisons")
			}
			b.ReportMetric(live, "live-MB")
		})
	}
}

// BenchmarkIndex measures an index of 100,000 sentences, whose vectors have MiniLM's length.
func BenchmarkIndex(b *testing.B) {
	texts, d := collection(b, 100_000), detector(b, "default")
	static := must(embedded.English())(b)
	doubled := text.NewStep(text.Identity{Name: "doubled", Hash: "1"}, func(ctx context.Context, input string) (text.Encoding, error) {
		encodings, err := static.Process(ctx, []string{input})
		if err != nil {
			return text.Encoding{}, err
		}
		return text.Encoding{Vector: slices.Repeat(encodings[0].Vector, 2)}, nil
	})
	d = must(d.WithEncoder(doubled))(b)

	before := liveMegabytes()
	x := indexOf(b, d, numberedEntries(texts))
	bytesPerEntry := (liveMegabytes() - before) * 1e6 / float64(len(texts))
	file := savedIndex(b, x).Bytes()

	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			must(d.LoadIndex(b.Context(), bytes.NewReader(file), paraphrase.BatchSettings{}))(b)
		}
		b.ReportMetric(bytesPerEntry, "live-B/entry")
		b.ReportMetric(float64(len(file))/float64(len(texts)), "file-B/entry")
	})
	for name, rank := range map[string]paraphrase.Ranking{"relevance": paraphrase.ByRelevance, "meaning": paraphrase.ByMeaning} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(x.Find(b.Context(), texts[i*997%len(texts)], paraphrase.SearchSettings{Rank: rank}))(b)
			}
		})
	}
}
