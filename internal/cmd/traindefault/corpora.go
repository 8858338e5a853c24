package main

import (
	"bytes"
	_ "embed" // the development pairs
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/part"
)

// everydayDev are model-written, model-labelled pairs, for choosing settings only.
//
//go:embed dev.tsv
var everydayDev []byte

// An example is a pair of texts with the probability that they are paraphrases.
type example struct {
	A, B   string
	Target float64
	Kind   string

	Pair *part.Pair // filled by analysis
}

func (e example) positive() bool { return e.Target >= 0.5 }

func target(paraphrase bool) float64 {
	if paraphrase {
		return 1
	}
	return 0
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// A folder holds the corpora. Its methods return nothing after the first error.
type folder struct {
	dir string
	err error
}

func read[T any](f *folder, name string, s corpus.Settings, parse func(io.Reader, corpus.Settings) ([]T, error)) []T {
	if f.err != nil {
		return nil
	}
	file, err := os.Open(filepath.Join(f.dir, name))
	if err != nil {
		f.err = err
		return nil
	}
	defer file.Close()
	records, err := parse(file, s)
	if err != nil {
		f.err = fmt.Errorf("%s: %w", name, err)
	}
	return records
}

func labeled(pairs []corpus.Pair, kind string) []example {
	var examples []example
	for _, p := range pairs {
		if len(p.Extra) > 0 {
			kind = p.Extra[0]
		}
		if p.Labeled {
			examples = append(examples, example{A: p.A, B: p.B, Target: target(p.Label), Kind: kind})
		}
	}
	return examples
}

func (f *folder) pairs(name, kind string) []example {
	return labeled(read(f, name, corpus.Settings{Skip: func(*corpus.RowError) {}}, corpus.ReadPairs), kind)
}

func (f *folder) everyday() []example {
	pairs, err := corpus.ReadPairs(bytes.NewReader(everydayDev), corpus.Settings{ExtraColumns: []string{"kind"}})
	if f.err == nil {
		f.err = err
	}
	return labeled(pairs, "")
}

// paws divides PAWS dev. Pairs that are linked by a shared sentence stay together,
// and about a fifth are held out.
func (f *folder) paws() (train, held []example) {
	all := f.pairs("paws/dev.tsv", "paws")
	parent := make(map[string]string)
	find := func(s string) string {
		for parent[s] != "" {
			s = parent[s]
		}
		return s
	}
	for _, e := range all {
		if a, b := find(letters(e.A)), find(letters(e.B)); a != b {
			parent[max(a, b)] = min(a, b)
		}
	}
	for _, e := range all {
		h := fnv.New32a()
		h.Write([]byte(find(letters(e.A))))
		if h.Sum32()%5 == 0 {
			held = append(held, e)
		} else {
			train = append(train, e)
		}
	}
	return train, held
}

// letters reduces a sentence to what decides whether it is another's duplicate.
func letters(s string) string {
	return "." + strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(s))
}

// STS-B's scores become log odds on a line that is 0 between "roughly" (3) and
// "mostly equivalent" (4).
const (
	stsMidpoint = 3.5
	stsSlope    = 2.2
)

// sts reads the rows of an STS-B file that keep accepts.
func (f *folder) sts(name string, keep func(source string, score float64) bool) []example {
	var examples []example
	s := corpus.Settings{Labels: corpus.IgnoreLabels, ExtraColumns: []string{"2", "5"}}
	for _, p := range read(f, name, s, corpus.ReadPairs) {
		score, err := strconv.ParseFloat(p.Extra[1], 64)
		if err != nil {
			f.err = fmt.Errorf("%s, line %d: %w", name, p.Line, err)
			return nil
		}
		if keep(p.Extra[0], score) {
			examples = append(examples, example{A: p.A, B: p.B, Target: sigmoid(stsSlope * (score - stsMidpoint)), Kind: "sts"})
		}
	}
	return examples
}

func openRows(source string, _ float64) bool { return source == "headlines" || source == "images" }

func clearRows(source string, score float64) bool {
	return source != "MSRpar" && (score >= 4 || score <= 3)
}

// snli turns inference pairs into examples. What is not entailed is no paraphrase.
// An entailment goes one way, and counts only if little was left out.
func (f *folder) snli() []example {
	var examples []example
	for _, file := range []struct{ name, column string }{
		{"snli/dev.txt", "3"}, {"snli-cad/train.tsv", "gold_label"}, {"snli-cad/dev.tsv", "gold_label"},
	} {
		s := corpus.Settings{Labels: corpus.IgnoreLabels, ExtraColumns: []string{file.column}}
		for _, p := range read(f, file.name, s, corpus.ReadPairs) {
			kept := float64(len(p.B)) / float64(len(p.A))
			e := example{A: p.A, B: p.B, Kind: "snli"}
			if slices.Contains([]string{"0", "entailment"}, p.Extra[0]) {
				e.Target = sigmoid(12 * (min(kept, 1) - 0.7))
			}
			if kept > 0.6 {
				examples = append(examples, e)
			}
		}
	}
	return examples
}

// sick reads the test part of SICK. A paraphrase is an entailment in both directions.
func (f *folder) sick() []example {
	var examples []example
	s := corpus.Settings{Labels: corpus.IgnoreLabels, ExtraColumns: []string{"entailment_AB", "entailment_BA", "SemEval_set"}}
	for _, p := range read(f, "sick/SICK.txt", s, corpus.ReadPairs) {
		if p.Extra[2] == "TEST" {
			both := strings.Contains(p.Extra[0], "entails") && strings.Contains(p.Extra[1], "entails")
			examples = append(examples, example{A: p.A, B: p.B, Target: target(both), Kind: "sick"})
		}
	}
	return examples
}

// without drops the examples that share a sentence with any of the others.
func without(examples, others []example) []example {
	seen := make(map[string]bool)
	for _, e := range others {
		seen[letters(e.A)], seen[letters(e.B)] = true, true
	}
	return slices.DeleteFunc(examples, func(e example) bool { return seen[letters(e.A)] || seen[letters(e.B)] })
}
