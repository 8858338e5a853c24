package main

import (
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// A flagFinder finds a model's pretrained parts. It tries the encoder of -encoder first,
// which may be a copy of the one that the model needs.
type flagFinder struct {
	*session
	tookEncoder bool
}

func (f *flagFinder) settings() pretrained.Settings {
	return pretrained.Settings{EntailmentFolder: f.entailmentSource, Hub: f.openSettings(transformer.Settings{}).Hub}
}

func (f *flagFinder) Encoder(id text.Identity) (text.Encoder, error) {
	defer f.progress.clear()
	if f.encoderSource != "" {
		given := f.settings()
		given.EncoderFolder = f.encoderSource
		e, err := pretrained.NewFinder(f.ctx, given).Encoder(id)
		if err != nil || e.Identity().Hash == id.Hash {
			f.tookEncoder = true
			return e, err
		}
	}
	return pretrained.NewFinder(f.ctx, f.settings()).Encoder(id)
}

func (f *flagFinder) PairClassifier(id text.Identity) (text.PairClassifier, error) {
	defer f.progress.clear()
	return pretrained.NewFinder(f.ctx, f.settings()).PairClassifier(id)
}
