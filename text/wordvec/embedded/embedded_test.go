package embedded

import (
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

func ExampleEnglish() {
	vectors, err := English()
	if err != nil {
		log.Fatal(err)
	}
	car, _ := vectors.Index("car")
	for _, word := range []string{"automobile", "banana"} {
		i, _ := vectors.Index(word)
		fmt.Printf("%s %.2f\n", word, vectors.Cosine(car, i))
	}
	// Output:
	// automobile 0.81
	// banana 0.16
}

func mustEnglish(t testing.TB) *wordvec.Vectors {
	t.Helper()
	v, err := English()
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Saved models name this set by its hash, so it must never change in place.
func TestIdentityIsFrozen(t *testing.T) {
	const hash = "1f2262903a394c173e29a9cba7b750d2c5c8b6253c8907c8890af75e37d7fd79"
	v := mustEnglish(t)
	if id := v.Identity(); id.Name != "english-60k-128d" || id.Hash != hash || v.Len() != 60000 || v.Dim() != 128 {
		t.Errorf("got %+v with %d words of %d components", id, v.Len(), v.Dim())
	}
}

func TestMatchesItsSource(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 31 MB")
	}
	source, err := wordvec.ReadFile(testenv.Data(t, "vectors/english-60k-128d.bin"), wordvec.Settings{Name: "english-60k-128d"})
	if err != nil {
		t.Fatal(err)
	}
	var rebuilt strings.Builder
	if err := source.WriteCompact(&rebuilt); err != nil || rebuilt.String() != english {
		t.Errorf("rebuilding gives other bytes (error %v)", err)
	}
	v := mustEnglish(t)
	var worst, sum float64
	for i := range v.Len() {
		j := (i*7919 + 1) % v.Len()
		diff := math.Abs(v.Cosine(i, j) - source.Cosine(i, j))
		worst, sum = max(worst, diff), sum+diff
	}
	t.Logf("rounding moves a cosine by %.5f on average and %.5f at most", sum/float64(v.Len()), worst)
	if worst > 0.01 {
		t.Errorf("rounding moves a cosine by %v", worst)
	}
}

func BenchmarkLoad(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := wordvec.FromCompact(english); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCosine(b *testing.B) {
	v := mustEnglish(b)
	for i := 0; b.Loop(); i++ {
		v.Cosine(i%4096, i*31%4096)
	}
}

func BenchmarkIndex(b *testing.B) {
	v := mustEnglish(b)
	for i := 0; b.Loop(); i++ {
		v.Index(v.Word(i * 31 % 4096))
	}
}
