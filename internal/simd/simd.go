// Package simd holds the inner loops that use vector instructions. Each has a
// portable twin, which runs on other processors and under the purego build tag.
// The two may differ in the last digits of a floating-point result.
package simd

// Enabled reports whether the AVX2 and FMA loops are in use. Only tests may
// change it, and only from true to false and back.
var Enabled = supported()
