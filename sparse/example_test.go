package sparse_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/sparse"
)

func ExampleVector() {
	v := sparse.FromMap(map[int32]float64{17_000_000: 4, 2: 3})
	w := sparse.FromDense([]float64{1, 0, 2})
	fmt.Println(v.Norm(), v.Dot(w))
	// Output: 5 6
}

func ExampleNewMatrix() {
	m, err := sparse.NewMatrix(3, []sparse.Vector{
		{Indexes: []int32{0, 2}, Values: []float64{1, 2}},
		{Indexes: []int32{1}, Values: []float64{3}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mat.Sum(m), m.Transpose().Row(2))
	// Output: 6 {[0] [2]}
}
