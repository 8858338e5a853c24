package kernel

var _ Indexer[[2]int] = preference[int]{}

// Preference returns the preference kernel on ordered pairs (Shen and Joshi,
// 2003), the inner product of the pairs' differences in the base's feature space:
//
//	P(a,b) = K(a[0],b[0]) + K(a[1],b[1]) − K(a[0],b[1]) − K(a[1],b[0])
//
// A classifier with it learns whether a pair's first member is the better. An
// index holds each distinct member once, so a row costs two rows of the base over
// the members, however many pairs they form. For members that cannot be compared
// with ==, such as vectors, use their numbers and [Project] or [Precompute].
//
// To rank the items of queries, svm.TrainRanking is simpler and faster.
func Preference[T comparable](base Kernel[T]) Kernel[[2]T] {
	mustHaveKernel("Preference", base)
	return preference[T]{base}
}

type preference[T comparable] struct{ base Kernel[T] }

func (k preference[T]) Eval(a, b [2]T) float64 {
	return (k.base.Eval(a[0], b[0]) + k.base.Eval(a[1], b[1])) - (k.base.Eval(a[0], b[1]) + k.base.Eval(a[1], b[0]))
}

func (k preference[T]) Index(pairs [][2]T) Index[[2]T] {
	var members []T
	numbers := map[T]int{}
	x := &preferenceIndex[T]{evalIndex: newEvalIndex(k, pairs), places: make([][2]int, len(pairs))}
	for i, pair := range pairs {
		for side, member := range pair {
			number, seen := numbers[member]
			if !seen {
				number = len(members)
				numbers[member], members = number, append(members, member)
			}
			x.places[i][side] = number
		}
	}
	x.members = NewIndex(k.base, members)
	return x
}

type preferenceIndex[T comparable] struct {
	evalIndex[[2]T]
	members Index[T]
	places  [][2]int // of each pair's members
}

func (x *preferenceIndex[T]) Row(dst []float64, query [2]T, from int) {
	checkRange(from, len(dst), x.Len())
	places := x.places[from : from+len(dst)]
	if len(places) == 0 {
		return
	}
	low, high := places[0][0], places[0][0]
	for _, p := range places {
		low, high = min(low, p[0], p[1]), max(high, p[0], p[1])
	}

	n := high - low + 1
	buffer := rowBuffers.get()
	*buffer = resize(*buffer, 2*n)
	first, second := (*buffer)[:n], (*buffer)[n:]
	x.members.Row(first, query[0], low)
	x.members.Row(second, query[1], low)
	for j, p := range places {
		a, b := p[0]-low, p[1]-low
		dst[j] = (first[a] + second[b]) - (first[b] + second[a])
	}
	rowBuffers.put(buffer)
}
