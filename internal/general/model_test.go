package general

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/boost"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	vectors "github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

type fixture struct {
	*Model
	annotator *english.Annotator
	extractor *feature.Extractor
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newFixture() fixture {
	return fixture{must(Default()), must(english.Default()), must(feature.New(feature.Settings{Vectors: must(vectors.English())}))}
}

func (f fixture) pair(a, b string) text.Pair {
	return text.Pair{A: must(text.Analyze(f.annotator, a)), B: must(text.Analyze(f.annotator, b))}
}

func (f fixture) row(a, b string) []float64 {
	p, e := f.pair(a, b), f.extractor
	return e.Append(nil, e.Pair(e.Prepare(p.A), e.Prepare(p.B)))
}

func (f fixture) probability(a, b string) float64 {
	slope, intercept := f.Platt()
	return 1 / (1 + math.Exp(-slope*f.Score(f.row(a, b))-intercept))
}

const (
	newsA = "The regional carrier said on Tuesday that it would cut 1,200 jobs and close two maintenance bases by the end of next year."
	newsB = "Two maintenance bases will shut and 1,200 jobs will go before the end of next year, the regional airline announced."
)

func TestModelMatchesItsResources(t *testing.T) {
	f := newFixture()
	if !slices.Equal(f.Features(), f.extractor.Names()) {
		t.Error("the model was trained with other features")
	}
	if f.Annotator() != f.annotator.Identity() || f.Vectors() != must(vectors.English()).Identity() {
		t.Errorf("the model was trained with %v and %v", f.Annotator(), f.Vectors())
	}
}

func TestProbabilityFallsWithSimilarity(t *testing.T) {
	f := newFixture()
	previous := 1.0
	for _, other := range []string{
		newsA,
		newsB,
		"The regional carrier said on Tuesday that it would order twelve new planes.",
		"Fresh basil gives homemade tomato soup a sweet smell.",
	} {
		p := f.probability(newsA, other)
		if p >= previous {
			t.Errorf("%q has %.4f, after %.4f", other, p, previous)
		}
		previous = p
	}
	if previous > 0.01 {
		t.Errorf("unrelated texts have %.4f", previous)
	}
}

func TestContributionsSumExactly(t *testing.T) {
	f := newFixture()
	random := rand.New(rand.NewPCG(1, 2))
	near, far := f.row("The dog bit the man.", "The man bit the dog."), f.row(newsA, newsB)
	firstBase, _ := f.Contributions(near)
	for range 500 {
		row := slices.Clone(near)
		for i := range row {
			row[i] += random.Float64() * (far[i] - near[i])
		}
		base, shares := f.Contributions(row)
		sum := base
		for _, share := range shares {
			sum += share
		}
		if sum != f.Score(row) || base != firstBase {
			t.Fatalf("base %v (first %v) and the shares sum to %v, and the score is %v", base, firstBase, sum, f.Score(row))
		}
	}
}

func TestBadRowScoresNaN(t *testing.T) {
	f := newFixture()
	row := f.row(newsA, newsB)
	for _, bad := range [][]float64{row[1:], append([]float64{math.Inf(1)}, row[1:]...), append([]float64{math.NaN()}, row[1:]...)} {
		if score := f.Score(bad); !math.IsNaN(score) {
			t.Errorf("score %v", score)
		}
	}
}

func TestFragments(t *testing.T) {
	f := newFixture()
	const plain = "The bridge will reopen to traffic in May."
	for longer, ancillary := range map[string]bool{
		"The bridge will reopen to traffic in May, a city spokesman told reporters.":            true,
		"The bridge will reopen to traffic in May if engineers find no cracks in its supports.": false,
	} {
		p := f.pair(plain, longer)
		fragment, ok := atf.Find(p, atf.Settings{})
		if score := f.ScoreFragment(p, fragment); !ok || score > 0 != ancillary {
			t.Errorf("fragment %q scores %.2f", fragment.Text, score)
		}
	}
}

func TestSaveGivesTheEmbeddedFile(t *testing.T) {
	var saved bytes.Buffer
	if err := must(Load(bytes.NewReader(embedded))).Save(&saved); err != nil || !bytes.Equal(saved.Bytes(), embedded) {
		t.Errorf("the saved model differs (error %v)", err)
	}
}

func FuzzLoad(f *testing.F) {
	small := New(Parts{
		Features: []string{"x"},
		Linear:   Linear{Weights: []float64{1}, Means: []float64{0}, Scales: []float64{1}},
		Gate:     Gate{Ramps: []Ramp{{To: 1}}},
		Forest:   new(boost.Forest),
	})
	f.Add(small.encode().Payload())
	f.Fuzz(func(t *testing.T, payload []byte) {
		m, err := decode(wire.NewDecoder(payload), nil)
		if err != nil {
			return
		}
		row := make([]float64, len(m.Features()))
		m.Score(row)
		if _, shares := m.Contributions(row); len(shares) != len(row) {
			t.Errorf("%d shares for %d features", len(shares), len(row))
		}
	})
}

func BenchmarkScore(b *testing.B) {
	f := newFixture()
	row := f.row(newsA, newsB)
	for b.Loop() {
		f.Score(row)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		must(decode(format.Open(embedded)))
	}
}
