//go:build !purego

package simd

import "unsafe"

//go:noescape
func prefetch(start unsafe.Pointer, size uintptr)
