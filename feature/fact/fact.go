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
	"sync"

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
	spelt                       // A number is in words, which a rewording may have worked out.
	hourLike                    // A bare number could be an hour.
	doubtful                    // A modal says that something is possible, and no more.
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

// A reader is the working memory of one call of Read.
type reader struct {
	lexicon *lexicon
	source  string
	tokens  []text.Token

	words    []word
	readings []reading
	extents  []extent // by reading
	links    []link

	shouts       bool // The text has no lower-case letter, so case says nothing.
	hasVersions  bool // It speaks of upgrades or releases.
	figureCount  int
	genericUntil int // The words before this index are in a question that anyone might ask.
}

// An extent is a range of words.
type extent struct{ first, end int }

// maxPooledWords keeps the memory of one huge text out of the pool.
const maxPooledWords = 1000

var readers = sync.Pool{New: func() any { return &reader{lexicon: loadLexicon()} }}

func (r *reader) release() {
	if len(r.words) > maxPooledWords {
		return
	}
	clear(r.words)
	clear(r.readings)
	*r = reader{lexicon: r.lexicon, words: r.words[:0], readings: r.readings[:0], extents: r.extents[:0], links: r.links[:0]}
	readers.Put(r)
}

// factAt reads the fact that starts at word i, and returns the index after it, or 0.
func (r *reader) factAt(i int) int {
	w := &r.words[i]
	switch w.class {
	case technical:
		return r.readTechnical(i)
	case emoji:
		return r.readEmoji(i)
	}

	roles := w.roles | w.base.roles&phraseOpener
	if w.class == figure {
		roles |= cardinal
	}
	for _, next := range wordReaders {
		if roles&next.openers == 0 {
			continue
		}
		if end := next.read(r, i); end > 0 {
			return end
		}
	}
	return r.readLabel(i)
}

// wordReaders are tried in this order at each word that can open their facts.
// Each returns the index after the fact that it read, or 0.
var wordReaders = [...]struct {
	openers role
	read    func(*reader, int) int
}{
	{cardinal | ordinal | calendarWord, (*reader).readDate},
	{cardinal | clockOpener, (*reader).readClock},
	{cardinal | codeOpener, (*reader).readCode},
	{cardinal | periodOpener, (*reader).readPeriod},
	{shifter, (*reader).readRelativeTime},
	{cardinal | ordinal | multiplier | amountOpener | unitOpener, (*reader).readAmount},
	{operatorOpener, (*reader).readOperator},
	{phraseOpener, (*reader).readPhrase},
	{unitOpener, (*reader).readUnitName},
}

// note records a fact that spans the words from first to end, and leaves those
// words free to be content or part of another fact.
func (r *reader) note(s *set, value string, first, end int) *reading {
	from, to := &r.words[first], &r.words[end-1]
	fact := Fact{s.kind, value, from.token, to.endToken, from.start, to.end}
	r.readings = append(r.readings, reading{Fact: fact, set: s})
	r.extents = append(r.extents, extent{first, end})
	return &r.readings[len(r.readings)-1]
}

// add records a fact and claims its words. The result is valid until the next fact is recorded.
func (r *reader) add(s *set, value string, first, end int) *reading {
	f := r.note(s, value, first, end)
	for i := first; i < end; i++ {
		r.words[i].fact = len(r.readings)
	}
	return f
}

// owner returns the fact that claimed word i, or nil.
func (r *reader) owner(i int) *reading {
	if index := r.at(i).fact; index > 0 {
		return &r.readings[index-1]
	}
	return nil
}
