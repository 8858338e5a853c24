package svm_test

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

// The first release found no vector for the words of KeLP's trees, and its models keep that.
func TestReleasedModelOfKeLPTreesKeepsItsScore(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	vectors, err := wordvec.New([]string{"dog", "cat", "car"}, [][]float32{{1, 0}, {1, 0.3}, {0.2, 1}})
	check(err)
	sptk, err := kernel.NewSPTK(kernel.SPTKSettings{Lexical: kernel.Tagged, Vectors: vectors})
	check(err)
	k := kernel.Scale(kernel.Normalize(sptk), 2)
	query, err := tree.Parse("(S (LEX##cat::n) (LEX##cat::n))")
	check(err)

	file, err := os.ReadFile("testdata/kelp-trees.v1")
	check(err)
	for range 2 { // As it was saved, and saved again.
		m, err := svm.LoadModel(bytes.NewReader(file), k, tree.Codec{})
		check(err)
		if got, want := m.Score(query), 0.9469895309471978; math.Abs(got-want) > 1e-6 {
			t.Errorf("score %v, want %v", got, want)
		}
		var again bytes.Buffer
		check(m.Save(&again, tree.Codec{}))
		file = again.Bytes()
	}
}
