package paraphrase

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/paraphrase/paraphrase/internal/atomicfile"
	"github.com/paraphrase/paraphrase/internal/wire"
)

// Errors that loading a model or an index wraps.
var (
	// ErrDamaged means that the file is truncated, altered or of another format.
	ErrDamaged = wire.ErrDamaged
	// ErrNewer means that the file's format is newer than this release.
	ErrNewer = wire.ErrNewer
	// ErrWrongAnnotator means that [Settings] lacks the model's own annotator.
	ErrWrongAnnotator = errors.New("the model needs its own annotator")
	// ErrWrongVectors means that [Settings] lacks the model's own word vectors.
	ErrWrongVectors = errors.New("the model needs its own word vectors")
	// ErrWrongFeatures means that [Settings] lacks one of the model's own feature groups.
	ErrWrongFeatures = errors.New("the model needs its own feature groups")
	// ErrWrongPretrained means that [Settings] lacks the model's encoder or entailment model.
	ErrWrongPretrained = errors.New("the model needs a pretrained model")
)

// Save writes d's model, with its calibration and threshold. Every later release
// can load it.
func (d *Detector) Save(w io.Writer) error {
	if err := d.encode(w); err != nil {
		return fmt.Errorf("paraphrase: saving the model: %w", err)
	}
	return nil
}

// SaveFile saves to a temporary file and renames it to path, so a failure or an
// interruption leaves an existing file intact.
func (d *Detector) SaveFile(path string) error { return saveFile(path, d.encode) }

func saveFile(path string, save func(io.Writer) error) error {
	if err := atomicfile.Write(path, save); err != nil {
		return fmt.Errorf("paraphrase: saving: %w", err)
	}
	return nil
}

// Load reads one model that [Detector.Save] wrote, and nothing after it.
func Load(r io.Reader, s Settings) (*Detector, error) {
	in, err := readModel(r, s)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: loading the model: %w", err)
	}
	return wrap(decodeModel(in, s))
}

// LoadFile is [Load] for a file that holds one model.
func LoadFile(path string, s Settings) (*Detector, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	defer file.Close()
	in, err := readModel(file, s)
	if err == nil {
		if n, _ := file.Read(make([]byte, 1)); n > 0 {
			err = fmt.Errorf("%w: bytes follow its end", ErrDamaged)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("paraphrase: loading %s: %w", path, err)
	}
	return wrap(decodeModel(in, s))
}
