package kernel

import "math"

var (
	_ Indexer[int] = normalized[int]{}
	_ triangular   = (*normalizedIndex[int])(nil)
)

// Normalize returns the kernel K(a,b) / sqrt(K(a,a) K(b,b)), under which large
// items count no more than small ones. It is 0 if either self-value is 0, and
// NaN if one is negative or has overflowed.
//
// Eval calls k three times. An index keeps its items' self-values.
func Normalize[T any](k Kernel[T]) Kernel[T] {
	mustHaveKernel("Normalize", k)
	return normalized[T]{k}
}

// smallestSafe is well above the least float64 that has full precision.
const smallestSafe = 1e-300

type normalized[T any] struct{ base Kernel[T] }

func (k normalized[T]) Eval(a, b T) float64 {
	return normalize(k.base.Eval(a, b), k.base.Eval(a, a), k.base.Eval(b, b))
}

func normalize(value, selfA, selfB float64) float64 {
	product := selfA * selfB
	switch {
	case !isFinite(selfA) || !isFinite(selfB) || selfA < 0 || selfB < 0:
		return math.NaN()
	case selfA == 0 || selfB == 0:
		return 0 * value // keeps a failure
	case selfA == selfB:
		return value / selfA
	case smallestSafe < product && product < 1/smallestSafe:
		return value / math.Sqrt(product)
	}
	return value / (math.Sqrt(selfA) * math.Sqrt(selfB))
}

func (k normalized[T]) Index(items []T) Index[T] {
	const batch = 64
	x := &normalizedIndex[T]{Index: NewIndex(k.base, items), base: k.base, items: items, scales: make([]float64, len(items))}
	x.fillScales = shareWork(roundUp(len(items), batch)/batch, func(job int) {
		for i := job * batch; i < min((job+1)*batch, len(items)); i++ {
			x.scales[i] = normalize(1, x.Index.Self(i), 1)
		}
	})
	return x
}

type normalizedIndex[T any] struct {
	Index[T]
	base       Kernel[T]
	items      []T
	scales     []float64 // 1/√K(x,x) for each item x
	fillScales func()
}

func (x *normalizedIndex[T]) Self(i int) float64 {
	self := x.Index.Self(i)
	return normalize(self, self, self)
}

func (x *normalizedIndex[T]) Row(dst []float64, query T, from int) {
	x.fillScales()
	x.Index.Row(dst, query, from)
	x.scale(dst, normalize(1, x.base.Eval(query, query), 1), from)
}

func (x *normalizedIndex[T]) lowerRow(dst []float64) {
	i := len(dst) - 1
	x.fillScales()
	lowerRow(x.Index, dst, x.items[i])
	x.scale(dst[:i], x.scales[i], 0)
	dst[i] = x.Self(i) // exactly 1
}

func (x *normalizedIndex[T]) scale(dst []float64, queryScale float64, from int) {
	for j, scale := range x.scales[from : from+len(dst)] {
		dst[j] = dst[j] * queryScale * scale
	}
}
