package tfkld

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func pairOf(a, b string) text.Pair { return text.Pair{A: testenv.Sentence(a), B: testenv.Sentence(b)} }

// toyCorpus has pairs that are paraphrases when they agree on a key word. Their
// many filler words are shared by chance.
func toyCorpus(seed uint64, n int) (pairs []text.Pair, labels []bool) {
	rng := rand.New(rand.NewPCG(seed, 1))
	sentence := func(key int) string {
		words := []string{fmt.Sprint("key", key%6)}
		for range 6 {
			words = append(words, fmt.Sprint("filler", rng.IntN(12)))
		}
		return strings.Join(words, " ")
	}
	for i := range n {
		a := rng.IntN(6)
		b := a + i%2*(1+rng.IntN(5))
		pairs, labels = append(pairs, pairOf(sentence(a), sentence(b))), append(labels, a == b)
	}
	return pairs, labels
}

func samplesOf(pairs []text.Pair) []Sample {
	samples := make([]Sample, len(pairs))
	for i, pair := range pairs {
		samples[i].Pair = pair
	}
	return samples
}

var toyWeights = WeightSettings{Features: Feat1, Smoothing: Additive}
