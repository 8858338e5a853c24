// Package hugepage allocates the large tables of kernel values.
//
// First touching a table of small pages can cost as much as computing a cheap
// kernel's values, above all in a virtual machine. Huge pages make it several times
// cheaper, but Linux often gives them only to memory that asks.
package hugepage

// Floats is the number of float64 values in a huge page of 2 MiB.
const Floats = 2 << 20 / 8

// Make returns n zeros. They are ordinary memory of the garbage collector.
func Make(n int) []float64 {
	values := make([]float64, n)
	if n >= 2*Floats {
		advise(values)
	}
	return values
}
