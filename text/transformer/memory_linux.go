package transformer

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// hugePageBytes is the size of a transparent huge page on amd64, and on most arm64 systems.
const hugePageBytes = 2 << 20

// newWeightMemory returns memory for the weights, in huge pages if the system allows.
// Every text reads all of them, and one short text spends a tenth of its time on
// translating their addresses otherwise.
func newWeightMemory(size int) []byte {
	if size < hugePageBytes {
		return make([]byte, size)
	}
	whole := ceilDiv(size, hugePageBytes) * hugePageBytes
	memory := make([]byte, whole+hugePageBytes)
	skip := -uintptr(unsafe.Pointer(&memory[0])) % hugePageBytes
	memory = memory[skip:][:whole]
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // It is only advice.
	return memory[:size]
}
