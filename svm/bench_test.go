package svm_test

import (
	"os"
	"runtime"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/tree"
)

// With -export DIR these benchmarks also write their data for the peers:
//
//	svm-train -c 1 -m 100 DIR/msrp.dense
//	svm-train -c 1 -m 100 DIR/20000.dense
//	liblinear-train -s 1 -B 1 -e 0.1 DIR/200000.sparse    (-s 3 for the hinge loss)

func BenchmarkTrainRBF(b *testing.B) {
	run := func(b *testing.B, file string, rows [][]float64, ys []bool, c float64) {
		export(b, file, toSparse(rows), ys, 1)
		k := kernel.RBF(1 / float64(len(rows[0])))
		var m *svm.Model[[]float64]
		for b.Loop() {
			m = must(svm.Train(b.Context(), k, rows, ys, svm.Settings{C: c, CacheBytes: 100 << 20, Workers: 1}))
		}
		b.Logf("%d features, %d support vectors, %+v", len(rows[0]), len(m.Support()), m.Report())
	}
	b.Run("MSRP", func(b *testing.B) {
		rows, ys := msrpFeatures(b)
		run(b, "msrp.dense", rows, ys, 1)
	})
	b.Run("20000", func(b *testing.B) {
		rows, ys := denseData(20_000, 50)
		run(b, "20000.dense", rows, ys, 1)
	})
	// A large C and few features make the steps cost more than the kernel.
	b.Run("5000,C=100", func(b *testing.B) {
		rows, ys := denseData(5000, 5)
		run(b, "5000.dense", rows, ys, 100)
	})
}

func BenchmarkTrainLinear(b *testing.B) {
	rows, ys := sparseData(200_000, 100_000, 60)
	export(b, "200000.sparse", rows, ys, 1)
	for loss, name := range []string{svm.SquaredHinge: "SquaredHinge", svm.Hinge: "Hinge"} {
		b.Run(name, func(b *testing.B) {
			var report svm.Report
			for b.Loop() {
				report = must(svm.TrainLinear(b.Context(), rows, ys, svm.LinearSettings{Loss: svm.Loss(loss), Tolerance: 0.1})).Report()
			}
			b.Logf("%+v", report)
		})
	}
}

func BenchmarkScoreRBF(b *testing.B) {
	rows, ys := denseData(2000, 50)
	m := must(svm.Train(b.Context(), kernel.RBF(0.02), rows, ys, svm.Settings{}))
	b.ReportAllocs()
	for b.Loop() {
		m.Score(rows[0])
	}
}

// msrpFeatures returns the standard features of MSRP's training pairs, standardised.
func msrpFeatures(b *testing.B) (rows [][]float64, ys []bool) {
	file := must(os.Open(testenv.Data(b, "msrp/msr_paraphrase_train.txt")))
	defer file.Close()
	annotator, e := must(english.Default()), must(feature.New(feature.Settings{Vectors: must(embedded.English())}))
	prepare := func(input string) *feature.Text { return e.Prepare(must(text.Analyze(annotator, input))) }
	for _, p := range must(corpus.ReadPairs(file, corpus.Settings{})) {
		rows, ys = append(rows, e.Append(nil, e.Pair(prepare(p.A), prepare(p.B)))), append(ys, p.Label)
	}
	scale := must(learn.Standardize(rows, 5))
	for _, row := range rows {
		scale.Append(row[:0], row)
	}
	return rows, ys
}

// BenchmarkTrainBeyondTheCache fits SMK to 40,000 pairs of questions, whose kernel
// matrix would take 12.8 GB, and reports the most memory that training kept alive.
func BenchmarkTrainBeyondTheCache(b *testing.B) {
	var (
		pairs     [][2]*tree.Tree
		ys        []bool
		annotator = must(english.Default())
	)
	for _, name := range []string{"wang-dev.txt", "wang-test.txt", "quora-dev.csv"} {
		file := must(os.Open(testenv.Data(b, "qqp/"+name)))
		for _, row := range must(corpus.ReadPairs(file, corpus.Settings{Labels: corpus.RequireLabels, Skip: func(*corpus.RowError) {}})) {
			x, y := tree.MarkedPair(must(text.Analyze(annotator, row.A)), must(text.Analyze(annotator, row.B)))
			pairs, ys = append(pairs, [2]*tree.Tree{x, y}), append(ys, row.Label)
		}
		file.Close()
	}
	smk := kernel.SMK(kernel.Normalize(must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: must(embedded.English())}))), kernel.SMKSettings{})
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	before, peak, last := live(), 0.0, -1
	settings := svm.Settings{CacheBytes: 512 << 20, Progress: func(done, total int) {
		if percent := 100 * done / total; percent != last {
			peak, last = max(peak, live()-before), percent
		}
	}}
	for b.Loop() {
		m := must(svm.Train(b.Context(), smk, pairs[:40_000], ys[:40_000], settings))
		b.Logf("%d support vectors, %+v", len(m.Support()), m.Report())
	}
	b.ReportMetric(peak, "peak-MiB")
}
