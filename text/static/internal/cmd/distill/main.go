// Distill rebuilds the embedded static encoder from MiniLM, which it downloads.
//
//	go run ./text/static/internal/cmd/distill -data DIR -o text/static/embedded/english.static
//
// docs/contributing.md lists the files that DIR must hold.
package main

import (
	"context"
	"flag"
	"log"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/internal/atomicfile"
	"github.com/paraphrase/paraphrase/internal/training"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text/static"
	"github.com/paraphrase/paraphrase/text/subword"
	"github.com/paraphrase/paraphrase/text/transformer"
)

func main() {
	log.SetFlags(0)
	f := training.FolderFlags()
	out := flag.String("o", "english.static", "`file` to write")
	flag.Parse()
	if err := run(context.Background(), f, *out); err != nil {
		log.Fatal("distill: ", err)
	}
}

func run(ctx context.Context, f *training.Folder, out string) error {
	sentences := f.Sentences()
	if f.Err != nil {
		return f.Err
	}
	teacher, err := pretrained.OpenEncoder(ctx, pretrained.MiniLM, pretrained.OpenSettings{Model: transformer.Settings{Workers: 1, OmitPieces: true}})
	if err != nil {
		return err
	}
	pieces := englishPieces(teacher.Tokenizer())
	log.Printf("%d pieces, %d texts", len(pieces), len(sentences))

	student, err := static.Distill(ctx, teacher, pieces, sentences, static.Settings{Name: "english-static-1"})
	if err != nil {
		return err
	}
	return atomicfile.Write(out, student.Save)
}

// englishPieces leaves out the markers, the unused places and the letters of other scripts.
func englishPieces(t *subword.Tokenizer) []string {
	pieces := []string{"[UNK]"}
	for id := range t.Len() {
		piece := t.Spelling(id)
		marker := len(piece) > 1 && piece[0] == '['
		foreign := strings.ContainsFunc(piece, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek) })
		if !marker && !foreign {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
