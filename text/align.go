package text

import (
	"cmp"
	"math"
	"slices"
)

// The weights of the signs that tell repeated words apart. They were set by
// judgement, to be small beside any difference in similarity that matters.
const (
	neighborWeight       = 0.02 // for the pairs one place along the diagonal
	secondNeighborWeight = 0.01 // and two places
	driftWeight          = 0.005
)

// A Link joins token A of one sentence to token B of another, by index.
type Link struct {
	A, B       int
	Similarity float64
}

// Align links the tokens of a and b one to one, as an [Aligner] does, and returns
// the links in a's order. Tokens whose similarity is not positive are never linked.
// Similarity is called once for each pair of tokens, and the cost is O(nm log nm).
func Align(a, b Sentence, similarity func(i, j int) float64) []Link {
	n, m := len(a.Tokens), len(b.Tokens)
	table := make([]float64, n*m)
	for i := range n {
		for j := range m {
			table[i*m+j] = similarity(i, j)
		}
	}

	aligner := Aligner{Similarity: func(i, j int) float64 { return table[i*m+j] }}
	links := aligner.Append(nil, n, m)
	slices.SortFunc(links, func(x, y Link) int { return cmp.Compare(x.A, y.A) })
	return links
}

// An Aligner links the items of two sequences one to one, greedily. Of sequences of
// n and m items, each pair (i, j) with a positive similarity is a candidate, of rank
//
//	Similarity(i, j) + Context(i, j) − 0.005·|(i+½)/n − (j+½)/m|.
//
// Candidates are taken in falling order of rank, and then in rising order of i and j,
// unless one of their items is linked already. To align in stages, run one Aligner for
// each, and refuse the items that earlier stages linked.
type Aligner struct {
	// Similarity tells how alike item i of the first sequence is to item j of the
	// second. It must be set, and may be asked about a pair more than once.
	Similarity func(i, j int) float64
	// Context tells how well a candidate's surroundings agree. Nil means 0.02/d times
	// the positive similarity of each pair d = 1 or 2 places along its diagonal.
	Context func(i, j int) float64
	// Skip, if it is set, reports the items of the first sequence that take no link.
	Skip func(i int) bool
	// MaxCandidates, if it is positive, keeps only so many candidates for each item of
	// the first sequence: those nearest to its relative position. A long sequence that
	// repeats itself then needs no quadratic sort, but the links may change if the
	// sequences trade places.
	MaxCandidates int
}

type candidate struct {
	rank, similarity float64
	i, j             int32
}

// usualLength is the length of sequence up to which aligning rarely allocates.
const usualLength = 64

// Append appends the links between sequences of n and m items to dst, best first. With
// c candidates the cost is O(nm + c log c).
func (a Aligner) Append(dst []Link, n, m int) []Link {
	if a.Similarity == nil {
		panic("text: an Aligner has no Similarity")
	}

	candidates := make([]candidate, 0, usualLength)
	for i := range n {
		if a.Skip == nil || !a.Skip(i) {
			candidates = a.appendCandidates(candidates, i, n, m)
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int {
		if x.rank != y.rank {
			return cmp.Compare(y.rank, x.rank)
		}
		return cmp.Or(cmp.Compare(x.i, y.i), cmp.Compare(x.j, y.j))
	})

	linked := append(make([]bool, 0, 2*usualLength), make([]bool, n+m)...)
	linkedA, linkedB := linked[:n], linked[n:]
	for _, c := range candidates {
		if !linkedA[c.i] && !linkedB[c.j] {
			linkedA[c.i], linkedB[c.j] = true, true
			dst = append(dst, Link{A: int(c.i), B: int(c.j), Similarity: c.similarity})
		}
	}
	return dst
}

// appendCandidates appends the candidates of item i, searching outward from the same
// relative position in the second sequence.
func (a Aligner) appendCandidates(dst []candidate, i, n, m int) []candidate {
	limit := len(dst) + m
	if a.MaxCandidates > 0 {
		limit = len(dst) + min(m, a.MaxCandidates)
	}

	centre := i * m / n
	for right, left := centre, centre-1; (right < m || left >= 0) && len(dst) < limit; {
		// The sides take turns, the right first, until one has no more.
		j := right
		if right < m && (left < 0 || right-centre < centre-left) {
			right++
		} else {
			j = left
			left--
		}

		similarity := a.Similarity(i, j)
		if similarity > 0 {
			drift := math.Abs((float64(i)+0.5)/float64(n) - (float64(j)+0.5)/float64(m))
			rank := similarity + a.context(i, j, n, m) - driftWeight*drift
			dst = append(dst, candidate{rank, similarity, int32(i), int32(j)})
		}
	}
	return dst
}

func (a Aligner) context(i, j, n, m int) float64 {
	if a.Context != nil {
		return a.Context(i, j)
	}

	along := func(d int) float64 {
		if i+d < 0 || j+d < 0 || i+d >= n || j+d >= m {
			return 0
		}
		similarity := a.Similarity(i+d, j+d)
		if similarity > 0 { // as NaN is not
			return similarity
		}
		return 0
	}
	return neighborWeight*(along(-1)+along(1)) + secondNeighborWeight*(along(-2)+along(2))
}
