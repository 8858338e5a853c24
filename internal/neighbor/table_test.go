package neighbor

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/internal/wire"
)

// A cloud draws vectors. Each is a common part, one of some centres, and noise.
type cloud struct {
	name           string
	centres        int
	common, centre float32 // lengths, beside that of the noise
}

// Among random vectors the nearest stand out least. The narrow cloud has the cosines of
// an encoder such as E5, which are all above 0.7.
var clouds = []cloud{{"random", 1, 0, 0}, {"clustered", 1000, 0.3, 1}, {"narrow", 1000, 2.5, 1}}

func (c cloud) source(dim int) func() []float32 {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() []float32 {
		v := make([]float32, dim)
		for i := range v {
			v[i] = float32(random.NormFloat64())
		}
		return v
	}
	common, centres := noise(), make([][]float32, c.centres)
	for i := range centres {
		centres[i] = noise()
	}
	return func() []float32 {
		v, centre := noise(), centres[random.IntN(len(centres))]
		for i := range v {
			v[i] += c.common*common[i] + c.centre*centre[i]
		}
		return v
	}
}

func blas(v []float32) blas32.Vector { return blas32.Vector{N: len(v), Inc: 1, Data: v} }

const nearest = 10

// A trial is a table, some queries, and the slots nearest to each by unrounded vectors.
type trial struct {
	Table
	queries []*Profile
	want    []*leaders
}

// newTrial gives each text ten words, drawn by Zipf's law.
func newTrial(c cloud, size, dim, queries int, accept func(slot int) bool) *trial {
	draw, words := c.source(dim), rand.NewZipf(rand.New(rand.NewPCG(3, 4)), 1.1, 2, 100_000)
	profile := func(v []float32) *Profile {
		var text strings.Builder
		for range 10 {
			fmt.Fprint(&text, words.Uint64(), " ")
		}
		return NewProfile(text.String(), v)
	}

	t, vectors := new(trial), make([][]float32, queries)
	for i := range vectors {
		vectors[i] = draw()
		t.queries, t.want = append(t.queries, profile(vectors[i])), append(t.want, newLeaders(nearest))
	}
	for slot := range size {
		v := draw()
		t.Add(profile(v))
		length := float32(math.Sqrt(float64(blas32.Dot(blas(v), blas(v)))))
		for i := 0; i < queries && (accept == nil || accept(slot)); i++ {
			t.want[i].offer(scored{int32(slot), blas32.Dot(blas(v), blas(vectors[i])) / length})
		}
	}
	return t
}

func (t *trial) recall(accept func(slot int) bool) float64 {
	found := 0
	for i, query := range t.queries {
		for _, n := range t.VectorProbe(query).Near(nearest, Scope{To: t.Len(), Accept: accept}) {
			if slices.ContainsFunc(t.want[i].sorted(), func(s scored) bool { return int(s.slot) == n.Slot }) {
				found++
			}
		}
	}
	return float64(found) / float64(nearest*len(t.queries))
}

func TestScanFindsTheNearestWithAnyFilter(t *testing.T) {
	size := 10_000
	if testing.Short() {
		size = 1000
	}
	for _, c := range clouds[:2] {
		for _, every := range []int{1, 97} {
			accept := func(slot int) bool { return slot%every == 0 }
			if recall := newTrial(c, size, 192, 30, accept).recall(accept); recall < 0.95 {
				t.Errorf("%s vectors, one in %d accepted: recall %.3f", c.name, every, recall)
			}
		}
	}
}

var nearEntries = flag.Int("near-entries", 1_000_000, "the size of BenchmarkNear's table")

// BenchmarkNear times a whole search by relevance, and reports the share of the exact ten
// nearest vectors that the scan finds.
func BenchmarkNear(b *testing.B) {
	for _, c := range clouds {
		b.Run(c.name, func(b *testing.B) {
			t := newTrial(c, *nearEntries, 384, 40, nil)
			runtime.GC()
			for i := 0; b.Loop(); i++ {
				t.Probe(t.queries[i%len(t.queries)]).Near(nearest, t.All())
			}
			b.ReportMetric(t.recall(nil), "recall")
		})
	}
}

func TestWithinFindsWhatPassesTheCosine(t *testing.T) {
	const size, least = 2000, 0.5
	trial, total := newTrial(clouds[1], size, 64, 50, nil), 0
	for _, query := range trial.queries {
		want := 0
		for slot := range size {
			if query.cosine(trial.vector(slot)) >= least {
				want++
			}
		}
		if got := trial.VectorProbe(query).Within(least, size, trial.All()); len(got) != want {
			t.Errorf("%d within the cosine, want %d", len(got), want)
		}
		total += want
	}
	if total < 50 {
		t.Errorf("only %d pairs were tried", total)
	}
}

func TestBandsFindWhatOnlyJustPassesTheCosine(t *testing.T) {
	const size, queries = 3 * minBanded, 300
	table, draw := NewBandedTable(), clouds[0].source(192)
	vectors := make([][]float32, size)
	for slot := range vectors {
		vectors[slot] = draw()
		table.Add(NewProfile("", vectors[slot]))
	}

	for _, cosine := range []float64{0.86, 0.9, 0.97} {
		found := 0
		for slot, v := range vectors[:queries] {
			query := draw()
			blas32.Scal(float32(math.Tan(math.Acos(cosine))), blas(query))
			blas32.Axpy(1, blas(v), blas(query))
			probe := table.VectorProbe(NewProfile("", query))

			least := probe.query.cosine(table.vector(slot))
			pool, ok := probe.byBands(least, table.All())
			if ok && slices.Contains(pool, scored{int32(slot), least}) {
				found++
			}
			if pool, _ := probe.byBands(least, Scope{From: slot + 1, To: size}); len(pool) > 0 {
				t.Fatalf("%v is out of scope", pool)
			}
		}
		if found < queries*98/100 {
			t.Errorf("at cosine %v the bands found %d of %d", cosine, found, queries)
		}
	}
}

func TestEachRouteFindsWhatTheOtherCannot(t *testing.T) {
	table, draw := &newTrial(clouds[0], 2000, 384, 0, nil).Table, clouds[1].source(384)
	const sameVector, sameWords = 2000, 2001
	vector, report := draw(), strings.Repeat("qzx17 kernel panic after reboot ", 100)
	table.Add(NewProfile("physician purchase automobile", vector))
	table.Add(NewProfile("qzx17 kernel panic", draw()))

	slots := func(s Scope) (found []int) {
		for _, n := range table.Probe(NewProfile(report, vector)).Near(2, s) {
			found = append(found, n.Slot)
		}
		return slices.Sorted(slices.Values(found))
	}
	if got := slots(table.All()); !slices.Equal(got, []int{sameVector, sameWords}) {
		t.Errorf("got %v", got)
	}
	if got := slots(Scope{From: 1999, To: 2001}); !slices.Equal(got, []int{1999, sameVector}) {
		t.Errorf("within a scope: %v", got)
	}
	table.Remove(sameWords)
	if got := slots(Scope{From: 2000, To: 2002}); !slices.Equal(got, []int{sameVector}) {
		t.Errorf("after a removal: %v", got)
	}
}

func TestRelevanceFollowsItsDefinition(t *testing.T) {
	var table Table
	for i, text := range []string{"red fox", "red hen", "old cat", "gone"} {
		table.Add(NewProfile(text, [][]float32{{1, 0}, {0, 1}, {-1, 0}, {1, 1}}[i]))
	}
	table.Remove(3)
	probe := table.Probe(NewProfile("red", []float32{1, 0}))

	// Two of three texts have "red" and one has "fox". The first two words weigh the same.
	red, fox := math.Log(4/2.5), math.Log(4/1.5)
	first := (1-shortShare)*1 + shortShare*(1-orderShare)*red/math.Hypot(red, fox)
	mean := (1-shortShare)/math.Sqrt2 + shortShare*2*red/math.Sqrt(4*red*red+2*fox*fox)
	for name, c := range map[string][2]float64{
		"a text":       {probe.Relevance(0), first},
		"its opposite": {probe.Relevance(2), 0},
		"a group":      {probe.GroupRelevance([]int{0, 1}), bestShare*first + (1-bestShare)*mean},
		"the same":     {table.Probe(new(table.Profile(1))).Relevance(1), 1},
	} {
		if math.Abs(c[0]-c[1]) > 1e-6 {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Cards, card!":              "card cards",
		"the 3rd of three, 1234567": "the 3 of 1234567",
		"getFileId":                 "getfileid getf file id",
		"東京都 ok👍":                   "東 京 都 東京 京都 ok 👍",
		"Пароли किताब":              "пароли паро किताब किता",
		"?!":                        "",
	} {
		var got, wanted []key
		for _, term := range newWording(text).terms {
			got = append(got, term.key())
		}
		for word := range strings.FieldsSeq(want) {
			wanted = append(wanted, keyOf(hashOf([]rune(word))))
		}
		if slices.Sort(wanted); !slices.Equal(got, wanted) {
			t.Errorf("%q has %d terms, want %s", text, len(got), want)
		}
	}

	log := "title"
	for i := range 5000 {
		log += fmt.Sprint(" ", i)
	}
	terms := newWording(log).terms
	if len(terms) != maxTerms || !slices.ContainsFunc(terms, func(t term) bool { return t.key() == keyOf(hashOf([]rune("title"))) }) {
		t.Errorf("a long text has %d terms, or has lost its first word", len(terms))
	}
}

func TestProfilesSurviveSaving(t *testing.T) {
	want := NewProfile("The quick brown fox jumps over the lazy dog.", clouds[0].source(600)())
	var e wire.Encoder
	want.Encode(&e)
	d := wire.NewDecoder(e.Payload())
	if got := Decode(d); d.Finish() != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, d.Err())
	}
}

func TestLeadersAreTheHighest(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for n := 1; n < 30; n++ {
		best, all := newLeaders(n), make([]scored, 200)
		for i := range all {
			all[i] = scored{int32(i), float32(random.IntN(40) - 20)}
			best.offer(all[i])
		}
		slices.SortFunc(all, byScore)
		if got := best.sorted(); !slices.Equal(got, all[:n]) {
			t.Fatalf("got %v, want %v", got, all[:n])
		}
	}
}
