package learn_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/learn"
)

func TestFoldsAreStratifiedPartitions(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for seed := range uint64(200) {
		k := 2 + r.IntN(6)
		ys := make([]bool, k+r.IntN(40))
		for i := range ys {
			ys[i] = r.IntN(4) == 0
		}
		tested, sizes := make([]int, len(ys)), map[bool][]int{}
		for _, fold := range must(learn.Folds(ys, learn.FoldSettings{Folds: k, Repeats: 2, Seed: seed})) {
			all := slices.Concat(fold.Train, fold.Test)
			slices.Sort(all)
			if len(fold.Test) == 0 || len(all) != len(ys) || len(slices.Compact(all)) != len(ys) {
				t.Fatalf("%+v does not divide %d items", fold, len(ys))
			}
			count := map[bool]int{}
			for _, i := range fold.Test {
				tested[i]++
				count[ys[i]]++
			}
			sizes[true], sizes[false] = append(sizes[true], count[true]), append(sizes[false], count[false])
		}
		for y, counts := range sizes {
			if slices.Max(counts)-slices.Min(counts) > 1 {
				t.Fatalf("class %v is spread as %v", y, counts)
			}
		}
		if slices.Min(tested) != 2 || slices.Max(tested) != 2 {
			t.Fatalf("in two repeats the items are tested %v times", tested)
		}
	}
}

func TestFoldsKeepGroupsWholeAndBalanced(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	ys, groups := make([]bool, 1000), make([]int, 1000)
	for i := range ys {
		groups[i] = r.IntN(150) - 75
		ys[i] = r.IntN(150) < groups[i]+60
	}
	home := map[int]int{}
	for f, fold := range must(learn.Folds(ys, learn.FoldSettings{Groups: groups})) {
		for _, i := range fold.Test {
			if other, seen := home[groups[i]]; seen && other != f {
				t.Fatalf("group %d is in folds %d and %d", groups[i], other, f)
			}
			home[groups[i]] = f
		}
		near(t, "size", float64(len(fold.Test)), 200, 5)
		near(t, "share of positives", positiveShare(learn.Subset(ys, fold.Test)), positiveShare(ys), 0.02)
	}
}

func positiveShare(ys []bool) float64 {
	positives := slices.DeleteFunc(slices.Clone(ys), func(y bool) bool { return !y })
	return float64(len(positives)) / float64(len(ys))
}

func TestOutOfFoldNeverScoresATrainingItem(t *testing.T) {
	xs, ys := []float64{1, 2, 3, 4, 5, 6, 7}, []bool{true, false, true, false, true, false, true}
	spy := learn.LearnerFunc[float64](func(_ context.Context, seen []float64, _ []bool) (learn.Classifier[float64], error) {
		return learn.ClassifierFunc[float64](func(x float64) float64 {
			if slices.Contains(seen, x) {
				return -100
			}
			return x
		}), nil
	})
	if got := must(learn.OutOfFold(t.Context(), spy, xs, ys, learn.FoldSettings{Folds: 3, Repeats: 2})); !slices.Equal(got, xs) {
		t.Errorf("got %v, want %v", got, xs)
	}
}

func TestCrossValidationDependsOnSeedAlone(t *testing.T) {
	rows, ys := logisticData(300, 5)
	run := func(seed uint64, workers int) learn.Validation {
		finished := 0
		s := learn.FoldSettings{Repeats: 2, Seed: seed, Workers: workers, Progress: func(done, _ int) { finished = done }}
		v := must(learn.CrossValidate(t.Context(), learn.LogisticSettings{}, rows, ys, s))
		if finished != 10 || len(v.F1.Values) != 10 {
			t.Errorf("%d folds finished and %d were measured, want 10", finished, len(v.F1.Values))
		}
		return v
	}
	one := run(1, 1)
	if !reflect.DeepEqual(one, run(1, 4)) || reflect.DeepEqual(one, run(2, 1)) {
		t.Error("the result must change with the seed, and not with the workers")
	}
	if slices.Equal(one.AUC.Values[:5], one.AUC.Values[5:]) {
		t.Error("the repeats use the same split")
	}
}

func TestSummarize(t *testing.T) {
	s := learn.Summarize([]float64{1e9 + 1, 1e9 + 3, 1e9 + 5})
	if s.Mean != 1e9+3 || s.Deviation != 2 {
		t.Errorf("got %+v", s)
	}
}
