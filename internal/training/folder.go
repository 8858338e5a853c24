package training

import (
	"cmp"
	"embed"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
)

// own holds the pairs that were written for this project; see data/README.md.
//
//go:embed data/*.tsv
var own embed.FS

// A Folder holds the public corpora. Its methods return nothing after the first error.
type Folder struct {
	// Dir is the folder of the corpora, and WordNet that of WordNet 3.0's database.
	Dir, WordNet string
	// Err is the first error.
	Err error
}

// FolderFlags declares the flags -data and -wordnet, which fill in the result.
func FolderFlags() *Folder {
	f := new(Folder)
	flag.StringVar(&f.Dir, "data", cmp.Or(os.Getenv("PARAPHRASE_DATA"), "."), "`folder` of the corpora")
	flag.StringVar(&f.WordNet, "wordnet", "/usr/share/wordnet", "`folder` of WordNet 3.0's data and index files")
	return f
}

func (f *Folder) fail(name string, err error) {
	if f.Err == nil && err != nil {
		f.Err = fmt.Errorf("%s: %w", name, err)
	}
}

// read parses a file of the folder or, if its name starts with "data/", one of our own.
func read[T any](f *Folder, name string, s corpus.Settings, parse func(io.Reader, corpus.Settings) ([]T, error)) []T {
	if f.Err != nil {
		return nil
	}
	files := os.DirFS(f.Dir)
	if strings.HasPrefix(name, "data/") {
		files = fs.FS(own)
	}
	file, err := files.Open(name)
	if err != nil {
		f.fail(name, err)
		return nil
	}
	defer file.Close()
	records, err := parse(file, s)
	f.fail(name, err)
	return records
}

// pairs reads a file of labelled pairs.
func (f *Folder) pairs(name, kind string) []Example {
	var examples []Example
	for _, p := range read(f, name, corpus.Settings{Skip: func(*corpus.RowError) {}}, corpus.ReadPairs) {
		if p.Labeled {
			examples = append(examples, newExample(p.A, p.B, p.Label, kind))
		}
	}
	return examples
}

// table reads the rows below the header of a file with so many columns and no quoting.
func (f *Folder) table(name string, columns int) [][]string {
	return read(f, name, corpus.Settings{}, func(r io.Reader, _ corpus.Settings) (rows [][]string, err error) {
		data, err := io.ReadAll(r)
		for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
			fields := strings.Split(line, "\t")
			if len(fields) != columns {
				return nil, fmt.Errorf("line %d has %d columns, not %d", i+2, len(fields), columns)
			}
			rows = append(rows, fields)
		}
		return rows, err
	})
}
