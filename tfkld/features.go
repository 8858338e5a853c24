package tfkld

import (
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/paraphrase/paraphrase/text"
)

// FeatureSet selects the distributional features of a sentence. Punctuation is
// never part of one.
type FeatureSet int

const (
	// Feat2 is unigrams, named "dog"; bigrams, named "the dog"; and unlabelled
	// dependencies, named head first as "dog > the".
	Feat2 FeatureSet = iota
	// Feat1 is unigrams alone.
	Feat1
)

// Words selects what stands for a token in a feature. All are in lower case.
type Words int

// The choices of Words.
const (
	Lemmas Words = iota // the form, if a token has no lemma
	Forms
	Stems // Snowball's English stem of the form
)

func (w Words) of(token text.Token) string {
	switch {
	case w == Stems:
		return english.Stem(token.Form, true)
	case w == Lemmas && token.Lemma != "":
		return strings.ToLower(token.Lemma)
	default:
		return strings.ToLower(token.Form)
	}
}

// extractor lists the features of sentences.
type extractor struct {
	set   FeatureSet
	words Words
}

// each calls visit for every occurrence of a feature in s. The name is valid
// only during the call.
func (e extractor) each(s text.Sentence, visit func(name []byte)) {
	words := make([]string, len(s.Tokens))
	for i, token := range s.Tokens {
		if !token.IsPunctuation() {
			words[i] = e.words.of(token)
		}
	}
	var name []byte
	emit := func(first, separator, second string) {
		name = append(append(append(name[:0], first...), separator...), second...)
		visit(name)
	}
	previous := ""
	for i, word := range words {
		if word == "" {
			continue
		}
		emit(word, "", "")
		if e.set == Feat1 {
			continue
		}
		if previous != "" {
			emit(previous, " ", word)
		}
		if head := s.Tokens[i].Parent(); 0 <= head && head < len(words) && words[head] != "" {
			emit(words[head], " > ", word)
		}
		previous = word
	}
}
