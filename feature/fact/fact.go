// Package fact reads the facts of an English text that a paraphrase must keep,
// and finds where two texts disagree on them.
//
// A fact is a literal, such as an amount, date, version or path, or a piece of
// grammar that decides what is said, such as a question word or a tense. [Read]
// gives each a canonical value, so that "90 minutes" equals "an hour and a half"
// while "3.1" and "3.10" are different versions. [Compare] pairs the facts of two
// texts and reports each [Conflict] in a plain sentence.
//
// The package works by rules and word lists, and holds no model. It expects text
// whose markup and typography package text/plain has folded. It leaves negation,
// antonyms, names, and swaps of subject and object to package feature.
package fact

import (
	"slices"

	"github.com/paraphrase/paraphrase/text"
)

// Edition names the rules of [Read] and [Compare]. A saved model records it,
// because rules that give other results come under another name.
const Edition = "fact-1"

// A Fact is one thing that a text states.
type Fact struct {
	Kind Kind
	// Value is canonical: facts that state the same have the same value, such as
	// "5400 s" for both "90 minutes" and "an hour and a half".
	Value string
	// FirstToken and EndToken bound the fact's tokens: Tokens[FirstToken:EndToken].
	FirstToken, EndToken int
	// Start and End are byte offsets into the sentence's Text or, if its tokens
	// have no offsets, into their forms joined by spaces.
	Start, End int
}

// A reading is a fact with what a comparison needs to know of it.
type reading struct {
	Fact
	set    *set
	traits trait

	// about is what the fact bears on: the noun that a number counts, the verb of
	// a tense or particle, the amount that "at least" bounds.
	about keys
	// parts are the bare numbers that could stand for the fact, as 9 for "9 am".
	parts [2]string

	number float64 // as written; for a clock time, seconds since midnight
	unit   *unit
	date   date
}

// A trait is one bit of what is known about a reading.
type trait uint16

const (
	weak      trait = 1 << iota // It may well be something else, as "one" may be a pronoun.
	loose                       // It may be a mere manner of speaking, as "can" in "how can I".
	rounded                     // It follows "about" or the like.
	ambiguous                   // A time lacks am or pm; a date may have the day or the month first.
	spelt                       // It is in words, not in figures or signs.
	hourLike                    // A bare number could be an hour.
	doubtful                    // A modal says that something is possible, and no more.
	scheduled                   // A present tense may tell of the future.
	listed                      // It is in a list, whose order says nothing.
	implied                     // It is part of another fact, and is not reported.
)

func (f *reading) has(t trait) bool { return f.traits&t != 0 }

// A Text holds the facts of one text. It is immutable and safe for concurrent use.
type Text struct {
	source   string
	readings []reading // in the order of the text
	byValue  []valued
	links    []link
	terms    []term // in the order of the text
	content  []key  // the content words outside all facts, sorted and distinct

	negations     int // "not" and the like
	denials       int // words such as "stop" and "banned"
	negativeFacts int // facts such as "never" and "without"
	fingerprint   uint64
}

// Facts returns the facts in the order of the text.
func (t *Text) Facts() []Fact {
	facts := make([]Fact, 0, len(t.readings))
	for i := range t.readings {
		if !t.readings[i].has(implied) {
			facts = append(facts, t.readings[i].Fact)
		}
	}
	return facts
}

// Read finds the facts of an analysed text, in time linear in its length but for
// sorting. It reads the parts of s.Text that the tokens cover, however those are
// cut, and takes tags, lemmas and heads from the tokens. Without tags it finds
// the literals, and less of the grammar.
func Read(s text.Sentence) *Text {
	r := readers.Get().(*reader)
	defer r.release()

	r.scan(s)
	for i := 0; i < len(r.words); {
		i = max(r.factAt(i), i+1)
	}
	r.readParticles()
	r.readTenses()
	r.readQuotes()
	r.readLinks()
	r.findSubjects()

	t := &Text{source: r.source, readings: slices.Clone(r.readings), links: slices.Clone(r.links)}
	slices.SortStableFunc(t.readings, func(a, b reading) int { return a.Start - b.Start })
	t.byValue = sortByValue(t.readings)
	r.summarize(t)
	return t
}
