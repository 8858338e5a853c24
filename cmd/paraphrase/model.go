package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// detector loads the model that the flags ask for.
func (s *session) detector() (*paraphrase.Detector, error) {
	if s.vectorsFile != "" && s.modelFile == "" {
		return nil, usageError("-vectors needs a -model that was trained with them")
	}
	settings, err := s.modelSettings()
	if err != nil {
		return nil, err
	}
	return s.adjust(s.load(s.modelFile, settings))
}

// adjust applies -threshold and -strict to a detector that was loaded.
func (s *session) adjust(d *paraphrase.Detector, err error) (*paraphrase.Detector, error) {
	if err == nil && s.strict {
		d = d.WithStrict(true)
	}
	if err != nil || s.threshold == nil {
		return d, err
	}
	return d.WithThreshold(*s.threshold)
}

// load opens the detector that a value of -model names, with the encoder of -encoder.
func (s *session) load(name string, settings paraphrase.Settings) (*paraphrase.Detector, error) {
	finder := &flagFinder{session: s}
	settings.Finder = finder
	d, err := s.loadNamed(name, settings)
	if err != nil || s.encoderSource == "" || finder.tookEncoder {
		return d, err
	}
	encoder, err := s.detectorEncoder(s.encoderSource)
	if err != nil {
		return nil, err
	}
	return d.WithEncoder(encoder)
}

// detectorEncoder opens an encoder for a detector.
func (s *session) detectorEncoder(source string) (*transformer.Encoder, error) {
	defer s.progress.clear()
	settings, err := s.detectorPartSettings(source)
	if err != nil {
		return nil, err
	}
	return pretrained.OpenEncoder(s.ctx, source, settings)
}

// detectorPartSettings suit a model within a detector, which spreads its own work. A folder is
// known by its whole path, so that a saved model finds it from anywhere.
func (s *session) detectorPartSettings(source string) (settings pretrained.OpenSettings, err error) {
	settings = s.openSettings(transformer.Settings{})
	settings.Model.Workers = 1
	if info, statErr := os.Stat(source); statErr == nil && info.IsDir() {
		settings.Model.Name, err = filepath.Abs(source)
	}
	return settings, err
}

// loadNamed reads a model file or, if there is none of that name, a detector that we ship.
func (s *session) loadNamed(name string, settings paraphrase.Settings) (*paraphrase.Detector, error) {
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		switch name {
		case "", "default":
			return paraphrase.DefaultWith(settings)
		case "semantic":
			return pretrained.Semantic(s.ctx, pretrained.Settings{Detector: settings})
		case "deep":
			return pretrained.Deep(s.ctx, pretrained.Settings{Detector: settings})
		}
	}
	d, err := paraphrase.LoadFile(name, settings)
	switch {
	case errors.Is(err, paraphrase.ErrWrongVectors), errors.Is(err, paraphrase.ErrWrongAnnotator), errors.Is(err, paraphrase.ErrWrongPretrained):
		return nil, fmt.Errorf("%s: %w", name, err)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; give a model's file, or default, semantic or deep", err)
	}
	return d, err
}

func (s *session) modelSettings() (settings paraphrase.Settings, err error) {
	settings.MaxTokens, settings.MaxBytes = s.maxTokens, int64(s.maxBytes)
	if s.conlluFile != "" {
		if settings.Annotator, err = s.annotator(); err != nil {
			return settings, err
		}
	}
	settings.Vectors, err = s.vectors()
	return settings, err
}

// vectors reads the file of -vectors, or returns nil if there is none.
func (s *session) vectors() (*wordvec.Vectors, error) {
	if s.vectorsFile == "" && s.vectorWords == 0 {
		return nil, nil
	}
	return s.wordSpace(s.vectorsFile, s.vectorWords)
}

// annotator returns the analyses of -conllu, or else the embedded annotator.
func (s *session) annotator() (text.Annotator, error) {
	if s.conlluFile == "" {
		return english.New(english.Settings{MaxTokens: s.maxTokens})
	}
	if s.analyses == nil {
		var err error
		if s.analyses, err = s.readAnalyses(); err != nil {
			return nil, err
		}
	}
	return s.analyses, nil
}
