package generate

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

// smallWordNet has a few words in each relation that the edits use.
func smallWordNet() *database.Database {
	db := &database.Database{Senses: map[string][]database.Sense{}}
	add := func(pos wordnet.POS, words, gloss string) *database.Synset {
		s := &database.Synset{POS: pos, Words: strings.Fields(words), Gloss: gloss}
		db.Synsets = append(db.Synsets, s)
		for _, word := range s.Words {
			db.Senses[word] = append(db.Senses[word], database.Sense{Synset: s, Share: 1})
		}
		return s
	}
	point := func(from *database.Synset, symbol string, to *database.Synset) {
		from.Pointers = append(from.Pointers, database.Pointer{Symbol: symbol, Target: to, From: from.Words[0], To: to.Words[0]})
	}
	oppose := func(pos wordnet.POS, a, b string) {
		x, y := add(pos, a, ""), add(pos, b, "")
		point(x, "!", y)
		point(y, "!", x)
	}

	oppose(wordnet.Adjective, "big large", "small little")
	oppose(wordnet.Adjective, "safe", "dangerous")
	oppose(wordnet.Verb, "buy purchase", "sell")
	add(wordnet.Noun, "car automobile", "")
	add(wordnet.Noun, "truck", "")
	point(add(wordnet.Verb, "decide", ""), "+", add(wordnet.Noun, "decision", ""))

	animal := add(wordnet.Noun, "animal", "")
	for _, kind := range [][2]string{{"dog", "a tame beast that barks at strangers"}, {"cat", "a tame beast that hunts small birds"}} {
		s := add(wordnet.Noun, kind[0], kind[1])
		point(s, "@", animal)
		point(animal, "~", s)
	}
	return db
}

// smallSources has model-written sentences, as the embedded annotator parses them.
func smallSources(t *testing.T) Sources {
	t.Helper()
	file, err := os.Open("testdata/sentences.conllu")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	s := Sources{WordNet: smallWordNet()}
	s.Treebank, err = corpus.ReadCoNLLU(file, corpus.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	s.Vectors, err = embedded.English()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFamilies(t *testing.T) {
	const n = 200
	s := smallSources(t)
	for _, c := range []struct {
		counts      Counts
		kinds       string // how a pair's kind may start
		least, most int    // paraphrases
	}{
		{Counts{Edited: n}, "edited reworded", n / 2, n / 2},
		{Counts{Compared: n}, "edited", n / 2, n / 2},
		{Counts{Framed: n}, "question reworded", n / 2, n / 2},
		{Counts{Questioned: n}, "question", n / 2, n / 2},
		{Counts{Titles: n}, "title", n / 2, n / 2},
		{Counts{Loose: n}, "loose", n / 2, n / 2},
		{Counts{Reordered: n}, "reordered", n * 65 / 100, n * 85 / 100},
		{Counts{Passages: n}, "passage", n / 2, n / 2},
		{Counts{Unrelated: n}, "unrelated", 0, 0},
		{Counts{Mismatched: n}, "unrelated", 0, 0},
		{Counts{Neighbors: n}, "unrelated", 0, 0},
		{Counts{Definitions: n}, "unrelated", 0, 0},
	} {
		pairs, paraphrases := Pairs(s, c.counts, 1), 0
		for _, p := range pairs {
			family, _, _ := strings.Cut(p.Kind, ":")
			if p.A == "" || p.B == "" || !slices.Contains(strings.Fields(c.kinds), family) {
				t.Fatalf("%+v gave %+v", c.counts, p)
			}
			if p.Paraphrase {
				paraphrases++
			}
		}
		if len(pairs) != n || paraphrases < c.least || paraphrases > c.most {
			t.Errorf("%+v gave %d pairs, of which %d are paraphrases", c.counts, len(pairs), paraphrases)
		}
	}
}

// A model is rebuilt from a seed, so the pairs of a seed change only on purpose.
func TestSeedDecidesThePairs(t *testing.T) {
	const want = "e5eb194dd9448854"
	s := smallSources(t)
	counts := Counts{
		Edited: 600, Compared: 20, Framed: 300, Questioned: 20, Titles: 100, Loose: 300,
		Reordered: 200, Passages: 50, Unrelated: 30, Mismatched: 100, Neighbors: 20, Definitions: 4,
	}
	hash := func(seed uint64) string {
		return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, Pairs(s, counts, seed))))
	}

	if got := hash(1); got != want {
		t.Errorf("the pairs of seed 1 have the hash %s, want %s", got, want)
	}
	if hash(2) == want {
		t.Error("another seed gives the same pairs")
	}
}

func TestEveryEditAppliesAndLeavesItsDraft(t *testing.T) {
	g := newGenerator(smallSources(t), 1)
	drafts := append(slices.Repeat(g.all, 5), parse("Dogs/dog/NNS/2/nsubj bark/bark/VBP/0/root"))
	for _, e := range slices.Concat(looseKeeps, moves, rewordings, enrichments, phraseChanges, closeChanges) {
		changed := false
		for _, d := range drafts {
			before := slices.Clone(d)
			edited := e.apply(g, d)
			if !slices.Equal(d, before) {
				t.Fatalf("%s changed %q in place", e.name, before.render("."))
			}
			changed = changed || edited != nil && edited.render(".") != d.render(".")
		}
		if !changed {
			t.Errorf("%s, of weight %v, changes no sentence", e.name, e.weight)
		}
	}
}

func TestReplacementsFollowWordNet(t *testing.T) {
	v := newGenerator(smallSources(t), 1).vocabulary
	for _, c := range []struct {
		lemma, tag string
		bond       bond
		want       string
	}{
		{"car", "NN", keeps, "automobile"},
		{"buy", "VBD", keeps, "purchase"},
		{"safe", "JJ", reverses, "dangerous"},
		{"dog", "NN", shifts, "cat"},
		{"car", "NN", drifts, "truck"},
	} {
		choices := v.choices(token{lemma: c.lemma, tag: c.tag}, c.bond)
		if !slices.ContainsFunc(choices, func(found choice) bool { return found.lemma == c.want }) {
			t.Errorf("%s has %v by bond %d, want %s", c.lemma, choices, c.bond, c.want)
		}
	}
}

func TestInflection(t *testing.T) {
	v := newGenerator(smallSources(t), 1).vocabulary
	for _, c := range []struct{ lemma, tag, want string }{
		{"buy", "VBD", "bought"}, // from the treebank
		{"purchase", "VBG", "purchasing"},
		{"grab", "VBD", "grabbed"},
		{"bakery", "NNS", "bakeries"},
		{"box", "NNS", "boxes"},
		{"call off", "VBZ", "calls off"},
		{"xyzzy", "NNS", ""},
	} {
		if got := v.inflect(c.lemma, c.tag); got != c.want {
			t.Errorf("%s as %s is %q, want %q", c.lemma, c.tag, got, c.want)
		}
	}
}
