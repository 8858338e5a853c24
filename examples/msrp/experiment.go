package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// An experiment is the corpus, and the pretrained models that all its tables share.
type experiment struct {
	train, test split
	seeds       uint64
	encoder     text.Encoder
	entailment  text.PairClassifier
}

type split struct {
	pairs  []paraphrase.Pair
	labels []bool
}

func load(ctx context.Context, folder string, seeds uint64) (e *experiment, err error) {
	e = &experiment{seeds: seeds}
	if e.train, err = read(filepath.Join(folder, "msr_paraphrase_train.txt")); err != nil {
		return nil, err
	}
	if e.test, err = read(filepath.Join(folder, "msr_paraphrase_test.txt")); err != nil {
		return nil, err
	}

	// A detector spreads its own work over the cores.
	settings := pretrained.OpenSettings{Model: transformer.Settings{Workers: 1}}
	encoder, err := pretrained.OpenEncoder(ctx, pretrained.MiniLM, settings)
	if err != nil {
		return nil, err
	}
	entailment, err := pretrained.OpenClassifier(ctx, pretrained.DeBERTaNLI, settings)
	if err != nil {
		return nil, err
	}
	e.encoder, e.entailment = remember(encoder), labeled{remember(entailment), entailment.Labels()}
	return e, nil
}

func read(path string) (s split, err error) {
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer file.Close()
	rows, err := corpus.ReadPairs(file, corpus.Settings{Labels: corpus.RequireLabels})
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	s.pairs, s.labels, err = paraphrase.Labeled(rows)
	return s, err
}

// prepare returns the pairs as classifiers see them, with the given features.
func (s split) prepare(ctx context.Context, input paraphrase.Input, groups []feature.Group) ([]*part.Pair, error) {
	unused := learn.ClassifierFunc[*part.Pair](func(*part.Pair) float64 { return 0 })
	d, err := paraphrase.New(paraphrase.Model{Input: input, Features: groups, Classifier: unused}, paraphrase.Settings{})
	if err != nil {
		return nil, err
	}
	return d.Pairs(ctx, s.pairs, paraphrase.BatchSettings{})
}

// A memory is a step that keeps its outputs, so that a pretrained model reads each text once
// for all seeds and tables.
type memory[In comparable, Out any] struct {
	text.Step[In, Out]
	outputs sync.Map
}

func remember[In comparable, Out any](step text.Step[In, Out]) *memory[In, Out] {
	return &memory[In, Out]{Step: step}
}

func (m *memory[In, Out]) Process(ctx context.Context, inputs []In) ([]Out, error) {
	outputs := make([]Out, len(inputs))
	var missing []int
	for i, input := range inputs {
		kept, _ := m.outputs.Load(input)
		output, known := kept.(Out)
		outputs[i] = output
		if !known {
			missing = append(missing, i)
		}
	}

	made, err := text.Run(ctx, m.Step, learn.Subset(inputs, missing))
	for k, output := range made {
		outputs[missing[k]] = output
		m.outputs.Store(inputs[missing[k]], output)
	}
	return outputs, err
}

// labeled makes a text.PairClassifier of a step.
type labeled struct {
	text.Step[[2]string, text.Classification]
	labels []string
}

func (l labeled) Labels() []string { return l.labels }
