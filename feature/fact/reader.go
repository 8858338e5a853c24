package fact

import (
	"sync"

	"github.com/paraphrase/paraphrase/text"
)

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
