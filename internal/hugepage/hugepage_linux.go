package hugepage

import (
	"syscall"
	"unsafe"
)

// advise only gives advice, so its failure changes nothing. The runtime starts so
// large a slice at the start of a page.
func advise(values []float64) {
	_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 8*len(values)), syscall.MADV_HUGEPAGE)
}
