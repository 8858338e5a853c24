// Buildwordnet writes the embedded editions of the WordNet extract, extract.bin and
// the patch bykey.bin, from the files of WordNet 3.0.
//
//	go run ./feature/internal/cmd/buildwordnet -wordnet DIR -o feature/internal/extract
//
// The embedded word vectors decide which words are common enough to keep.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/paraphrase/paraphrase/internal/wordnet/build"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

func main() {
	log.SetFlags(0)
	dir := flag.String("wordnet", "/usr/share/wordnet", "`folder` of WordNet 3.0's data and index files")
	out := flag.String("o", ".", "`folder` to write to")
	flag.Parse()
	if err := run(*dir, *out); err != nil {
		log.Fatal(err)
	}
}

func run(dir, out string) error {
	byNumber, err := database.Read(dir)
	if err != nil {
		return err
	}
	byKey, err := database.ReadBySenseKey(dir)
	if err != nil {
		return err
	}
	vectors, err := embedded.English()
	if err != nil {
		return err
	}

	extract, err := build.Extract(byNumber, vectors)
	if err != nil {
		return err
	}
	patch, err := build.Patch(byNumber, byKey, vectors)
	if err != nil {
		return err
	}

	fmt.Printf("extract.bin: %d bytes\nbykey.bin: %d bytes\n", len(extract), len(patch))
	return errors.Join(
		os.WriteFile(filepath.Join(out, "extract.bin"), []byte(extract), 0o644),
		os.WriteFile(filepath.Join(out, "bykey.bin"), []byte(patch), 0o644))
}
