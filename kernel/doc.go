// Package kernel computes tree kernels, vector kernels and their combinations,
// one value at a time or as whole Gram matrices.
package kernel
