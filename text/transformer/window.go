package transformer

import (
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

// A window is a stretch of a text that is encoded at once, and the place for its results.
type window struct {
	// size counts the text's pieces in the window, and prefixPieces those before them.
	size, prefixPieces int
	vector             []float32
	// pieces is empty if they are omitted.
	pieces []text.Piece
}

// A windowPlan lists the windows of a batch, each with its sequence.
type windowPlan struct {
	windows   []window
	sequences []sequence

	// split and content are scratch: a text's pieces, and those of one window.
	split, content []subword.Piece
}

// plan adds a text's windows to p, and readies its encoding for their results.
func (e *Encoder) plan(p *windowPlan, encoding *text.Encoding, input string) {
	p.split = e.split(p.split, input)
	prefix, pieces := e.separatePrefix(p.split)
	room := e.model.room - len(prefix)
	if e.model.settings.Truncate && len(pieces) > room {
		pieces, encoding.Truncated = pieces[:room], true
	}
	if !e.model.settings.OmitPieces {
		encoding.Pieces = e.newPieces(pieces)
	}

	for done := 0; done < len(pieces) || encoding.Windows == 0; encoding.Windows++ {
		size := windowSize(pieces[done:], room)
		w := window{size: size, prefixPieces: len(prefix), vector: make([]float32, e.Dimensions())}
		if encoding.Pieces != nil {
			w.pieces = encoding.Pieces[done : done+size]
		}

		content := pieces[done : done+size]
		if len(prefix) > 0 {
			p.content = append(append(p.content[:0], prefix...), content...)
			content = p.content
		}
		p.windows = append(p.windows, w)
		p.sequences = append(p.sequences, e.model.frame(content))
		done += size
	}
}

// separatePrefix divides what split gave into the prefix's pieces and the text's. It
// leaves room for at least one of the text's.
func (e *Encoder) separatePrefix(pieces []subword.Piece) (prefix, rest []subword.Piece) {
	n, end := 0, len(e.prefix)
	for n < min(len(pieces), e.model.room-1) && pieces[n].Start < end && pieces[n].End <= end {
		n++
	}
	return pieces[:n], pieces[n:]
}

// newPieces returns the pieces with offsets into the text alone, and vectors still to be filled.
func (e *Encoder) newPieces(pieces []subword.Piece) []text.Piece {
	if len(pieces) == 0 {
		return nil
	}
	width, shift := e.Dimensions(), len(e.prefix)
	result, vectors := make([]text.Piece, len(pieces)), make([]float32, len(pieces)*width)
	for i, p := range pieces {
		vector := vectors[i*width : (i+1)*width : (i+1)*width]
		result[i] = text.Piece{ID: p.ID, Start: max(p.Start-shift, 0), End: max(p.End-shift, 0), Vector: vector}
	}
	return result
}

// maxWordPieces is how far a window's end moves back to avoid cutting a word.
const maxWordPieces = 16

// windowSize returns how many of the pieces go in the next window: an equal share
// among the fewest windows that can hold them, less any word that it would cut.
func windowSize(pieces []subword.Piece, room int) int {
	if len(pieces) <= room {
		return len(pieces)
	}
	share := ceilDiv(len(pieces), ceilDiv(len(pieces), room))
	for size := share; size > max(share-maxWordPieces, share/2); size-- {
		if pieces[size-1].End < pieces[size].Start {
			return size
		}
	}
	return share
}
