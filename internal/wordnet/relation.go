// Package wordnet tells how two English words are related, from an extract of
// Princeton WordNet 3.0 (Miller, 1995) that is read in place.
//
// For each word the extract lists the synsets in its neighbourhood, sorted, so
// that relating two words is one merge of two short lists.
//
// The package holds no data. Package database reads WordNet's files, and package
// build makes an extract of them. The features embed one; the generator of training
// pairs makes its own.
package wordnet

import "math"

// POS is a part of speech.
type POS uint8

// The parts of speech that WordNet covers.
const (
	Noun POS = iota
	Verb
	Adjective
	Adverb
)

// An Entry is the neighbourhood of a word. It is empty for an unknown word.
type Entry string

// A Relation gives the strength of each way in which two words are related,
// from 0 (not at all) to 1 (through the commonest sense of both).
type Relation struct {
	Synonym  float32 // car, automobile
	Similar  float32 // happy, cheerful
	Cluster  float32 // both are similar, or opposed, to a third
	Derived  float32 // decide, decision
	Hypernym float32 // dog, canine; weaker for two steps
	Sibling  float32 // Monday, Tuesday
	Gloss    float32 // one word defines the other
	Antonym  float32 // hot, cold; weaker for scorching, cold
}

// These discount weak evidence. They were set by judgement on development pairs.
const (
	otherPOS        = 0.3  // a sense of a part of speech that the tagger did not choose
	looseCluster    = 0.7  // a cluster that rests on a definition, or on a shared antonym
	grandparentStep = 5    // divides the strength of a hypernym two steps up
	uncle           = 0.4  // a sibling of the word's hypernym
	indirectAntonym = 0.75 // the antonym of a similar word
)

// Relate returns how a word, used as the part of speech posA, is related to
// another. It is symmetric, and linear in the sizes of the entries.
func Relate(a Entry, posA POS, b Entry, posB POS) Relation {
	var r Relation
	for len(a) > 0 && len(b) > 0 {
		switch id, other := a.synset(), b.synset(); {
		case id < other:
			a = a[neighborSize:]
		case id > other:
			b = b[neighborSize:]
		default:
			for ; len(a) > 0 && a.synset() == id; a = a[neighborSize:] {
				for c := b; len(c) > 0 && c.synset() == id; c = c[neighborSize:] {
					r.note(a.kind(), c.kind(), a.share(posA)*c.share(posB))
				}
			}
		}
	}
	return r
}

// note records that two words reach the same synset. The strength is the geometric
// mean of the two senses' shares, whose product is given.
func (r *Relation) note(a, b Kind, shares float32) {
	strength := float32(math.Sqrt(float64(shares)))
	switch [2]Kind{min(a, b), max(a, b)} {
	case [2]Kind{Own, Own}:
		r.Synonym = max(r.Synonym, strength)
	case [2]Kind{Own, Near}:
		r.Similar = max(r.Similar, strength)
	case [2]Kind{Near, Near}:
		r.Cluster = max(r.Cluster, strength)
	case [2]Kind{Near, Mention}, [2]Kind{Opposite, Opposite}:
		r.Cluster = max(r.Cluster, strength*looseCluster)
	case [2]Kind{Own, Derivative}:
		r.Derived = max(r.Derived, strength)
	case [2]Kind{Own, Parent}:
		r.Hypernym = max(r.Hypernym, strength)
	case [2]Kind{Own, Grandparent}:
		r.Hypernym = max(r.Hypernym, strength/grandparentStep)
	case [2]Kind{Parent, Parent}:
		r.Sibling = max(r.Sibling, strength)
	case [2]Kind{Parent, Grandparent}:
		r.Sibling = max(r.Sibling, strength*uncle)
	case [2]Kind{Own, Mention}:
		r.Gloss = max(r.Gloss, strength)
	case [2]Kind{Own, Opposite}:
		r.Antonym = max(r.Antonym, strength)
	case [2]Kind{Near, Opposite}:
		r.Antonym = max(r.Antonym, strength*indirectAntonym)
	}
}
