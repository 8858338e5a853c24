package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// GroupPairSettings control [GroupPairs].
type GroupPairSettings struct {
	// Pairs is the most pairs to draw, 3,000 by default.
	Pairs int
	// Seed chooses them.
	Seed uint64
}

const defaultGroupPairs = 3000

// rivalDraws are the numbers of texts among which, by turns, the nearest of another group is
// sought. With 20 it is about a related thing, and with 200 it is often a near miss.
var rivalDraws = [...]int{20, 200}

// GroupPairs turns labelled texts into labelled pairs, for [Train] or for measuring a
// detector. Texts with the same group, such as an intent or a set of duplicate tickets, mean
// the same. A text whose group is empty is like none of those that have one. A repeated text
// counts once, in the first group that it is given.
//
// It gives about as many pairs as there are texts with another in their group. Half join two
// random texts of one group. Each of the rest joins the first of those to the text of
// another group that shares most words with it, among 20 or 200 drawn at random. The pairs
// depend on no detector, so several can be compared on them.
func GroupPairs(ctx context.Context, texts, groups []string, s GroupPairSettings) ([]Pair, []bool, error) {
	g, err := newGrouping(texts, groups)
	if err != nil {
		return nil, nil, fmt.Errorf("paraphrase: %w", err)
	}
	drawn, labels, err := g.drawPairs(ctx, s)
	if err != nil {
		return nil, nil, fmt.Errorf("paraphrase: %w", err)
	}
	return pairsOf(texts, drawn), labels, nil
}

func pairsOf(texts []string, numbers [][2]int) []Pair {
	pairs := make([]Pair, len(numbers))
	for i, n := range numbers {
		pairs[i] = Pair{texts[n[0]], texts[n[1]]}
	}
	return pairs
}

// A grouping is labelled texts, which it knows by their positions.
type grouping struct {
	texts []string
	// members lists the distinct texts of each group. A text with none is a group of its own.
	members [][]int
}

func newGrouping(texts, groups []string) (*grouping, error) {
	if len(texts) != len(groups) {
		return nil, fmt.Errorf("there are %d texts but %d groups", len(texts), len(groups))
	}
	first := make(map[string]int, len(texts))
	for i, t := range texts {
		if j, seen := first[t]; !seen || groups[j] == "" && groups[i] != "" {
			first[t] = i
		}
	}

	g, numbers := &grouping{texts: texts}, map[string]int{}
	for i, t := range texts {
		if first[t] != i {
			continue
		}
		number, known := numbers[groups[i]]
		if !known || groups[i] == "" {
			number, g.members = len(g.members), append(g.members, nil)
			numbers[groups[i]] = number
		}
		g.members[number] = append(g.members[number], i)
	}

	if !slices.ContainsFunc(g.members, func(members []int) bool { return len(members) > 1 }) {
		return nil, errors.New("no two different texts are in the same group")
	}
	if len(g.members) == 1 {
		return nil, errors.New("all the texts are in one group, and texts of another are needed too")
	}
	return g, nil
}

// drawPairs returns positive and negative pairs by turns, less any negative that it has
// drawn before.
func (g *grouping) drawPairs(ctx context.Context, s GroupPairSettings) (pairs [][2]int, labels []bool, err error) {
	if s.Pairs < 0 || s.Pairs == 1 {
		return nil, nil, fmt.Errorf("the number of pairs to draw is %d, and must be at least 2", s.Pairs)
	}
	random := rand.New(rand.NewPCG(s.Seed, 0))

	// With each group's texts side by side in one list, the rest of the list is the others'.
	type positive struct{ a, b, from, to int }
	var list []int
	var positives []positive
	for _, members := range g.members {
		from, n := len(list), len(members)
		for _, k := range random.Perm(n) {
			list = append(list, members[k])
		}
		for k := 0; k < n && n > 1; k += 2 {
			positives = append(positives, positive{list[from+k], list[from+(k+1)%n], from, from + n})
		}
	}
	random.Shuffle(len(positives), func(i, j int) { positives[i], positives[j] = positives[j], positives[i] })

	drawn, words := map[[2]int]bool{}, newWordSets(g.texts)
	for k, p := range positives[:min(len(positives), cmp.Or(s.Pairs, defaultGroupPairs)/2)] {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		rival := words.rival(p.a, rivalDraws[k%len(rivalDraws)], func() int {
			at := random.IntN(len(list) - (p.to - p.from))
			if at >= p.from {
				at += p.to - p.from
			}
			return list[at]
		})

		pairs, labels = append(pairs, [2]int{p.a, p.b}), append(labels, true)
		if !drawn[[2]int{rival, p.a}] {
			pairs, labels = append(pairs, [2]int{p.a, rival}), append(labels, false)
			drawn[[2]int{p.a, rival}] = true
		}
	}
	return pairs, labels, nil
}

// wordSets compares texts, which it knows by their positions, by their words.
type wordSets struct {
	texts []string
	// words holds the sorted words of the texts that have been compared.
	words map[int][]string
}

func newWordSets(texts []string) wordSets { return wordSets{texts, map[int][]string{}} }

// rival draws so many texts, and returns the other one that has most words in common with
// text i, or i if there was no other.
func (w wordSets) rival(i, draws int, draw func() int) int {
	rival, most := i, -1.0
	for range draws {
		j := draw()
		share := w.overlap(i, j)
		if j != i && share > most {
			rival, most = j, share
		}
	}
	return rival
}

// overlap is the share of two texts' distinct words that both have (Jaccard's index).
func (w wordSets) overlap(i, j int) float64 {
	a, b := w.wordsOf(i), w.wordsOf(j)
	total, shared := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		order := strings.Compare(a[0], b[0])
		if order == 0 {
			shared++
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return float64(shared) / float64(max(1, total-shared))
}

func (w wordSets) wordsOf(i int) []string {
	words, known := w.words[i]
	if !known {
		folded := strings.ToLower(norm.NFKC.String(w.texts[i]))
		words = strings.FieldsFunc(folded, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) })
		slices.Sort(words)
		words = slices.Clone(slices.Compact(words))
		w.words[i] = words
	}
	return words
}
