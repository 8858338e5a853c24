// Package embedded holds an English static encoder, distilled from the sentence encoder
// sentence-transformers/all-MiniLM-L6-v2. Importing it adds 5.7 MB to a program.
package embedded

import (
	_ "embed" // the vectors
	"sync"

	"github.com/paraphrase/paraphrase/text/static"
)

//go:embed english.static
var data []byte

var load = sync.OnceValues(func() (*static.Encoder, error) { return static.Open(data) })

// English returns the encoder, which is loaded once. It never changes: better vectors
// would come under another name.
func English() (*static.Encoder, error) { return load() }
