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
// 1), over lemmas and without punctuation: the shared part of each text's
// unigrams, bigrams and head-dependent pairs; BLEU in both directions; the
// difference in length; and the edit distance of the dependency trees over
// their total size. Precision and recall trade places when the texts do, so
// unlike the paper it gives the smaller and the larger of the two.
type fineGroup struct{}

const fineLongestGram = 4

func (fineGroup) Name() string { return "fine" }

func (fineGroup) Features() []string {
	return []string{
		"unigrams_min", "unigrams_max", "bigrams_min", "bigrams_max", "dependencies_min", "dependencies_max",
		"bleu_min", "bleu_max", "length_difference", "tree_distance",
	}
}

// fineText is the share of the work that depends on one text. Lists are sorted.
type fineText struct {
	grams        [fineLongestGram][]string
	dependencies []string
	tree         *tree.Tree
}

var fineWork = newSureWork("fine", newFineText)

func (fineGroup) Work() []Work { return []Work{fineWork} }

func newFineText(s text.Sentence) *fineText {
	t := &fineText{tree: tree.Dependency(s)}
	lemmaOf := func(token text.Token) string { return cmp.Or(token.Lemma, strings.ToLower(token.Form)) }
	var lemmas []string
	for _, token := range s.Tokens {
		if token.IsPunctuation() {
			continue
		}
		lemmas = append(lemmas, lemmaOf(token))
		if head := token.Parent(); head >= 0 && !s.Tokens[head].IsPunctuation() {
			t.dependencies = append(t.dependencies, lemmaOf(s.Tokens[head])+"\x00"+lemmaOf(token))
		}
	}
	slices.Sort(t.dependencies)
	for n := range t.grams {
		for i := n; i < len(lemmas); i++ {
			t.grams[n] = append(t.grams[n], strings.Join(lemmas[i-n:i+1], "\x00"))
		}
		slices.Sort(t.grams[n])
	}
	return t
}

func (fineGroup) Append(dst []float64, p *Pair) []float64 {
	a, b := fineWork.of(p.a), fineWork.of(p.b)
	var shared [fineLongestGram]int
	for n := range shared {
		shared[n] = sharedItems(a.grams[n], b.grams[n])
	}
	// A text too short to have bigrams or dependencies is judged by its words.
	sharesOf := func(t *fineText, dependencies int) [4]float64 {
		words := fineShare(shared[0], len(t.grams[0]), 0)
		return [4]float64{words, fineShare(shared[1], len(t.grams[1]), words), fineShare(dependencies, len(t.dependencies), words)}
	}
	dependencies := sharedItems(a.dependencies, b.dependencies)
	ofA, ofB := sharesOf(a, dependencies), sharesOf(b, dependencies)
	ofA[3], ofB[3] = fineBLEU(shared, a, b), fineBLEU(shared, b, a)
	for i := range ofA {
		dst = append(dst, min(ofA[i], ofB[i]), max(ofA[i], ofB[i]))
	}
	return append(dst,
		math.Abs(float64(len(a.grams[0])-len(b.grams[0]))),
		float64(tree.Distance(a.tree, b.tree))/float64(a.tree.Size()+b.tree.Size()))
}

// sharedItems counts the items of two sorted lists that can be paired off.
func sharedItems[T cmp.Ordered](a, b []T) (shared int) {
	for len(a) > 0 && len(b) > 0 {
		switch order := cmp.Compare(a[0], b[0]); {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			a, b, shared = a[1:], b[1:], shared+1
		}
	}
	return shared
}

func fineShare(shared, total int, ifEmpty float64) float64 {
	if total == 0 {
		return ifEmpty
	}
	return float64(shared) / float64(total)
}

// fineBLEU is the geometric mean of the candidate's 1- to 4-gram precisions,
// times the brevity penalty min(1, exp(1 − reference length/candidate length)).
// Beyond unigrams, one is added to both counts (Lin and Och, 2004).
func fineBLEU(shared [fineLongestGram]int, candidate, reference *fineText) float64 {
	if shared[0] == 0 {
		return 0
	}
	length := float64(len(candidate.grams[0]))
	product := float64(shared[0]) / length
	for n := 1; n < fineLongestGram; n++ {
		product *= float64(shared[n]+1) / float64(len(candidate.grams[n])+1)
	}
	return math.Pow(product, 1.0/fineLongestGram) * min(1, math.Exp(1-float64(len(reference.grams[0]))/length))
}
