package kernel_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

func TestTheEmptyTreeGivesZero(t *testing.T) {
	a := parse("(N (N x) y)")
	kernels, smoothed := everyTreeKernel([]string{"x", "y"})
	maps.Copy(kernels, smoothed)
	for name, k := range kernels {
		checkContract(t, name, k, []*tree.Tree{nil, a, nil, parse("(x)")}, indefinite)
		gram := must(kernel.NewGram(t.Context(), kernel.Normalize(k), []*tree.Tree{nil, a, nil}, kernel.Settings{}))
		if got := fmt.Sprint(gram.Row(0), gram.Row(1), k.Eval(a, nil)); got != "[0 0 0] [0 1 0] 0" {
			t.Errorf("%s: got %s", name, got)
		}
		expect(t, k, nil, nil, 0, 0)
	}
}

func TestNilArgumentsAreNamed(t *testing.T) {
	var none kernel.Kernel[int]
	failure := func(_ kernel.Kernel[int], err error) { panic(err) }
	withVectors := func(v *wordvec.Vectors) { must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: v})) }
	for want, call := range map[string]func(){
		"Normalize given a nil kernel":  func() { kernel.Normalize(none) },
		"Sum given a nil kernel":        func() { kernel.Sum(none) },
		"Product given a nil kernel":    func() { kernel.Product[int](kernel.Func[int](nil)) },
		"Scale given a nil kernel":      func() { kernel.Scale(none, 2) },
		"SMK given a nil kernel":        func() { kernel.SMK(none, kernel.SMKSettings{}) },
		"Preference given a nil kernel": func() { kernel.Preference(none) },
		"NewIndex given a nil kernel":   func() { kernel.NewIndex(none, nil) },
		"Project given a nil function":  func() { kernel.Project[int](kernel.Linear(), nil) },
		"the kernel is nil":             func() { failure(kernel.NewGram(t.Context(), none, []int{1}, kernel.Settings{})) },
		"kernel is nil":                 func() { failure(kernel.NewCache(none, []int{1}, kernel.Settings{})) },
		"nil *wordvec.Vectors":          func() { withVectors(nil) },
		"no components":                 func() { withVectors(new(wordvec.Vectors)) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %q", got, want)
				}
			}()
			call()
		}()
	}
}
