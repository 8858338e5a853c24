package training

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/disjoint"
)

// natural returns the pairs of the benchmarks that may be trained on, less those that
// share a sentence with STS-B's other parts.
func (f *Folder) natural() []Example {
	all := func(string, float64) bool { return true }
	others := slices.Concat(f.sts("stsb/sts-dev.csv", all), f.sts("stsb/sts-test.csv", all))
	return slices.Concat(f.paws(Trained), without(slices.Concat(f.sts("stsb/sts-train.csv", openRows), f.snli()), others))
}

// paws divides PAWS dev. Pairs that are linked by a shared sentence stay together,
// and about a fifth are held out.
func (f *Folder) paws(part Part) []Example {
	const heldOutShare = 5
	all := f.pairs("paws/dev.tsv", "paws")
	sets, latest := disjoint.New(len(all)), map[string]int{}
	for i, e := range all {
		for _, key := range []string{letters(e.A), letters(e.B)} {
			if j, seen := latest[key]; seen {
				sets.Join(j, i)
			}
			latest[key] = i
		}
	}
	var examples []Example
	for i, e := range all {
		if Part(oneIn(heldOutShare, all[sets.Root(i)].A)) == part {
			examples = append(examples, e)
		}
	}
	return examples
}

// STS-B's scores become log odds on a line that is 0 between "roughly" (3) and
// "mostly equivalent" (4).
const (
	stsMidpoint = 3.5
	stsSlope    = 2.2
)

// sts reads the rows of an STS-B file that keep accepts.
func (f *Folder) sts(name string, keep func(source string, score float64) bool) []Example {
	var examples []Example
	s := corpus.Settings{Labels: corpus.IgnoreLabels, ExtraColumns: []string{"2", "5"}}
	for _, p := range read(f, name, s, corpus.ReadPairs) {
		score, err := strconv.ParseFloat(p.Extra[1], 64)
		if err != nil {
			f.fail(name, fmt.Errorf("line %d: %w", p.Line, err))
			return nil
		}
		if keep(p.Extra[0], score) {
			examples = append(examples, Example{paraphrase.Pair{A: p.A, B: p.B}, sigmoid(stsSlope * (score - stsMidpoint)), "sts"})
		}
	}
	return examples
}

func openRows(source string, _ float64) bool { return source == "headlines" || source == "images" }

func clearRows(source string, score float64) bool {
	return source != "MSRpar" && (score >= 4 || score <= 3)
}

// An entailment's log odds rise with the share of the premise's length that the hypothesis
// keeps. The numbers were set by judgement on development pairs.
const (
	snliLeastKept = 0.6
	snliMidpoint  = 0.7
	snliSlope     = 12
)

// snli turns inference pairs into examples. What is not entailed is no paraphrase.
// An entailment goes one way, and counts only if little was left out.
func (f *Folder) snli() []Example {
	var examples []Example
	for _, file := range []struct{ name, column string }{
		{"snli/dev.txt", "3"}, {"snli-cad/train.tsv", "gold_label"}, {"snli-cad/dev.tsv", "gold_label"},
	} {
		s := corpus.Settings{Labels: corpus.IgnoreLabels, ExtraColumns: []string{file.column}}
		for _, p := range read(f, file.name, s, corpus.ReadPairs) {
			kept := float64(len(p.B)) / float64(len(p.A))
			e := newExample(p.A, p.B, false, "snli")
			if slices.Contains([]string{"0", "entailment"}, p.Extra[0]) {
				e.Target = sigmoid(snliSlope * (min(kept, 1) - snliMidpoint))
			}
			if kept > snliLeastKept {
				examples = append(examples, e)
			}
		}
	}
	return examples
}

// sick reads the test part of SICK. A paraphrase is an entailment in both directions.
func (f *Folder) sick() []Example {
	var examples []Example
	s := corpus.Settings{Labels: corpus.IgnoreLabels, ExtraColumns: []string{"entailment_AB", "entailment_BA", "SemEval_set"}}
	for _, p := range read(f, "sick/SICK.txt", s, corpus.ReadPairs) {
		if p.Extra[2] == "TEST" {
			both := strings.Contains(p.Extra[0], "entails") && strings.Contains(p.Extra[1], "entails")
			examples = append(examples, newExample(p.A, p.B, both, "sick"))
		}
	}
	return examples
}
