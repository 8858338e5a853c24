package paraphrase

import (
	"github.com/paraphrase/paraphrase/feature"
)

// WithStrict returns a detector that differs from d only in whether it is strict.
//
// A strict detector suits caches and deleting, where a wrong "yes" costs more than a wrong
// "no". It rejects a pair, with probability 0, if any of its facts conflict, whatever the
// model's score, or if it is not in English. A mere sign of conflict, such as a replaced or
// added word, rejects it unless the probability is at least 0.85. [Result.Conflict] gives
// the kind, and [Detector.Explain] the words.
func (d *Detector) WithStrict(strict bool) *Detector {
	other := *d
	other.strict = strict
	return &other
}

// Strict reports whether d is strict.
func (d *Detector) Strict() bool { return d.strict }

// ConflictLanguage is the conflict for which a strict detector rejects texts whose facts
// it cannot read, because they are not in English.
const ConflictLanguage feature.ConflictKind = "language"

// sureDespiteSigns is the probability that a strict detector needs to accept a pair with
// a conflict that is not firm. It was chosen on development pairs, as the least that
// rejects most of the near misses that the shipped detectors accept.
const sureDespiteSigns = 0.85

// firstConflicts returns the kind of the first conflict that rejects a pair whatever its
// probability, and of the first that does so unless the probability is high.
func (j *judgement) firstConflicts() (firm, sign feature.ConflictKind) {
	if j.NotEnglish && doubtOf(j.Sentences()) != sameOrderDoubt {
		firm = ConflictLanguage
	}
	all := j.Aligned().Disagreements()
	switch {
	case len(all) == 0:
		return firm, ""
	case all[0].Firm:
		return all[0].Kind, ""
	}
	return firm, all[0].Kind
}

// strictConflict returns the conflict of the given kind for which p was rejected.
func strictConflict(p *feature.Pair, kind feature.ConflictKind) (feature.Disagreement, bool) {
	if kind == "" {
		return feature.Disagreement{}, false
	}
	for _, d := range p.Disagreements() {
		if d.Kind == kind {
			return d, true
		}
	}
	return feature.Disagreement{Reason: "The texts' facts cannot be checked, and their words differ."}, true
}
