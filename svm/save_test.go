package svm_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
)

var update = flag.Bool("update", false, "write a model to testdata for each format that has none")

// saveable is a model of any kind, reduced to what the tests need.
type saveable struct {
	save  func(io.Writer) error
	score float64 // of probe
}

var (
	probe       = []float64{0.4, -1, 0.5}
	sparseProbe = sparse.FromDense(probe)
)

func ofModel(m *svm.Model[sparse.Vector], err error) (saveable, error) {
	if err != nil {
		return saveable{}, err
	}
	return saveable{func(w io.Writer) error { return m.Save(w, svm.RowCodec[sparse.Vector]{}) }, m.Score(sparseProbe)}, nil
}

func ofOneAgainstAll(m *svm.OneAgainstAll[[]float64], err error) (saveable, error) {
	if err != nil {
		return saveable{}, err
	}
	return saveable{func(w io.Writer) error { return m.Save(w, svm.RowCodec[[]float64]{}) }, m.Scores(probe)[1]}, nil
}

func ofLinear[R svm.Row](x R) func(*svm.Linear[R], error) (saveable, error) {
	return func(m *svm.Linear[R], err error) (saveable, error) {
		if err != nil {
			return saveable{}, err
		}
		return saveable{m.Save, m.Score(x)}, nil
	}
}

type format struct {
	kind    string
	trained saveable
	load    func(io.Reader) (saveable, error)
}

func formats(ctx context.Context) []format {
	rows, ys := denseData(12, 3)
	dot := kernel.SparseLinear()
	return []format{
		{"kernel SVM", must(ofModel(svm.Train(ctx, dot, toSparse(rows), ys, svm.Settings{}))),
			func(r io.Reader) (saveable, error) {
				return ofModel(svm.LoadModel(r, dot, svm.RowCodec[sparse.Vector]{}))
			}},
		{"one-against-all SVM", must(ofOneAgainstAll(svm.TrainOneAgainstAll(ctx, kernel.Linear(), rows, thirds(rows), svm.Settings{}))),
			func(r io.Reader) (saveable, error) {
				return ofOneAgainstAll(svm.LoadOneAgainstAll(r, kernel.Linear(), svm.RowCodec[[]float64]{}))
			}},
		{"dense linear SVM", must(ofLinear(probe)(svm.TrainLinear(ctx, rows, ys, svm.LinearSettings{}))),
			func(r io.Reader) (saveable, error) { return ofLinear(probe)(svm.LoadLinear[[]float64](r)) }},
		{"sparse linear SVM", must(ofLinear(sparseProbe)(svm.TrainLinear(ctx, toSparse(rows), ys, svm.LinearSettings{}))),
			func(r io.Reader) (saveable, error) { return ofLinear(sparseProbe)(svm.LoadLinear[sparse.Vector](r)) }},
	}
}

func (s saveable) bytes(t testing.TB) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := s.save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestSavedModelsReturnUnchanged(t *testing.T) {
	for _, f := range formats(t.Context()) {
		file := f.trained.bytes(t)
		stream := bytes.NewReader(append(file, "next"...))
		loaded := must(f.load(stream))
		if loaded.score != f.trained.score || !bytes.Equal(loaded.bytes(t), file) || stream.Len() != len("next") {
			t.Errorf("%s: the score went from %v to %v, and %d bytes are left", f.kind, f.trained.score, loaded.score, stream.Len())
		}
		for i := range file {
			flipped := slices.Clone(file)
			flipped[i] ^= 1
			if failure(f.load(bytes.NewReader(flipped))) == nil || failure(f.load(bytes.NewReader(file[:i]))) == nil {
				t.Fatalf("%s: damage at byte %d went unnoticed", f.kind, i)
			}
		}
	}
}

func TestFilesOfVersion1KeepTheirScores(t *testing.T) {
	scores := []float64{0.1166814909, -1.676904791, 0.1837865516, 0.1837865516}
	for i, f := range formats(t.Context()) {
		name := "testdata/" + strings.ReplaceAll(strings.TrimSuffix(f.kind, " SVM"), " ", "-") + ".v1"
		if _, err := os.Stat(name); *update && err != nil {
			if err := os.WriteFile(name, f.trained.bytes(t), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		near(t, name, must(f.load(bytes.NewReader(must(os.ReadFile(name))))).score, scores[i], 1e-8)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestSavingAndLoadingReportFaults(t *testing.T) {
	all := formats(t.Context())
	for i, f := range all {
		if err := f.trained.save(fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: saving to a full disk gave %v", f.kind, err)
		}
		other := all[(i+1)%len(all)]
		if err := failure(other.load(bytes.NewReader(f.trained.bytes(t)))); err == nil || !strings.Contains(err.Error(), f.kind) {
			t.Errorf("loading a %s as a %s gave %v", f.kind, other.kind, err)
		}
	}
	unloadable := must(svm.NewModel(kernel.Linear(), [][]float64{{math.NaN()}}, []float64{1}, 0))
	if err := unloadable.Save(io.Discard, svm.RowCodec[[]float64]{}); err == nil || !strings.Contains(err.Error(), "support vector 0") {
		t.Errorf("saving a row that could not be loaded gave %v", err)
	}
}

func TestLoadingNoticesAnotherKernel(t *testing.T) {
	rows, ys := denseData(30, 3)
	var file bytes.Buffer
	if err := must(svm.Train(t.Context(), kernel.RBF(0.3), rows, ys, svm.Settings{})).Save(&file, svm.RowCodec[[]float64]{}); err != nil {
		t.Fatal(err)
	}
	load := func(k kernel.Kernel[[]float64]) error {
		return failure(svm.LoadModel(bytes.NewReader(file.Bytes()), k, svm.RowCodec[[]float64]{}))
	}
	if err := load(kernel.Func[[]float64](gaussian)); err != nil {
		t.Errorf("an equal kernel gave %v", err)
	}
	if err := load(kernel.RBF(0.31)); err == nil || !strings.Contains(err.Error(), "another kernel") {
		t.Errorf("another gamma gave %v", err)
	}
}

// FuzzLoad varies the payload inside a valid envelope. Whatever loads must score
// and save.
func FuzzLoad(f *testing.F) {
	all := formats(f.Context())
	for i, format := range all {
		d := must(wire.Format{Kind: format.kind, Version: 1}.Open(format.trained.bytes(f)))
		f.Add(uint8(i), must(io.ReadAll(d)))
	}
	f.Fuzz(func(t *testing.T, which uint8, payload []byte) {
		format := all[int(which)%len(all)]
		var e wire.Encoder
		must(e.Write(payload))
		var file bytes.Buffer
		if err := (wire.Format{Kind: format.kind, Version: 1}).Write(&file, &e); err != nil {
			t.Fatal(err)
		}
		if m, err := format.load(&file); err == nil {
			again := must(format.load(bytes.NewReader(m.bytes(t))))
			if again.score != m.score && !math.IsNaN(m.score) {
				t.Errorf("saving changed the score from %v to %v", m.score, again.score)
			}
		}
	})
}
