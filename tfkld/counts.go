package tfkld

import (
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/text"
)

// sharing counts the pairs of one label in which both sentences have a feature,
// and those in which at least one has it.
type sharing struct{ both, either int }

// estimate returns the chance of sharing, after adding strength imaginary pairs
// that share at the prior rate.
func (s sharing) estimate(prior, strength float64) float64 {
	total := float64(s.either) + strength
	if total == 0 {
		return prior
	}
	return (float64(s.both) + strength*prior) / total
}

// featureCounts is all that weighting needs to know about a feature.
type featureCounts struct {
	name              string
	sentences         int
	paraphrase, other sharing
}

// counter gathers the counts of every feature in a corpus.
type counter struct {
	extractor
	index     map[string]int32
	features  []featureCounts
	sentences int
}

// addSentence returns the distinct features of s, by increasing index.
func (c *counter) addSentence(s text.Sentence) []int32 {
	var present []int32
	c.each(s, func(name []byte) {
		i, ok := c.index[string(name)]
		if !ok {
			i = int32(len(c.features))
			c.features = append(c.features, featureCounts{name: string(name)})
			c.index[c.features[i].name] = i
		}
		present = append(present, i)
	})
	slices.Sort(present)
	present = slices.Compact(present)
	for _, i := range present {
		c.features[i].sentences++
	}
	c.sentences++
	return present
}

func (c *counter) addPair(pair text.Pair, paraphrase bool) {
	of := func(i int32) *sharing {
		if paraphrase {
			return &c.features[i].paraphrase
		}
		return &c.features[i].other
	}
	a, b := c.addSentence(pair.A), c.addSentence(pair.B)
	for _, i := range a {
		of(i).either++
	}
	for _, i := range b {
		if _, shared := slices.BinarySearch(a, i); shared {
			of(i).both++
		} else {
			of(i).either++
		}
	}
}

func count(ctx context.Context, e extractor, pairs []text.Pair, labels []bool, unlabeled []text.Sentence) (*counter, error) {
	c := &counter{extractor: e, index: make(map[string]int32)}
	for i := 0; i < len(pairs) && ctx.Err() == nil; i++ {
		c.addPair(pairs[i], labels[i])
	}
	for i := 0; i < len(unlabeled) && ctx.Err() == nil; i++ {
		c.addSentence(unlabeled[i])
	}
	return c, ctx.Err()
}

// pooledRates returns the chance of sharing over all features together, for
// each label. Half a count each way keeps them from 0 and 1.
func (c *counter) pooledRates() (paraphrase, other float64) {
	var p, q sharing
	for _, f := range c.features {
		p.both, p.either = p.both+f.paraphrase.both, p.either+f.paraphrase.either
		q.both, q.either = q.both+f.other.both, q.either+f.other.either
	}
	return p.estimate(0.5, 1), q.estimate(0.5, 1)
}
