package fact

import "slices"

var tenses = &set{
	kind: Tense, plural: "tenses", needs: same, anchored: true,
	// The present also tells of what is planned, and the perfect of what now holds.
	// A state, as in "is approved", lies between them.
	exceptions: []exception{
		{"past", "future", near}, {"perfect", "future", near}, {"past", "perfect", compatible},
		{"state", "future", same}, {"state", "past", same}, {"state", "", compatible},
		{"present", "perfect", never}, {"used to", "past", compatible}, {"used to", "", near},
	},
}

// maxTensedWords is the longest statement in which past and present conflict
// firmly. Longer prose moves between them freely: "the film was (is) a comedy
// that starred…".
const maxTensedWords = 10

// readTenses notes the tense of each finite verb.
func (r *reader) readTenses() {
	isPolite, asks := false, r.lower(len(r.words)-1) == "?"
	isTimed := slices.ContainsFunc(r.readings, func(f reading) bool { return f.Kind.IsLiteral() || f.Kind == Frequency })
	for i := range r.words {
		w := &r.words[i]
		isPolite = isPolite && !w.opens || w.is(wishingVerb) || r.at(i+1).is(wishingVerb)
		value, end := r.tenseAt(i)
		if value == "" {
			continue
		}

		verb := r.mainVerb(i, end)
		f := r.note(tenses, value, i, end)
		f.about = keys{stemKey(verb)}
		if isPolite {
			f.traits |= loose
		}
		if len(r.words) > maxTensedWords && !asks {
			f.traits |= weak
		}
		isCopula := w.lemma == "be" && r.at(r.past(end, "not")).tag != "VBG"
		if (value == "present" || value == "state") && (isTimed || asks || !isCopula) {
			f.traits |= scheduled
		}
	}
}

// tenseAt returns the tense that word i opens and the index after its words, or "".
func (r *reader) tenseAt(i int) (tense string, end int) {
	w := r.at(i)
	switch {
	case w.class != letters:
		return "", 0
	case w.lower == "will" && w.tag != "NN":
		return "future", r.past(i+1, "not")
	case w.lower == "used" && r.lower(i+1) == "to" && w.tag == "VBD":
		return "used to", i + 2
	case w.tag == "VBD":
		return "past", i + 1
	case w.tag != "VBZ" && w.tag != "VBP":
		return "", 0
	}

	// The subject of a question, "not" or an adverb may stand between an auxiliary and its verb.
	const longestGap = 4
	for k := i + 1; k <= i+longestGap && w.is(auxiliary) && !r.at(k).endsClause(); k++ {
		next := r.at(k)
		switch {
		case next.lower == "gonna", (next.lower == "going" || next.lower == "about") && r.lower(k+1) == "to" && r.at(k+2).tag == "VB":
			return "future", k + 1
		case next.tag == "VBN" && w.lemma == "have" && next.lower != "got", next.lower == "been":
			return "perfect", k + 1
		case next.tag == "VBN" && w.lemma == "be" && r.lower(k-1) != "being":
			return "state", k + 1
		case next.hasTag("VB") && next.lower != "being":
			return "present", i + 1
		}
	}
	return "present", i + 1
}

// mainVerb returns the lemma of what the verb at i says: of its head if it is an
// auxiliary or a copula, and otherwise its own.
func (r *reader) mainVerb(i, end int) string {
	switch r.lower(end - 1) {
	case "going", "about", "gonna", "to":
		at := r.past(end, "to")
		if r.lower(at) == "be" && r.at(at+1).class == letters {
			at++
		}
		return r.at(at).lemma
	}

	token := &r.tokens[r.words[i].token]
	switch head := token.Parent(); token.Relation {
	case "aux", "aux:pass", "cop":
		if 0 <= head && head < len(r.tokens) {
			return r.tokens[head].Lemma
		}
	}
	return r.words[i].lemma
}
