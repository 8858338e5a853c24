package main

import (
	"context"
	"io"
	"sync"

	"github.com/paraphrase/paraphrase"
)

// A runner makes many instances of a DoFn in one worker process. They share a
// detector, which is safe for concurrent use.
var (
	detectorsMu sync.Mutex
	detectors   = map[string]*paraphrase.Detector{}
)

// loadDetector loads a model file once in a process. An empty path means the
// embedded model. A failure is not remembered, so a runner's retry can succeed.
func loadDetector(ctx context.Context, path string) (*paraphrase.Detector, error) {
	if path == "" {
		return paraphrase.Default()
	}
	detectorsMu.Lock()
	defer detectorsMu.Unlock()
	if d, ok := detectors[path]; ok {
		return d, nil
	}
	err := read(ctx, path, func(r io.Reader) error {
		d, err := paraphrase.Load(r, paraphrase.Settings{})
		if err == nil {
			detectors[path] = d
		}
		return err
	})
	return detectors[path], err
}
