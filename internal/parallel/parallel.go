// Package parallel spreads numbered jobs over goroutines.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns n if it is positive, and otherwise the number of usable cores.
func Workers(n int) int {
	if n > 0 {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// For calls job for every i in [0, n). The worker number is below
// Workers(workers), and no two calls with the same number overlap, so it can
// select scratch space.
//
// For stops early when ctx ends or a job fails. It returns the error of the
// lowest failing i, which does not depend on the number of workers. A panic in
// a job is raised again in the caller's goroutine, where it can be recovered.
func For(ctx context.Context, n, workers int, job func(worker, i int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failedAt = n
		failure  error
		raise    func()
	)
	done := ctx.Done()
	work := func(worker int) {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			var err error
			select {
			case <-done:
				err = ctx.Err()
			default:
				err = job(worker, i)
			}
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failedAt {
					failedAt, failure = i, err
				}
				mu.Unlock()
				return
			}
		}
	}
	if workers = min(Workers(workers), n); workers <= 1 {
		work(0)
		return failure
	}
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					next.Store(int64(n))
					mu.Lock()
					raise = func() { panic(value) }
					mu.Unlock()
				}
			}()
			work(worker)
		})
	}
	group.Wait()
	if raise != nil {
		raise()
	}
	return failure
}

// Counter returns a function that adds finished work to a count and passes the
// count to progress, one call at a time. Progress may be nil.
func Counter(total int, progress func(done, total int)) func(finished int) {
	if progress == nil {
		return func(int) {}
	}
	var (
		mu   sync.Mutex
		done int
	)
	return func(finished int) {
		mu.Lock()
		defer mu.Unlock()
		done += finished
		progress(done, total)
	}
}

// Stage returns the progress callback of one named stage, or nil if progress is nil.
func Stage(progress func(stage string, done, total int), name string) func(done, total int) {
	if progress == nil {
		return nil
	}
	return func(done, total int) { progress(name, done, total) }
}
