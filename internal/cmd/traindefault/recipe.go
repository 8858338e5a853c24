package main

import (
	"math"
	"strings"

	"github.com/paraphrase/paraphrase/internal/generate"
	"github.com/paraphrase/paraphrase/learn/boost"
)

// The settings in this file were chosen on the development sets.

const (
	seed    = 1
	clip    = 4
	linearC = 0.003
	// soften is how far a loose pair's label gives way to the linear part's
	// probability, so that the trees do not learn the generator's quirks.
	soften = 0.8
	// lean is added to the log odds of every family but PAWS. Generated negatives
	// are near misses, and without it real paraphrases score too low.
	lean      = 0.4
	gateDepth = 0.85
)

var counts = generate.Counts{
	Edited: 24000, Compared: 500, Framed: 10000, Questioned: 600, Titles: 3000,
	Loose: 12000, Reordered: 7000, Passages: 1500, Unrelated: 4000, Mismatched: 5000, Definitions: 1000, Neighbors: 6000,
}

// weights gives an example's weight by its family.
var weights = map[string]float64{
	"paws": 1.3, "sts": 2, "snli": 0.5,
	"edited": 0.5, "reworded": 0.5, "question": 0.5, "title": 0.5,
	"loose": 1.5, "reordered": 0.5, "passage": 0.5, "unrelated": 0.5,
}

var trees = boost.Settings{Trees: 400, Depth: 6, Rate: 0.08, L2: 10, MinHessian: 3, Rows: 0.5, Columns: 0.15, Seed: seed}

// ramps close the gate for one or two sentences that differ in several words.
var ramps = []struct {
	feature  string
	from, to float64
}{
	{"coverage.missing_words_max", 1, 4},
	{"length.log_words_min", math.Log1p(6), math.Log1p(12)},
	{"length.log_words_min", math.Log1p(70), math.Log1p(40)},
}

// The score may only rise, or only fall, with the features whose names start so.
var (
	rising = strings.Fields("char. alignment.cosine alignment.nearest_m alignment.worst_nearest alignment.worst_substitution " +
		"alignment.mean_substitution coverage.soft_min coverage.soft_max coverage.soft_content role.core_min role.core_max role.root")
	falling = strings.Fields("number.missing number.conflict number.far number.replaced name.missing name.replaced " +
		"negation.of_ negation.polarity negation.unmatched role.swaps role.agent alignment.substitution_loss alignment.nearest_loss " +
		"coverage.soft_missing coverage.missing fragment.size fragment.weight fragment.added wordnet.antonym wordnet.opposed")
)
