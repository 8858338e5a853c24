// Embedvectors rebuilds the embedded word vectors from a word2vec, GloVe or
// fastText file. Run it at the root of the module:
//
//	go run ./text/wordvec/embedded/internal/cmd/embedvectors -name english-60k-128d FILE
//
// The same input and flags give the same bytes.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/paraphrase/paraphrase/text/wordvec"
)

func main() {
	log.SetFlags(0)
	output := flag.String("o", "text/wordvec/embedded/english.wordvec", "the `file` to write")
	name := flag.String("name", "", "the `name` in the set's identity (default: the input's base name)")
	words := flag.Int("words", 60000, "keep the first `n` words, or all if 0")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: embedvectors [flags] FILE")
		flag.PrintDefaults()
		os.Exit(2)
	}
	vectors, err := wordvec.ReadFile(flag.Arg(0), wordvec.Settings{Name: *name, First: *words})
	if err != nil {
		log.Fatal(err)
	}
	var compact bytes.Buffer
	if err := vectors.WriteCompact(&compact); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*output, compact.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %d words of %d components, %d bytes\n", *output, vectors.Len(), vectors.Dim(), compact.Len())
}
