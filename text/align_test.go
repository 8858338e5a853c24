package text_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/text"
)

// bestFirst follows the Aligner's definition, looking through all pairs for each link.
func bestFirst(n, m int, similarity func(i, j int) float64) []text.Link {
	at := func(i, j int) float64 {
		if i < 0 || j < 0 || i >= n || j >= m {
			return 0
		}
		return max(similarity(i, j), 0)
	}
	var links []text.Link
	for {
		best, bestRank := text.Link{}, math.Inf(-1)
		for i := range n {
			for j := range m {
				taken := slices.ContainsFunc(links, func(l text.Link) bool { return l.A == i || l.B == j })
				context := 0.02*(at(i-1, j-1)+at(i+1, j+1)) + 0.01*(at(i-2, j-2)+at(i+2, j+2))
				rank := at(i, j) + context - 0.005*math.Abs((float64(i)+0.5)/float64(n)-(float64(j)+0.5)/float64(m))
				if !taken && at(i, j) > 0 && rank > bestRank {
					best, bestRank = text.Link{A: i, B: j, Similarity: at(i, j)}, rank
				}
			}
		}
		if best.Similarity == 0 {
			return links
		}
		links = append(links, best)
	}
}

func TestAlignerAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		n, m := random.IntN(9), random.IntN(9)
		table := make([]float64, n*m)
		for k := range table {
			table[k] = float64(random.IntN(4)-1) / 2
		}
		similarity := func(i, j int) float64 { return table[i*m+j] }

		got, want := text.Aligner{Similarity: similarity}.Append(nil, n, m), bestFirst(n, m, similarity)
		if !slices.Equal(got, want) {
			t.Fatalf("%d by %d, %v: got %v, want %v", n, m, table, got, want)
		}
	}
}

func TestAlignerSettings(t *testing.T) {
	// Similarity grows with j, so an item takes the last partner that it considers.
	rising := func(_, j int) float64 { return float64(1 + j) }
	for name, c := range map[string]struct {
		aligner text.Aligner
		want    string
	}{
		"skip":       {text.Aligner{Skip: func(i int) bool { return i == 0 }}, "[{1 5 6}]"},
		"candidates": {text.Aligner{MaxCandidates: 3}, "[{1 4 5} {0 2 3}]"},
		"context":    {text.Aligner{Context: func(i, j int) float64 { return -2 * float64(j+i*j) }}, "[{0 0 1} {1 1 2}]"},
	} {
		c.aligner.Similarity = rising
		if got := fmt.Sprint(c.aligner.Append(nil, 2, 6)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func ExampleAligner() {
	before := []string{"Unplug it.", "Wait a minute.", "Plug it in."}
	after := []string{"Save your work.", "Unplug it.", "Plug it in."}
	aligner := text.Aligner{Similarity: func(i, j int) float64 {
		if before[i] == after[j] {
			return 1
		}
		return 0
	}}
	for _, link := range aligner.Append(nil, len(before), len(after)) {
		fmt.Println(link.A, link.B, before[link.A])
	}
	// Output:
	// 2 2 Plug it in.
	// 0 1 Unplug it.
}
