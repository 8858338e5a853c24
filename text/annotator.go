package text

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Errors that a text which cannot be analysed wraps.
var (
	ErrEmpty       = errors.New("text: empty text")
	ErrInvalidUTF8 = errors.New("text: invalid UTF-8")
	ErrTooLong     = errors.New("text: too long")
)

// An Annotator splits raw text into sentences and analyses their tokens. It must
// be safe for concurrent use.
//
// It should also have the method Identity() Identity, by which a saved model
// recognises the annotator that it was trained with.
type Annotator interface {
	Annotate(input string) ([]Sentence, error)
}

// An Identity names a [Step] or a set of word vectors. Hash changes whenever
// the resource's output does.
type Identity struct{ Name, Hash string }

// String returns the name and the start of the hash.
func (id Identity) String() string {
	if id.Hash == "" {
		return id.Name
	}
	return fmt.Sprintf("%s (%.12s)", id.Name, id.Hash)
}

// Check returns an error wrapping [ErrEmpty] or [ErrInvalidUTF8] if input is blank
// or is not UTF-8.
func Check(input string) error {
	if strings.TrimSpace(input) == "" {
		return ErrEmpty
	}
	if utf8.ValidString(input) {
		return nil
	}
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(input[offset:])
		if r == utf8.RuneError && size == 1 {
			return fmt.Errorf("%w at byte %d", ErrInvalidUTF8, offset)
		}
		offset += size
	}
}

// Analyze checks input, annotates it, and returns its sentences joined into one
// valid Sentence.
func Analyze(a Annotator, input string) (Sentence, error) {
	if err := Check(input); err != nil {
		return Sentence{}, err
	}
	sentences, err := a.Annotate(input)
	if err != nil {
		return Sentence{}, err
	}
	joined := Join(sentences...)
	if err := joined.Validate(); err != nil {
		return Sentence{}, err
	}
	return joined, nil
}
