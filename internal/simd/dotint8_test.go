package simd

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestDotInt8AgreesWithPortable(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for n := range 200 {
		a, b := make([]byte, n), make([]byte, n)
		_, _ = random.Read(a)
		_, _ = random.Read(b)
		if got, want := DotInt8(string(a), string(b)), dotInt8Portable(string(a), string(b)); got != want {
			t.Fatalf("length %d: got %d, want %d", n, got, want)
		}
	}
}

func TestDotInt8LargestSum(t *testing.T) {
	const n = 131071
	lowest := strings.Repeat("\x80", n)
	if got := DotInt8(lowest, lowest); got != n*128*128 {
		t.Errorf("got %d, want %d", got, n*128*128)
	}
}
