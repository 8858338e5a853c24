// Package atf finds the additional text fragment of a pair, the material that
// only one of its texts has, and learns whether a fragment is ancillary (the texts
// are still paraphrases) or important. The method is that of Filice and Moschitti
// (2016), "Learning to Recognize Ancillary Information for Automatic Paraphrase
// Identification".
package atf

import (
	"strings"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// A Side says which text of a pair something is in.
type Side string

// The sides, named after the fields of [text.Pair].
const (
	SideA Side = "a"
	SideB Side = "b"
)

// Settings control [Find].
type Settings struct {
	// Tau is the margin, in content words, by which one text's unaligned run must
	// exceed the other's. Nil means 3, the paper's choice; use new(0) for zero. A
	// negative value counts as zero.
	Tau *int
}

const defaultTau = 3

func (s Settings) tau() int {
	if s.Tau == nil {
		return defaultTau
	}
	return max(*s.Tau, 0)
}

// A Fragment is a stretch of one text that the other lacks.
type Fragment struct {
	Side Side
	// Tokens are the indexes of its tokens, which are consecutive and include
	// function words and punctuation.
	Tokens []int
	// Start and End are its byte offsets in the sentence's Text.
	Start, End int
	// Text is the fragment as written.
	Text string
	// Size is the number of its content words.
	Size int
	// Tree is its shallow tree.
	Tree *tree.Tree
}

// Find returns the additional fragment of a pair of valid sentences, if it has one.
//
// A content word (see [text.Token.IsContent]) is aligned if its lower-case form or
// its lemma is the form or lemma of any token of the other text. Each text has a
// longest run of content words that are not aligned; other tokens neither count
// nor end a run, and words joined by a hyphen count as one, as in the Penn Treebank.
// The longer of the two runs is the fragment if their sizes differ
// by more than tau (section 3 of the paper, which leaves the alignment open). It
// is then widened over the function words that belong to it, so that it can be
// read. The cost is linear.
func Find(p text.Pair, settings Settings) (Fragment, bool) { return FindLinked(p, nil, settings) }

// FindLinked is [Find] with more words counted as aligned: those that the links
// join, such as synonyms.
func FindLinked(p text.Pair, links []text.Link, settings Settings) (Fragment, bool) {
	linkedA, linkedB := map[int]bool{}, map[int]bool{}
	for _, link := range links {
		linkedA[link.A], linkedB[link.B] = true, true
	}
	a, b := longestRun(p.A, p.B, linkedA), longestRun(p.B, p.A, linkedB)
	switch tau := settings.tau(); {
	case a.size-b.size > tau:
		return a.widened(p.A.Tokens).fragment(SideA, p.A), true
	case b.size-a.size > tau:
		return b.widened(p.B.Tokens).fragment(SideB, p.B), true
	}
	return Fragment{}, false
}

// A run is the tokens from first to last, of which size are content words.
type run struct{ first, last, size int }

func longestRun(s, other text.Sentence, linked map[int]bool) run {
	words := make(map[string]bool, 2*len(other.Tokens))
	for _, token := range other.Tokens {
		words[strings.ToLower(token.Form)] = true
		if token.Lemma != "" {
			words[token.Lemma] = true
		}
	}
	var longest, current run
	for i, token := range s.Tokens {
		switch {
		case !token.IsContent():
		case linked[i] || words[token.Lemma] || words[strings.ToLower(token.Form)]:
			current = run{}
		default:
			if current.size == 0 {
				current.first = i
			}
			if compound := current.size > 0 && current.last == i-2 && s.Tokens[i-1].Tag == "HYPH"; !compound {
				current.size++
			}
			if current.last = i; current.size > longest.size || current.first == longest.first {
				longest = current
			}
		}
	}
	return longest
}

// widened takes in the function words before r that do not depend on an earlier
// word, those after it that depend on one of its own, and a bracket or quotation
// mark whose partner is inside.
func (r run) widened(tokens []text.Token) run {
	isFunctionWord := func(i int) bool {
		return 0 <= i && i < len(tokens) && !tokens[i].IsContent() && !tokens[i].IsPunctuation()
	}
	for i := r.first - 1; isFunctionWord(i) && (tokens[i].Head == 0 || tokens[i].Parent() > i); i-- {
		r.first = i
	}
	for i := r.last + 1; isFunctionWord(i); i++ {
		if parent := tokens[i].Parent(); r.first <= parent && parent <= r.last {
			r.last = i
		}
	}
	for _, marks := range [][2]string{{"``", "''"}, {"-LRB-", "-RRB-"}} {
		open := 0
		for _, token := range tokens[r.first : r.last+1] {
			switch token.Tag {
			case marks[0]:
				open++
			case marks[1]:
				open--
			}
		}
		if open < 0 && r.first > 0 && tokens[r.first-1].Tag == marks[0] {
			r.first--
		}
		if open > 0 && r.last+1 < len(tokens) && tokens[r.last+1].Tag == marks[1] {
			r.last++
		}
	}
	return r
}

func (r run) fragment(side Side, s text.Sentence) Fragment {
	part := text.Sentence{Text: s.Text, Tokens: s.Tokens[r.first : r.last+1]}
	indexes := make([]int, len(part.Tokens))
	for i := range indexes {
		indexes[i] = r.first + i
	}
	return Fragment{
		Side: side, Tokens: indexes, Start: s.Tokens[r.first].Start, End: s.Tokens[r.last].End,
		Text: part.String(), Size: r.size, Tree: tree.Shallow(part),
	}
}
