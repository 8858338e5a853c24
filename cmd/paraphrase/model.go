package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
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
	return s.withThreshold(load(s.modelFile, settings))
}

func (s *session) withThreshold(d *paraphrase.Detector, err error) (*paraphrase.Detector, error) {
	if err != nil || s.threshold == nil {
		return d, err
	}
	return d.WithThreshold(*s.threshold)
}

// load reads a model file, or the embedded model if the path is empty.
func load(path string, settings paraphrase.Settings) (*paraphrase.Detector, error) {
	if path == "" {
		return paraphrase.DefaultWith(settings)
	}
	d, err := paraphrase.LoadFile(path, settings)
	if errors.Is(err, paraphrase.ErrWrongVectors) || errors.Is(err, paraphrase.ErrWrongAnnotator) {
		err = fmt.Errorf("%s: %w", path, err)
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
	if s.vectorsFile == "" {
		if s.vectorWords > 0 {
			return nil, usageError("-vector-words needs -vectors")
		}
		return nil, nil
	}
	in, err := s.open(s.vectorsFile)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	in.stage = "reading vectors"
	v, err := wordvec.Read(in, wordvec.Settings{
		Name: filepath.Base(in.name), First: s.vectorWords,
		MaxDim: s.maxDim, MaxBytes: int64(s.maxBytes), MaxLineBytes: s.reading.MaxLineBytes,
	})
	if err != nil {
		return nil, in.wrap(err)
	}
	return v, nil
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
