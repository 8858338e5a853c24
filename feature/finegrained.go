package feature

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// fineGroup is the ten fine-grained features of Ji and Eisenstein (2013, Table
// 1), over lemmas and without punctuation. Precision and recall trade places when the
// texts do, so unlike the paper it gives the smaller and the larger of the two.
var fineGroup = &preparedTable[fineSummary]{work: []Work{fineWork}, table: newTable("fine", summarizeFine,
	ofEach("unigrams", "the share of the words that the other text has",
		(*fineSummary).unigrams),
	ofEach("bigrams", "the share of the runs of two words that the other text has",
		func(s *fineSummary, k int) float64 { return s.precision(k, s.sharedGrams[2], s.texts[k].grams[2]) }),
	ofEach("dependencies", "the share of the grammatical links between words that the other text has",
		func(s *fineSummary, k int) float64 {
			return s.precision(k, s.sharedDependencies, s.texts[k].dependencies)
		}),
	ofEach("bleu", "the BLEU score, from 0 to 1: shared runs of up to four words, less a penalty for being shorter",
		(*fineSummary).bleu),
	ofPair("length_difference", "how many more words the longer text has",
		func(s *fineSummary) float64 { return math.Abs(s.texts[0].length() - s.texts[1].length()) }),
	ofPair("tree_distance", "the edits that make one dependency tree the other, as a share of both trees' nodes",
		(*fineSummary).treeDistance),
)}

var fineWork = newSureWork("fine", newFineText)

// fineText is the share of the work that depends on one text. Lists are sorted.
type fineText struct {
	grams        [longestWordGram + 1][]string // by n
	dependencies []string                      // each a head and its dependent
	tree         *tree.Tree
}

func newFineText(s text.Sentence) *fineText {
	const separator = "\x00"
	lemmaOf := func(token text.Token) string { return cmp.Or(token.Lemma, strings.ToLower(token.Form)) }

	t := &fineText{tree: tree.Dependency(s)}
	var lemmas []string
	for _, token := range s.Tokens {
		if token.IsPunctuation() {
			continue
		}
		lemmas = append(lemmas, lemmaOf(token))
		head := token.Parent()
		if head >= 0 && !s.Tokens[head].IsPunctuation() {
			t.dependencies = append(t.dependencies, lemmaOf(s.Tokens[head])+separator+lemmaOf(token))
		}
	}
	slices.Sort(t.dependencies)

	for n := 1; n <= longestWordGram; n++ {
		for i := 0; i+n <= len(lemmas); i++ {
			t.grams[n] = append(t.grams[n], strings.Join(lemmas[i:i+n], separator))
		}
		slices.Sort(t.grams[n])
	}
	return t
}

func (t *fineText) length() float64 { return float64(len(t.grams[1])) }

type fineSummary struct {
	texts              [2]*fineText
	sharedGrams        [longestWordGram + 1]int // by n
	sharedDependencies int
}

func summarizeFine(p *Pair, s *fineSummary) {
	a, b := fineWork.of(p.a), fineWork.of(p.b)
	s.texts = [2]*fineText{a, b}
	s.sharedDependencies = sharedItems(a.dependencies, b.dependencies)
	for n := 1; n <= longestWordGram; n++ {
		s.sharedGrams[n] = sharedItems(a.grams[n], b.grams[n])
	}
}

func (s *fineSummary) unigrams(k int) float64 {
	return ratio(s.sharedGrams[1], len(s.texts[k].grams[1]))
}

// precision is the share of some items of text k that are shared. A text too short to
// have any is judged by its words.
func (s *fineSummary) precision(k, shared int, items []string) float64 {
	if len(items) == 0 {
		return s.unigrams(k)
	}
	return ratio(shared, len(items))
}

// bleu is the geometric mean of text k's 1- to 4-gram precisions, times the brevity
// penalty min(1, exp(1 − reference length/candidate length)). Beyond unigrams, one is
// added to both counts (Lin and Och, 2004).
func (s *fineSummary) bleu(k int) float64 {
	if s.sharedGrams[1] == 0 {
		return 0
	}

	candidate, reference := s.texts[k], s.texts[1-k]
	product := s.unigrams(k)
	for n := 2; n <= longestWordGram; n++ {
		product *= ratio(s.sharedGrams[n]+1, len(candidate.grams[n])+1)
	}
	return math.Pow(product, 1.0/longestWordGram) * min(1, math.Exp(1-reference.length()/candidate.length()))
}

func (s *fineSummary) treeDistance() float64 {
	a, b := s.texts[0].tree, s.texts[1].tree
	return ratio(tree.Distance(a, b), a.Size()+b.Size())
}
