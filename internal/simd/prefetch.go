package simd

import "unsafe"

// Prefetch asks the processor to start loading the beginning of s, which will be
// read soon. It changes no result, and may do nothing.
func Prefetch[E any](s []E) {
	const enough = 1024 // bytes; by then the processor has seen the pattern
	if len(s) > 0 {
		prefetch(unsafe.Pointer(&s[0]), min(uintptr(len(s))*unsafe.Sizeof(s[0]), enough))
	}
}

// PrefetchString is [Prefetch] for a string.
func PrefetchString(s string) { Prefetch(unsafe.Slice(unsafe.StringData(s), len(s))) }
