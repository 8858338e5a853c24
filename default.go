package paraphrase

import (
	"bytes"
	_ "embed" // the default model
	"errors"
	"sync"
)

// defaultModel is an ordinary model file, which internal/cmd/traindefault rebuilds.
//
//go:embed default.model
var defaultModel []byte

var loadDefault = sync.OnceValues(func() (*Detector, error) { return DefaultWith(Settings{}) })

// Default returns the detector of the embedded model, which is loaded once. Where
// two texts share whole sentences, such as a signature, it judges the others.
func Default() (*Detector, error) { return loadDefault() }

// DefaultWith is [Default] with another annotator or another limit on length.
func DefaultWith(s Settings) (*Detector, error) {
	if len(s.Features) > 0 {
		return nil, errors.New("paraphrase: the embedded model was not trained with Settings.Features; give them to Train")
	}
	s.MaxBytes = 0
	return Load(bytes.NewReader(defaultModel), s)
}
