//go:build !amd64 || purego

package simd

func dotInt8Blocks(_, _ string) (sum int32, done int) { return 0, 0 }
