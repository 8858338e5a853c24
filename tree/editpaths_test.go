package tree

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
)

// comb is a spine of the given depth with a leaf at each level. The leaf comes
// before the spine at the levels for which leafFirst is true.
func comb(depth int, labels string, leafFirst func(level int) bool) *Tree {
	t := New("end")
	for level := range depth {
		leaf := New(labels[level%len(labels):][:1])
		if leafFirst(level) {
			t = New("x", leaf, t)
		} else {
			t = New("x", t, leaf)
		}
	}
	return t
}

var shapes = map[string]func(level int) bool{
	"left":   func(int) bool { return false },
	"right":  func(int) bool { return true },
	"zigzag": func(level int) bool { return level%2 == 0 },
}

// Distance is tested against its definition on small trees. On larger ones, any
// choice of paths must give the same result.
func TestEveryChoiceOfPathsGivesOneDistance(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var grow func(size int) *Tree
	grow = func(size int) *Tree {
		var children []*Tree
		for size--; size > 0; size -= children[len(children)-1].Size() {
			children = append(children, grow(1+r.IntN(size)))
		}
		return New(string(rune('a'+r.IntN(3))), children...)
	}
	for range 150 {
		a, b := grow(1+r.IntN(45)), grow(1+r.IntN(45))
		labels := map[string]int32{}
		f, g := number(a, labels), number(b, labels)
		want := Distance(a, b)
		for choice := range pathKinds + 1 {
			paths := make([]pathKind, a.Size())
			for i := range paths {
				paths[i] = choice
				if choice == pathKinds {
					paths[i] = pathKind(r.IntN(int(pathKinds)))
				}
			}
			got, err := editDistance[uint32](t.Context(), f, g, paths)
			if got != want || err != nil {
				t.Fatalf("%v to %v by the paths %v: got %d and %v, want %d", a, b, paths, got, err, want)
			}
		}
	}
}

func TestDeepTreesFillFewCells(t *testing.T) {
	const depth, n = 500, 1001.0
	for name, most := range map[string]float64{"left": 3 * n * n, "right": 3 * n * n, "zigzag": 1.2 * n * n * n} {
		f := number(comb(depth, "ab", shapes[name]), map[string]int32{})
		_, cells := choosePaths(f, f)
		if cells > most {
			t.Errorf("%s: %g cells, want at most %g", name, cells, most)
		}
		// One leaf in two has another label.
		if got := Distance(comb(60, "ab", shapes[name]), comb(60, "ac", shapes[name])); got != 30 {
			t.Errorf("%s: the distance is %d, want 30", name, got)
		}
	}
}

func TestDistanceStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	zigzag := comb(2000, "ab", shapes["zigzag"]) // minutes of work
	if _, err := DistanceContext(ctx, zigzag, zigzag); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkDistance(b *testing.B) {
	for _, pair := range [][2]string{{"left", "left"}, {"right", "right"}, {"left", "right"}, {"zigzag", "zigzag"}} {
		x, y := comb(500, "ab", shapes[pair[0]]), comb(500, "abc", shapes[pair[1]])
		b.Run(pair[0]+"-"+pair[1], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Distance(x, y)
			}
		})
	}
}
