// Package embedded holds a set of English word vectors. Importing it adds
// 8.4 MB to a program.
//
// The set has 60,000 lower-case words, by falling frequency, with 128
// components of 8 bits each. It derives from the vectors of spaCy's
// en_core_web_lg 3.8.0 (Explosion; MIT licence, vectors CC0), centred and
// reduced by principal component analysis.
//
// To rebuild it from any word2vec file, run this at the root of the module:
//
//	go run ./text/wordvec/embedded/internal/cmd/embedvectors -name english-60k-128d FILE
package embedded

import (
	_ "embed"
	"sync"

	"github.com/paraphrase/paraphrase/text/wordvec"
)

//go:embed english.wordvec
var english string

var load = sync.OnceValues(func() (*wordvec.Vectors, error) { return wordvec.FromCompact(english) })

// English returns the embedded vectors. The first call indexes the words,
// which takes a few milliseconds; every call returns the same set.
func English() (*wordvec.Vectors, error) { return load() }
