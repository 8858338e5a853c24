package kernel

import (
	"math"
	"strings"

	"github.com/paraphrase/paraphrase/tree"
)

// A Composition makes one vector of the unit vectors h and m of a head and its
// modifier (Mitchell and Lapata, 2010). The result is scaled to length 1. If one
// word has no vector, the other's stands in for it.
type Composition int

// The compositions are those of KeLP.
const (
	NoComposition  Composition = iota // only equal labels match
	Additive                          // h + m
	Multiplicative                    // h and m multiplied, component by component
	Dilation                          // h + (h·m) m
)

// A headModifier is the two words of a label COMP##relation<head::class,modifier::class>.
type headModifier struct {
	head, headClass, modifier, modifierClass string
}

func parseHeadModifier(label string) (p headModifier, ok bool) {
	kind, text := tree.SplitKind(label)
	if kind != "COMP" {
		return p, false
	}
	_, words, _ := strings.Cut(text, "<")
	head, modifier, _ := strings.Cut(strings.TrimSuffix(words, ">"), ",")
	var hasHead bool
	p.head, p.headClass, hasHead = strings.Cut(head, "::")
	p.modifier, p.modifierClass, ok = strings.Cut(modifier, "::")
	return p, hasHead && ok
}

// composedUnit returns the vector of a compositional label in the memory of
// buffer, or nil if it has none.
func (m *wordModel) composedUnit(buffer []float32, label string) []float32 {
	p, _ := parseHeadModifier(label)
	head := m.wordUnit(buffer, p.head, p.headClass)
	modifier := m.wordUnit(make([]float32, m.dim), p.modifier, p.modifierClass)
	switch {
	case head == nil && modifier == nil:
		return nil
	case head == nil:
		head = buffer[:m.dim]
		copy(head, modifier)
	case modifier == nil:
		modifier = head
	}

	weight := float32(1) // of the modifier
	if m.composition == Dilation {
		weight = dot32(head, modifier)
	}
	for d, x := range modifier {
		if m.composition == Multiplicative {
			head[d] *= x
		} else {
			head[d] += weight * x
		}
	}

	length := float32(math.Sqrt(float64(dot32(head, head))))
	if length == 0 {
		return nil
	}
	for d := range head {
		head[d] /= length
	}
	return head
}

func dot32(a, b []float32) (sum float32) {
	for d, x := range a {
		sum += x * b[d]
	}
	return sum
}
