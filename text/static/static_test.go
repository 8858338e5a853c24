package static_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static"
)

var pieces = strings.Fields("[UNK] red green blue cat dog fish runs sleeps eats the")

// teacher sums a random vector for each word, of a length that grows with the word's, and
// so can be matched exactly, but not by the vectors that distilling starts from.
var teacher = text.NewStep(text.Identity{Name: "teacher"}, func(_ context.Context, input string) (text.Encoding, error) {
	e := text.Encoding{Vector: make([]float32, 16)}
	for word := range strings.FieldsSeq(input) {
		random := rand.New(rand.NewPCG(uint64(slices.Index(pieces, word)), 1))
		for k := range e.Vector {
			e.Vector[k] += float32(random.NormFloat64()) * float32(len(word)*len(word))
		}
	}
	return e, nil
})

func sentences(n int, seed uint64) []string {
	random, all := rand.New(rand.NewPCG(seed, 2)), make([]string, n)
	for i := range all {
		for range 2 + random.IntN(4) {
			all[i] += pieces[1+random.IntN(len(pieces)-1)] + " "
		}
	}
	return all
}

func distill(t testing.TB, s static.Settings) *static.Encoder {
	t.Helper()
	e, err := static.Distill(t.Context(), teacher, pieces, sentences(1000, 1), s)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func cosines(t *testing.T, e text.Encoder, texts []string) []float32 {
	t.Helper()
	encodings, err := text.Run(t.Context(), e, texts)
	if err != nil {
		t.Fatal(err)
	}
	all := make([]float32, len(texts)-1)
	for i := range all {
		a, b := encodings[i].Unit(), encodings[i+1].Unit()
		for k := range a {
			all[i] += a[k] * b[k]
		}
	}
	return all
}

func TestStudentKeepsTheTeachersCosines(t *testing.T) {
	fresh := sentences(100, 9)
	want := cosines(t, teacher, fresh)
	for i, got := range cosines(t, distill(t, static.Settings{}), fresh) {
		if got < want[i]-0.03 || got > want[i]+0.03 {
			t.Errorf("%q and %q: cosine %v, want %v", fresh[i], fresh[i+1], got, want[i])
		}
	}
}

func TestSavedEncoderIsTheSame(t *testing.T) {
	e := distill(t, static.Settings{Dim: 4, Workers: 1})
	if other := distill(t, static.Settings{Dim: 4, Workers: 3}); other.Identity() != e.Identity() || e.Dim() != 4 {
		t.Errorf("identities %v and %v, of length %d", e.Identity(), other.Identity(), e.Dim())
	}
	var file bytes.Buffer
	if err := e.Save(&file); err != nil {
		t.Fatal(err)
	}
	if _, err := static.Open(file.Bytes()[:file.Len()-1]); !errors.Is(err, wire.ErrDamaged) {
		t.Errorf("a truncated file gave %v", err)
	}
	loaded, err := static.Load(&file)
	if texts := sentences(5, 3); err != nil || loaded.Identity() != e.Identity() || !slices.Equal(cosines(t, loaded, texts), cosines(t, e, texts)) {
		t.Errorf("the loaded encoder differs; error %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	format := wire.Format{Kind: "static encoder", Version: 1}
	var file bytes.Buffer
	if err := distill(f, static.Settings{Dim: 2}).Save(&file); err != nil {
		f.Fatal(err)
	}
	seed, _ := format.Open(file.Bytes())
	f.Add(seed.Rest())
	f.Fuzz(func(t *testing.T, payload []byte) {
		var e wire.Encoder
		var file bytes.Buffer
		_, _ = e.Write(payload)
		_ = format.Write(&file, &e)
		if loaded, err := static.Load(&file); err == nil {
			if got, err := loaded.Process(t.Context(), []string{"the red fox"}); err != nil || len(got[0].Vector) != loaded.Dim() {
				t.Errorf("got %v, %v", got, err)
			}
		}
	})
}
