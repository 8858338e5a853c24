package main

import (
	"bytes"
	"context"
	"io"
	"time"
)

// layoutPatience is how long a pipe must be silent before its layout is decided from the lines
// so far. It delays only the first answer, and outlasts a busy writer's pauses.
const layoutPatience = 200 * time.Millisecond

// A feed reads ahead in a goroutine, so that it can tell whether more has arrived. A read from
// a terminal or a pipe cannot be cancelled, so at the end it is left behind there.
type feed struct {
	chunks  chan chunk
	current chunk
	stopped context.Context
	stop    context.CancelFunc
	// recorded, if not nil, has all that was read since record was called.
	recorded *bytes.Buffer
}

var _ io.ReadCloser = (*feed)(nil)

type chunk struct {
	data []byte
	err  error
}

func newFeed(ctx context.Context, source io.ReadCloser) *feed {
	const chunkBytes, chunksAhead = 64 << 10, 4
	f := &feed{chunks: make(chan chunk, chunksAhead)}
	f.stopped, f.stop = context.WithCancel(ctx)

	go func() {
		defer source.Close()
		buffer := make([]byte, chunkBytes)
		for err := error(nil); err == nil; {
			var n int
			n, err = source.Read(buffer)
			select {
			case f.chunks <- chunk{bytes.Clone(buffer[:n]), err}:
			case <-f.stopped.Done():
				return
			}
		}
	}()
	return f
}

// arrives reports whether there are bytes or an end to read, now or within the given time.
func (f *feed) arrives(patience time.Duration) bool {
	switch {
	case f.isReady() || len(f.chunks) > 0:
		return true
	case patience == 0:
		return false
	}
	f.await(time.After(patience))
	return f.isReady()
}

func (f *feed) isReady() bool { return len(f.current.data) > 0 || f.current.err != nil }

func (f *feed) await(timeout <-chan time.Time) {
	select {
	case f.current = <-f.chunks:
	case <-f.stopped.Done():
		f.current.err = f.stopped.Err()
	case <-timeout:
	}
}

func (f *feed) Read(p []byte) (int, error) {
	if err := f.stopped.Err(); err != nil {
		return 0, err
	}
	for !f.isReady() {
		f.await(nil)
	}
	if len(f.current.data) == 0 {
		return 0, f.current.err
	}

	n := copy(p, f.current.data)
	f.current.data = f.current.data[n:]
	if f.recorded != nil {
		f.recorded.Write(p[:n])
	}
	return n, nil
}

// record starts to keep what is read, until rewind or forget.
func (f *feed) record() { f.recorded = new(bytes.Buffer) }

func (f *feed) forget() { f.recorded = nil }

// rewind goes back to where record was called.
func (f *feed) rewind() {
	f.current.data = append(f.recorded.Bytes(), f.current.data...)
	f.forget()
}

func (f *feed) Close() error {
	f.stop()
	return nil
}
