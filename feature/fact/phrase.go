package fact

import "slices"

// phraseEnd returns the index after a phrase if it stands at i, or 0. Its first
// word is known to match.
func (r *reader) phraseEnd(i int, p phrase) int {
	if len(p.words) == 1 {
		return i + 1
	}
	if r.at(i + 1).opens {
		return 0
	}
	return r.follows(r.pastHyphen(i+1), p.words[1:]...)
}

// readPhrase reads the longest phrase of a list that stands at i and fits there.
func (r *reader) readPhrase(i int) int {
	w := r.at(i)
	end := r.readPhraseOf(i, w.entry)
	if end == 0 && w.base != w.entry {
		end = r.readPhraseOf(i, w.base)
	}
	return end
}

func (r *reader) readPhraseOf(i int, e *entry) int {
	for _, p := range e.phrases {
		if p.set == nil || p.set == switches && len(p.words) > 1 {
			continue
		}
		end := r.phraseEnd(i, p)
		if end == 0 || !r.admits(p, i, end) {
			continue
		}

		switch p.set {
		case namedPeriods:
			r.addPeriod(secondsOf(p.value), i, end)
		case namedTimes:
			r.add(relativeTimes, p.value, i, end).number = distanceOf(p.value)
		case switches:
			r.add(particles, p.value, i, end)
		case zones:
			p.value, end = r.zoneWithOffset(p.value, end)
			r.add(zones, p.value, i, end)
		default:
			traits := r.traitsOf(p, i, end)
			r.add(p.set, p.value, i, end).traits = traits
		}
		return end
	}
	return 0
}

// admits reports whether the words from i to end state the phrase's value here.
func (r *reader) admits(p phrase, i, end int) bool {
	w, before, after := r.at(i), r.at(i-1), r.at(end)
	switch p.set {
	case arithmetic:
		return r.admitsArithmetic(i, end)
	case comparisons:
		return r.admitsComparison(i, end)
	case questions:
		return r.isQuestionWord(i, end)
	case modals:
		return r.admitsModal(p.value, i, end)
	case pronouns:
		isName := len(w.raw) > 1 && isUpper(w.raw[1]) && !r.shouts || w.lower == "us" && before.lower == "the"
		isLetter := len(w.raw) == 1 && (before.is(labelNoun) && after.endsClause() || w.lower == "u" && (w.isCapitalized() || r.touches(end, "-")))
		return !isName && !isLetter && before.lower != "thank"
	case quantifiers:
		// Not "at all", "the most", "how many" or "each other".
		return before.lower != "at" && before.lower != "how" && after.lower != "other" && !r.isInOpenQuestion(i) &&
			(w.lower != "most" || before.lower != "the" && !after.hasTag("JJ") && !after.hasTag("RB"))
	case distances:
		return w.lower != "in" || r.startsDuration(end)
	case accompaniments:
		return after.lower != "much" && after.lower != "little"
	case sequences:
		return after.lower != "that" && after.lower != "this" || r.at(end+1).hasTag("NN")
	case coordinators:
		return !w.opens && after.lower != "not" && (w.class != mark || !r.isOperand(i-1) || !r.isOperand(end) || isUpper(after.raw[0]))
	}

	isCompound := r.touches(i-1, "-") && p.set.kind != Member
	return !isCompound && (p.set.kind != Member || !w.is(auxiliary|subject|preposition) || end > i+1 || p.set == places)
}

// traitsOf says how far a phrase that was admitted can be trusted.
func (r *reader) traitsOf(p phrase, i, end int) trait {
	w := r.at(i)
	switch p.set {
	case distances:
		if w.lower == "in" {
			return implied // It may as well say how long something takes.
		}
	case comparisons:
		if w.class == letters {
			return spelt
		}
	case ordinals:
		return weak
	case arithmetic:
		if w.lower == "-" && !w.spaced || w.lower == "over" || !r.endsOperand(i-1) {
			return weak // perhaps a range
		}
	case questions:
		if (p.value == "how" || p.value == "what") && r.at(end).is(auxiliary) && (r.lower(end+1) == "you" || r.lower(end+1) == "u") || r.lower(end) == "to" {
			r.genericUntil = r.sentenceEnd(i)
		}
		if r.isVagueQuestion(p.value, i, end) {
			return loose
		}
	case modals:
		if r.isInOpenQuestion(i) {
			return loose
		}
		if (w.lower == "may" || w.lower == "could") && !w.opens && !r.at(i-1).is(subject) && !r.at(end).is(subject) {
			return doubtful
		}
	case pronouns:
		isAsked := r.at(i-1).is(auxiliary) && r.at(i-1).opens || r.at(i-1).lower == "if" && r.at(i-2).is(wishingVerb)
		if p.value == "you" && (i < r.genericUntil || isAsked) {
			return loose // anyone, or whoever is asked
		}
	}
	return 0
}

// maxLookAround bounds every search along a sentence, which keeps reading linear.
const maxLookAround = 12

// sentenceEnd returns the index after the sentence of word i, or of a word well ahead in it.
func (r *reader) sentenceEnd(i int) int {
	end := i + 1
	for !r.at(end).opens && end-i < maxLookAround {
		end++
	}
	return end
}

// isQuestionWord tells "when does it open" and "tell me when it opens" from "call me when it opens".
func (r *reader) isQuestionWord(i, end int) bool {
	w, before, after := r.at(i), r.at(i-1), r.at(end)
	if before.is(askingVerb) && (!before.is(subject) || r.at(i-2).is(askingVerb)) {
		return true
	}

	switch w.lower {
	case "when", "where":
		return after.is(auxiliary) || after.lower == "to" || after.lower == "exactly" || after.endsClause() || w.lower == "where" && w.opens
	case "who", "whom", "whose", "which", "what":
		return w.opens || before.class == mark && w.lower != "which" && w.lower != "who" || before.is(conjunction) || end > i+1 ||
			r.at(i-1).opens && before.is(preposition) || after.lower == "?"
	}
	return true
}

// isVagueQuestion reports whether other words settle what a question asks for,
// as in "which city", "how tall", "what is it for" and "where is the best hotel".
func (r *reader) isVagueQuestion(value string, i, end int) bool {
	after := r.at(end)
	if value == "how" {
		return after.hasTag("JJ") || after.hasTag("RB")
	}
	if value != "what" {
		return false
	}

	last := r.sentenceEnd(i) - 1
	for last > i && r.at(last).class == mark {
		last--
	}
	isRanking := slices.ContainsFunc(r.words[i:last+1], func(w word) bool { return w.tag == "JJS" || w.tag == "RBS" })
	return r.lower(i) == "which" || !after.hasTag("VB") && after.tag != "MD" || r.at(last).is(preposition) || isRanking
}

// isInOpenQuestion reports whether word i closely follows "how", "what" or the
// like, after which "can", "do" and "should" all ask the same.
func (r *reader) isInOpenQuestion(i int) bool {
	const lookBack = 4
	for k := i - 1; k >= i-lookBack && !r.at(k+1).opens; k-- {
		if f := r.owner(k); f != nil && f.set == questions {
			return true
		}
	}
	return false
}

// admitsModal tells a modal from a request, and from a noun or an adjective.
func (r *reader) admitsModal(value string, i, end int) bool {
	w, before, after := r.at(i), r.at(i-1), r.at(end)
	switch {
	case value == "did i":
		return w.opens
	case w.is(auxiliary) && (after.lower == "you" || after.lower == "u" || after.lower == "someone" || after.lower == "anyone"):
		return false
	case value == "need to" && before.lower == "i":
		return false // "I need to" is "I want to".
	case value == "will":
		// "It won't start" is "it can't start", and "maybe it will" is "it may".
		isDoubted := r.lookBack(i, func(w *word) bool { return w.is(doubter) }) || after.is(doubter)
		return after.lower != "not" && !isDoubted
	}
	return !before.is(determiner) || before.lower == "this" || before.lower == "that"
}
