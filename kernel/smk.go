package kernel

import (
	"cmp"
	"math"

	"github.com/paraphrase/paraphrase/internal/simd"
)

var _ Indexer[[2]int] = softmax[int]{}

// defaultSharpness is the value of Filice and Moschitti (2016).
const defaultSharpness = 100

// SMKSettings configures [SMK].
type SMKSettings struct {
	// Sharpness is c in the softmax: the higher, the closer to the maximum.
	// 0 means 100, the paper's value. A negative one makes every value NaN.
	Sharpness float64
}

// SMK returns the softmax kernel on unordered pairs (Filice and Moschitti,
// 2016). It scores the better way of lining up two pairs:
//
//	u = K(a[0],b[0]) K(a[1],b[1])
//	v = K(a[0],b[1]) K(a[1],b[0])
//	SMK(a,b) = ln(exp(cu) + exp(cv)) / c
//
// It is computed as max(u,v) + ln(1 + exp(-c|u-v|))/c, which cannot overflow.
// The base should be normalised, which the paper's formula does not show. SMK
// is not positive semi-definite. An index fills a row from two rows of the base.
func SMK[T any](base Kernel[T], settings SMKSettings) Kernel[[2]T] {
	mustHaveKernel("SMK", base)
	sharpness := cmp.Or(settings.Sharpness, defaultSharpness)
	if sharpness < 0 {
		sharpness = math.NaN()
	}
	return softmax[T]{base, sharpness}
}

type softmax[T any] struct {
	base      Kernel[T]
	sharpness float64
}

func (k softmax[T]) Eval(a, b [2]T) float64 {
	// The conversions forbid fused arithmetic, which would treat u and v differently.
	u := float64(k.base.Eval(a[0], b[0]) * k.base.Eval(a[1], b[1]))
	v := float64(k.base.Eval(a[0], b[1]) * k.base.Eval(a[1], b[0]))
	return max(u, v) + math.Log1p(math.Exp(-k.sharpness*math.Abs(u-v)))/k.sharpness
}

func (k softmax[T]) Index(pairs [][2]T) Index[[2]T] {
	members := make([]T, 0, 2*len(pairs))
	for _, pair := range pairs {
		members = append(members, pair[0], pair[1])
	}
	return &softmaxIndex[T]{newEvalIndex(k, pairs), NewIndex(k.base, members), k.sharpness}
}

type softmaxIndex[T any] struct {
	evalIndex[[2]T]
	members   Index[T] // pair i is items 2i and 2i+1
	sharpness float64
}

func (x *softmaxIndex[T]) Row(dst []float64, query [2]T, from int) {
	n := len(dst)
	checkRange(from, n, x.Len())
	buffer := rowBuffers.get()
	*buffer = resize(*buffer, 5*n)
	first, second, gaps := (*buffer)[:2*n], (*buffer)[2*n:4*n], (*buffer)[4*n:]
	x.members.Row(first, query[0], 2*from)
	x.members.Row(second, query[1], 2*from)
	for j := range dst {
		u, v := float64(first[2*j]*second[2*j+1]), float64(first[2*j+1]*second[2*j])
		dst[j], gaps[j] = max(u, v), math.Abs(u-v)
	}
	simd.ExpDecay(gaps, x.sharpness)
	for j, weight := range gaps {
		dst[j] += math.Log1p(weight) / x.sharpness
	}
	rowBuffers.put(buffer)
}
