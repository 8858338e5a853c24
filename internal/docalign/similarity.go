package docalign

import (
	"context"
	"math"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/sparse"
)

// A space measures how alike the sentences are that have no equal.
type space struct {
	// points has an entry for each such sentence, and rest lists them.
	points [2][]*point
	rest   [2][]int
	// baseline is the cosine of unrelated sentences.
	baseline float64
}

// A point is what is known of a sentence with no equal.
type point struct {
	vector []float32
	// words are the TF-IDF weights of its stems, at length 1.
	words sparse.Vector
	// nearest is the likest sentence of the other version, and second the runner-up.
	nearest, second neighbour
	// total is the sum of its similarities to the count sentences among which they were
	// sought, and background is about their mean, without the nearest two.
	total, count, background float64
}

type neighbour struct {
	index      int
	similarity float64
}

// measure places the free sentences, and finds each one's nearest in the other version.
func (a *aligner) measure(ctx context.Context) error {
	a.rest = [2][]int{a.free(Old), a.free(New)}
	vectors, baseline, err := a.judge.Vectors(ctx, a.rest)
	if err != nil {
		return err
	}
	a.baseline = min(max(baseline, 0), mostBaseline)

	words, err := a.weighWords(ctx)
	if err != nil {
		return err
	}
	for side, rest := range a.rest {
		a.points[side] = make([]*point, len(a.versions[side]))
		for k, i := range rest {
			a.points[side][i] = &point{vector: vectors[side][k], words: words[side][k]}
		}
	}
	if err := a.findNearest(ctx, a.rest); err != nil {
		return err
	}

	for side, rest := range a.rest {
		for _, i := range rest {
			p := a.points[side][i]
			p.background = max(0, (p.total-p.nearest.similarity-p.second.similarity)/p.count)
		}
	}
	return nil
}

// weighWords returns the words of the sentences of rest, among which it counts frequencies.
func (a *aligner) weighWords(ctx context.Context) (words [2][]sparse.Vector, err error) {
	numbers := map[string]int32{}
	var frequencies []float64
	var bags [2][]map[int32]float64
	for side, rest := range a.rest {
		for _, i := range rest {
			if err := ctx.Err(); err != nil {
				return words, err
			}
			bag := map[int32]float64{}
			for _, stem := range stems(a.key(side, i)) {
				number, known := numbers[stem]
				if !known {
					number, frequencies = int32(len(numbers)), append(frequencies, 0)
					numbers[stem] = number
				}
				frequencies[number] += 1 - bag[number]
				bag[number] = 1
			}
			bags[side] = append(bags[side], bag)
		}
	}

	// The prior keeps a word that two sentences share from seeming common among a handful.
	const prior = 20
	total := float64(len(a.rest[Old]) + len(a.rest[New]) + prior)
	for side := range bags {
		for _, bag := range bags[side] {
			for number := range bag {
				bag[number] = math.Log(total / frequencies[number])
			}
			v := sparse.FromMap(bag)
			floats.Scale(1/v.Norm(), v.Values)
			words[side] = append(words[side], v)
		}
	}
	return words, nil
}

// stems lists the stems of a sentence's content words or, if it has none, its words.
func stems(key string) []string {
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	var content []string
	for _, word := range words {
		if !english.IsStopWord(word) {
			content = append(content, english.Stem(word, false))
		}
	}
	if len(content) == 0 {
		return words
	}
	return content
}

// similarity is about 0 for unrelated sentences and 1 for equal ones:
//
//	(1 − wordShare) · (cosine − baseline) / (1 − baseline) + wordShare · cosine of the words
//
// Where either has no vector, the words are all.
func (s *space) similarity(p, q *point) float64 {
	words := p.words.Dot(q.words)
	if len(p.vector) == 0 || len(p.vector) != len(q.vector) {
		return words
	}
	n := len(p.vector)
	cosine := float64(blas32.Dot(blas32.Vector{N: n, Inc: 1, Data: p.vector}, blas32.Vector{N: n, Inc: 1, Data: q.vector}))
	return (1-wordShare)*(cosine-s.baseline)/(1-s.baseline) + wordShare*words
}

// findNearest sets the two nearest neighbours of each listed sentence, among the other
// version's. It looks no further than reach from the same share of the other list, so that
// time is linear in a long document.
func (a *aligner) findNearest(ctx context.Context, lists [2][]int) error {
	for side, list := range lists {
		others := lists[1-side]
		err := parallel.For(ctx, len(list), a.workers, func(_, k int) error {
			p, centre := a.points[side][list[k]], int(int64(k)*int64(len(others))/int64(len(list)))
			p.nearest, p.second, p.total, p.count = neighbour{index: -1}, neighbour{index: -1}, 0, 0
			from := max(0, min(centre-reach, len(others)-2*reach))
			for _, i := range others[from:min(from+2*reach, len(others))] {
				n := neighbour{i, a.similarity(p, a.points[1-side][i])}
				p.total, p.count = p.total+n.similarity, p.count+1
				if n.similarity > p.nearest.similarity {
					p.nearest, p.second = n, p.nearest
				} else if n.similarity > p.second.similarity {
					p.second = n
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// mutual lists the pairs of free sentences that are each other's nearest.
func (a *aligner) mutual() []Link {
	var links []Link
	for _, i := range a.free(Old) {
		j := a.points[Old][i].nearest.index
		if a.isFree(New, j) && a.points[New][j].nearest.index == i {
			links = append(links, single(i, j))
		}
	}
	return links
}

// similarityOf is the similarity of a link's two runs.
func (a *aligner) similarityOf(l Link) float64 {
	if l.isSingle() {
		return a.similarity(a.points[Old][l[Old].From], a.points[New][l[New].From])
	}
	return a.groupOf(l).similarity(-1)
}

// prominence is how far a link's similarity stands above its sentences' background. In an
// article, any two sentences are somewhat alike.
func (a *aligner) prominence(l Link) float64 {
	background := min((a.points[Old][l[Old].From].background+a.points[New][l[New].From].background)/2, mostBaseline)
	return (a.similarityOf(l) - background) / (1 - background)
}
