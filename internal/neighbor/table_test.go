package neighbor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

func TestEachRouteFindsWhatTheOtherCannot(t *testing.T) {
	vectors, err := embedded.English()
	if err != nil {
		t.Fatal(err)
	}
	p, random := NewProfiler(vectors), rand.New(rand.NewPCG(5, 6))
	profile := func(words string) *Profile { return p.Profile(testenv.Sentence(words)) }
	table := NewTable(p)
	for range 2000 {
		word := func() string { return vectors.Word(random.IntN(5000)) }
		table.Add(profile(fmt.Sprint(word(), " ", word(), " ", word())))
	}
	const synonyms, rareWord = 2000, 2001
	table.Add(profile("physician purchase automobile"))
	table.Add(profile("qzx17 glacier violin mortgage tulip senate pasta hockey"))
	has := func(found []scored, slot int32) bool {
		return slices.ContainsFunc(found, func(s scored) bool { return s.slot == slot })
	}
	if q := profile("doctor buy car"); has(table.byWords(q, 0, 5), synonyms) || table.Near(q, 0, 5)[0] != synonyms {
		t.Error("synonyms should be found, and by the sketch alone")
	}
	q := profile("qzx17 kernel panic after reboot")
	if has(table.bySketch(q, 0, 5), rareWord) || !has(table.byWords(q, 0, 5), rareWord) {
		t.Error("a rare word should be found, and by the inverted index alone")
	}
	table.Remove(rareWord)
	if got := table.Near(q, 1999, 5); !slices.Equal(slices.Sorted(slices.Values(got)), []int{1999, 2000}) {
		t.Errorf("from slot 1999, after a removal: %v", got)
	}
}

func TestLeadersAreTheHighest(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for n := 1; n < 30; n++ {
		best, all := leaders{n: n}, make([]scored, 200)
		for i := range all {
			if all[i] = (scored{int32(i), float32(1 + random.IntN(40))}); all[i].score > best.floor {
				best.add(all[i])
			}
		}
		slices.SortFunc(all, byScore)
		if got := slices.SortedFunc(slices.Values(best.trim()), byScore); !slices.Equal(got, all[:n]) {
			t.Fatalf("got %v, want %v", got, all[:n])
		}
	}
}
