package feature

import (
	"context"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/text"
)

// A Measure is one feature of a group made by [NewGroup].
type Measure[T any] struct {
	// Name is a short lower-case name, and Definition says in one line what the
	// value is.
	Name, Definition string
	// Value compares what the group's step made of the two texts.
	Value func(a, b T) float64
}

// NewGroup returns a group that does step once for each text, and measures each
// pair by the two results. Its identity is the step's, so change the step's hash
// when a measure changes too.
func NewGroup[T any](name string, step text.Step[text.Sentence, T], measures ...Measure[T]) Group {
	return &stepGroup[T]{name, NewPerText(step), slices.Clone(measures)}
}

type stepGroup[T any] struct {
	name     string
	work     *PerText[T]
	measures []Measure[T]
}

var (
	_ Preparer = (*stepGroup[int])(nil)
	_ Definer  = (*stepGroup[int])(nil)
)

func (g *stepGroup[T]) Name() string            { return g.name }
func (g *stepGroup[T]) Identity() text.Identity { return g.work.Identity() }
func (g *stepGroup[T]) Work() []Work            { return []Work{g.work} }

func (g *stepGroup[T]) Features() []string {
	names := make([]string, len(g.measures))
	for i, m := range g.measures {
		names[i] = m.Name
	}
	return names
}

func (g *stepGroup[T]) Definitions() []string {
	definitions := make([]string, len(g.measures))
	for i, m := range g.measures {
		definitions[i] = m.Definition
	}
	return definitions
}

func (g *stepGroup[T]) Append(dst []float64, p *Pair) []float64 {
	a, errA := g.work.Of(p.A())
	b, errB := g.work.Of(p.B())
	for _, m := range g.measures {
		if errA != nil || errB != nil {
			dst = append(dst, math.NaN())
		} else {
			dst = append(dst, m.Value(a, b))
		}
	}
	return dst
}

// sureWork is built-in work, which cannot fail.
type sureWork[T any] struct{ *PerText[T] }

func newSureWork[T any](name string, do func(text.Sentence) T) sureWork[T] {
	step := text.NewStep(text.Identity{Name: name}, func(_ context.Context, s text.Sentence) (T, error) { return do(s), nil })
	return sureWork[T]{NewPerText(step)}
}

func (w sureWork[T]) of(t *Text) T {
	value, _ := w.Of(t)
	return value
}
