// Package extract embeds the editions of the WordNet extract that the features read.
// A released edition never changes. To rebuild them:
//
//	go run ./feature/internal/cmd/buildwordnet -wordnet DIR -o feature/internal/extract
package extract

import (
	_ "embed" // the editions

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

var (
	//go:embed extract.bin
	base string
	//go:embed bykey.bin
	byKey string
)

// First returns the first edition. It matches WordNet's counts to senses by sense
// number, which is sometimes stale, and so gives some senses another's share.
func First() wordnet.Edition { return wordnet.Edition{Base: wordnet.Extract(base)} }

// BySenseKey returns the edition whose counts are matched by sense key.
func BySenseKey() wordnet.Edition {
	return wordnet.Edition{Base: wordnet.Extract(base), Patch: wordnet.Extract(byKey)}
}
