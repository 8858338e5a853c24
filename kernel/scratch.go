package kernel

import (
	"sync"
	"sync/atomic"
)

// A pool recycles scratch space. Callers put a value back only after a normal
// return, so a panic in a user's function leaves no half-used one behind.
type pool[T any] struct{ free sync.Pool }

func (p *pool[T]) get() *T {
	if value, ok := p.free.Get().(*T); ok {
		return value
	}
	return new(T)
}

func (p *pool[T]) put(value *T) { p.free.Put(value) }

var rowBuffers pool[[]float64]

// resize returns a slice of length n, reusing s if it is large enough. The
// contents are whatever that array held, or zeros in a new one.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// A stack hands out zeroed slices. Setting used back to an earlier value
// releases those taken since.
type stack[T float32 | float64] struct {
	memory []T
	used   int
}

func (s *stack[T]) take(n int) []T {
	start := s.used
	s.used += n
	if s.used > len(s.memory) {
		s.memory = make([]T, s.used+s.used/2) // earlier slices keep the old array
	}
	taken := s.memory[start:s.used]
	clear(taken)
	return taken
}

func (s *stack[T]) save(values []T) []T { return append(s.take(len(values))[:0], values...) }

// shareWork returns a function that returns once jobs 0 to n-1 have each run,
// once. Concurrent callers divide the jobs between them, so an index is built
// by as many goroutines as are waiting for its first rows, and starts none.
func shareWork(n int, job func(i int)) (finish func()) {
	jobs := make([]func(), n)
	for i := range jobs {
		jobs[i] = sync.OnceFunc(func() { job(i) })
	}
	var (
		next atomic.Int64
		done atomic.Bool
	)
	return func() {
		if done.Load() {
			return
		}
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			jobs[i]()
		}
		for _, wait := range jobs {
			wait()
		}
		done.Store(true)
	}
}

func fill(values []float64, value float64) []float64 {
	for i := range values {
		values[i] = value
	}
	return values
}
