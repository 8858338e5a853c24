package text

import (
	"errors"
	"fmt"
	"math"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// An Encoder is the [Step] that turns raw texts into vectors, such that texts about
// the same thing have a high cosine. Package text/transformer runs pretrained ones;
// [NewStep] makes one of a function.
type Encoder interface {
	Step[string, Encoding]
}

// An Encoding is what an [Encoder] makes of one text.
type Encoding struct {
	// Vector stands for the whole text. Every vector of one encoder has the same
	// length, and need not have norm 1.
	Vector []float32
	// Pieces are the text's words, or parts of words, in order. They are optional:
	// search, deduplication and adapting need only Vector.
	Pieces []Piece
	// Windows is the number of stretches in which the text was encoded: more than 1
	// if it is longer than the model takes at once, and 0 if the encoder does not say.
	Windows int
	// Truncated is true if the encoder was told to leave out the end of a long text,
	// and did so.
	Truncated bool
}

// Validate checks what users of an encoding rely on, given the length of its text: there
// is a vector, every value is finite, and the pieces lie within the text and have vectors
// of one length.
func (e Encoding) Validate(textBytes int) error {
	if len(e.Vector) == 0 || !simd.AllFinite(e.Vector) {
		return errors.New("text: an encoding's vector is empty or not finite")
	}
	for i, p := range e.Pieces {
		if p.Start < 0 || p.End < p.Start || p.End > textBytes {
			return fmt.Errorf("text: piece %d spans bytes %d to %d of a text of %d", i+1, p.Start, p.End, textBytes)
		}
		if len(p.Vector) != len(e.Pieces[0].Vector) || !simd.AllFinite(p.Vector) {
			return fmt.Errorf("text: the vector of piece %d is not finite, or not as long as the first", i+1)
		}
	}
	return nil
}

// Unit returns a copy of Vector at length 1, or of zeros if it has no length.
func (e Encoding) Unit() []float32 {
	var squares float64
	for _, x := range e.Vector {
		squares += float64(x) * float64(x)
	}
	unit := make([]float32, len(e.Vector))
	if squares > 0 {
		scale := 1 / math.Sqrt(squares)
		for i, x := range e.Vector {
			unit[i] = float32(scale * float64(x))
		}
	}
	return unit
}

// A Piece is one of the units into which an [Encoder] cuts a text. Markers and
// prefixes that the encoder adds are not pieces.
type Piece struct {
	// ID is the piece's number in the encoder's vocabulary.
	ID int
	// Start and End are byte offsets into the text.
	Start, End int
	// Vector stands for the piece in its context.
	Vector []float32
}

// A PairClassifier is the [Step] that reads two raw texts together and gives a logit
// for each of its labels, as an entailment model or a reranker does. The order of
// the two texts matters.
type PairClassifier interface {
	Step[[2]string, Classification]
	// Labels names the logits, in order.
	Labels() []string
}

// A Classification is what a [PairClassifier] makes of one ordered pair.
type Classification struct {
	// Logits has one value for each label. Their softmax gives probabilities.
	Logits []float32
	// Hidden is the vector from which the logits were computed: in a transformer, the
	// last layer's vector for the first position. It is optional.
	Hidden []float32
	// Truncated is true if the pair is longer than the model takes, so that the end
	// of one text or both was left out.
	Truncated bool
}
