package factorize_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/factorize"
	"github.com/paraphrase/paraphrase/sparse"
)

// Four documents count the words cat, dog, stock and bond.
var counts = mat.NewDense(4, 4, []float64{
	3, 4, 0, 0,
	6, 8, 0, 0,
	0, 0, 4, 3,
	3, 4, 4, 3,
})

func ExampleNMF() {
	model, err := factorize.NMF(context.Background(), counts, 2, factorize.NMFSettings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", mat.Formatted(model.Basis()))

	code, err := model.ProjectRow(sparse.FromDense([]float64{3, 4, 8, 6}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f, %v\n", code, model.Report().Stop)
	// Output:
	// ⎡0.60  0.80  0.00  0.00⎤
	// ⎣0.00  0.00  0.80  0.60⎦
	// [5.00 10.00], converged
}

func ExampleSVD() {
	ctx := context.Background()
	model, err := factorize.SVD(ctx, counts, 2, factorize.SVDSettings{})
	if err != nil {
		log.Fatal(err)
	}
	codes, err := model.Project(ctx, counts, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("singular values %.2f\n", model.SingularValues())
	fmt.Printf("first document  %.2f\n", codes.RawRowView(0))
	// Output:
	// singular values [12.49 6.64]
	// first document  [4.87 -1.15]
}
