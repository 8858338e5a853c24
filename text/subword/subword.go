// Package subword cuts text into the pieces that pretrained transformers read.
//
// It has the two algorithms of the BERT family, WordPiece and Unigram. [Read] takes
// the tokenizer.json that is published with a model, and the [Tokenizer] then gives
// the same numbers as Hugging Face's tokenizers library, each with its byte offsets
// in the untouched text. [NewWordPiece] needs only a list of pieces.
//
// A file that asks for anything else, such as byte-pair encoding, is refused with an
// error that names the part. A file's padding and truncation are not applied: what
// happens to a long text is the caller's decision.
package subword

import (
	"errors"
	"math"
	"slices"
	"sync"
)

// ErrUnsupported is wrapped by the error for a sound file that needs an algorithm
// or a setting that this package lacks.
var ErrUnsupported = errors.New("not supported")

// A Piece is a word, or a part of one, that is in the vocabulary. Text that the
// vocabulary cannot spell becomes its unknown piece.
type Piece struct {
	// ID is the piece's number in the vocabulary.
	ID int
	// Start and End are byte offsets into the text, without the space before a word.
	// They are equal for a piece that only marks the start of a word. Pieces overlap
	// if one character is spelled with several, as "½" may be.
	Start, End int
}

// A Tokenizer cuts texts into pieces. It is safe for concurrent use.
//
// It works in four stages. Literals such as "[SEP]" are set aside; the rest is
// normalised; that is divided into words; and each word is cut into pieces.
type Tokenizer struct {
	// raw literals are sought before normalising, and normalized ones after it.
	raw, normalized literals
	normalizers     []rewriter
	dividers        []rewriter
	cutter          cutter
	vocabulary      *vocabulary
	// added holds the literals that the vocabulary lacks. Their numbers follow its own.
	added []string
	// frames lay out one text and a pair.
	frames [2][]Position
}

// A cutter appends the pieces of one word, which is not empty.
type cutter interface {
	cut(dst []Piece, word aligned, w *workspace) []Piece
}

// Len returns the number of pieces that the tokenizer knows. Every ID is below it.
func (t *Tokenizer) Len() int { return len(t.vocabulary.pieces) + len(t.added) }

// Spelling returns a piece as the vocabulary writes it, such as "##ing" or "▁the".
// The number must be at least 0 and below [Tokenizer.Len].
func (t *Tokenizer) Spelling(id int) string {
	if n := len(t.vocabulary.pieces); id >= n {
		return t.added[id-n]
	}
	return t.vocabulary.pieces[id]
}

// Split returns the pieces of a text, without the markers that [Tokenizer.Frame]
// adds. A byte that is not UTF-8 is read as U+FFFD. Time and memory are linear in
// the text's length, which must be under 2 GiB.
func (t *Tokenizer) Split(text string) []Piece { return t.Append(nil, text) }

// Append is [Tokenizer.Split] into a slice of the caller's. If that has room, it
// allocates almost nothing.
func (t *Tokenizer) Append(dst []Piece, text string) []Piece {
	if len(text) > math.MaxInt32 {
		panic("subword: a text of 2 GiB or more")
	}
	w := workspaces.Get().(*workspace)
	defer w.release()

	w.input.load(text)
	return t.raw.around(dst, w.input, func(dst []Piece, stretch aligned) []Piece {
		normal := rewrite(stretch, t.normalizers, &w.normalizing)
		return t.normalized.around(dst, normal, func(dst []Piece, stretch aligned) []Piece {
			for word := range rewrite(stretch, t.dividers, &w.dividing).words {
				dst = t.cutter.cut(dst, word, w)
			}
			return dst
		})
	})
}

// A Position is one place in the sequence that a model reads.
type Position struct {
	// ID is the number of the piece or marker.
	ID int
	// Type is the segment to which it belongs: BERT's token type.
	Type int
	// Text is 0 for a piece of the first text, 1 for one of the second, and [Marker]
	// for a marker.
	Text int
}

// Marker is the [Position.Text] of a marker such as "[CLS]".
const Marker = -1

// Frame appends to dst the sequence that the model reads for the pieces of one text
// or of two: for BERT, "[CLS] first [SEP] second [SEP]". It panics if it is given
// any other number of texts.
func (t *Tokenizer) Frame(dst []Position, texts ...[]Piece) []Position {
	if len(texts) < 1 || len(texts) > len(t.frames) {
		panic("subword: Frame needs one text or two")
	}
	for _, slot := range t.frames[len(texts)-1] {
		if slot.Text == Marker {
			dst = append(dst, slot)
			continue
		}
		dst = slices.Grow(dst, len(texts[slot.Text]))
		for _, piece := range texts[slot.Text] {
			slot.ID = piece.ID
			dst = append(dst, slot)
		}
	}
	return dst
}

// A workspace is the memory that one call needs.
type workspace struct {
	input                 aligned
	normalizing, dividing [2]aligned
	paths                 []path
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// maxKeptBytes is the longest text whose workspace is kept for the next call.
const maxKeptBytes = 1 << 16

func (w *workspace) release() {
	if len(w.input.bytes) <= maxKeptBytes {
		workspaces.Put(w)
	}
}
