package training

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/learn/boost"
)

// Every number in this file was chosen on the DevelopmentSets.

// A Recipe says how the trees of a shipped detector are fitted.
type Recipe struct {
	Trees boost.Settings
	Lean  Lean
	// Written is the weight of the free rewordings of written.tsv. Their positives share few
	// words and their negatives many, so at full weight they teach that overlap is bad.
	Written float64
}

// A Lean is added to the trees' score:
//
//	Cosine·(cosine − Midpoint) + Length·(ln(1 + words of the shorter text) − usualLogWords)
//
// Most training negatives are near misses, so the trees trust similarity less than people's
// own pairs deserve. The trees are therefore fitted without the lean, except on close
// edits, where they learn to undo it.
type Lean struct{ Cosine, Midpoint, Length float64 }

const (
	usualLogWords = 2.3 // nine words
	leanReach     = 1.0 // bounds each of the two differences
	clip          = 5.0 // bounds a scaled input
)

var trees = boost.Settings{Trees: 600, Depth: 6, Rate: 0.07, L2: 10, MinHessian: 3, Rows: 0.5, Columns: 0.2, Seed: seed}

// The recipes of the embedded detector, and of the one that runs MiniLM.
var (
	Default  = Recipe{Trees: trees, Lean: Lean{Cosine: 2.5, Midpoint: 0.7, Length: 0.4}, Written: 0.4}
	Semantic = Recipe{Trees: trees, Lean: Lean{Cosine: 5.5, Midpoint: 0.66, Length: 0.4}, Written: 0.6}
)

// weights gives an example's weight by its family.
var weights = map[string]float64{
	// Benchmarks.
	"paws": 2, "sts": 2.5, "snli": 0.3,
	// Generated.
	"edited": 0.5, "reworded": 0.5, "question": 0.5, "title": 0.5, "loose": 1.2,
	"reordered": 0.5, "passage": 0.5, "unrelated": 0.5, "polarity": 0.7,
	// People's rewordings, by the share of their labels that are sound.
	"tatoeba": 0.5, "mqr": 0.5, "condaqa": 1, "thingpedia": 0.7, "spider": 1, "advising": 1, "sgd-x": 0.7,
	"e2e": 0.7, "bitext": 0.5, "nl2bash": 0.5, "home-assistant": 1,
	"thingpedia-misses": 0.7, "e2e-misses": 0.7, "spider-misses": 1,
	// Written for this project.
	"written edit": 1.5, "free": 1.5, "hard": 3,
}

// scarceKinds are the generated edits that the other families have few of.
var scarceKinds = []string{"edited: swap", "edited: tense", "edited: drift word", "question: drift word"}

const scarceWeight = 1.2

func (r Recipe) weight(e Example) float64 {
	if e.Family() == "written" {
		return r.Written
	}
	if slices.Contains(scarceKinds, e.Kind) {
		return scarceWeight
	}
	return weights[e.Family()]
}

var closeEditFamilies = []string{"paws", "edited", "reworded", "question", "title", "passage", "polarity", "tatoeba", "condaqa", "written edit", "hard"}

func (e Example) isCloseEdit() bool { return slices.Contains(closeEditFamilies, e.Family()) }

// The score may only rise, or only fall, with the features whose names start so.
var (
	rising = strings.Fields(`
		char. alignment.cosine alignment.nearest_m alignment.worst_nearest alignment.worst_substitution
		alignment.mean_substitution coverage.soft_min coverage.soft_max coverage.soft_content
		role.core_min role.core_max role.root negation.cancelled edit.symmetric
		piece.cosine piece.mean piece.weighted piece.worst piece.second piece.own_mean piece.own_cosine piece.own_to
		piece.support_mean piece.support_worst piece.support_second piece.support_noun piece.support_verb
		piece.support_modifier piece.substitute`)
	falling = strings.Fields(`
		number.missing number.conflict number.far number.replaced name.missing name.replaced
		negation.of_shared negation.polarity role.swaps role.agent alignment.substitution_loss alignment.nearest_loss
		coverage.soft_missing coverage.missing fragment.size fragment.weight fragment.added wordnet.antonym wordnet.opposed
		piece.far piece.loose piece.support_loss
		fact.firm fact.doubtful fact.quantity fact.time fact.code fact.symbol fact.label fact.question fact.reversal
		fact.direction fact.tense fact.degree fact.modality fact.connective fact.pronoun fact.member fact.lone
		edit.reversed edit.only_fact edit.added edit.turned edit.exchanged edit.moved edit.question edit.own edit.letter`)
)
