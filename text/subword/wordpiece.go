package subword

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// BERT's settings, from Devlin et al.'s tokenization.py.
const (
	bertUnknown      = "[UNK]"
	bertStart        = "[CLS]"
	bertSeparator    = "[SEP]"
	bertContinuation = "##"
	bertMaxWordRunes = 100
)

// NewWordPiece returns uncased BERT's tokenizer for a list of pieces, such as the
// lines of a vocab.txt. A piece's number is its place in the list. A piece that
// continues a word starts with "##", and "[UNK]" must be among them. Texts are put
// in lower case, and their accents removed. If "[CLS]" and "[SEP]" are in the list,
// [Tokenizer.Frame] adds them.
func NewWordPiece(pieces []string) (*Tokenizer, error) {
	v, err := newVocabulary(slices.Clone(pieces))
	if err != nil {
		return nil, fmt.Errorf("subword: %w", err)
	}
	cutter, err := newWordPiece(v, bertUnknown, bertContinuation, bertMaxWordRunes)
	if err != nil {
		return nil, fmt.Errorf("subword: %w", err)
	}
	t := &Tokenizer{
		normalizers: []rewriter{bertNormalizer{clean: true, spaceHan: true, stripAccents: true, lowercase: true}.rewrite},
		dividers:    []rewriter{divideBERT},
		cutter:      cutter,
		vocabulary:  v,
		frames:      bareFrames(),
	}

	for _, marker := range []string{"[PAD]", bertUnknown, bertStart, bertSeparator, "[MASK]"} {
		if id, ok := v.id(marker); ok {
			t.raw.add(literal{text: []byte(marker), id: id})
		}
	}
	start, hasStart := v.id(bertStart)
	separator, hasSeparator := v.id(bertSeparator)
	if hasStart && hasSeparator {
		t.frames = bertFrames(start, separator)
	}
	return t, nil
}

// wordPiece takes the longest piece that starts the word, and goes on from its end
// (Wu et al. 2016, as BERT applies it). If no piece fits at some place, the whole
// word is unknown. The cost is O(bytes × the longest piece).
type wordPiece struct {
	*vocabulary
	unknown      int
	continuation string // starts the spelling of every piece but a word's first
	maxRunes     int    // a longer word is unknown
}

var _ cutter = (*wordPiece)(nil)

func newWordPiece(v *vocabulary, unknown, continuation string, maxRunes int) (*wordPiece, error) {
	id, ok := v.id(unknown)
	if !ok {
		return nil, fmt.Errorf("the vocabulary lacks its unknown piece, %q", unknown)
	}
	return &wordPiece{v, id, continuation, maxRunes}, nil
}

func (p *wordPiece) cut(dst []Piece, word aligned, _ *workspace) []Piece {
	size, before := len(word.bytes), len(dst)
	if size > p.maxRunes && utf8.RuneCount(word.bytes) > p.maxRunes {
		return append(dst, word.piece(p.unknown, 0, size))
	}
	for at, prefix := 0, ""; at < size; prefix = p.continuation {
		id, length := p.longestPiece(prefix, word.bytes[at:])
		if length == 0 {
			return append(dst[:before], word.piece(p.unknown, 0, size))
		}
		dst = append(dst, word.piece(id, at, at+length))
		at += length
	}
	return dst
}

// longestPiece returns the piece that spells prefix and then the most of rest, and
// how many bytes of rest that is: 0 if there is none.
func (p *wordPiece) longestPiece(prefix string, rest []byte) (id, length int) {
	// Most words are one piece.
	h := extend(emptyHash, prefix)
	if len(rest) <= p.longest {
		if id, ok := p.find(extend(h, rest), prefix, rest); ok {
			return id, len(rest)
		}
	}

	for end := 1; end < len(rest) && end <= p.longest; end++ {
		h = extend(h, rest[end-1:end])
		if !utf8.RuneStart(rest[end]) {
			continue
		}
		if found, ok := p.find(h, prefix, rest[:end]); ok {
			id, length = found, end
		}
	}
	return id, length
}
