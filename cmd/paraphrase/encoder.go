package main

import (
	"math"

	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// encoderFlag declares -encoder. The initial value may be empty, for a command that needs none.
func encoderFlag(f *flags, source *string, initial string) {
	f.StringVar(source, "encoder", initial, "use the sentence encoder that has this `NAME` on the Hugging Face hub, or is in this folder")
	f.place(modelSection, "encoder")
}

// openEncoder opens the encoder that -encoder names, downloading it if need be.
func (s *session) openEncoder(source string, settings transformer.Settings) (*transformer.Encoder, error) {
	defer s.progress.clear()
	return pretrained.OpenEncoder(s.ctx, source, s.openSettings(settings))
}

// openSettings adds what the common flags say to a pretrained model's settings, and
// shows a download's progress on a terminal.
func (s *session) openSettings(model transformer.Settings) pretrained.OpenSettings {
	model.Workers = s.workers
	model.MaxBytes = math.MaxInt32 / 2 // The reader has applied -max-line-bytes.

	const unit = 1 << 10 // so that any size fits an int
	show := func(file string, done, total int64) {
		s.progress.update("downloading "+file, int(done/unit), int(total/unit)+1)
	}
	return pretrained.OpenSettings{Model: model, Hub: hub.Settings{Progress: show}}
}
