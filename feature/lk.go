package feature

import (
	"hash/fnv"
	"math"
	"slices"
	"strings"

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
var lkGroup = &preparedTable[lkSummary]{work: []Work{lkWork}, table: newTable("lk", summarizeLK,
	ofPair("lemma_1grams", "the overlap of the texts' words, as the cosine of their counts",
		lkCosine(func(t *lkText) bag { return t.lemmaGrams[1] })),
	ofPair("lemma_2grams", "the overlap of the texts' runs of two words, as a cosine",
		lkCosine(func(t *lkText) bag { return t.lemmaGrams[2] })),
	ofPair("lemma_3grams", "the overlap of the texts' runs of three words, as a cosine",
		lkCosine(func(t *lkText) bag { return t.lemmaGrams[3] })),
	ofPair("lemma_4grams", "the overlap of the texts' runs of four words, as a cosine",
		lkCosine(func(t *lkText) bag { return t.lemmaGrams[4] })),
	ofPair("tag_1grams", "the overlap of the texts' parts of speech, as the cosine of their counts",
		lkCosine(func(t *lkText) bag { return t.tagGrams[1] })),
	ofPair("tag_2grams", "the overlap of the texts' runs of two parts of speech, as a cosine",
		lkCosine(func(t *lkText) bag { return t.tagGrams[2] })),
	ofPair("tag_3grams", "the overlap of the texts' runs of three parts of speech, as a cosine",
		lkCosine(func(t *lkText) bag { return t.tagGrams[3] })),
	ofPair("tag_4grams", "the overlap of the texts' runs of four parts of speech, as a cosine",
		lkCosine(func(t *lkText) bag { return t.tagGrams[4] })),
	ofPair("character_2grams", "the overlap of the texts' runs of two characters, as a cosine",
		lkCosine(func(t *lkText) bag { return t.characterGrams[2] })),
	ofPair("character_3grams", "the overlap of the texts' runs of three characters, as a cosine",
		lkCosine(func(t *lkText) bag { return t.characterGrams[3] })),
	ofPair("character_4grams", "the overlap of the texts' runs of four characters, as a cosine",
		lkCosine(func(t *lkText) bag { return t.characterGrams[4] })),
	ofPair("content_lemmas", "the overlap of the texts' content words, as a cosine",
		lkCosine(func(t *lkText) bag { return t.content })),
	ofPair("nouns", "the overlap of the texts' nouns and names, as a cosine, or 1 if neither has any", lkClassCosine(noun)),
	ofPair("verbs", "the overlap of the texts' verbs, as a cosine, or 1 if neither has any", lkClassCosine(verb)),
	ofPair("adjectives", "the overlap of the texts' adjectives, as a cosine, or 1 if neither has any", lkClassCosine(adjective)),
	ofPair("adverbs", "the overlap of the texts' adverbs, as a cosine, or 1 if neither has any", lkClassCosine(adverb)),
	ofPair("numbers", "the overlap of the texts' numbers, as a cosine, or 1 if neither has any", lkClassCosine(number)),
	ofEach("contained", "the share of the words that the other text has",
		func(s *lkSummary, k int) float64 { return ratio(s.sharedLemmas, len(s.texts[k].lemmas)) }),
	ofEach("content_contained", "the share of the content words that the other text has",
		func(s *lkSummary, k int) float64 { return ratio(s.sharedContent, len(s.texts[k].content)) }),
	ofEach("subsequence", "the share of the words that the other text has in the same order",
		func(s *lkSummary, k int) float64 { return ratio(s.subsequence, len(s.texts[k].lemmas)) }),
	ofEach("substring", "the share of the words in the longest unbroken run that the other text has",
		func(s *lkSummary, k int) float64 { return ratio(s.substring, len(s.texts[k].lemmas)) }),
	ofPair("tree_kernel", "how alike, from 0 to 1, the texts' phrase trees are, by the partial tree kernel",
		(*lkSummary).treeKernel),
)}

// lkDecay is both λ and μ of the tree kernel: KeLP's default.
const lkDecay = 0.4

var (
	lkKernel = newLKKernel()
	lkWork   = newSureWork("lk", newLKText)

	// lkClasses gives the class of a content word by the start of its tag.
	lkClasses = [...]struct {
		tag   string
		class class
	}{{"NN", noun}, {"VB", verb}, {"JJ", adjective}, {"RB", adverb}, {"CD", number}}
)

func newLKKernel() kernel.Kernel[*tree.Tree] {
	ptk, err := kernel.NewPTK(kernel.PTKSettings{Lambda: lkDecay, Mu: lkDecay})
	if err != nil {
		panic(err) // The settings are constants.
	}
	return ptk
}

// lkText is the share of the work that depends on one text.
type lkText struct {
	lemmas                               []uint64                 // hashes, in order
	lemmaGrams, tagGrams, characterGrams [longestWordGram + 1]bag // by n
	content                              bag
	classes                              [number + 1]bag
	tree                                 *tree.Tree
	self                                 float64 // the tree's kernel value with itself
}

func newLKText(s text.Sentence) *lkText {
	t := &lkText{tree: tree.Shallow(s)}
	t.self = lkKernel.Eval(t.tree, t.tree)

	var tags, characters []uint64
	for _, token := range s.Tokens {
		if token.IsPunctuation() {
			continue
		}
		lemma := hashString(token.Lemma)
		t.lemmas = append(t.lemmas, lemma)
		tags = append(tags, hashString(token.Tag))
		for _, r := range token.Lemma + " " {
			characters = append(characters, uint64(r))
		}
		for _, c := range lkClasses {
			if strings.HasPrefix(token.Tag, c.tag) {
				t.content = append(t.content, lemma)
				t.classes[c.class] = append(t.classes[c.class], lemma)
			}
		}
	}

	for n := 1; n <= longestWordGram; n++ {
		t.lemmaGrams[n], t.tagGrams[n] = bagOfGrams(t.lemmas, n), bagOfGrams(tags, n)
		if n > 1 {
			t.characterGrams[n] = bagOfGrams(characters, n)
		}
	}
	slices.Sort(t.content)
	for _, lemmas := range t.classes {
		slices.Sort(lemmas)
	}
	return t
}

func hashString(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return h.Sum64()
}

type lkSummary struct {
	texts                       [2]*lkText
	sharedLemmas, sharedContent int
	subsequence, substring      int // the lengths of the longest common ones
}

func summarizeLK(p *Pair, s *lkSummary) {
	a, b := lkWork.of(p.a), lkWork.of(p.b)
	s.texts = [2]*lkText{a, b}
	s.sharedLemmas = sharedItems(a.lemmaGrams[1], b.lemmaGrams[1])
	s.sharedContent = sharedItems(a.content, b.content)
	s.subsequence, s.substring = longestCommon(a.lemmas, b.lemmas)
}

// lkCosine returns the function that gives the cosine of one bag of each text.
func lkCosine(bagOf func(*lkText) bag) func(*lkSummary) float64 {
	return func(s *lkSummary) float64 { return bagOf(s.texts[0]).cosine(bagOf(s.texts[1])) }
}

// lkClassCosine is lkCosine for one class of word. Texts that have none agree.
func lkClassCosine(c class) func(*lkSummary) float64 {
	return func(s *lkSummary) float64 {
		a, b := s.texts[0].classes[c], s.texts[1].classes[c]
		if len(a)+len(b) == 0 {
			return 1
		}
		return a.cosine(b)
	}
}

// treeKernel is K(a, b) / √(K(a, a)·K(b, b)).
func (s *lkSummary) treeKernel() float64 {
	a, b := s.texts[0], s.texts[1]
	return lkKernel.Eval(a.tree, b.tree) / math.Sqrt(a.self*b.self)
}

// longestCommon returns the lengths of the longest common subsequence and substring of
// a and b, in O(nm) time and O(m) space.
func longestCommon(a, b []uint64) (subsequence, substring int) {
	// row[j] compares what has been read of a with b[:j].
	type cell struct{ subsequence, suffix int }
	row := make([]cell, len(b)+1)

	for _, x := range a {
		var diagonal cell
		for j, y := range b {
			next := cell{subsequence: max(row[j].subsequence, row[j+1].subsequence)}
			if x == y {
				next = cell{diagonal.subsequence + 1, diagonal.suffix + 1}
				substring = max(substring, next.suffix)
			}
			diagonal, row[j+1] = row[j+1], next
		}
	}
	return row[len(b)].subsequence, substring
}
