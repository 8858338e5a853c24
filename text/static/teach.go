package static

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/text"
)

const (
	teacherBatch = 32
	// axisSample is enough vectors to find some hundreds of principal directions.
	axisSample = 40_000
)

// teach returns the teacher's vector for each text, reduced and at length 1.
func teach(ctx context.Context, teacher text.Encoder, texts []string, s Settings) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	finished := parallel.Counter(len(texts), parallel.Stage(s.Progress, "encoding"))
	err := parallel.For(ctx, (len(texts)+teacherBatch-1)/teacherBatch, s.Workers, func(_, batch int) error {
		from := batch * teacherBatch
		encodings, err := text.Run(ctx, teacher, texts[from:min(from+teacherBatch, len(texts))])
		for i, encoding := range encodings {
			err = cmp.Or(err, encoding.Validate(len(texts[from+i])))
			vectors[from+i] = encoding.Unit()
		}
		finished(len(encodings))
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, vector := range vectors {
		if len(vector) != len(vectors[0]) {
			return nil, fmt.Errorf("the teacher gave %.40q a vector of length %d, and others %d", texts[i], len(vector), len(vectors[0]))
		}
	}

	axes, err := principalAxes(vectors, min(cmp.Or(s.Dim, defaultDim), len(vectors[0])))
	if err != nil {
		return nil, err
	}
	return vectors, parallel.For(ctx, len(vectors), s.Workers, func(_, i int) error {
		reduced := text.Encoding{Vector: make([]float32, len(axes))}
		for k, axis := range axes {
			reduced.Vector[k] = blas32.Dot(vec(axis), vec(vectors[i]))
		}
		vectors[i] = reduced.Unit()
		return nil
	})
}

// principalAxes returns the leading eigenvectors of Σ v·vᵀ over an even sample of the vectors.
func principalAxes(vectors [][]float32, count int) ([][]float32, error) {
	dim, stride := len(vectors[0]), 1+len(vectors)/axisSample
	sample := mat.NewDense(dim, (len(vectors)+stride-1)/stride, nil)
	for i := 0; i < len(vectors); i += stride {
		for k, x := range vectors[i] {
			sample.Set(k, i/stride, float64(x))
		}
	}
	var moments mat.SymDense
	moments.SymOuterK(1, sample)
	var eigen mat.EigenSym
	if !eigen.Factorize(&moments, true) {
		return nil, errors.New("the teacher's vectors have no principal directions")
	}
	var ascending mat.Dense
	eigen.VectorsTo(&ascending)

	axes := make([][]float32, count)
	for a := range axes {
		axes[a] = make([]float32, dim)
		for k := range dim {
			axes[a][k] = float32(ascending.At(k, dim-1-a))
		}
	}
	return axes, nil
}
