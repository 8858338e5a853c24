package treesvm_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/treesvm"
)

var addModels = flag.Bool("add-models", false, "write a model and its scores to testdata for each kind that has none")

// kinds has a model for each task, form of example and kernel. What a kind's line
// function gives for the seed 2 must not change, since testdata has its scores.
var kinds = map[string]struct {
	line     func(int, toy) string
	settings treesvm.Settings
}{
	"classes": {classLine, treesvm.Settings{Kernel: kernelOf("norm(ptk(maxlen=2)) + 0.5*norm(linear(bow))")}},
	"binary":  {classLine, treesvm.Settings{Kernel: kernelOf("norm(sptk) * rbf(f)"), Positive: []string{"LOC"}}},
	"regress": {gradeLine, treesvm.Settings{Kernel: kernelOf("stk(leaves=true) + poly(f)"), Task: treesvm.Regress}},
	"rank": {func(i int, q toy) string {
		return fmt.Sprintf("%d qid:%d |BT| (S %s) |BT| |ET| 2:%v |EV|", int(q.grade), i%3, q.noun, q.number)
	}, treesvm.Settings{Kernel: kernelOf("st + linear"), Task: treesvm.Rank}},
	"pairs": {func(i int, q toy) string {
		return fmt.Sprintf("%d |<| %s |,| %s |>|", i%2, q.blocks(), toys(1, uint64(i))[0].blocks())
	}, treesvm.Settings{Kernel: kernelOf("ptk + pref(linear(bow)) + left(stk) + right(rbf(f))")}},
	"text": {textLine, treesvm.Settings{Kernel: kernelOf("sptk(cgrct) + sptk(clct) + ptk(grct) + ptk(lct) + ptk(loct) + linear(bow)")}},
	"text-pairs": {func(i int, q toy) string {
		return fmt.Sprintf("%v\tWe %s a %s.\tThey did %s the dog.", q.grade, q.verb, q.noun, toys(1, uint64(i))[0].verb)
	}, treesvm.Settings{Kernel: kernelOf("sptk(shallow) + ptk(lct)"), Task: treesvm.Regress}},
}

func predictions(m *treesvm.Model, examples []corpus.Example) (all []treesvm.Prediction) {
	for _, e := range examples {
		all = append(all, must(m.Predict(e)))
	}
	return all
}

func TestSavedModelsKeepTheirScores(t *testing.T) {
	for name, kind := range kinds {
		m, tests := must(treesvm.Fit(t.Context(), toyFile(15, 1, kind.line), withResources(kind.settings))), toyFile(5, 2, kind.line)
		file, want := saved(t, m), predictions(m, tests)
		loaded := must(treesvm.Load(bytes.NewReader(file), resources()))
		if got := predictions(loaded, tests); fmt.Sprint(got) != fmt.Sprint(want) || !bytes.Equal(saved(t, loaded), file) {
			t.Errorf("%s: loading changed the model, and %v to %v", name, want, got)
		}

		path := filepath.Join("testdata", name+".v1")
		if _, err := os.Stat(path); err != nil && *addModels {
			if err := errors.Join(os.WriteFile(path, file, 0o666), os.WriteFile(path+".json", must(json.Marshal(want)), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
		var released []treesvm.Prediction
		if err := json.Unmarshal(must(os.ReadFile(path+".json")), &released); err != nil {
			t.Fatal(err)
		}
		for i, p := range predictions(must(treesvm.Load(bytes.NewReader(must(os.ReadFile(path))), resources())), tests) {
			near(t, path, p.Score, released[i].Score, 1e-6)
			if p.Label != released[i].Label {
				t.Errorf("%s: example %d is %s, and was %s", path, i, p.Label, released[i].Label)
			}
		}
	}
}

type otherAnnotator struct{ text.Annotator }

func TestLoadingChecksResources(t *testing.T) {
	s := withResources(kinds["text"].settings)
	s.VectorsPath = "vectors.bin"
	file := saved(t, must(treesvm.Fit(t.Context(), toyFile(6, 1, textLine), s)))
	load := func(s treesvm.LoadSettings) error { return failure(treesvm.Load(bytes.NewReader(file), s)) }
	find := func(source treesvm.VectorsSource) (*wordvec.Vectors, error) {
		if source != (treesvm.VectorsSource{Identity: s.Vectors.Identity(), Words: s.Vectors.Len(), Path: "vectors.bin"}) {
			t.Errorf("asked for %+v", source)
		}
		return s.Vectors, nil
	}
	for i, c := range []struct{ got, want error }{
		{load(treesvm.LoadSettings{Vectors: s.Vectors}), treesvm.ErrWrongAnnotator},
		{load(treesvm.LoadSettings{Vectors: s.Vectors, Annotator: otherAnnotator{s.Annotator}}), treesvm.ErrWrongAnnotator},
		{load(treesvm.LoadSettings{Annotator: s.Annotator}), treesvm.ErrWrongVectors},
		{load(treesvm.LoadSettings{Annotator: s.Annotator, Vectors: must(wordvec.New([]string{"a"}, [][]float32{{1}}))}), treesvm.ErrWrongVectors},
		{load(treesvm.LoadSettings{Annotator: s.Annotator, FindVectors: find}), nil},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	expectError(t, load(treesvm.LoadSettings{MaxBytes: 10}), "MaxBytes")
}

// envelope gives a payload a valid header and checksum.
func envelope(payload []byte, version int) *bytes.Buffer {
	var e wire.Encoder
	var file bytes.Buffer
	must(e.Write(payload))
	if err := (wire.Format{Kind: "tree kernel model", Version: version}).Write(&file, &e); err != nil {
		panic(err)
	}
	return &file
}

func payloadOf(file []byte) []byte {
	const header, checksum = 48, 4
	return file[header : len(file)-checksum]
}

func TestDamagedAndNewerFiles(t *testing.T) {
	file := must(os.ReadFile("testdata/pairs.v1"))
	for i := 0; i < len(file); i += 37 {
		changed := bytes.Clone(file)
		changed[i] ^= 1
		for _, bad := range [][]byte{file[:i], changed} {
			if _, err := treesvm.Load(bytes.NewReader(bad), treesvm.LoadSettings{}); !errors.Is(err, treesvm.ErrDamaged) {
				t.Fatalf("at byte %d: got %v", i, err)
			}
		}
	}
	for _, newer := range []*bytes.Buffer{envelope(payloadOf(file), 2), envelope(bytes.Replace(payloadOf(file), []byte("pref("), []byte("next("), 1), 1)} {
		if _, err := treesvm.Load(newer, treesvm.LoadSettings{}); !errors.Is(err, treesvm.ErrNewer) {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"classes", "regress", "rank", "pairs"} {
		f.Add(payloadOf(must(os.ReadFile("testdata/" + name + ".v1"))))
	}
	examples := toyFile(2, 2, classLine)
	f.Fuzz(func(t *testing.T, payload []byte) {
		m, err := treesvm.Load(envelope(payload, 1), treesvm.LoadSettings{})
		if err != nil {
			return
		}
		p, err := m.Predict(examples[0])
		if err == nil && (p.Label == "") != (m.Task() != treesvm.Classify) && !slices.Contains(m.Classes(), "") {
			t.Errorf("a model to %v gave %+v", m.Task(), p)
		}
	})
}
