package subword

import (
	"slices"
	"unicode/utf8"
)

// unknownPenalty is how far an unknown character's score lies below that of the
// rarest piece. The value is SentencePiece's.
const unknownPenalty = 10

// unigram finds the pieces whose log probabilities have the greatest sum (Kudo 2018),
// by Viterbi's recurrence
//
//	best(end) = max over pieces word[start:end] of best(start) + score(piece).
//
// A character that is no piece by itself may be passed as unknown, and a run of such
// characters becomes one piece. In a tie the longer last piece wins. The cost is
// O(bytes × the longest piece).
type unigram struct {
	*vocabulary
	scores       []float64
	unknown      int
	unknownScore float64
	// reach has the length of the longest piece that starts with each byte.
	reach [256]int
}

var _ cutter = (*unigram)(nil)

func newUnigram(v *vocabulary, scores []float64, unknown int) *unigram {
	u := &unigram{vocabulary: v, scores: scores, unknown: unknown, unknownScore: slices.Min(scores) - unknownPenalty}
	for _, piece := range v.pieces {
		if piece != "" {
			u.reach[piece[0]] = max(u.reach[piece[0]], len(piece))
		}
	}
	return u
}

// A path is the best way found so far to reach some place in a word.
type path struct {
	score      float64
	id, length int32 // of its last piece; the length is 0 if there is no way yet
}

func (p *path) offer(score float64, id, length int) {
	if p.length == 0 || score > p.score {
		*p = path{score, int32(id), int32(length)}
	}
}

func (u *unigram) cut(dst []Piece, word aligned, w *workspace) []Piece {
	size := len(word.bytes)
	w.paths = slices.Grow(w.paths[:0], size+1)[:size+1]
	clear(w.paths)
	for start := range size {
		if utf8.RuneStart(word.bytes[start]) {
			u.advance(w.paths[start:], word.bytes[start:])
		}
	}

	// Follow the best path back from the end.
	first := len(dst)
	for end := size; end > 0; {
		id, start := int(w.paths[end].id), end-int(w.paths[end].length)
		for id == u.unknown && start > 0 && int(w.paths[start].id) == u.unknown {
			start -= int(w.paths[start].length)
		}
		dst = append(dst, word.piece(id, start, end))
		end = start
	}
	slices.Reverse(dst[first:])
	return dst
}

// advance extends paths[0] by each piece that starts rest.
func (u *unigram) advance(paths []path, rest []byte) {
	h := emptyHash
	for end := 0; end < len(rest) && (end == 0 || end < u.reach[rest[0]]); {
		isFirst := end == 0
		_, size := utf8.DecodeRune(rest[end:])
		h = extend(h, rest[end:end+size])
		end += size

		if id, ok := u.find(h, "", rest[:end]); ok {
			paths[end].offer(paths[0].score+u.scores[id], id, end)
		} else if isFirst {
			paths[end].offer(paths[0].score+u.unknownScore, u.unknown, end)
		}
	}
}
