package paraphrase

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/plain"
)

// A subject is a text made ready for finding its neighbours, and perhaps for judging.
type subject struct {
	profile *neighbor.Profile
	vector  []float32 // As Text.Vector would give it.
	text    *Text     // Nil unless it was analysed.
}

// A subjectReader makes subjects with no more work than they need.
type subjectReader struct {
	*reader
	// analyse asks for each subject's Text. long admits the texts that have too many tokens
	// for one.
	analyse, long bool
}

// readAll reads texts in parallel. A bad text has a fault instead; the error is ctx's.
func (r subjectReader) readAll(ctx context.Context, inputs []string, s BatchSettings) (subjects []*subject, faults []error, err error) {
	subjects, faults = make([]*subject, len(inputs)), make([]error, len(inputs))
	err = forBatches(ctx, len(inputs), stepBatch, s, func(from, to int) error {
		someSubjects, someFaults := r.read(ctx, inputs[from:to])
		copy(subjects[from:], someSubjects)
		copy(faults[from:], someFaults)
		return nil
	})
	return subjects, faults, err
}

// read gives each text of one batch a subject or a fault.
func (r subjectReader) read(ctx context.Context, inputs []string) ([]*subject, []error) {
	if !r.analyse {
		return isolate(ctx, inputs, r.encode)
	}

	subjects := make([]*subject, len(inputs))
	texts, faults := isolate(ctx, inputs, r.reader.read)
	for i, t := range texts {
		if faults[i] == nil {
			subjects[i] = &subject{neighbor.NewProfile(t.sentence.String(), t.vector), t.vector, t}
		} else if r.long && errors.Is(faults[i], text.ErrTooLong) {
			alone, fault := isolate(ctx, inputs[i:i+1], r.encode)
			subjects[i], faults[i] = alone[0], fault[0]
		}
	}
	return subjects, faults
}

// encodeBytes bounds the text that an encoder is given at once, since it may return a
// vector for every piece.
const encodeBytes = 64 << 10

// encode makes subjects that have no Text.
func (r subjectReader) encode(ctx context.Context, inputs []string) ([]*subject, error) {
	spellings, err := r.spell(ctx, inputs)
	if err != nil {
		return nil, err
	}

	var subjects []*subject
	for len(spellings) > 0 {
		n := 1
		for size := len(spellings[0]); n < len(spellings) && size < encodeBytes; n++ {
			size += len(spellings[n])
		}
		vectors, err := r.space.vectors(ctx, spellings[:n])
		if err != nil {
			return nil, err
		}
		for i, vector := range vectors {
			subjects = append(subjects, &subject{profile: neighbor.NewProfile(spellings[i], vector), vector: vector})
		}
		spellings = spellings[n:]
	}
	return subjects, nil
}

// vectors encodes texts that are already normalised, and takes them into the space.
func (s space) vectors(ctx context.Context, inputs []string) ([][]float32, error) {
	encodings, err := text.Run(ctx, s.encoder.Encoder(), inputs)
	vectors := make([][]float32, len(encodings))
	for i := 0; err == nil && i < len(encodings); i++ {
		err = encodings[i].Validate(len(inputs[i]))
		if err == nil {
			vectors[i], err = s.project(encodings[i].Unit())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the encoder %q: %w", s.encoder.Identity().Name, err)
	}
	return vectors, nil
}

// spell returns what the encoder would be given for each text if it were analysed, which is
// its plain form from its first token to its last. It annotates only the texts for which that
// cannot be told otherwise, or that the annotator might refuse.
func (r subjectReader) spell(ctx context.Context, inputs []string) ([]string, error) {
	builtIn, err := english.Default()
	if err != nil {
		return nil, err
	}
	predictable := r.annotation.Identity() == builtIn.Identity()

	spellings := make([]string, len(inputs))
	for i, input := range inputs {
		if err := r.checkBytes(len(input)); err != nil {
			return nil, err
		}
		if err := text.Check(input); err != nil {
			return nil, err
		}
		if r.input.Normalize {
			input = plain.Normalize(input).String()
		}

		spellings[i] = strings.TrimSpace(input)
		if predictable && hasVisibleEnds(spellings[i]) && (r.long || len(input) <= r.maxTokens) {
			continue
		}
		s, err := r.annotate(ctx, input)
		if err == nil {
			spellings[i] = s.String()
		} else if !r.long || !errors.Is(err, text.ErrTooLong) {
			return nil, err
		}
	}
	return spellings, nil
}

func (r subjectReader) annotate(ctx context.Context, input string) (text.Sentence, error) {
	sentences, err := text.Run(ctx, r.annotation, []string{input})
	if err != nil {
		return text.Sentence{}, err
	}
	return r.accept(sentences[0])
}

// hasVisibleEnds reports whether the embedded annotator is sure to keep both ends of s.
func hasVisibleEnds(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(s)
	visible := []*unicode.RangeTable{unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol}
	return unicode.In(first, visible...) && unicode.In(last, visible...)
}

// A dimension is the length of a collection's vectors, or 0 until it has one.
type dimension int

// check refuses a profile of another length.
func (d dimension) check(p *neighbor.Profile) error {
	if d != 0 && int(d) != p.Dim() {
		return fmt.Errorf("the encoder gave vectors of lengths %d and %d", d, p.Dim())
	}
	return nil
}

// admit is check for a profile that joins the collection.
func (d *dimension) admit(p *neighbor.Profile) error {
	if *d == 0 {
		*d = dimension(p.Dim())
	}
	return d.check(p)
}
