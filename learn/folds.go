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
func Folds(ys []bool, s FoldSettings) ([]Fold, error) {
	k, repeats := cmp.Or(s.Folds, 5), cmp.Or(s.Repeats, 1)
	switch {
	case k < 2:
		return nil, fmt.Errorf("learn: Folds is %d; it must be at least 2", k)
	case repeats < 0:
		return nil, fmt.Errorf("learn: Repeats is %d; it must be positive", repeats)
	case s.Groups != nil && len(s.Groups) != len(ys):
		return nil, fmt.Errorf("learn: %d labels but %d entries in Groups", len(ys), len(s.Groups))
	}
	groups := gatherGroups(ys, s.Groups)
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
		partOf := deal(groups, k, ys)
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

type group struct {
	items     []int
	positives int
}

func gatherGroups(ys []bool, groupOf []int) []group {
	var groups []group
	position := map[int]int{}
	for i, y := range ys {
		g := len(groups)
		if groupOf != nil {
			if seen, ok := position[groupOf[i]]; ok {
				g = seen
			}
			position[groupOf[i]] = g
		}
		if g == len(groups) {
			groups = append(groups, group{})
		}
		groups[g].items = append(groups[g].items, i)
		if y {
			groups[g].positives++
		}
	}
	return groups
}

// deal assigns each item to one of k parts. Each group in turn joins the part
// where it least raises the sum of squared class shares; ties go to the
// smallest part, so none stays empty.
func deal(groups []group, k int, ys []bool) []int {
	share := func(count, total int) float64 { return float64(count) / float64(max(total, 1)) }
	allPositives := countTrue(ys)
	allNegatives := len(ys) - allPositives
	positives, sizes, partOf := make([]int, k), make([]int, k), make([]int, len(ys))
	for _, g := range groups {
		crowding := func(p int) float64 {
			return share(positives[p], allPositives)*share(g.positives, allPositives) +
				share(sizes[p]-positives[p], allNegatives)*share(len(g.items)-g.positives, allNegatives)
		}
		best := 0
		for p := 1; p < k; p++ {
			if cmp.Or(cmp.Compare(crowding(p), crowding(best)), sizes[p]-sizes[best]) < 0 {
				best = p
			}
		}
		positives[best] += g.positives
		sizes[best] += len(g.items)
		for _, i := range g.items {
			partOf[i] = best
		}
	}
	return partOf
}
