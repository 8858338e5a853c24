package text

import (
	"cmp"
	"math"
	"slices"
)

// A Link joins token A of one sentence to token B of another, by index.
type Link struct {
	A, B       int
	Similarity float64
}

// Align links the tokens of a and b one to one, and returns the links in a's
// order. Tokens whose similarity is not positive are never linked.
//
// Links are taken greedily, best first. To tell repeated words apart, a candidate
// gains 0.02/d times the similarity of each pair d = 1 or 2 places along its
// diagonal, and loses 0.005 times the difference in relative position. Similarity
// is called once for each pair of tokens, and the cost is O(nm log nm).
func Align(a, b Sentence, similarity func(i, j int) float64) []Link {
	n, m := len(a.Tokens), len(b.Tokens)
	table := make([]float64, n*m)
	for i := range n {
		for j := range m {
			if s := similarity(i, j); s > 0 {
				table[i*m+j] = s
			}
		}
	}
	at := func(i, j int) float64 {
		if i < 0 || j < 0 || i >= n || j >= m {
			return 0
		}
		return table[i*m+j]
	}
	type candidate struct {
		i, j int32
		rank float64
	}
	var candidates []candidate
	for cell, s := range table {
		if s > 0 {
			i, j := cell/m, cell%m
			context := 0.02*(at(i-1, j-1)+at(i+1, j+1)) + 0.01*(at(i-2, j-2)+at(i+2, j+2))
			drift := math.Abs((float64(i)+0.5)/float64(n) - (float64(j)+0.5)/float64(m))
			candidates = append(candidates, candidate{int32(i), int32(j), s + context - 0.005*drift})
		}
	}
	// Candidates that compete share a token, so i+j orders them the same way
	// whichever sentence comes first.
	slices.SortFunc(candidates, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(y.rank, x.rank), cmp.Compare(x.i+x.j, y.i+y.j))
	})
	linkedA, linkedB := make([]bool, n), make([]bool, m)
	var links []Link
	for _, c := range candidates {
		if i, j := int(c.i), int(c.j); !linkedA[i] && !linkedB[j] {
			linkedA[i], linkedB[j] = true, true
			links = append(links, Link{A: i, B: j, Similarity: at(i, j)})
		}
	}
	slices.SortFunc(links, func(x, y Link) int { return cmp.Compare(x.A, y.A) })
	return links
}
