package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english/internal/model"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

type sentence = []text.Token

// A vocabulary numbers the words, tags and relations that the network knows.
type vocabulary struct {
	tags, relations []string
	lemmatizer      model.Lemmatizer
	// The first words are frequent: the treebank has them more than once.
	frequent int
	counts   map[string]int
	// descriptions has a row for each word: its pretrained vector and what WordNet says.
	descriptions matrix
}

func keyOf(form string) []byte { return model.AppendKey(nil, model.AppendPlain(nil, form)) }

// commonRelation merges the relations that are too rare to learn into others.
func commonRelation(relation string) string {
	switch relation {
	case "csubj:pass", "csubj:outer":
		return "csubj"
	case "dislocated", "orphan":
		return "dep"
	}
	return relation
}

func newVocabulary(treebank []sentence, vectors *wordvec.Vectors, d *dictionary) (*vocabulary, error) {
	v := &vocabulary{relations: []string{"root"}, counts: map[string]int{}}
	for _, s := range treebank {
		for _, t := range s {
			v.counts[string(keyOf(t.Form))]++
			if !slices.Contains(v.tags, t.Tag) {
				v.tags = append(v.tags, t.Tag)
			}
			if relation := commonRelation(t.Relation); !slices.Contains(v.relations, relation) {
				v.relations = append(v.relations, relation)
			}
		}
	}
	if len(v.tags) > model.MaxTags || len(v.relations) > model.MaxRelations || len(v.relations) < 2 {
		return nil, fmt.Errorf("the treebank has %d tags and %d relations; the model holds up to %d tags and from 2 to %d relations",
			len(v.tags), len(v.relations), model.MaxTags, model.MaxRelations)
	}

	// Addresses and other long strings are the treebank's own, and no use elsewhere.
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(v.counts)), func(key string) bool {
		return v.counts[key] < 2 || len(key) > 20 || len(key) > 1 && strings.Contains(key, "@")
	})
	v.frequent = len(keys)
	listed := map[string]bool{}
	for _, key := range keys {
		listed[key] = true
	}
	vectorOf := map[string]int{}
	for i := range vectors.Len() {
		key := string(keyOf(vectors.Word(i)))
		if _, ok := vectorOf[key]; !ok {
			vectorOf[key] = i
		}
		if !listed[key] {
			listed[key], keys = true, append(keys, key)
		}
	}
	v.lemmatizer = newLemmatizer(keys, d, treebank)

	v.descriptions.reset(len(keys), (vectors.Dim()+dictionaryFeatures+1+15)/16*16)
	var unit []float32
	for i, key := range keys {
		row := v.descriptions.row(i)
		d.describe(row, key, &v.lemmatizer)
		at, ok := vectorOf[key]
		if !ok {
			row[dictionaryFeatures] = 1
			continue
		}
		const length = 6 // gives components of about the size of the other features
		unit = vectors.Unit(unit, at)
		for j, x := range unit {
			row[dictionaryFeatures+1+j] = length * x
		}
	}
	return v, nil
}

// An example is a sentence as numbers. The root's head is the number of tokens.
type example struct {
	tokens           []token
	heads, relations []int
}

type token struct {
	word    int // -1 if unknown
	ownRow  bool
	affixes [6]int
	shape   uint8
	tag     int
}

// example numbers a sentence. It hides words at random, rare ones most, so that
// the network learns to manage without their own rows or any vector at all.
func (v *vocabulary) example(s sentence, random *rand.Rand) example {
	var e example
	forms := make([]string, len(s))
	for i, t := range s {
		forms[i] = t.Form
	}
	for i, shape := range model.AppendShapes(nil, forms) {
		key := keyOf(forms[i])
		t := token{word: v.lemmatizer.Lexicon.Find(key), affixes: model.Affixes(key), shape: shape, tag: slices.Index(v.tags, s[i].Tag)}
		count := float64(v.counts[string(key)])
		if t.word >= v.descriptions.rows || random.Float64() < 0.005+0.5/(4+count) {
			t.word = -1
		}
		t.ownRow = t.word < v.frequent && random.Float64() > 8/(8+count)
		e.tokens = append(e.tokens, t)
		e.heads = append(e.heads, (s[i].Head+len(s))%(len(s)+1))
		e.relations = append(e.relations, slices.Index(v.relations, commonRelation(s[i].Relation)))
	}
	return e
}
