package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"
)

// After an interruption, the work has stopGrace to end by itself, and the last note has
// noteGrace to be written. Together they are well under a second.
const (
	stopGrace = 500 * time.Millisecond
	noteGrace = 100 * time.Millisecond
)

// runUntilInterrupted is run, but leaves the work behind if it does not heed an
// interruption, as it cannot while it opens a FIFO or writes to a full pipe. The program
// must then exit.
func (s *session) runUntilInterrupted(args []string) int {
	status := make(chan int, 1)
	go func() { status <- s.run(args) }()
	select {
	case code := <-status:
		return code
	case <-s.ctx.Done():
	}

	select {
	case code := <-status:
		return code
	case <-time.After(stopGrace):
	}

	// A file that is being replaced stops at its next write, and removes its temporary.
	s.replacing.Lock()

	// Standard error may be the full pipe.
	noted, cancel := context.WithTimeout(context.Background(), noteGrace)
	defer cancel()
	go func() {
		fmt.Fprintln(s.stderr, "paraphrase: interrupted")
		cancel()
	}()
	<-noted.Done()
	return exitInterrupted
}

// mayBlock reports whether a path is a pipe or a device, which may never take a write.
func mayBlock(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// An interruptibleWriter fails once its context has ended.
type interruptibleWriter struct {
	ctx context.Context
	io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}
