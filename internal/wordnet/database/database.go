// Package database reads the files of Princeton WordNet 3.0, for the commands
// that build the embedded extract and train models.
package database

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// A Synset is one meaning and the words that have it.
type Synset struct {
	POS       wordnet.POS
	Satellite bool     // an adjective that clusters round a head synset
	Words     []string // lower case, with spaces between the words of a phrase
	Proper    bool     // every word is capitalised
	Gloss     string   // the definition
	Examples  []string
	Pointers  []Pointer

	file   string   // the number of its lexicographer file
	lexIDs []uint64 // tell each of its words from the same word elsewhere in that file
}

// A Pointer is a relation between synsets or, where From is set, between words.
type Pointer struct {
	Symbol   string // as in the files: "!" antonym, "@" hypernym, "&" similar to…
	Target   *Synset
	From, To string
}

// A Sense is one meaning of a word.
type Sense struct {
	*Synset
	// Share estimates how often the word has this sense, relative to its
	// commonest one in the same part of speech, which has 1.
	Share float64
	// Count is how often the sense was tagged in WordNet's concordance.
	Count int
}

// A Database is the whole of WordNet.
type Database struct {
	Synsets []*Synset
	Senses  map[string][]Sense // by word; within a part of speech, in the order of their numbers
}

var fileNames = [...]string{wordnet.Noun: "noun", wordnet.Verb: "verb", wordnet.Adjective: "adj", wordnet.Adverb: "adv"}

var posOfLetter = map[string]wordnet.POS{
	"n": wordnet.Noun, "v": wordnet.Verb, "a": wordnet.Adjective, "s": wordnet.Adjective, "r": wordnet.Adverb,
	"1": wordnet.Noun, "2": wordnet.Verb, "3": wordnet.Adjective, "5": wordnet.Adjective, "4": wordnet.Adverb,
}

var errMalformed = errors.New("not a line of WordNet 3.0")

type address struct {
	pos    wordnet.POS
	offset string
}

// A senseList is the senses of a word in one part of speech, by their numbers.
type senseList struct {
	word   string
	senses []Sense
}

type reader struct {
	db       *Database
	synsets  map[address]*Synset
	pointers [][]string // the pointer fields of each synset, resolved once all are read
	lists    []senseList
	counts
}

// Read reads the data, index and cntlist.rev files of a folder, and matches counts
// to senses by sense number. That number is stale for about one tagged sense in 27,
// so use Read only to rebuild what was made with it, and otherwise [ReadBySenseKey].
func Read(dir string) (*Database, error) { return read(dir, (*reader).countByNumber) }

// ReadBySenseKey is [Read], but matches counts to senses by sense key, as the manual
// page cntlist(5WN) directs.
func ReadBySenseKey(dir string) (*Database, error) { return read(dir, (*reader).countByKey) }

func read(dir string, count func(r *reader, word string, senses []Sense) (top int)) (*Database, error) {
	r := reader{
		db:      &Database{Senses: make(map[string][]Sense)},
		synsets: make(map[address]*Synset),
		counts:  counts{byNumber: make(map[senseNumber]int), byKey: make(map[string]int)},
	}
	if err := eachLine(filepath.Join(dir, "cntlist.rev"), r.readCount); err != nil {
		return nil, err
	}
	for _, name := range fileNames {
		if err := eachLine(filepath.Join(dir, "data."+name), r.readSynset); err != nil {
			return nil, err
		}
		if err := eachLine(filepath.Join(dir, "index."+name), r.readWord); err != nil {
			return nil, err
		}
	}
	for i, s := range r.db.Synsets {
		if err := r.resolve(s, r.pointers[i]); err != nil {
			return nil, fmt.Errorf("wordnet: the pointers of %q: %w", s.Words[0], err)
		}
	}

	// A satellite's sense key names its head, so counting needs the pointers.
	for _, list := range r.lists {
		setShares(list.senses, count(&r, list.word, list.senses))
		r.db.Senses[list.word] = append(r.db.Senses[list.word], list.senses...)
	}
	return r.db, nil
}

func eachLine(path string, read func(line string) error) error {
	f, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("wordnet: %w", err)
	}
	defer f.Close()
	lines := bufio.NewScanner(f)
	for n := 1; lines.Scan(); n++ {
		if strings.HasPrefix(lines.Text(), " ") { // the licence
			continue
		}
		if err := read(lines.Text()); err != nil {
			return fmt.Errorf("wordnet: %s, line %d: %w", path, n, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("wordnet: %s: %w", path, err)
	}
	return nil
}

func spell(field string) string {
	field, _, _ = strings.Cut(field, "(")
	return strings.ReplaceAll(field, "_", " ")
}

// readSynset reads "offset file pos count (word id)… count (pointer)… | gloss".
func (r *reader) readSynset(line string) error {
	head, gloss, _ := strings.Cut(line, " | ")
	f := strings.Fields(head)
	if len(f) < 4 {
		return errMalformed
	}
	words, err := strconv.ParseUint(f[3], 16, 8)
	end := 4 + 2*int(words)
	if err != nil || words == 0 || len(f) <= end {
		return errMalformed
	}
	pointers, err := strconv.ParseUint(f[end], 10, 16)
	if err != nil || len(f) <= end+4*int(pointers) {
		return errMalformed
	}
	s := &Synset{POS: posOfLetter[f[2]], Satellite: f[2] == "s", Proper: true, file: f[1]}
	for i := 4; i < end; i += 2 {
		lexID, err := strconv.ParseUint(f[i+1], 16, 8)
		if err != nil {
			return errMalformed
		}
		lower := strings.ToLower(f[i])
		s.Words, s.lexIDs = append(s.Words, spell(lower)), append(s.lexIDs, lexID)
		s.Proper = s.Proper && lower != f[i]
	}
	parts := strings.Split(gloss, `"`)
	s.Gloss = strings.TrimRight(parts[0], "; ")
	for i := 1; i < len(parts)-1; i += 2 {
		s.Examples = append(s.Examples, parts[i])
	}
	r.synsets[address{s.POS, f[0]}] = s
	r.db.Synsets = append(r.db.Synsets, s)
	r.pointers = append(r.pointers, f[end+1:end+1+4*int(pointers)])
	return nil
}

// readWord reads "word pos count … offset…".
func (r *reader) readWord(line string) error {
	f := strings.Fields(line)
	if len(f) < 3 {
		return errMalformed
	}
	n, err := strconv.Atoi(f[2])
	if err != nil || n < 0 || n > len(f) {
		return errMalformed
	}

	list := senseList{word: spell(f[0])}
	for _, offset := range f[len(f)-n:] {
		s := r.synsets[address{posOfLetter[f[1]], offset}]
		if s == nil {
			return errMalformed
		}
		list.senses = append(list.senses, Sense{Synset: s})
	}
	r.lists = append(r.lists, list)
	return nil
}

// resolve reads fields of the form "symbol offset pos fromto".
func (r *reader) resolve(s *Synset, f []string) error {
	for ; len(f) > 0; f = f[4:] {
		p := Pointer{Symbol: f[0], Target: r.synsets[address{posOfLetter[f[2]], f[1]}]}
		words, err := strconv.ParseUint(f[3], 16, 16)
		from, to := int(words>>8), int(words&0xff)
		if err != nil || p.Target == nil || from > len(s.Words) || to > len(p.Target.Words) {
			return errMalformed
		}
		if from > 0 && to > 0 {
			p.From, p.To = s.Words[from-1], p.Target.Words[to-1]
		}
		s.Pointers = append(s.Pointers, p)
	}
	return nil
}

// Follow returns the targets of the pointers that have the given symbol.
func (s *Synset) Follow(symbol string) []*Synset {
	var targets []*Synset
	for _, p := range s.Pointers {
		if p.Symbol == symbol {
			targets = append(targets, p.Target)
		}
	}
	return targets
}
