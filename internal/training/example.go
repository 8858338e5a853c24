// Package training makes the labelled pairs from which the shipped detectors learn, fits
// their classifiers, and measures them. The commands traindefault and trainpretrained use
// it; docs/model-card.md describes the data, and docs/contributing.md the files it needs.
package training

import (
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase"
)

// An Example is a pair of texts with the probability that they are paraphrases.
type Example struct {
	paraphrase.Pair
	Target float64
	// Kind is the family that it comes from, and after a colon any detail.
	Kind string
}

func newExample(a, b string, same bool, kind string) Example {
	e := Example{Pair: paraphrase.Pair{A: a, B: b}, Kind: kind}
	if same {
		e.Target = 1
	}
	return e
}

// Positive reports whether the pair is more likely a paraphrase than not.
func (e Example) Positive() bool { return e.Target >= 0.5 }

// Family returns the kind without its detail.
func (e Example) Family() string {
	name, _, _ := strings.Cut(e.Kind, ":")
	return name
}

// Split returns the examples' pairs and labels.
func Split(examples []Example) ([]paraphrase.Pair, []bool) {
	pairs, labels := make([]paraphrase.Pair, len(examples)), make([]bool, len(examples))
	for i, e := range examples {
		pairs[i], labels[i] = e.Pair, e.Positive()
	}
	return pairs, labels
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// letters reduces a sentence to what decides whether it is another's duplicate.
func letters(s string) string {
	return "." + strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(s))
}

// oneIn is true of about one key in n, and always of the same ones.
func oneIn(n uint32, key string) bool {
	h := fnv.New32a()
	h.Write([]byte(key))
	return h.Sum32()%n == 0
}

// without drops the examples that share a sentence with any of the others.
func without(examples, others []Example) []Example {
	seen := make(map[string]bool)
	for _, e := range others {
		seen[letters(e.A)], seen[letters(e.B)] = true, true
	}
	return slices.DeleteFunc(examples, func(e Example) bool { return seen[letters(e.A)] || seen[letters(e.B)] })
}
