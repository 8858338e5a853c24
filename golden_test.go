package paraphrase_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"flag"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	staticembedded "github.com/paraphrase/paraphrase/text/static/embedded"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

var addGolden = flag.Bool("add-golden", false, "write the files of testdata/golden that are missing")

// goldenTolerance allows for processors that differ in the last digits of
// single-precision sums.
const goldenTolerance = 1e-4

func goldenPairs(t testing.TB) ([]paraphrase.Pair, []bool) {
	t.Helper()
	pairs, labels, err := paraphrase.Labeled(readRows(t, "testdata/golden/pairs.tsv", corpus.Settings{}))
	if err != nil {
		t.Fatal(err)
	}
	return pairs, labels
}

// A table has a row for each golden pair.
type table struct {
	columns []string
	rows    [][]float64
}

// golden returns the kept table of that name, which -add-golden makes of got if there is none.
func golden(t *testing.T, name string, got table) table {
	t.Helper()
	path := filepath.Join("testdata", "golden", name+".csv.gz")
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && *addGolden {
		writeTable(t, path, got)
	}
	records := must(csv.NewReader(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path))(t))))(t)).ReadAll())(t)
	want := table{columns: records[0]}
	for _, record := range records[1:] {
		row := make([]float64, len(record))
		for j, field := range record {
			row[j] = must(strconv.ParseFloat(field, 64))(t)
		}
		want.rows = append(want.rows, row)
	}
	if !slices.Equal(got.columns, want.columns) || len(got.rows) != len(want.rows) {
		t.Fatalf("%s: %d rows of %q, want %d of %q", name, len(got.rows), got.columns, len(want.rows), want.columns)
	}
	return want
}

func writeTable(t *testing.T, path string, values table) {
	records := [][]string{values.columns}
	for _, row := range values.rows {
		record := make([]string, len(row))
		for j, value := range row {
			record[j] = strconv.FormatFloat(value, 'g', 6, 64)
		}
		records = append(records, record)
	}
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	if err := errors.Join(csv.NewWriter(zipped).WriteAll(records), zipped.Close(), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func checkGolden(t *testing.T, name string, got table) {
	t.Helper()
	want, faults := golden(t, name, got), 0
	for i, row := range want.rows {
		for j, value := range row {
			if math.Abs(got.rows[i][j]-value) <= goldenTolerance*max(1, math.Abs(value)) {
				continue
			}
			t.Errorf("%s: line %d of pairs.tsv: %s is %v, want %v", name, i+2, want.columns[j], got.rows[i][j], value)
			faults++
			if faults == 10 {
				t.FailNow()
			}
		}
	}
}

func probabilityTable(t *testing.T, d *paraphrase.Detector, pairs []paraphrase.Pair) table {
	got := table{columns: []string{"probability"}}
	for _, p := range probabilities(t, d, pairs) {
		got.rows = append(got.rows, []float64{p})
	}
	return got
}

func featureTable(t *testing.T, s feature.Settings) table {
	s.Vectors = must(embedded.English())(t)
	extractor, annotator := must(feature.New(s))(t), must(english.Default())(t)
	prepare := func(input string) *feature.Text { return extractor.Prepare(must(text.Analyze(annotator, input))(t)) }
	got := table{columns: extractor.Names()}
	pairs, _ := goldenPairs(t)
	for _, p := range pairs {
		got.rows = append(got.rows, extractor.Append(nil, extractor.Pair(prepare(p.A), prepare(p.B))))
	}
	return got
}

// A released feature's name never changes its meaning.
func TestGoldenFeatures(t *testing.T) {
	groups := feature.Standard()
	for _, name := range []string{"lk", "fine"} {
		g, _ := feature.Lookup(name)
		groups = append(groups, g)
	}
	checkGolden(t, "features", featureTable(t, feature.Settings{Groups: groups}))
}

func TestGoldenRevisedFeatures(t *testing.T) {
	groups := append(feature.Revised(), feature.Pieces(must(staticembedded.English())(t)))
	checkGolden(t, "features-2", featureTable(t, feature.Settings{Groups: groups}))
}

// The files in testdata/models were saved by a release, and are never replaced.
func TestGoldenModels(t *testing.T) {
	pairs, _ := goldenPairs(t)
	for _, path := range must(filepath.Glob("testdata/models/*.model"))(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".model")
		t.Run(name, func(t *testing.T) {
			d := must(paraphrase.LoadFile(path, paraphrase.Settings{}))(t)
			checkGolden(t, "model-"+name, probabilityTable(t, d, pairs))

			again := must(paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{}))(t)
			checkGolden(t, "model-"+name, probabilityTable(t, again, pairs))
		})
	}
}

// A recipe's settings change only on purpose. Each is trained on two in three of
// the golden pairs, and scores them all.
func TestGoldenRecipes(t *testing.T) {
	if testing.Short() {
		t.Skip("trains every recipe")
	}
	// Rounding can move a tree's split or a solver's last step, so the bound is on the mean.
	const meanTolerance = 1e-3
	pairs, labels := goldenPairs(t)
	var trainingPairs []paraphrase.Pair
	var trainingLabels []bool
	for i := range pairs {
		if i%3 != 0 {
			trainingPairs, trainingLabels = append(trainingPairs, pairs[i]), append(trainingLabels, labels[i])
		}
	}
	for _, recipe := range []paraphrase.Recipe{"fast", "best", "lk", "smk", "smk+lk", "smk+lk+atc", "tfkld", "smk-wide"} {
		t.Run(string(recipe), func(t *testing.T) {
			d := must(paraphrase.Train(t.Context(), trainingPairs, trainingLabels, paraphrase.TrainSettings{Recipe: recipe}))(t)
			got := probabilityTable(t, d, pairs)
			var mean float64
			for i, row := range golden(t, "recipe-"+string(recipe), got).rows {
				mean += math.Abs(got.rows[i][0]-row[0]) / float64(len(pairs))
			}
			t.Logf("parts %q, mean change %.2g", d.Info().Parts, mean)
			if mean > meanTolerance {
				t.Errorf("the probabilities moved by %v on average", mean)
			}
		})
	}
}
