package subword

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Bounds on a file. The largest published ones have 35 MB and 7,000 added tokens.
const (
	maxFileBytes = 128 << 20
	maxLiterals  = 1 << 15
)

// Read reads a tokenizer.json of at most 128 MiB.
//
// The model may be WordPiece or Unigram. The normalizers may be BertNormalizer,
// Precompiled, Lowercase, Strip, Replace and Unicode's four forms; the
// pre-tokenizers, BertPreTokenizer, WhitespaceSplit and Metaspace; and the
// post-processor, TemplateProcessing, BertProcessing or RobertaProcessing.
func Read(r io.Reader) (*Tokenizer, error) {
	var data bytes.Buffer
	if sized, ok := r.(interface{ Len() int }); ok {
		data.Grow(min(sized.Len(), maxFileBytes) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(r, maxFileBytes+1)); err != nil {
		return nil, fmt.Errorf("subword: %w", err)
	}
	if data.Len() > maxFileBytes {
		return nil, fmt.Errorf("subword: the file is larger than the limit of %d MiB", maxFileBytes>>20)
	}

	var spec fileSpec
	if err := json.Unmarshal(bytes.TrimPrefix(data.Bytes(), []byte("\ufeff")), &spec); err != nil {
		return nil, fmt.Errorf("subword: not a tokenizer.json: %w", err)
	}
	t, err := spec.build()
	if err != nil {
		return nil, fmt.Errorf("subword: %w", err)
	}
	return t, nil
}

// A fileSpec is what is read of a tokenizer.json.
type fileSpec struct {
	AddedTokens   []addedSpec `json:"added_tokens"`
	Normalizer    *stageSpec
	PreTokenizer  *stageSpec     `json:"pre_tokenizer"`
	PostProcessor *processorSpec `json:"post_processor"`
	Model         modelSpec
}

type addedSpec struct {
	Content                    string
	SingleWord                 bool `json:"single_word"`
	LStrip, RStrip, Normalized bool
}

type modelSpec struct {
	Type  string
	Vocab vocabularySpec
	// Merges is present in a byte-pair model.
	Merges *[0]struct{}

	UnkToken     string `json:"unk_token"`
	Continuation string `json:"continuing_subword_prefix"`
	MaxWordRunes int    `json:"max_input_chars_per_word"`

	UnkID        *int `json:"unk_id"`
	ByteFallback bool `json:"byte_fallback"`
}

func (s *fileSpec) build() (t *Tokenizer, err error) {
	t = new(Tokenizer)
	t.vocabulary, t.cutter, err = s.Model.build()
	if err != nil {
		return nil, err
	}
	t.normalizers, err = s.Normalizer.build((*stageSpec).normalizer)
	if err != nil {
		return nil, err
	}
	t.dividers, err = s.PreTokenizer.build((*stageSpec).divider)
	if err != nil {
		return nil, err
	}
	if err := t.addLiterals(s.AddedTokens); err != nil {
		return nil, err
	}
	t.frames, err = s.PostProcessor.frames(t.Len())
	if err != nil {
		return nil, err
	}
	return t, nil
}

// kind returns the model's type, which early files leave to be told from its fields.
func (s *modelSpec) kind() string {
	switch {
	case s.Type != "":
		return s.Type
	case s.Merges != nil:
		return "BPE"
	case s.Vocab.scores != nil:
		return "Unigram"
	}
	return "WordPiece"
}

func (s *modelSpec) build() (*vocabulary, cutter, error) {
	kind := s.kind()
	if kind != "WordPiece" && kind != "Unigram" {
		return nil, nil, fmt.Errorf("the model %q is %w; WordPiece and Unigram are", kind, ErrUnsupported)
	}
	v, err := newVocabulary(s.Vocab.pieces)
	if err != nil {
		return nil, nil, err
	}

	switch {
	case kind == "WordPiece" && s.MaxWordRunes <= 0:
		return nil, nil, errors.New("the model lacks max_input_chars_per_word")
	case kind == "WordPiece":
		c, err := newWordPiece(v, s.UnkToken, s.Continuation, s.MaxWordRunes)
		return v, c, err
	case s.ByteFallback:
		return nil, nil, fmt.Errorf("the model's byte_fallback is %w", ErrUnsupported)
	case s.Vocab.scores == nil:
		return nil, nil, errors.New("the vocabulary has no scores")
	case s.UnkID == nil || *s.UnkID < 0 || *s.UnkID >= len(v.pieces):
		return nil, nil, errors.New("the model's unk_id is missing, or is not in the vocabulary")
	}
	return v, newUnigram(v, s.Vocab.scores, *s.UnkID), nil
}

// addLiterals numbers the added tokens as the tokenizers library does, whatever the
// file says: by the vocabulary if it has them, and otherwise in order after it.
func (t *Tokenizer) addLiterals(specs []addedSpec) error {
	if len(specs) > maxLiterals {
		return fmt.Errorf("there are %d added tokens, and the limit is %d", len(specs), maxLiterals)
	}
	var w workspace
	for i, spec := range specs {
		if len(spec.Content) > maxPieceBytes {
			return fmt.Errorf("added token %d has %d bytes, and the limit is %d", i, len(spec.Content), maxPieceBytes)
		}
		if spec.Content == "" || slices.Contains(t.added, spec.Content) {
			continue
		}
		id, known := t.vocabulary.id(spec.Content)
		if !known {
			id = t.Len()
			t.added = append(t.added, spec.Content)
		}

		l := literal{text: []byte(spec.Content), id: id, wholeWord: spec.SingleWord, takesLeft: spec.LStrip, takesRight: spec.RStrip}
		if !spec.Normalized {
			t.raw.add(l)
			continue
		}
		w.input.load(spec.Content)
		l.text = bytes.Clone(rewrite(w.input, t.normalizers, &w.normalizing).bytes)
		t.normalized.add(l)
	}
	return nil
}
