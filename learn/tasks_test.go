package learn_test

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/learn"
)

func ExampleEvaluateClasses() {
	truth := []string{"cat", "cat", "cat", "dog", "dog", "eel"}
	predicted := []string{"cat", "cat", "dog", "dog", "dog", "cat"}
	m, err := learn.EvaluateClasses(predicted, truth)
	if err != nil {
		log.Fatal(err)
	}
	for c, class := range m.Classes {
		fmt.Printf("%s %v precision %.2f recall %.2f F1 %.2f\n", class.Class, m.Confusion[c], class.Precision, class.Recall, class.F1)
	}
	fmt.Printf("accuracy %.2f, macro F1 %.2f\n", m.Accuracy, m.MacroF1)
	// Output:
	// cat [2 1 0] precision 0.67 recall 0.67 F1 0.67
	// dog [0 2 0] precision 0.67 recall 1.00 F1 0.80
	// eel [1 0 0] precision 0.00 recall 0.00 F1 0.00
	// accuracy 0.67, macro F1 0.49
}

func ExampleEvaluateRanking() {
	scores := []float64{0.9, 0.5, 0.1, 0.8, 0.2, 0.3}
	relevant := []bool{true, false, true, false, true, false}
	queries := []int{1, 1, 1, 2, 2, 3}
	m, err := learn.EvaluateRanking(scores, relevant, queries)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d queries, %d left out: MAP %.3f, MRR %.2f, P@1 %.2f\n", m.Queries, m.Unanswered, m.MAP, m.MRR, m.PrecisionAt(1))
	// Output: 2 queries, 1 left out: MAP 0.667, MRR 0.75, P@1 0.50
}

// everyOrder calls visit with each permutation of items[from:].
func everyOrder(items []int, from int, visit func()) {
	if from == len(items) {
		visit()
	}
	for i := from; i < len(items); i++ {
		items[from], items[i] = items[i], items[from]
		everyOrder(items, from+1, visit)
		items[from], items[i] = items[i], items[from]
	}
}

func TestTiedRanksAverageOverEveryOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		n := 1 + r.IntN(6)
		scores, relevant, items := make([]float64, n), make([]bool, n), r.Perm(n)
		for i := range n {
			scores[i], relevant[i] = float64(r.IntN(3)), r.IntN(2) == 0
		}
		relevant[items[0]] = true

		var want [4]float64 // MAP, MRR, and precision at 2 and at 10
		orders := 0.0
		everyOrder(items, 0, func() {
			if !slices.IsSortedFunc(items, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) }) {
				return
			}
			var ranks []float64
			for place, i := range items {
				if relevant[i] {
					ranks = append(ranks, float64(place+1))
				}
			}
			for found, rank := range ranks {
				want[0] += float64(found+1) / rank / float64(len(ranks))
				if rank <= 2 {
					want[2] += 0.5
				}
			}
			want[1], want[3], orders = want[1]+1/ranks[0], want[3]+float64(len(ranks))/10, orders+1
		})
		m, err := learn.EvaluateRanking(scores, relevant, nil)
		for i, got := range []float64{m.MAP, m.MRR, m.PrecisionAt(2), m.PrecisionAt(10)} {
			if err != nil || math.Abs(got-want[i]/orders) > 1e-12 {
				t.Fatalf("%v, %v: measure %d is %v, want %v; error %v", scores, relevant, i, got, want[i]/orders, err)
			}
		}
	}
}

// The expected values are SciPy's pearsonr and spearmanr.
func TestRegressionMetrics(t *testing.T) {
	m, err := learn.EvaluateRegression([]float64{1, 2, 2, 5, 4}, []float64{1, 3, 2, 4, 4})
	if err != nil || math.Abs(m.Pearson-0.9101821) > 1e-6 || math.Abs(m.Spearman-0.9473684) > 1e-6 || m.MeanSquaredError != 0.4 {
		t.Errorf("got %+v, %v", m, err)
	}
	m, err = learn.EvaluateRegression([]float64{0.1, 0.1, 0.1}, []float64{1, 2, 3})
	if err != nil || m.Pearson != 0 || m.Spearman != 0 {
		t.Errorf("constant predictions gave %+v, %v", m, err)
	}
}

func TestClassFoldsShareOutEveryClass(t *testing.T) {
	sizes := map[rune]int{'a': 53, 'b': 20, 'c': 7, 'd': 1}
	var classes []rune
	for _, class := range "abcd" {
		classes = append(classes, slices.Repeat([]rune{class}, sizes[class])...)
	}
	folds, err := learn.ClassFolds(classes, learn.FoldSettings{})
	if err != nil || len(folds) != 5 {
		t.Fatalf("%d folds, error %v", len(folds), err)
	}
	var tested []int
	for _, fold := range folds {
		tested = append(tested, fold.Test...)
		for class, size := range sizes {
			if n := strings.Count(string(learn.Subset(classes, fold.Test)), string(class)); n < size/5 || n > (size+4)/5 {
				t.Errorf("a fold tests %d of the %d items of class %c", n, size, class)
			}
		}
	}
	slices.Sort(tested)
	if len(tested) != len(classes) || len(slices.Compact(tested)) != len(classes) {
		t.Error("the folds do not test every item once")
	}
}

func TestTaskMetricsRefuseBadInput(t *testing.T) {
	one := []float64{1}
	_, unequal := learn.EvaluateClasses([]string{"a"}, nil)
	_, empty := learn.EvaluateClasses(nil, nil)
	_, notFinite := learn.EvaluateRegression(one, []float64{math.NaN()})
	_, short := learn.EvaluateRegression(one, nil)
	_, unanswered := learn.EvaluateRanking(one, []bool{false}, nil)
	_, queries := learn.EvaluateRanking(one, []bool{true}, []int{1, 2})
	for want, err := range map[string]error{
		"1 predictions but 0": unequal, "no predictions": empty, "item 0 is NaN": notFinite,
		"1 scores but 0": short, "no query": unanswered, "2 entries": queries,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
