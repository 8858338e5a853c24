package database

import (
	"fmt"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// counts are the lines of cntlist.rev, in both the ways that they name a sense.
type counts struct {
	byNumber map[senseNumber]int
	byKey    map[string]int
}

type senseNumber struct {
	word   string
	pos    wordnet.POS
	number int // from 1
}

// keySpelling spells a sense key's words as synsets do. A head word may carry a mark
// of the adjective's position, which is no part of its name.
var keySpelling = strings.NewReplacer("_", " ", "(a)", "", "(p)", "", "(ip)", "")

// readCount reads "key number count".
func (r *reader) readCount(line string) error {
	var key string
	var number, count int
	if _, err := fmt.Sscan(line, &key, &number, &count); err != nil {
		return errMalformed
	}

	word, rest, _ := strings.Cut(key, "%")
	pos, _, _ := strings.Cut(rest, ":")
	r.byNumber[senseNumber{spell(word), posOfLetter[pos], number}] = count
	r.byKey[keySpelling.Replace(key)] += count
	return nil
}

// countByNumber sets the counts of a word's senses, and returns that of the first.
func (r *reader) countByNumber(word string, senses []Sense) (top int) {
	for i, s := range senses {
		senses[i].Count = r.byNumber[senseNumber{word, s.POS, i + 1}]
		if i == 0 {
			top = senses[i].Count
		}
	}
	return top
}

// countByKey sets the counts of a word's senses, and returns the highest.
func (r *reader) countByKey(word string, senses []Sense) (top int) {
	for i, s := range senses {
		senses[i].Count = r.byKey[s.senseKey(word)]
		top = max(top, senses[i].Count)
	}
	return top
}

// senseKey returns "word%type:file:id:head:id", as senseidx(5WN) defines it. Only a
// satellite has a head: the first word of the synset that it is similar to.
func (s *Synset) senseKey(word string) string {
	const satelliteType = 5 // the other types are the parts of speech, from 1

	kind, head := int(s.POS)+1, ":"
	if s.Satellite {
		kind = satelliteType
		for _, h := range s.Follow("&") {
			head = fmt.Sprintf("%s:%02d", h.Words[0], h.lexIDs[0])
		}
	}
	for i, w := range s.Words {
		if w == word {
			return fmt.Sprintf("%s%%%d:%s:%02d:%s", word, kind, s.file, s.lexIDs[i], head)
		}
	}
	return ""
}

// priorCount smooths the counts. It was set by judgement.
const priorCount = 3

// setShares gives sense number n, with count c, the share
//
//	min(1, (c + priorCount/n) / (top + priorCount)).
//
// The prior falls with n, which is all that is known of a word that was never tagged.
func setShares(senses []Sense, top int) {
	for i, s := range senses {
		share := (float64(s.Count) + priorCount/float64(i+1)) / (float64(top) + priorCount)
		senses[i].Share = min(share, 1)
	}
}
