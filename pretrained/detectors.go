// Package pretrained has the two detectors that rest on pretrained transformers, and opens
// such models by name.
//
// [Semantic] adds a sentence encoder to the embedded detector's features, and so recognises
// free rewordings. [Deep] also asks an entailment model about the pairs that are in doubt.
// Both are ordinary detectors, made of the public parts of packages feature and part:
//
//	d, err := pretrained.Deep(ctx, pretrained.Settings{})
//	...
//	r, err := d.Compare("Who wrote Hamlet?", "Name the author of Hamlet.")
//
// The first use downloads the models into the cache that Hugging Face's own tools use, and
// later ones need no network. [Settings] can name folders instead. A detector that was
// calibrated, adapted or trained from these is opened again with [LoadFile]. [Train] learns
// a new detector over the same models.
package pretrained

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // what was trained on top of the models
	"errors"
	"io"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// These are ordinary model files, which internal/cmd/trainpretrained rebuilds.
var (
	//go:embed semantic.model
	semanticModel []byte
	//go:embed deep.model
	deepModel []byte
)

// Settings say where a detector's pretrained models come from. With the zero value they
// come from the hub's cache, and are downloaded if they are not there.
type Settings struct {
	// EncoderFolder and EntailmentFolder, if not empty, hold copies of the models.
	EncoderFolder, EntailmentFolder string
	// Progress, if not nil, is told how many bytes of each file have been downloaded.
	Progress func(file string, done, total int64)
	// Hub has the other settings of a download.
	Hub hub.Settings
	// Detector has the limits, and whatever else a model file does not hold.
	Detector paraphrase.Settings
}

// Semantic returns the detector that runs [MiniLM] once on each text. The context bounds
// the download, of 91 MB.
func Semantic(ctx context.Context, s Settings) (*paraphrase.Detector, error) {
	return s.embedded(ctx, semanticModel)
}

// Deep returns the detector that adds [DeBERTaNLI] to [Semantic], for the pairs of which
// that is not sure. The context bounds the download, of 374 MB in all.
func Deep(ctx context.Context, s Settings) (*paraphrase.Detector, error) {
	return s.embedded(ctx, deepModel)
}

func (s Settings) embedded(ctx context.Context, model []byte) (*paraphrase.Detector, error) {
	if len(s.Detector.Features) > 0 {
		return nil, errors.New("pretrained: the detector was not trained with Settings.Detector.Features; give them to Train")
	}
	s.Detector.MaxBytes = 0
	return Load(ctx, bytes.NewReader(model), s)
}

// Load is paraphrase.Load for a model that may need pretrained ones, which it finds.
func Load(ctx context.Context, r io.Reader, s Settings) (*paraphrase.Detector, error) {
	return paraphrase.Load(r, s.detector(ctx))
}

// LoadFile is [Load] for a file that holds one model.
func LoadFile(ctx context.Context, path string, s Settings) (*paraphrase.Detector, error) {
	return paraphrase.LoadFile(path, s.detector(ctx))
}

func (s Settings) detector(ctx context.Context) paraphrase.Settings {
	if s.Detector.Finder == nil {
		s.Detector.Finder = NewFinder(ctx, s)
	}
	return s.Detector
}

// NewFinder returns what [Load] finds models with: it opens the folder of s, if there is
// one, and otherwise the model's name as [OpenEncoder] would. Its models keep each call on
// the caller's goroutine, since a detector spreads its own work.
func NewFinder(ctx context.Context, s Settings) paraphrase.Finder { return finder{ctx, s} }

type finder struct {
	ctx context.Context
	Settings
}

func (f finder) Encoder(id text.Identity) (text.Encoder, error) {
	e, err := OpenEncoder(f.ctx, cmp.Or(f.EncoderFolder, id.Name), f.opening(id))
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (f finder) PairClassifier(id text.Identity) (text.PairClassifier, error) {
	c, err := OpenClassifier(f.ctx, cmp.Or(f.EntailmentFolder, id.Name), f.opening(id))
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (f finder) opening(id text.Identity) OpenSettings {
	s := OpenSettings{Hub: f.Hub, Model: transformer.Settings{Name: id.Name, Workers: 1}}
	if f.Progress != nil {
		s.Hub.Progress = f.Progress
	}
	return s
}
