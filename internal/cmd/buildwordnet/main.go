// Buildwordnet writes the embedded WordNet extract from the files of WordNet 3.0.
//
//	go run ./internal/cmd/buildwordnet -wordnet DIR -o internal/wordnet/extract.bin
//
// The embedded word vectors decide which words are common enough to keep.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

const (
	maxSenses     = 12   // of a word in one part of speech
	maxPhrase     = 3    // words
	minShare      = 0.02 // for a sense's pointers to be followed
	mentionCosine = 0.45 // between a word and one in its definition
)

func main() {
	log.SetFlags(0)
	dir := flag.String("wordnet", "/usr/share/wordnet", "`folder` of WordNet 3.0's data and index files")
	out := flag.String("o", "extract.bin", "`file` to write")
	flag.Parse()
	if err := run(*dir, *out); err != nil {
		log.Fatal(err)
	}
}

func run(dir, out string) error {
	db, err := database.Read(dir)
	if err != nil {
		return err
	}
	vectors, err := embedded.English()
	if err != nil {
		return err
	}
	b := builder{db, vectors}
	links := make(map[string][]link)
	for word := range db.Senses {
		if b.common(word) || b.synonymOfCommon(word) {
			links[word] = b.links(word)
		}
	}
	words, err := number(db, links)
	if err != nil {
		return err
	}
	extract, err := wordnet.Encode(words)
	if err != nil {
		return err
	}
	fmt.Printf("%d words, %d bytes\n", len(words), len(extract))
	return os.WriteFile(out, []byte(extract), 0o644)
}

type builder struct {
	db      *database.Database
	vectors *wordvec.Vectors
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
			slices.ContainsFunc(b.db.Senses[other], func(s database.Sense) bool { return s.Synset == first.Synset && s.Share > 0.4 })
	})
}

// links returns the neighbourhood of a word: the strongest link of each kind
// to each synset.
func (b builder) links(word string) []link {
	var links []link
	var senses [4]int
	for _, sense := range b.db.Senses[word] {
		if senses[sense.POS]++; senses[sense.POS] > maxSenses {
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
// one direction only, since Relate looks both ways.
func (b builder) walk(word string, sense database.Sense, add func(wordnet.Kind, float64, ...*database.Synset)) {
	add(wordnet.Own, 1, sense.Synset)
	if sense.Share < minShare || !b.common(word) {
		return
	}
	for _, p := range sense.Pointers {
		switch {
		case p.Symbol == "!" && p.From == word:
			add(wordnet.Opposite, 1, p.Target)
		case p.Symbol == "!":
			add(wordnet.Opposite, 0.7, p.Target)
		case p.Symbol == "&" && sense.Satellite:
			add(wordnet.Near, 1, p.Target)
			add(wordnet.Opposite, 0.5, p.Target.Follow("!")...)
		case p.Symbol == "$":
			add(wordnet.Near, 0.7, p.Target)
		case p.Symbol == "^" && sense.POS == wordnet.Adjective:
			add(wordnet.Near, 0.5, p.Target)
		case p.Symbol == "\\" && p.From == word, p.Symbol == "=" && sense.POS == wordnet.Adjective,
			p.Symbol == "+" && p.From == word && p.To != word && sense.POS > p.Target.POS:
			add(wordnet.Derivative, 1, p.Target)
			if sense.POS == wordnet.Adverb {
				add(wordnet.Near, 0.5, p.Target)
			}
		case p.Symbol == "@" || p.Symbol == "@i":
			add(wordnet.Parent, 1, p.Target)
			if sense.POS == wordnet.Verb {
				add(wordnet.Opposite, 0.3, p.Target.Follow("!")...)
			}
			if sense.Share >= 0.5 && !sense.Proper {
				add(wordnet.Grandparent, 1, p.Target.Follow("@")...)
			}
		}
	}
	if !sense.Proper {
		add(wordnet.Mention, 1, b.mentions(word, sense)...)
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
func number(db *database.Database, links map[string][]link) (map[string][]wordnet.Neighbor, error) {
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
	numbers := make(map[*database.Synset]uint16)
	for _, s := range db.Synsets {
		if uses[s].all < 2 {
			continue
		}
		if len(numbers) > math.MaxUint16 {
			return nil, errors.New("wordnet: too many synsets for 16-bit numbers")
		}
		numbers[s] = uint16(len(numbers))
	}
	words := make(map[string][]wordnet.Neighbor)
	for word, list := range links {
		for _, l := range list {
			needsOwner := l.kind == wordnet.Grandparent || l.kind == wordnet.Derivative || l.kind == wordnet.Mention
			if n, ok := numbers[l.synset]; ok && (!needsOwner || uses[l.synset].own > 0) {
				words[word] = append(words[word], wordnet.Neighbor{Synset: n, Kind: l.kind, POS: l.pos, Share: l.share})
			}
		}
	}
	return words, nil
}
