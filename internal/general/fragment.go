package general

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/text"
)

// FragmentWeights are those of a logistic regression over hashed cues.
type FragmentWeights [1 << 12]float32

// Score returns the log odds that a fragment with the given cues is ancillary.
func (w *FragmentWeights) Score(cues []int) float64 {
	var score float64
	for _, cue := range cues {
		score += float64(w[cue])
	}
	return score
}

// ScoreFragment returns the log odds that f, which atf.Find found in p, is
// ancillary: that the texts could be paraphrases in spite of it.
func (m *Model) ScoreFragment(p text.Pair, f atf.Fragment) float64 {
	return m.parts.Fragment.Score(FragmentCues(p, f))
}

// FragmentCues returns the indexes of the weights that apply to a fragment: its
// size, place and punctuation, how it is attached, its tags, its function words
// and its verbs.
func FragmentCues(p text.Pair, f atf.Fragment) []int {
	tokens := p.A.Tokens
	if f.Side == atf.SideB {
		tokens = p.B.Tokens
	}
	if len(f.Tokens) == 0 {
		return nil
	}
	var cues []int
	add := func(parts ...string) {
		h := fnv.New32a()
		h.Write([]byte(strings.Join(parts, "\x00")))
		cues = append(cues, int(h.Sum32()%uint32(len(FragmentWeights{}))))
	}
	first, last := f.Tokens[0], f.Tokens[len(f.Tokens)-1]
	border := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return "edge"
		}
		if tokens[i].IsPunctuation() {
			return tokens[i].Tag
		}
		return "word"
	}
	add("bias")
	add("borders", border(first-1), border(last+1))
	add("first", tokens[first].Tag)
	for size := range min(f.Size, 10) {
		add("size", strconv.Itoa(size))
	}
	for tenths := range 10 * len(f.Tokens) / len(tokens) {
		add("share", strconv.Itoa(tenths))
	}
	for _, t := range tokens[first : last+1] {
		add("tag", t.Tag)
		if parent := t.Parent(); (parent < first || parent > last) && !t.IsPunctuation() {
			add("attached", t.Relation)
		}
		if !t.IsContent() || strings.HasPrefix(t.Tag, "VB") || t.Tag == "RB" {
			add("lemma", t.Lemma)
		}
	}
	slices.Sort(cues)
	return slices.Compact(cues)
}
