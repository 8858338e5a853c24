// Package build makes an extract of WordNet from its database. Word vectors decide
// which words are common enough to keep.
package build

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
)

// These keep the extract near 1 MB. They were set by judgement.
const (
	maxSenses        = 12   // of a word in one part of speech
	maxPhrase        = 3    // words
	minShare         = 0.02 // for a sense's pointers to be followed
	mainShare        = 0.4  // above which a sense is a main one
	grandparentShare = 0.5  // for a sense's hypernyms to be followed two steps
	mentionCosine    = 0.45 // between a word and one in its definition
)

// These scale a sense's share for the weaker of its pointers. They were set by
// judgement on development pairs.
const (
	direct            = 1
	antonymOfSynonym  = 0.7
	antonymOfHead     = 0.5 // of the adjective round which a satellite clusters
	antonymOfHypernym = 0.3 // of a verb
	verbGroup         = 0.7
	seeAlso           = 0.5 // of an adjective
	adjectiveOfAdverb = 0.5
)

// Vectors are word vectors.
type Vectors interface {
	Index(word string) (i int, ok bool)
	Cosine(i, j int) float64
}

// Extract returns the extract of db.
func Extract(db *database.Database, vectors Vectors) (wordnet.Extract, error) {
	words, err := builder{db, vectors}.neighbors(numbering{})
	if err != nil {
		return "", err
	}
	return wordnet.Encode(words)
}

// Patch returns the entries that make the extract of base into that of revised,
// which must have been read from the same files.
func Patch(base, revised *database.Database, vectors Vectors) (wordnet.Extract, error) {
	// Synsets keep their numbers, so that most entries stay as they are.
	numbers := numbering{}
	before, err := builder{base, vectors}.neighbors(numbers)
	if err != nil {
		return "", err
	}
	after, err := builder{revised, vectors}.neighbors(numbers)
	if err != nil {
		return "", err
	}
	for word := range before {
		_, kept := after[word]
		if !kept {
			after[word] = nil
		}
	}

	// Shares are rounded, so entries are compared as they are encoded.
	old, err := wordnet.Encode(before)
	if err != nil {
		return "", err
	}
	whole, err := wordnet.Encode(after)
	if err != nil {
		return "", err
	}
	maps.DeleteFunc(after, func(word string, _ []wordnet.Neighbor) bool {
		return old.Lookup(wordnet.KeyOf(word)) == whole.Lookup(wordnet.KeyOf(word))
	})
	return wordnet.Encode(after)
}

type builder struct {
	db      *database.Database
	vectors Vectors
}

// A numbering gives a synset's number in the extract by its place in the database.
type numbering map[int]uint16

// neighbors returns the neighbours of each word that is kept, and adds the synsets
// that they need to numbers.
func (b builder) neighbors(numbers numbering) (map[string][]wordnet.Neighbor, error) {
	links := make(map[string][]link)
	for word := range b.db.Senses {
		if b.common(word) || b.synonymOfCommon(word) {
			links[word] = b.links(word)
		}
	}
	return b.number(links, numbers)
}

// A link is a neighbour whose synset has no number yet.
type link struct {
	synset *database.Synset
	kind   wordnet.Kind
	pos    wordnet.POS
	share  float64
}

func (b builder) known(word string) bool {
	_, ok := b.vectors.Index(word)
	return ok
}

// common reports whether a word has a vector, or is a phrasal verb, adjective
// or adverb made of such words.
func (b builder) common(word string) bool {
	parts := strings.Fields(word)
	if len(parts) == 1 {
		return b.known(word)
	}
	unknown := slices.ContainsFunc(parts, func(w string) bool { return !b.known(w) })
	return len(parts) <= maxPhrase && !unknown &&
		slices.ContainsFunc(b.db.Senses[word], func(s database.Sense) bool { return s.POS != wordnet.Noun })
}

// synonymOfCommon reports whether a word's first sense is also a main sense of
// a common word, as "high blood pressure" is of "hypertension".
func (b builder) synonymOfCommon(word string) bool {
	first := b.db.Senses[word][0]
	parts := strings.Fields(word)
	if len(parts) > maxPhrase || first.Proper && len(parts) == 1 {
		return false
	}
	return slices.ContainsFunc(first.Words, func(other string) bool {
		return b.known(other) && !slices.Contains(parts, other) &&
			slices.ContainsFunc(b.db.Senses[other], func(s database.Sense) bool { return s.Synset == first.Synset && s.Share > mainShare })
	})
}

// links returns the neighbourhood of a word: the strongest link of each kind
// to each synset.
func (b builder) links(word string) []link {
	var links []link
	var senses [4]int
	for _, sense := range b.db.Senses[word] {
		senses[sense.POS]++
		if senses[sense.POS] > maxSenses {
			continue
		}
		b.walk(word, sense, func(kind wordnet.Kind, discount float64, synsets ...*database.Synset) {
			for _, s := range synsets {
				l := link{s, kind, sense.POS, sense.Share * discount}
				i := slices.IndexFunc(links, func(o link) bool { return o.synset == s && o.kind == kind && o.pos == l.pos })
				if i < 0 {
					links = append(links, l)
				} else {
					links[i].share = max(links[i].share, l.share)
				}
			}
		})
	}
	return links
}

// walk visits the synsets near one sense. A symmetric relation is followed in
// one direction only, since Relate looks both ways. The pointers' symbols are those
// of wninput(5WN): ! antonym, & similar, $ verb group, ^ see also, \ pertains to,
// = attribute, + derived, @ hypernym and @i instance.
func (b builder) walk(word string, sense database.Sense, add func(wordnet.Kind, float64, ...*database.Synset)) {
	add(wordnet.Own, direct, sense.Synset)
	if sense.Share < minShare || !b.common(word) {
		return
	}
	for _, p := range sense.Pointers {
		switch {
		case p.Symbol == "!" && p.From == word:
			add(wordnet.Opposite, direct, p.Target)
		case p.Symbol == "!":
			add(wordnet.Opposite, antonymOfSynonym, p.Target)
		case p.Symbol == "&" && sense.Satellite:
			add(wordnet.Near, direct, p.Target)
			add(wordnet.Opposite, antonymOfHead, p.Target.Follow("!")...)
		case p.Symbol == "$":
			add(wordnet.Near, verbGroup, p.Target)
		case p.Symbol == "^" && sense.POS == wordnet.Adjective:
			add(wordnet.Near, seeAlso, p.Target)
		case p.Symbol == "\\" && p.From == word, p.Symbol == "=" && sense.POS == wordnet.Adjective,
			p.Symbol == "+" && p.From == word && p.To != word && sense.POS > p.Target.POS:
			add(wordnet.Derivative, direct, p.Target)
			if sense.POS == wordnet.Adverb {
				add(wordnet.Near, adjectiveOfAdverb, p.Target)
			}
		case p.Symbol == "@" || p.Symbol == "@i":
			add(wordnet.Parent, direct, p.Target)
			if sense.POS == wordnet.Verb {
				add(wordnet.Opposite, antonymOfHypernym, p.Target.Follow("!")...)
			}
			if sense.Share >= grandparentShare && !sense.Proper {
				add(wordnet.Grandparent, direct, p.Target.Follow("@")...)
			}
		}
	}
	if !sense.Proper {
		add(wordnet.Mention, direct, b.mentions(word, sense)...)
	}
}

// mentions returns the first sense of each word in a definition that is used
// much as the defined word is.
func (b builder) mentions(word string, sense database.Sense) []*database.Synset {
	i, ok := b.vectors.Index(word)
	if !ok {
		return nil
	}
	var synsets []*database.Synset
	for _, other := range strings.FieldsFunc(sense.Gloss, func(r rune) bool { return !unicode.IsLetter(r) }) {
		other = b.lemma(other)
		j, ok := b.vectors.Index(other)
		if !ok || i == j || b.vectors.Cosine(i, j) < mentionCosine {
			continue
		}
		senses := b.db.Senses[other]
		k := slices.IndexFunc(senses, func(s database.Sense) bool { return s.POS == sense.POS })
		if k < 0 && sense.POS == wordnet.Adjective && len(senses) > 0 {
			k = 0
		}
		if k >= 0 {
			synsets = append(synsets, senses[k].Synset)
		}
	}
	return synsets
}

// lemma strips a regular ending from a word that WordNet does not list.
func (b builder) lemma(word string) string {
	for _, ending := range [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}} {
		if root, ok := strings.CutSuffix(word, ending[0]); ok && b.db.Senses[root+ending[1]] != nil {
			return root + ending[1]
		}
	}
	return word
}

// number drops the links that can relate no two words, and numbers the
// synsets that are left.
func (b builder) number(links map[string][]link, numbers numbering) (map[string][]wordnet.Neighbor, error) {
	type use struct{ all, own int }
	uses := make(map[*database.Synset]use)
	for l := range maps.Values(links) {
		for _, l := range l {
			u := uses[l.synset]
			u.all++
			if l.kind == wordnet.Own {
				u.own++
			}
			uses[l.synset] = u
		}
	}

	shared := make(map[*database.Synset]uint16)
	for i, s := range b.db.Synsets {
		if uses[s].all < 2 {
			continue
		}
		_, numbered := numbers[i]
		if !numbered {
			if len(numbers) > math.MaxUint16 {
				return nil, errors.New("wordnet: too many synsets for 16-bit numbers")
			}
			numbers[i] = uint16(len(numbers))
		}
		shared[s] = numbers[i]
	}

	words := make(map[string][]wordnet.Neighbor)
	for word, list := range links {
		for _, l := range list {
			needsOwner := l.kind == wordnet.Grandparent || l.kind == wordnet.Derivative || l.kind == wordnet.Mention
			if n, ok := shared[l.synset]; ok && (!needsOwner || uses[l.synset].own > 0) {
				words[word] = append(words[word], wordnet.Neighbor{Synset: n, Kind: l.kind, POS: l.pos, Share: l.share})
			}
		}
	}
	return words, nil
}
