package tree_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/tree"
)

func ExampleDistance() {
	a, _ := tree.Parse("(f (d a (c b)) e)")
	b, _ := tree.Parse("(f (c (d a b)) e)")
	fmt.Println(tree.Distance(a, b))
	// Output: 2
}

// forestDistance is the definition: delete, insert or match the last roots.
func forestDistance(f, g []*tree.Tree) int {
	if len(f) == 0 || len(g) == 0 {
		size := 0
		for _, t := range slices.Concat(f, g) {
			size += t.Size()
		}
		return size
	}
	split := func(forest []*tree.Tree) (rest, children []*tree.Tree, label string) {
		last := forest[len(forest)-1]
		for i := range last.NumChildren() {
			children = append(children, last.Child(i))
		}
		return forest[:len(forest)-1], children, last.Label()
	}
	restF, childrenF, labelF := split(f)
	restG, childrenG, labelG := split(g)
	match := forestDistance(restF, restG) + forestDistance(childrenF, childrenG)
	if labelF != labelG {
		match++
	}
	return min(match, 1+forestDistance(slices.Concat(restF, childrenF), g), 1+forestDistance(f, slices.Concat(restG, childrenG)))
}

func TestDistanceMatchesDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var grow func(size int) *tree.Tree
	grow = func(size int) *tree.Tree {
		var children []*tree.Tree
		for size--; size > 0; size -= children[len(children)-1].Size() {
			children = append(children, grow(1+random.IntN(size)))
		}
		return tree.New(string(rune('a'+random.IntN(3))), children...)
	}
	for range 200 {
		a, b := grow(1+random.IntN(6)), grow(1+random.IntN(6))
		if got, want := tree.Distance(a, b), forestDistance([]*tree.Tree{a}, []*tree.Tree{b}); got != want {
			t.Fatalf("%v to %v: got %d, want %d", a, b, got, want)
		}
	}
}
