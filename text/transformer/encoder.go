package transformer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

// An Encoder is a pretrained sentence encoder. It is safe for concurrent use.
type Encoder struct {
	model model
	sentenceConfig
}

var _ text.Encoder = (*Encoder)(nil)

// LoadEncoder opens the encoder in a folder. It follows the pooling, normalising and
// length that sentence-transformers saved there. A plain model, without those files,
// gives the mean of its last layer.
func LoadEncoder(dir string, s Settings) (*Encoder, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	c, err := readSentenceConfig(folder(dir), s)
	if err != nil {
		return nil, err
	}
	if err := s.checkText(c.prefix); err != nil {
		return nil, fmt.Errorf("transformer: the prefix: %w", err)
	}

	e := &Encoder{sentenceConfig: c}
	meaning := fmt.Sprintf("encoder pooling=%s normalize=%t lowercase=%t prefix=%x truncate=%t", c.pooling, c.normalize, c.lowercase, c.prefix, s.Truncate)
	if err := e.model.load(folder(dir), s, task{texts: 1, meaning: meaning}); err != nil {
		return nil, err
	}
	if n := len(e.split(nil, "")); n >= e.model.room {
		e.Close()
		return nil, fmt.Errorf("transformer: the prefix's %d pieces leave no room for text in a length of %d", n, e.model.maxLength)
	}
	return e, nil
}

// Identity names the encoder. Its hash depends on the model's files and on the prefix,
// pooling, length and truncation. It does not depend on the folder's path, the
// processor, or [Settings.Float32].
func (e *Encoder) Identity() text.Identity { return e.model.identity }

// Dimensions returns the length of the vectors.
func (e *Encoder) Dimensions() int { return e.model.network.width }

// Tokenizer returns the tokenizer whose numbers the pieces carry.
func (e *Encoder) Tokenizer() *subword.Tokenizer { return e.model.tokenizer }

// Close closes the weights file, after which Process fails. The garbage collector
// does the same for an encoder that is no longer used.
func (e *Encoder) Close() error { return e.model.weights.Close() }

// Process encodes the texts. The pieces' vectors are those of the last layer, and are
// not normalised. A blank text has a vector, that of the markers alone.
//
// A text that is longer than the model takes is cut between words into windows of
// about equal length, and each is encoded by itself. The text's vector is then the
// mean of theirs, weighted by their numbers of pieces, and is normalised afterwards.
func (e *Encoder) Process(ctx context.Context, texts []string) ([]text.Encoding, error) {
	encodings := make([]text.Encoding, len(texts))
	plan := windowPlan{sequences: make([]sequence, 0, len(texts)), windows: make([]window, 0, len(texts))}
	for i, input := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := e.model.settings.checkText(input); err != nil {
			return nil, fmt.Errorf("transformer: text %d: %w", i+1, err)
		}
		e.plan(&plan, &encodings[i], input)
	}

	err := e.model.runAll(ctx, plan.sequences, false, func(i int, rows matrix) error {
		e.collect(plan.windows[i], plan.sequences[i], rows)
		return nil
	})
	if err != nil {
		return nil, err
	}

	windows := plan.windows
	for i := range encodings {
		encoding := &encodings[i]
		encoding.Vector = e.join(windows[:encoding.Windows])
		windows = windows[encoding.Windows:]
		if !isSound(encoding.Vector) {
			return nil, e.model.errNotFinite()
		}
	}
	return encodings, nil
}

// split returns the pieces of the prefix and the text. They are cut as one string,
// since a piece may span both.
func (e *Encoder) split(buffer []subword.Piece, input string) []subword.Piece {
	input = e.prefix + input
	if e.lowercase {
		input = strings.Map(lowerInPlace, input)
	}
	return e.model.split(buffer, input)
}

// lowerInPlace keeps offsets true, by leaving the few letters whose lower case has
// another length in UTF-8.
func lowerInPlace(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}

// collect fills a window's vectors from the rows of its sequence.
func (e *Encoder) collect(w window, positions sequence, rows matrix) {
	e.pooling.pool(w.vector, rows.data[:rows.rows*rows.width])

	first := slices.IndexFunc(positions, func(p subword.Position) bool { return p.Text != subword.Marker }) + w.prefixPieces
	for i, piece := range w.pieces {
		copy(piece.Vector, rows.row(first+i))
	}
}

// join returns a text's vector, in the memory of its first window's.
func (e *Encoder) join(windows []window) []float32 {
	vector := windows[0].vector
	if len(windows) > 1 {
		total := 0
		for _, w := range windows {
			total += w.size
		}
		scale(vector, float32(windows[0].size)/float32(total))
		for _, w := range windows[1:] {
			addScaled(vector, float32(w.size)/float32(total), w.vector)
		}
	}

	if length := norm(vector); e.normalize && length > 0 {
		scale(vector, float32(1/length))
	}
	return vector
}
