//go:build !amd64 || purego

package simd

func supported() bool { return false }
