package kerneltest_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/kernel/kerneltest"
)

func ExampleCheck() {
	items := []float64{1, 2, 3, 5}
	smaller := kernel.Func[float64](math.Min)
	fmt.Println(kerneltest.Check(smaller, items, kerneltest.Settings{}))

	ratio := kernel.Func[float64](func(a, b float64) float64 { return a / b })
	fmt.Println(kerneltest.Check(ratio, items, kerneltest.Settings{}))
	// Output:
	// <nil>
	// kerneltest: not symmetric: items 1 and 0 give 2, and swapped 0.5
}

// faulty is the kernel a*b, with an index that has one fault.
type faulty struct {
	fault string
	items []float64
	built *int // counts the indexes
	stale bool
}

func (faulty) Eval(a, b float64) float64 { return a * b }

func (f faulty) Index(items []float64) kernel.Index[float64] {
	*f.built++
	f.items, f.stale = items, f.fault == "concurrent" && *f.built > 2
	return f
}

func (f faulty) Len() int {
	if f.fault == "has length" {
		return 0
	}
	return len(f.items)
}

func (f faulty) Self(i int) float64 {
	if f.fault == "self-value" {
		return 1
	}
	return f.items[i] * f.items[i]
}

func (f faulty) Row(dst []float64, query float64, from int) {
	if f.fault == "part of a row" || f.stale {
		from = 0
	}
	for j := range dst {
		if f.fault != "the value NaN" {
			dst[j] = 0
		}
		dst[j] += query * f.items[from+j]
	}
}

func TestFaultsAreFound(t *testing.T) {
	calls := 0.0
	kernels := map[string]kernel.Kernel[float64]{
		"not finite":     kernel.Func[float64](func(a, b float64) float64 { return 1 / (a - b) }),
		"not repeatable": kernel.Func[float64](func(float64, float64) float64 { calls++; return calls }),
		"semi-definite":  kernel.Func[float64](math.Max),
	}
	for _, fault := range []string{"has length", "self-value", "part of a row", "the value NaN", "concurrent"} {
		kernels[fault] = faulty{fault: fault, built: new(0)}
	}
	items := []float64{1, 2, 3, 5}
	for want, k := range kernels {
		if err := kerneltest.Check(k, items, kerneltest.Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the fault %q", err, want)
		}
	}
	for _, k := range []kernel.Kernel[float64]{faulty{built: new(0)}, kernels["semi-definite"]} {
		if err := kerneltest.Check(k, items, kerneltest.Settings{Indefinite: true}); err != nil {
			t.Error(err)
		}
	}
	if kerneltest.Check(kernels["semi-definite"], nil, kerneltest.Settings{}) == nil {
		t.Error("a check of no items passed")
	}
}
