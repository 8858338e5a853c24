package learn_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/paraphrase/paraphrase/learn"
)

// The first component tells the groups apart, and the second is noise.
func ExampleTrainProjection() {
	var vectors [][]float32
	var groups []int
	for i := range 200 {
		group, noise := i%2, float32(i%5-2)
		vectors, groups = append(vectors, []float32{float32(2*group - 1), noise, 1}), append(groups, group)
	}
	p, err := learn.TrainProjection(context.Background(), vectors, groups, learn.ProjectionSettings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the noise counts for less:", math.Abs(float64(p[1][1])) < math.Abs(float64(p[0][0]))/2)
	// Output: the noise counts for less: true
}
