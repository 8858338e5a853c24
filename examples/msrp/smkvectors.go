package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A wordKey names the leaf of a token, given the number of its sentence. Tokens with one name
// share one vector.
type wordKey func(sentence int, t text.Token) string

func byLemmaAndClass(_ int, t text.Token) string     { return t.Lemma + "/" + t.Tag[:1] }
func byOccurrence(sentence int, t text.Token) string { return fmt.Sprint(sentence, "/", t.Start) }

// useFormsOfLemmas gives each lemma and class the mean of the embedded vectors of the forms in
// which it occurs. That stands in for vectors trained on a lemmatised and tagged corpus.
func (d *design) useFormsOfLemmas() error {
	forms := d.sptk.Vectors
	return d.useMeanVectors(byLemmaAndClass, func(_ int, t text.Token) [][]float32 {
		i, known := forms.Index(strings.ToLower(t.Form))
		if !known {
			return nil
		}
		return [][]float32{forms.Unit(make([]float32, 0, forms.Dim()), i)}
	})
}

// useEncoder gives each key the mean of the vectors of its tokens' pieces.
func (d *design) useEncoder(ctx context.Context, encoder text.Encoder, key wordKey) error {
	var texts []string
	for _, p := range d.sentences {
		texts = append(texts, p.A.Text, p.B.Text)
	}
	encodings, err := text.Run(ctx, encoder, texts)
	if err != nil {
		return err
	}
	return d.useMeanVectors(key, func(sentence int, t text.Token) (vectors [][]float32) {
		for _, piece := range encodings[sentence].Pieces {
			if piece.Start < t.End && t.Start < piece.End {
				vectors = append(vectors, piece.Vector)
			}
		}
		return vectors
	})
}

// useMeanVectors renames the leaves by key, and gives each name the direction of the sum of
// its tokens' vectors.
func (d *design) useMeanVectors(key wordKey, vectorsOf func(sentence int, t text.Token) [][]float32) (err error) {
	var names []string
	var sums [][]float32
	numbers := map[string]int{}
	add := func(name string, vector []float32) {
		if _, known := numbers[name]; !known {
			numbers[name] = len(names)
			names, sums = append(names, name), append(sums, make([]float32, len(vector)))
		}
		sum := sums[numbers[name]]
		for j, x := range vector {
			sum[j] += x
		}
	}

	for i, p := range d.sentences {
		for side, s := range []text.Sentence{p.A, p.B} {
			d.trees[i][side] = withLeaves(d.trees[i][side], s, func(t text.Token) string {
				name := key(2*i+side, t)
				for _, vector := range vectorsOf(2*i+side, t) {
					add(name, vector)
				}
				return name
			})
		}
	}
	d.sptk.Vectors, err = wordvec.New(names, sums)
	return err
}
