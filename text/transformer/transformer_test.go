package transformer_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

// The expected values are those of transformers 5.27 on the same tiny models. The row is
// an encoder's last piece, or a classifier's first position.
func TestAgreesWithPyTorch(t *testing.T) {
	for line := range bytes.Lines(must(os.ReadFile("testdata/tiny.jsonl"))(t)) {
		var want struct {
			Type        string
			Texts       []string
			Output, Row []float32
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}

		for inFloat32, tolerance := range map[bool]float64{true: 2e-5, false: 0.08} {
			s := transformer.Settings{Float32: inFloat32, Truncate: true}
			var output, row []float32
			var truncated bool
			if len(want.Texts) == 1 {
				got := encode(t, tinyEncoder(t, want.Type, s), want.Texts[0])
				output, row, truncated = got.Vector, got.Pieces[len(got.Pieces)-1].Vector, got.Truncated
			} else {
				got := must(tinyClassifier(t, want.Type, s).Process(t.Context(), [][2]string{[2]string(want.Texts)}))(t)[0]
				output, row, truncated = got.Logits, got.Hidden, got.Truncated
			}

			if d := max(distance(output, want.Output), distance(row, want.Row)); !(d <= tolerance) {
				t.Errorf("%s, float32 %t, %.20q: off by %g", want.Type, inFloat32, want.Texts, d)
			}
			if isLong := len(want.Texts[0]) > 200; truncated != isLong {
				t.Errorf("%s, %.20q: Truncated is %t", want.Type, want.Texts, truncated)
			}
		}
	}
}

func randomTexts(n int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("the cat dog is not walking quickly, 42 é ?")
	texts := make([]string, n)
	for i := range texts {
		for range random.IntN(1 + 3*i) {
			texts[i] += words[random.IntN(len(words))] + " "
		}
	}
	return texts
}

// checkIndependence runs the inputs singly on one step, and from several goroutines, in
// batches of different sizes, on the other.
func checkIndependence[In, Out any](t *testing.T, single, batched text.Step[In, Out], inputs []In) {
	t.Helper()
	var want []Out
	for i := range inputs {
		want = append(want, must(single.Process(t.Context(), inputs[i:i+1]))(t)...)
	}

	var group sync.WaitGroup
	for _, size := range []int{2, 5, len(inputs)} {
		group.Go(func() {
			var got []Out
			for batch := range slices.Chunk(inputs, size) {
				outputs, err := batched.Process(t.Context(), batch)
				if err != nil {
					t.Error(err)
				}
				got = append(got, outputs...)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("batches of %d change the results", size)
			}
		})
	}
	group.Wait()
}

func TestResultsDependOnNeitherBatchNorWorkers(t *testing.T) {
	texts := randomTexts(20)
	var pairs [][2]string
	for i := range texts {
		pairs = append(pairs, [2]string{texts[i], texts[i/2]})
	}
	for _, modelType := range modelTypes {
		for _, inFloat32 := range []bool{false, true} {
			t.Run(fmt.Sprint(modelType, inFloat32), func(t *testing.T) {
				one, three := transformer.Settings{Float32: inFloat32, Workers: 1}, transformer.Settings{Float32: inFloat32, Workers: 3}
				checkIndependence(t, tinyEncoder(t, modelType, one), tinyEncoder(t, modelType, three), texts)
				if modelType != "mpnet" {
					checkIndependence(t, tinyClassifier(t, modelType, one), tinyClassifier(t, modelType, three), pairs)
				}
			})
		}
	}
}

func TestPiecesBelongToTheTextAlone(t *testing.T) {
	const input = "the dog  barked"
	for _, modelType := range modelTypes {
		e := tinyEncoder(t, modelType, transformer.Settings{Prefix: "query: "})
		got := encode(t, e, input)
		var covered []string
		for _, piece := range got.Pieces {
			if piece.Start < piece.End {
				covered = append(covered, input[piece.Start:piece.End])
			}
		}
		if want := []string{"the", "dog", "b", "a", "r", "k", "ed"}; !slices.Equal(covered, want) {
			t.Errorf("%s: got the pieces %q, want %q", modelType, covered, want)
		}

		spelled := encode(t, tinyEncoder(t, modelType, transformer.Settings{}), "query: "+input)
		first, want := got.Pieces[0], spelled.Pieces[2]
		if !slices.Equal(got.Vector, spelled.Vector) || first.ID != want.ID || !slices.Equal(first.Vector, want.Vector) {
			t.Errorf("%s: the prefix is not as if it were in the text", modelType)
		}

		bare := encode(t, tinyEncoder(t, modelType, transformer.Settings{Prefix: "query: ", OmitPieces: true}), input)
		if bare.Pieces != nil || !slices.Equal(bare.Vector, got.Vector) {
			t.Errorf("%s: OmitPieces left %d pieces, or changed the vector", modelType, len(bare.Pieces))
		}
	}
}

func TestALongTextIsEncodedInWindows(t *testing.T) {
	// Each window has room for 8 pieces. An equal share would cut "barked", which has 5.
	parts := []string{"the cat is on", "barked the dog", "he bought my car"}
	dir := transformertest.Folder(t, transformertest.Model{MaxLength: 12})
	os.Remove(dir + "/modules.json") // Without normalising, the mean can be checked.
	e := encoderIn(t, dir, transformer.Settings{Prefix: "query: "})
	parts[0] += " a"
	parts[2] += " and it"
	got := encode(t, e, strings.Join(parts, " "))
	if got.Windows != len(parts) || got.Truncated {
		t.Fatalf("got %d windows, and Truncated %t", got.Windows, got.Truncated)
	}

	want, rest := make([]float32, e.Dimensions()), got.Pieces
	for _, part := range parts {
		alone := encode(t, e, part)
		for i, value := range alone.Vector {
			want[i] += value * float32(len(alone.Pieces)) / float32(len(got.Pieces))
		}
		for i, piece := range alone.Pieces {
			if !slices.Equal(rest[i].Vector, piece.Vector) {
				t.Fatalf("%q is not a window of its own", part)
			}
		}
		rest = rest[len(alone.Pieces):]
	}
	if d := distance(got.Vector, want); d > 1e-6 || len(rest) > 0 {
		t.Errorf("the vector is off by %g, and %d pieces are left over", d, len(rest))
	}
}

func TestPooling(t *testing.T) {
	dir := transformertest.Folder(t, transformertest.Model{})
	edit(t, dir, "modules.json", content(`[{"path": "1_Pooling", "type": "a.b.Pooling"}]`))
	pooled := func(p transformer.Pooling, input string) text.Encoding {
		return encode(t, encoderIn(t, dir, transformer.Settings{Pooling: p}), input)
	}

	// The mean and the first position give away the last, and the greatest must follow from the three.
	mean, first, greatest := pooled("", "cat"), pooled(transformer.PoolFirst, "cat").Vector, pooled(transformer.PoolMax, "cat").Vector
	want := make([]float32, len(first))
	for i, piece := range mean.Pieces[0].Vector {
		want[i] = max(first[i], piece, 3*mean.Vector[i]-first[i]-piece)
	}
	if d := distance(greatest, want); d > 1e-5 || distance(first, mean.Vector) < 0.1 {
		t.Errorf("the poolings disagree by %g", d)
	}

	for _, file := range []string{`{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}`, `{"pooling_mode": "cls"}`, `{"pooling_mode": ["cls"]}`} {
		edit(t, dir, "1_Pooling/config.json", content(file))
		if !slices.Equal(pooled("", "cat").Vector, first) {
			t.Errorf("%s is not followed", file)
		}
	}
}

func TestTheFoldersPromptAndLowerCase(t *testing.T) {
	dir := transformertest.Folder(t, transformertest.Model{Type: "deberta-v2"})
	want := encode(t, encoderIn(t, dir, transformer.Settings{Prefix: "query: "}), "the cat")
	edit(t, dir, "sentence_bert_config.json", replacing("false", "true"))
	edit(t, dir, "config_sentence_transformers.json", content(`{"prompts": {"q": "Query: "}, "default_prompt_name": "q"}`))
	if got := encode(t, encoderIn(t, dir, transformer.Settings{}), "The CAT"); !reflect.DeepEqual(got, want) {
		t.Error("the folder's settings are not followed")
	}
}

func TestBadTexts(t *testing.T) {
	s := transformer.Settings{MaxBytes: 10}
	e, c := tinyEncoder(t, "bert", s), tinyClassifier(t, "bert", s)
	for input, want := range map[string]error{"a\xff": text.ErrInvalidUTF8, "eleven byte": text.ErrTooLong, " ": nil} {
		_, err := e.Process(t.Context(), []string{"a", input})
		if !errors.Is(err, want) || err != nil && !strings.Contains(err.Error(), "text 2") {
			t.Errorf("encoding %q: got %v, want %v", input, err, want)
		}
		_, err = c.Process(t.Context(), [][2]string{{"a", input}})
		if !errors.Is(err, want) || err != nil && !strings.Contains(err.Error(), "pair 1, text 2") {
			t.Errorf("classifying %q: got %v, want %v", input, err, want)
		}
	}
	if got := must(e.Process(t.Context(), nil))(t); len(got) != 0 {
		t.Errorf("got %d encodings of no text", len(got))
	}
}

// endingContext ends when it has been asked so many times.
type endingContext struct {
	context.Context
	left int
}

func (c *endingContext) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsBetweenLayers(t *testing.T) {
	e := tinyEncoder(t, "bert", transformer.Settings{Workers: 1})
	for asked := range 3 { // before the text, and before each layer
		if _, err := e.Process(&endingContext{t.Context(), asked}, []string{"a"}); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d questions: got %v", asked, err)
		}
	}
}

func TestSteadyUseAllocatesLittleButItsResults(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, empties pools at random")
	}
	e := tinyEncoder(t, "deberta-v2", transformer.Settings{Workers: 1})
	texts := slices.Repeat([]string{"the cat is not a dog"}, 32)
	// Each text has its vector, its pieces, their vectors and its sequence.
	if got := testing.AllocsPerRun(10, func() { must(e.Process(t.Context(), texts))(t) }); got > float64(4*len(texts)+20) {
		t.Errorf("%d texts took %v allocations", len(texts), got)
	}
}
