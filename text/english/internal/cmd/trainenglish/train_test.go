package main

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

func TestLSTMGradientMatchesFiniteDifferences(t *testing.T) {
	for _, reverse := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 1))
		l, spans := newLSTM(16, 16, reverse, random), []span{{0, 5}, {5, 3}, {8, 1}}
		x, dy := newParameter(9, 16, 1, random), newParameter(9, 32, 1, random)
		loss := func() (sum float64) {
			var y matrix
			y.reset(9, 32)
			l.forward(&y, &x.matrix, spans)
			for i, v := range y.data {
				sum += float64(v * dy.data[i])
			}
			return sum
		}
		loss()
		l.backward(&x.gradient, &x.matrix, &dy.matrix, spans)
		for k, p := range []*parameter{x, l.input.weights, l.input.bias, l.hidden.weights} {
			for range 30 {
				const step = 0.005
				i := random.IntN(p.rows * p.cols)
				p.data[i] += step
				above := loss()
				p.data[i] -= 2 * step
				want := (above - loss()) / (2 * step)
				p.data[i] += step
				if got := float64(p.gradient.data[i]); math.Abs(got-want) > 0.003 {
					t.Errorf("parameter %d, element %d: gradient %g, want %g", k, i, got, want)
				}
			}
		}
	}
}

// bestReachable finds by brute force the most gold arcs that a state can end with.
func bestReachable(s model.State, heads []int) (best int) {
	if s.Done() {
		for i, head := range heads {
			if s.Words[i].Head == head {
				best++
			}
		}
	}
	for a := range model.Actions {
		if s.Allows(a) {
			best = max(best, bestReachable(after(s, a), heads))
		}
	}
	return best
}

func after(s model.State, a model.Action) model.State {
	s.Stack, s.Words = slices.Clone(s.Stack), slices.Clone(s.Words)
	s.Apply(a, 1)
	return s
}

func TestCostsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	randomAction := func(s *model.State) model.Action {
		return s.Best([]float32{random.Float32(), random.Float32(), random.Float32()})
	}
	for range 200 {
		var s model.State
		heads := make([]int, 2+random.IntN(5))
		for s.Reset(len(heads)); !s.Done(); {
			s.Apply(randomAction(&s), 1)
		}
		for i := range heads {
			heads[i] = s.Words[i].Head
		}
		// The costs ignore the rule of a single root, so they are exact only until the first mistake.
		for s.Reset(len(heads)); !s.Done(); {
			a := randomAction(&s)
			next := after(s, a)
			harmless := bestReachable(next, heads) == len(heads)
			if len(s.Stack) > 0 && (costs(&s, heads)[a] == 0) != harmless {
				t.Fatalf("heads %v, state %v: action %d has costs %v", heads, s, a, costs(&s, heads))
			}
			if harmless {
				s = next
			}
		}
	}
}

// tinyFiles writes a treebank of two sentences, and a dictionary and vectors for it.
func tinyFiles(t *testing.T) files {
	folder := t.TempDir()
	write := func(name, content string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	var treebank strings.Builder
	for _, s := range []string{
		"The/the/DT/2/det mice/mouse/NNS/3/nsubj chased/chase/VBD/0/root cats/cat/NNS/3/obj of/of/IN/6/case Rome/rome/NNP/4/nmod ./././3/punct",
		"Chase/chase/VB/0/root the/the/DT/4/det big/big/JJ/4/amod cats/cat/NNS/1/obj",
	} {
		for i, token := range strings.Fields(s) {
			f := strings.Split(token, "/")
			treebank.WriteString(strings.Join([]string{strconv.Itoa(i + 1), f[0], f[1], "X", f[2], "_", f[3], f[4], "_", "_\n"}, "\t"))
		}
		treebank.WriteString("\n")
	}
	for _, class := range wordClasses {
		write("index."+class, "  1 licence\ncat n\nchase v\nmouse n\n")
		write(class+".exc", "mice mouse\n")
	}
	write("cntlist.rev", "cat%1:05:00:: 1 18\n")
	train := write("train.conllu", strings.Repeat(treebank.String(), 20))
	return files{train, train, folder, write("vectors.txt", "cats 1 0\ndogs 1 0.1\nthe 0 1\n"), filepath.Join(folder, "model")}
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	f := tinyFiles(t)
	var saved [2][]byte
	for i := range saved {
		err := run(f, settings{epochs: 9, batchWords: 8, layers: 2, cells: 16, width: 16, rate: 0.02, dropout: 0.1, seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		if saved[i], err = os.ReadFile(f.output); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(saved[0], saved[1]) {
		t.Error("the same seed gave two models")
	}
	m, err := model.Open(saved[0])
	if err != nil {
		t.Fatal(err)
	}
	treebank, err := readTreebank(f.train)
	if err != nil {
		t.Fatal(err)
	}
	if tally := evaluate(m, treebank); min(tally.Tags, tally.Lemmas, tally.Arcs) < tally.Tokens {
		t.Errorf("on its training data the saved model has %v", tally)
	}

	random := rand.New(rand.NewPCG(3, 3))
	for range 1000 {
		varied := text.Sentence{Tokens: vary(treebank[0], random)}
		for i := range varied.Tokens {
			token := &varied.Tokens[i]
			token.Start, token.End = 0, 0
			if token.Relation == "nsubj" && varied.Tokens[token.Parent()].Lemma != "chase" {
				t.Fatalf("the subject has lost its verb in %v", varied.Tokens)
			}
		}
		if err := varied.Validate(); err != nil {
			t.Fatal(err)
		}
	}
}
