package fact

import (
	"slices"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/internal/numberword"
)

// An entry is all that the word lists say of one lower-case word, so that a word
// is looked up once.
type entry struct {
	roles    role
	fullForm string // of a contraction or a chat spelling

	value   float64 // of a cardinal, ordinal or scale
	month   int     // from 1
	weekday string

	phrases []phrase // that start with the word, longest first
	marker  *marker
	scale   *scale
}

// A phrase states a value of a set, or names a unit.
type phrase struct {
	words []string
	set   *set
	value string
	unit  *unit
}

// unknown is the entry of every word that is in no list.
var unknown = new(entry)

func (e *entry) is(r role) bool { return e.roles&r != 0 }

type lexicon struct {
	entries map[string]*entry
	symbols map[string]*unit  // the symbols of units, in their own case
	verbs   map[string]string // the value of each phrasal verb that has synonyms
}

func (l *lexicon) find(lower string) *entry {
	if e := l.entries[lower]; e != nil {
		return e
	}
	return unknown
}

// entry returns the entry of a word, which it adds if need be.
func (l *lexicon) entry(lower string) *entry {
	if l.entries[lower] == nil {
		l.entries[lower] = new(entry)
	}
	return l.entries[lower]
}

func (l *lexicon) addPhrase(words string, p phrase) {
	p.words = strings.Fields(words)
	e := l.entry(p.words[0])
	e.phrases = append(e.phrases, p)
	if p.unit == nil {
		e.roles |= phraseOpener
	} else {
		e.roles |= unitOpener
	}
	slices.SortStableFunc(e.phrases, func(a, b phrase) int { return len(b.words) - len(a.words) })
}

// loadLexicon indexes the word lists on first use.
var loadLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{entries: map[string]*entry{}, symbols: map[string]*unit{}, verbs: map[string]string{}}
	for r, words := range roleWords {
		for w := range strings.FieldsSeq(words) {
			l.entry(w).roles |= r
		}
	}
	for _, line := range fullForms {
		forms := strings.Fields(line)
		for _, short := range forms[1:] {
			l.entry(short).fullForm = forms[0]
		}
	}

	for r, values := range map[role]map[string]float64{cardinal: numberword.Cardinals, ordinal: numberword.Ordinals, multiplier: multipliers} {
		for w, value := range values {
			e := l.entry(w)
			e.roles, e.value = e.roles|r, value
		}
	}

	for w := range shifts {
		l.entry(w).roles |= shifter
	}

	// Of two phrases of one length, the one that is added first is tried first.
	literalSets := []*set{ordinals, decades, zones, namedPeriods, namedTimes, arithmetic, comparisons}
	for _, s := range slices.Concat(literalSets, grammarSets, closedSets) {
		for _, line := range s.members {
			phrases := strings.Split(line, ", ")
			for _, words := range phrases {
				l.addPhrase(words, phrase{set: s, value: phrases[0]})
			}
		}
	}

	l.addCalendar()
	l.addUnits()
	l.addMarkers()
	l.addPhrasalVerbs()
	return l
})
