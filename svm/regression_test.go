package svm_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

// curvedData has smooth targets, with the last feature for noise.
func curvedData(n int) (rows [][]float64, targets []float64) {
	drawn, _ := denseData(n, 4)
	for _, x := range drawn {
		rows, targets = append(rows, x[:3]), append(targets, 2+math.Sin(2*x[0])+x[1]*x[2]/2+x[3]/5)
	}
	return rows, targets
}

func ExampleTrainRegression() {
	xs := [][]float64{{0}, {1}, {2}, {3}}
	targets := []float64{1, 3, 5, 7}
	model, err := svm.TrainRegression(context.Background(), kernel.Linear(), xs, targets, svm.Settings{C: 100, Epsilon: new(0.0)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", model.Score([]float64{10}))
	// Output: 21.00
}

func TestRegressionIsOptimal(t *testing.T) {
	const slack = 1e-4
	rows, targets := curvedData(400)
	for name, function := range map[string]func(a, b []float64) float64{"gaussian": gaussian, "indefinite": indefinite} {
		_, k := gramOf(rows, function)
		for _, s := range []svm.Settings{
			{C: 1, Epsilon: new(0.1)}, {C: 30, Epsilon: new(0.0)}, {C: 30, Epsilon: new(0.3), CacheBytes: 40_000}, {C: 1, Epsilon: new(50.0)},
		} {
			m := must(svm.TrainRegression(t.Context(), k, numbers(len(rows)), targets, s))
			beta, sum := make([]float64, len(rows)), 0.0
			for i, c := range m.Coefficients() {
				beta[m.Support()[i]], sum = c, sum+c
			}
			near(t, "the sum of the coefficients", sum, 0, 1e-9)
			for i, b := range beta {
				// The error may be beyond the tube only at a bound, and within it only at 0.
				residual := targets[i] - m.Score(i)
				beyond := math.Abs(residual) - *s.Epsilon
				if b != 0 {
					beyond = math.Copysign(1, b)*residual - *s.Epsilon
				}
				if math.Abs(b) > s.C || beyond > slack && math.Abs(b) < s.C || beyond < -slack && b != 0 {
					t.Fatalf("%s, C %v, epsilon %v: item %d has the coefficient %v and the residual %v", name, s.C, *s.Epsilon, i, b, residual)
				}
			}
		}
	}
}

// The expected values are from LIBSVM 3.24, given the exported matrix: svm-train
// -s 3 -t 4 -e 1e-6 with the options shown, and svm-predict on the held-out rows.
func TestRegressionMatchesLIBSVM(t *testing.T) {
	const training = 500
	rows, targets := curvedData(training + 6)
	gram, k := gramOf(rows, gaussian)
	if *exportTo != "" {
		var file strings.Builder
		for i, row := range gram {
			fmt.Fprintf(&file, "%v 0:%d", targets[i], i+1)
			for j, value := range row[:training] {
				fmt.Fprintf(&file, " %d:%v", j+1, value)
			}
			fmt.Fprintln(&file)
		}
		if err := os.WriteFile(filepath.Join(*exportTo, "regression.gram"), []byte(file.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		options   string
		settings  svm.Settings
		objective float64
		predicted []float64
	}{
		{"-c 1", svm.Settings{}, -77.295132, []float64{1.39145, 2.03874, 0.62354, 1.58142, 0.32248, 2.88041}},
		{"-c 20 -p 0.3", svm.Settings{C: 20, Epsilon: new(0.3)}, -129.250870, []float64{1.37359, 1.79570, 0.67804, 1.44380, 0.06530, 2.85700}},
		{"-c 5 -p 0", svm.Settings{C: 5, Epsilon: new(0.0)}, -398.393173, []float64{1.31628, 1.93688, 0.47482, 1.53953, 0.14458, 2.90276}},
	} {
		m := must(svm.TrainRegression(t.Context(), k, numbers(training), targets[:training], c.settings))
		near(t, c.options+": objective", m.Report().Objective, c.objective, 1e-5*math.Abs(c.objective))
		for i, want := range c.predicted {
			near(t, c.options+": prediction", m.Score(training+i), want, 1e-3)
		}
	}
}

func TestClassWeightsScaleTheirClassInEveryFit(t *testing.T) {
	rows, _ := denseData(90, 3)
	labels := thirds(rows)
	classes := slices.Compact(slices.Sorted(slices.Values(labels)))
	weights := map[string]float64{classes[0]: 4, classes[1]: 0.5, classes[2]: 1}
	gram := must(kernel.NewGram(t.Context(), kernel.RBF(0.1), rows, kernel.Settings{}))
	m := must(svm.TrainOneAgainstAll(t.Context(), gram, numbers(len(rows)), labels, svm.Settings{C: 0.1, ClassWeights: weights}))
	largest := map[string]float64{}
	for _, class := range classes {
		binary, _ := m.Model(class)
		for i, c := range binary.Coefficients() {
			label := labels[binary.Support()[i]]
			largest[label] = max(largest[label], math.Abs(c))
		}
	}
	for class, weight := range weights {
		near(t, "the largest coefficient of "+class, largest[class], 0.1*weight, 1e-12)
	}

	converted := svm.ConvertOneAgainstAll(m, kernel.RBF(0.1), func(i int) []float64 { return rows[i] })
	near(t, "the converted model's score", converted.Scores(rows[7])[1], m.Scores(7)[1], 1e-12)
	if len(converted.Support()) != len(m.Support()) {
		t.Error("converting changed the support vectors")
	}
}

func TestConvertModelKeepsScoresAndReport(t *testing.T) {
	rows, targets := curvedData(50)
	gram := must(kernel.NewGram(t.Context(), kernel.RBF(0.3), rows, kernel.Settings{}))
	m := must(svm.TrainRegression(t.Context(), gram, numbers(40), targets[:40], svm.Settings{}))
	converted := svm.ConvertModel(m, kernel.RBF(0.3), func(i int) []float64 { return rows[i] })
	near(t, "score", converted.Score(rows[45]), m.Score(45), 1e-12)
	if converted.Report().Stop != learn.Converged {
		t.Errorf("the report is %+v", converted.Report())
	}
}
