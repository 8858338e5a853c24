package main

import (
	"context"
	"io"
	"sync"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/pretrained"
)

// A runner makes many instances of a DoFn in one worker process. They share a
// detector, which is safe for concurrent use.
var (
	detectorsMu sync.Mutex
	detectors   = map[string]*paraphrase.Detector{}
)

// loadDetector loads a detector once in a process: default, semantic, deep, or else the model
// in a file. A failure is not remembered, so a runner's retry can succeed.
func loadDetector(ctx context.Context, name string) (d *paraphrase.Detector, err error) {
	if name == "" || name == "default" {
		return paraphrase.Default()
	}
	detectorsMu.Lock()
	defer detectorsMu.Unlock()
	if d, ok := detectors[name]; ok {
		return d, nil
	}

	var s pretrained.Settings
	s.Detector.Finder = sharingFinder{pretrained.NewFinder(ctx, s)}
	switch name {
	case "semantic":
		d, err = pretrained.Semantic(ctx, s)
	case "deep":
		d, err = pretrained.Deep(ctx, s)
	default:
		err = read(ctx, name, func(r io.Reader) (err error) {
			d, err = pretrained.Load(ctx, r, s)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	detectors[name] = d
	return d, nil
}
