package factorize

import (
	"bytes"
	"context"
	"os"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/sparse"
)

func saved(t *testing.T, m *Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestSavedModelsGiveTheSameCodes(t *testing.T) {
	x := textLike(90, 300, 10)
	for name, fit := range fitters {
		model := must(fit(t, x, 21, 0))
		for _, m := range []*Model{model, model.Compact()} {
			loaded := must(Load(bytes.NewReader(saved(t, m))))
			codes := must(loaded.Project(t.Context(), x, 0))
			if !mat.Equal(codes, must(m.Project(t.Context(), x, 0))) || loaded.Report() != m.Report() {
				t.Errorf("%s changed on loading", name)
			}
			if !mat.EqualApprox(codes, must(model.Project(t.Context(), x, 0)), 1e-5) {
				t.Errorf("%s changed on compacting", name)
			}
		}
		if full, compact := len(saved(t, model)), len(saved(t, model.Compact())); compact > full*4/5 {
			t.Errorf("%s: %d bytes compact, %d in full", name, compact, full)
		}
	}
}

func TestDamageIsDetected(t *testing.T) {
	file := saved(t, must(SVD(t.Context(), planted(1, 5, 6, 2), 2, SVDSettings{})))
	for i := range file {
		flipped := bytes.Clone(file)
		flipped[i] ^= 1
		if errorOf(Load(bytes.NewReader(flipped))) == nil || errorOf(Load(bytes.NewReader(file[:i]))) == nil {
			t.Errorf("damage at byte %d went unnoticed", i)
		}
	}
}

func TestAHugeClaimedBasisIsRefused(t *testing.T) {
	var e wire.Encoder
	e.Int(1 << 30)
	e.Int(1 << 30)
	e.Bytes(nil)
	e.Bool(true)
	e.Floats(nil)
	d := wire.NewDecoder(e.Payload())
	if decodeTable(d, 1<<30); d.Err() == nil {
		t.Error("no error")
	}
}

func FuzzLoad(f *testing.F) {
	x, ctx := planted(1, 6, 5, 3), context.Background()
	for _, m := range []*Model{must(SVD(ctx, x, 2, SVDSettings{})), must(NMF(ctx, x, 3, NMFSettings{})).Compact()} {
		var e wire.Encoder
		m.encode(&e)
		f.Add(e.Payload())
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		var e wire.Encoder
		var file bytes.Buffer
		must(e.Write(payload))
		if err := format.Write(&file, &e); err != nil {
			t.Fatal(err)
		}
		m, err := Load(&file)
		if err != nil {
			return
		}
		row := randomDense(1, 1, m.Columns(), 1).RawRowView(0)
		if code, err := m.ProjectRow(sparse.FromDense(row)); err == nil && (len(code) != m.K() || !allFinite(code)) {
			t.Errorf("code %v", code)
		}
		if again := must(Load(bytes.NewReader(saved(t, m)))); !mat.Equal(again.Basis(), m.Basis()) {
			t.Error("the basis changed on saving again")
		}
	})
}

func TestReleasedFilesKeepTheirCodes(t *testing.T) {
	row := sparse.Vector{Indexes: []int32{0, 1, 3, 7, 12}, Values: []float64{1, 2, 3, 4, 5}}
	for name, want := range map[string][]float64{
		"nmf": {0, 3.352689311068863},
		"svd": {1.1663421645762306, 3.197845725916177},
	} {
		model := must(Load(bytes.NewReader(must(os.ReadFile("testdata/" + name + "-v1.model")))))
		if got := must(model.ProjectRow(row)); !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
