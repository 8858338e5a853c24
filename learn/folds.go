package learn

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// FoldSettings controls how items are split, and how learners run on the parts.
type FoldSettings struct {
	// Folds is the number of parts, 5 by default.
	Folds int
	// Repeats is the number of independent splits, 1 by default.
	Repeats int
	// Groups, if not nil, gives each item a group. A group is never divided,
	// so related items cannot be on both sides of a fold.
	Groups []int
	// Seed chooses the split.
	Seed uint64
	// Workers is the number of folds fitted at once; 0 means every core.
	Workers int
	// Progress, if not nil, is told the number of finished folds.
	Progress func(done, total int)
}

// Fold is one division of the item numbers. Both lists are in increasing order.
type Fold struct{ Train, Test []int }

// Subset returns the items of xs with the given numbers.
func Subset[T any](xs []T, numbers []int) []T {
	subset := make([]T, len(numbers))
	for k, i := range numbers {
		subset[k] = xs[i]
	}
	return subset
}

// Folds returns Folds × Repeats stratified folds, one repeat after another.
// Within a repeat each item is tested exactly once, and each fold's test part
// has about the same share of each class.
func Folds(ys []bool, s FoldSettings) ([]Fold, error) { return ClassFolds(ys, s) }

// ClassFolds is [Folds] for any number of classes. For data without classes, as
// in regression, give every item the same one.
func ClassFolds[C comparable](ys []C, s FoldSettings) ([]Fold, error) {
	k, repeats := cmp.Or(s.Folds, 5), cmp.Or(s.Repeats, 1)
	switch {
	case k < 2:
		return nil, fmt.Errorf("learn: Folds is %d; it must be at least 2", k)
	case repeats < 0:
		return nil, fmt.Errorf("learn: Repeats is %d; it must be positive", repeats)
	case s.Groups != nil && len(s.Groups) != len(ys):
		return nil, fmt.Errorf("learn: %d labels but %d entries in Groups", len(ys), len(s.Groups))
	}
	groups, classSizes := gatherGroups(ys, s.Groups)
	if len(groups) < k {
		unit := "items"
		if s.Groups != nil {
			unit = "groups"
		}
		return nil, fmt.Errorf("learn: %d %s are too few for %d folds", len(groups), unit, k)
	}

	random := rand.New(rand.NewPCG(s.Seed, 0))
	var folds []Fold
	for range repeats {
		random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		slices.SortStableFunc(groups, func(a, b group) int { return len(b.items) - len(a.items) })
		partOf := deal(groups, k, classSizes, len(ys))
		for part := range k {
			var fold Fold
			for i, p := range partOf {
				if p == part {
					fold.Test = append(fold.Test, i)
				} else {
					fold.Train = append(fold.Train, i)
				}
			}
			folds = append(folds, fold)
		}
	}
	return folds, nil
}

// A group is some items that stay together, and how many each class has of them.
type group struct {
	items   []int
	classes []classCount
}

type classCount struct{ class, count int }

// gatherGroups numbers the groups and the classes in order of first appearance.
func gatherGroups[C comparable](ys []C, groupOf []int) (groups []group, classSizes []int) {
	groupNumbers, classNumbers := map[int]int{}, map[C]int{}
	for i, y := range ys {
		number := i
		if groupOf != nil {
			number = numberOf(groupNumbers, groupOf[i])
		}
		if number == len(groups) {
			groups = append(groups, group{})
		}
		class := numberOf(classNumbers, y)
		if class == len(classSizes) {
			classSizes = append(classSizes, 0)
		}
		classSizes[class]++

		g := &groups[number]
		g.items = append(g.items, i)
		at := slices.IndexFunc(g.classes, func(c classCount) bool { return c.class == class })
		if at < 0 {
			at, g.classes = len(g.classes), append(g.classes, classCount{class: class})
		}
		g.classes[at].count++
	}
	return groups, classSizes
}

// numberOf returns a key's number, giving a new key the next one.
func numberOf[K comparable](numbers map[K]int, key K) int {
	number, seen := numbers[key]
	if !seen {
		number = len(numbers)
		numbers[key] = number
	}
	return number
}

// deal assigns each item to one of k parts. Each group in turn joins the part
// where it least raises the sum of squared class shares; ties go to the
// smallest part, so none stays empty.
func deal(groups []group, k int, classSizes []int, items int) []int {
	counts := make([]int, len(classSizes)*k) // by class, then by part
	sizes, partOf := make([]int, k), make([]int, items)
	for _, g := range groups {
		crowding := func(part int) (sum float64) {
			for _, c := range g.classes {
				size := classSizes[c.class]
				sum += fraction(counts[c.class*k+part], size) * fraction(c.count, size)
			}
			return sum
		}
		best := 0
		for part := 1; part < k; part++ {
			if cmp.Or(cmp.Compare(crowding(part), crowding(best)), sizes[part]-sizes[best]) < 0 {
				best = part
			}
		}

		for _, c := range g.classes {
			counts[c.class*k+best] += c.count
		}
		sizes[best] += len(g.items)
		for _, i := range g.items {
			partOf[i] = best
		}
	}
	return partOf
}
