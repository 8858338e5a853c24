// Trainenglish rebuilds the model of package text/english from the UD English
// EWT treebank, WordNet and a file of word vectors:
//
//	go run ./text/english/internal/cmd/trainenglish -train en_ewt-ud-train.conllu -dev en_ewt-ud-dev.conllu \
//		-wordnet /usr/share/wordnet -vectors english-60k-128d.bin
//
// The development set is only scored. On processors with AVX2 the same files
// give the same model.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/atomicfile"
	"github.com/paraphrase/paraphrase/text/english/internal/model"
	"github.com/paraphrase/paraphrase/text/english/internal/score"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

type files struct{ train, dev, wordnet, vectors, output string }

func main() {
	var f files
	flag.StringVar(&f.train, "train", "", "CoNLL-U `file` to learn from")
	flag.StringVar(&f.dev, "dev", "", "CoNLL-U `file` to report accuracy on")
	flag.StringVar(&f.wordnet, "wordnet", "", "`folder` of WordNet 3.0's database")
	flag.StringVar(&f.vectors, "vectors", "", "`file` of lower-case word vectors")
	flag.StringVar(&f.output, "o", "text/english/english.model", "`file` to write")
	var s settings
	flag.IntVar(&s.epochs, "epochs", 70, "passes over the treebank")
	flag.IntVar(&s.batchWords, "batch", 500, "words in a batch")
	flag.IntVar(&s.layers, "layers", 2, "LSTM layers")
	flag.IntVar(&s.cells, "cells", 80, "cells in each direction of a layer, a multiple of 16")
	flag.IntVar(&s.width, "width", 80, "size of the parser's hidden layer, a multiple of 16")
	flag.Float64Var(&s.rate, "rate", 0.008, "highest learning rate")
	flag.Float64Var(&s.decay, "decay", 0.04, "weight decay")
	flag.Float64Var(&s.dropout, "dropout", 0.2, "share of activations dropped")
	flag.Uint64Var(&s.seed, "seed", 1, "random seed")
	flag.Parse()
	if f.train == "" || f.dev == "" || f.wordnet == "" || f.vectors == "" || flag.NArg() > 0 ||
		min(s.epochs, s.layers, s.cells, s.width) < 1 || s.cells%16 != 0 || s.width%16 != 0 || s.dropout < 0 || s.dropout >= 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(f, s); err != nil {
		log.Fatal(err)
	}
}

func run(f files, s settings) error {
	train, err := readTreebank(f.train)
	if err != nil {
		return err
	}
	dev, err := readTreebank(f.dev)
	if err != nil {
		return err
	}
	d, err := readDictionary(f.wordnet)
	if err != nil {
		return err
	}
	vectors, err := wordvec.ReadFile(f.vectors, wordvec.Settings{})
	if err != nil {
		return err
	}
	v, err := newVocabulary(train, vectors, d)
	if err != nil {
		return err
	}
	n := newNetwork(s, v)
	var saved bytes.Buffer
	for epoch := range n.fit(train) {
		if epoch%10 != 0 && epoch != s.epochs {
			continue
		}
		saved.Reset()
		if err := n.quantize().Save(&saved); err != nil {
			return err
		}
		m, err := model.Open(saved.Bytes())
		if err != nil {
			return err
		}
		log.Printf("epoch %d: %v", epoch, evaluate(m, dev))
	}
	return atomicfile.Write(f.output, func(w io.Writer) error {
		_, err := saved.WriteTo(w)
		return err
	})
}

func evaluate(m *model.Model, treebank []sentence) (tally score.Tally) {
	var scratch model.Scratch
	for _, want := range treebank {
		got := slices.Clone(want)
		m.Analyze(got, &scratch)
		tally.Add(got, want)
	}
	return tally
}

func readTreebank(name string) ([]sentence, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sentences, err := corpus.ReadCoNLLU(file, corpus.Settings{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var treebank []sentence
	for _, s := range sentences {
		treebank = append(treebank, s.Tokens)
	}
	return treebank, nil
}
