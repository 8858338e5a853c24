package part

import (
	"github.com/paraphrase/paraphrase/internal/disjoint"
	"github.com/paraphrase/paraphrase/learn"
)

const (
	mostFolds = 5
	// groupShare is how many times its largest group the smaller class must be for
	// folds to keep groups whole and still be even.
	groupShare = 10
)

// Folds returns settings for five folds, or as many as the smaller class allows, that
// keep the pairs which share a text together: a held-out score is too confident if
// training saw one of its texts. A group that would grow too large is split, and
// repeats of one pair are the last to be parted.
func Folds(pairs []*Pair, labels []bool, s Settings) learn.FoldSettings {
	positives := 0
	for _, label := range labels {
		if label {
			positives++
		}
	}
	minority := min(positives, len(labels)-positives)

	sets, latest := disjoint.New(len(pairs)), map[[2]string]int{}
	link := func(i int, key [2]string) {
		if j, seen := latest[key]; seen && sets.Size(i)+sets.Size(j) <= minority/groupShare {
			sets.Join(j, i)
		}
		latest[key] = i
	}
	for i, p := range pairs {
		link(i, [2]string{p.a.Sentence().String(), p.b.Sentence().String()})
	}
	for i, p := range pairs {
		link(i, [2]string{p.a.Sentence().String()})
		link(i, [2]string{p.b.Sentence().String()})
	}

	groups := make([]int, len(pairs))
	for i := range groups {
		groups[i] = sets.Root(i)
	}
	return learn.FoldSettings{Folds: min(mostFolds, minority), Groups: groups, Seed: s.Seed, Workers: s.Workers}
}

// A Validated classifier kept the scores that it gave to pairs held out of its
// training, so calibrating it needs no further cross-validation.
type Validated interface {
	// HeldOut returns those scores with their labels, or nothing if it has none.
	HeldOut() (scores []float64, labels []bool)
}

// heldOut implements Validated. It is not saved.
type heldOut struct {
	scores []float64
	labels []bool
}

// HeldOut implements [Validated].
func (h heldOut) HeldOut() (scores []float64, labels []bool) { return h.scores, h.labels }
