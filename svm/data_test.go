package svm_test

import (
	"bufio"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/sparse"
)

var exportTo = flag.String("export", "", "folder that receives the data of peer comparisons, in LIBSVM's format")

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func failure[V any](_ V, err error) error { return err }

func near(t testing.TB, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.10g, want %.10g", name, got, want)
	}
}

func sign(y bool) float64 {
	if y {
		return 1
	}
	return -1
}

func numbers(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

var product = kernel.Func[float64](func(a, b float64) float64 { return a * b })

// denseData draws normal features, with a noisy and curved boundary.
func denseData(n, dim int) (rows [][]float64, ys []bool) {
	r := rand.New(rand.NewPCG(1, 1))
	for range n {
		x := make([]float64, dim)
		for j := range x {
			x[j] = r.NormFloat64()
		}
		rows, ys = append(rows, x), append(ys, 2*x[0]+x[1]*x[2]+0.5*r.NormFloat64() > 0.5)
	}
	return rows, ys
}

// sparseData draws unit rows like documents: word frequencies follow Zipf's
// law, and a noisy linear rule gives the label.
func sparseData(n, words, length int) (rows []sparse.Vector, ys []bool) {
	r := rand.New(rand.NewPCG(2, 2))
	truth := make([]float64, words)
	for j := range truth {
		truth[j] = r.NormFloat64()
	}
	for range n {
		row := map[int32]float64{}
		for range length {
			rank := math.Pow(float64(words), r.Float64())
			row[int32(rank)-1] = math.Log(1 + rank)
		}
		v := sparse.FromMap(row)
		norm := v.Norm()
		for k := range v.Values {
			v.Values[k] /= norm
		}
		rows, ys = append(rows, v), append(ys, v.DotDense(truth)+0.3*r.NormFloat64() > 0)
	}
	return rows, ys
}

func toSparse(rows [][]float64) []sparse.Vector {
	vs := make([]sparse.Vector, len(rows))
	for i, row := range rows {
		vs[i] = sparse.FromDense(row)
	}
	return vs
}

// export writes rows for LIBSVM and LIBLINEAR if -export names a folder. The
// first index is 0 for a Gram matrix whose rows start with their number, and 1
// otherwise.
func export(t testing.TB, name string, rows []sparse.Vector, ys []bool, first int32) {
	t.Helper()
	if *exportTo == "" {
		return
	}
	file := must(os.Create(filepath.Join(*exportTo, name)))
	defer file.Close()
	w := bufio.NewWriter(file)
	for i, row := range rows {
		fmt.Fprint(w, sign(ys[i]))
		for k, j := range row.Indexes {
			fmt.Fprintf(w, " %d:%v", j+first, row.Values[k])
		}
		fmt.Fprintln(w)
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
}
