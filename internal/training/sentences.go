package training

import (
	"maps"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

// mostOfOneSource keeps a large corpus of one narrow domain from swamping the others.
const mostOfOneSource = 9000

// Sentences returns, in order, the distinct unlabelled texts that the static encoder is
// distilled on: those of the training pairs, the treebank, WordNet's definitions and
// examples, and common words.
func (f *Folder) Sentences() []string {
	distinct := map[string]bool{}
	add := func(texts ...string) {
		for _, s := range texts {
			distinct[strings.ToLower(strings.TrimSpace(s))] = true
		}
	}

	examples := slices.Concat(f.natural(), f.Written(Trained), f.Free(Trained), f.Hard(Trained))
	for _, s := range pairSources {
		examples = append(examples, f.pairs("rewordings/"+s.name+".pairs.tsv", s.name)...)
	}
	for _, e := range examples {
		add(e.A, e.B)
	}
	for _, s := range groupSources {
		members := f.members(s.name)
		for i := 0; i < len(members); i += 1 + len(members)/mostOfOneSource {
			add(members[i].text)
		}
	}
	for _, s := range read(f, treebank, corpus.Settings{}, corpus.ReadCoNLLU) {
		add(s.String())
	}

	if db := f.wordNet(); db != nil {
		for _, s := range db.Synsets {
			add(s.Gloss)
			add(s.Examples...)
		}
	}
	vectors, err := embedded.English()
	f.fail("the word vectors", err)
	for i := 0; err == nil && i < vectors.Len(); i++ {
		add(vectors.Word(i))
	}

	delete(distinct, "")
	return slices.Sorted(maps.Keys(distinct))
}
