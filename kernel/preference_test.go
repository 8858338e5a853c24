package kernel_test

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/kernel"
)

func TestPreferenceIsTheProductOfDifferences(t *testing.T) {
	r := newRandom(4)
	items := repeat(6, func() []float64 { return randomVector(r, 3) })
	pairs := repeat(40, func() [2]int { return [2]int{r.IntN(len(items)), r.IntN(len(items))} })
	difference := func(p [2]int) []float64 { return floats.SubTo(make([]float64, 3), items[p[0]], items[p[1]]) }
	k := kernel.Preference(kernel.Project(kernel.Linear(), func(i int) []float64 { return items[i] }))
	for _, p := range pairs {
		expect(t, k, pairs[0], p, floats.Dot(difference(pairs[0]), difference(p)), 1e-9)
	}
	checkContract(t, "preference", k, pairs, definite)

	calls := 0
	counted := kernel.Preference(kernel.Func[int](func(a, b int) float64 {
		calls++
		return floats.Dot(items[a], items[b])
	}))
	rowOf(kernel.NewIndex(counted, pairs), pairs[0])
	if calls != 2*len(items) {
		t.Errorf("a row of %d pairs of %d items took %d values", len(pairs), len(items), calls)
	}
}
