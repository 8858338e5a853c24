package feature

import (
	"hash/fnv"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// lkGroup is the similarities behind the linear kernel of Filice and Moschitti
// (2016, footnote 6), who name the kinds but not the full list: cosines of counts of
// lemmas, tags and their n-grams, longest common subsequence and substring of lemmas
// over each text's length, and the normalised partial tree kernel between the two
// shallow trees. Cross-validation favoured adding cosines of character n-grams and
// of each class of content word, and the share of each text's words that the other
// contains. Punctuation is ignored, and every value lies in [0, 1].
type lkGroup struct {
	ptk  kernel.Kernel[*tree.Tree]
	work sureWork[*lkText]
}

const lkLongestGram = 4

// lkClasses are the starts of the tags of each class of content word.
var lkClasses = []string{"NN", "VB", "JJ", "RB", "CD"}

func newLKGroup() Group {
	ptk, err := kernel.NewPTK(kernel.PTKSettings{Lambda: 0.4, Mu: 0.4})
	if err != nil {
		panic(err) // The settings are constants.
	}
	g := &lkGroup{ptk: ptk}
	g.work = newSureWork("lk", g.analyze)
	return g
}

func (*lkGroup) Name() string { return "lk" }

func (*lkGroup) Features() []string {
	return []string{
		"lemma_1grams", "lemma_2grams", "lemma_3grams", "lemma_4grams",
		"tag_1grams", "tag_2grams", "tag_3grams", "tag_4grams",
		"character_2grams", "character_3grams", "character_4grams", "content_lemmas",
		"nouns", "verbs", "adjectives", "adverbs", "numbers",
		"contained_min", "contained_max", "content_contained_min", "content_contained_max",
		"subsequence_min", "subsequence_max", "substring_min", "substring_max", "tree_kernel",
	}
}

// lkText is the share of the work that depends on one text. A bag is sorted hashes.
type lkText struct {
	lemmas         []uint64   // In order.
	grams, classes [][]uint64 // Bags; the first of grams is the lemmas'.
	content        []uint64   // A bag.
	tree           *tree.Tree
	self           float64 // The tree's kernel value with itself.
}

func (g *lkGroup) Work() []Work { return []Work{g.work} }

func (g *lkGroup) analyze(s text.Sentence) *lkText {
	t := &lkText{tree: tree.Shallow(s), classes: make([][]uint64, len(lkClasses))}
	t.self = g.ptk.Eval(t.tree, t.tree)
	var tags, characters []uint64
	for _, token := range s.Tokens {
		if token.IsPunctuation() {
			continue
		}
		lemma := lkHash(token.Lemma)
		t.lemmas, tags = append(t.lemmas, lemma), append(tags, lkHash(token.Tag))
		for _, r := range token.Lemma + " " {
			characters = append(characters, uint64(r))
		}
		if class := slices.Index(lkClasses, token.Tag[:min(2, len(token.Tag))]); class >= 0 {
			t.content, t.classes[class] = append(t.content, lemma), append(t.classes[class], lemma)
		}
	}
	for _, sequence := range [][]uint64{t.lemmas, tags} {
		for n := 1; n <= lkLongestGram; n++ {
			t.grams = append(t.grams, lkGrams(sequence, n))
		}
	}
	for n := 2; n <= lkLongestGram; n++ {
		t.grams = append(t.grams, lkGrams(characters, n))
	}
	slices.Sort(t.content)
	for _, class := range t.classes {
		slices.Sort(class)
	}
	return t
}

func (g *lkGroup) Append(dst []float64, p *Pair) []float64 {
	a, b := g.work.of(p.a), g.work.of(p.b)
	for i := range a.grams {
		dst = append(dst, lkCosine(a.grams[i], b.grams[i]))
	}
	dst = append(dst, lkCosine(a.content, b.content))
	for i := range a.classes {
		if len(a.classes[i])+len(b.classes[i]) == 0 {
			dst = append(dst, 1) // The texts agree in having none.
		} else {
			dst = append(dst, lkCosine(a.classes[i], b.classes[i]))
		}
	}
	dst = lkContained(lkContained(dst, a.grams[0], b.grams[0]), a.content, b.content)
	shorter := float64(max(1, min(len(a.lemmas), len(b.lemmas))))
	longer := float64(max(1, len(a.lemmas), len(b.lemmas)))
	subsequence, substring := lkLongestCommon(a.lemmas, b.lemmas)
	return append(dst, subsequence/longer, subsequence/shorter, substring/longer, substring/shorter,
		g.ptk.Eval(a.tree, b.tree)/math.Sqrt(a.self*b.self))
}

func lkHash(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return h.Sum64()
}

func lkGrams(sequence []uint64, n int) []uint64 {
	grams := make([]uint64, max(0, len(sequence)-n+1))
	for i := range grams {
		for _, item := range sequence[i : i+n] {
			grams[i] = grams[i]*0x9e3779b97f4a7c15 + item
		}
	}
	slices.Sort(grams)
	return grams
}

// lkCosine is the cosine of the counts in two sorted bags, or 0 if one is empty.
func lkCosine(a, b []uint64) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return lkDot(a, b) / math.Sqrt(lkDot(a, a)*lkDot(b, b))
}

func lkDot(a, b []uint64) float64 {
	sum, from, to := 0, 0, 0
	for _, item := range a {
		for from < len(b) && b[from] < item {
			from++
		}
		to = max(to, from)
		for to < len(b) && b[to] == item {
			to++
		}
		sum += to - from
	}
	return float64(sum)
}

// lkContained appends the size of two sorted bags' intersection over each one's size.
func lkContained(dst []float64, a, b []uint64) []float64 {
	common := float64(sharedItems(a, b))
	return append(dst, common/float64(max(1, len(a), len(b))), common/float64(max(1, min(len(a), len(b)))))
}

func lkLongestCommon(a, b []uint64) (subsequence, substring float64) {
	type cell struct{ subsequence, suffix int }
	row, longest := make([]cell, len(b)+1), 0
	for _, x := range a {
		var diagonal cell
		for j, y := range b {
			next := cell{subsequence: max(row[j].subsequence, row[j+1].subsequence)}
			if x == y {
				next = cell{diagonal.subsequence + 1, diagonal.suffix + 1}
				longest = max(longest, next.suffix)
			}
			diagonal, row[j+1] = row[j+1], next
		}
	}
	return float64(row[len(b)].subsequence), float64(longest)
}
