package atf

import (
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

// CueWeights is the number of weights among which a fragment's cues are hashed.
const CueWeights = 1 << 12

// A CueModel tells ancillary fragments from important ones by a logistic regression
// over hashed cues: a fragment's size, place and punctuation, how it is attached, its
// tags, its function words and its verbs. Unlike the paper's [Classifier] it needs no
// kernel and holds no training text, so it can be shared freely.
type CueModel [CueWeights]float32

// Score returns the log odds that f, which was found in p, is ancillary.
func (m *CueModel) Score(p text.Pair, f Fragment) float64 { return m.sum(cues(p, f)) }

func (m *CueModel) sum(cues []int) float64 {
	var score float64
	for _, cue := range cues {
		score += float64(m[cue])
	}
	return score
}

// largestSize is the number of content words from which fragments count as equally large.
const largestSize = 10

// cues returns the indexes of the weights that apply to a fragment.
func cues(p text.Pair, f Fragment) []int {
	if len(f.Tokens) == 0 {
		return nil
	}
	tokens := p.A.Tokens
	if f.Side == SideB {
		tokens = p.B.Tokens
	}
	var cues []int
	add := func(parts ...string) {
		h := fnv.New32a()
		h.Write([]byte(strings.Join(parts, "\x00")))
		cues = append(cues, int(h.Sum32()%CueWeights))
	}

	first, last := f.Tokens[0], f.Tokens[len(f.Tokens)-1]
	add("bias")
	add("borders", border(tokens, first-1), border(tokens, last+1))
	add("first", tokens[first].Tag)
	for size := range min(f.Size, largestSize) {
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

// border says what stands at position i, beside a fragment.
func border(tokens []text.Token, i int) string {
	switch {
	case i < 0 || i >= len(tokens):
		return "edge"
	case tokens[i].IsPunctuation():
		return tokens[i].Tag
	}
	return "word"
}

// The schedule of stochastic gradient descent, set by judgement on development pairs.
const (
	cueEpochs = 12
	cueRate   = 0.05 // in the first epoch; the nth has 1/n of it
	cueDecay  = 0.005
)

// CueSettings control [TrainCues].
type CueSettings struct {
	// Fragments says how the training fragments are found.
	Fragments Settings
	// Seed orders the examples.
	Seed uint64
}

// TrainCues fits a CueModel to the pairs' [Corpus]. The error wraps
// [learn.ErrOneClass] unless there are fragments of both kinds.
func TrainCues(ctx context.Context, pairs []text.Pair, labels []bool, s CueSettings) (*CueModel, error) {
	examples, err := Corpus(pairs, labels, s.Fragments)
	if err != nil {
		return nil, err
	}
	rows, ancillary := make([][]int, len(examples)), make([]bool, len(examples))
	for i, e := range examples {
		rows[i], ancillary[i] = cues(pairs[e.Index], e.Fragment), e.Ancillary
	}
	if err := learn.CheckLabels(len(rows), ancillary); err != nil {
		return nil, fmt.Errorf("atf: training on %d fragments: %w", len(rows), err)
	}

	m, random := new(CueModel), rand.New(rand.NewPCG(s.Seed, 0))
	for epoch := range cueEpochs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, i := range random.Perm(len(rows)) {
			residual := -1 / (1 + math.Exp(-m.sum(rows[i])))
			if ancillary[i] {
				residual++
			}
			for _, cue := range rows[i] {
				m[cue] += float32(cueRate / float64(1+epoch) * (residual - cueDecay*float64(m[cue])))
			}
		}
	}
	return m, nil
}

var cueFormat = wire.Format{Kind: "fragment cues", Version: 1}

// Save writes the model with a checksum.
func (m *CueModel) Save(w io.Writer) error {
	var e wire.Encoder
	e.Float32s(m[:])
	return cueFormat.Write(w, &e)
}

// LoadCues reads one model that [CueModel.Save] wrote, and nothing after it.
func LoadCues(r io.Reader) (*CueModel, error) {
	d, err := cueFormat.Read(r)
	if err != nil {
		return nil, fmt.Errorf("atf: %w", err)
	}
	weights := d.Float32s()
	d.Check(len(weights) == CueWeights, "the fragment classifier has the wrong size")
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("atf: %w", err)
	}
	return (*CueModel)(weights), nil
}
