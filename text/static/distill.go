package static

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

// Settings control [Distill].
type Settings struct {
	// Name goes into the encoder's identity, "static" by default.
	Name string
	// Dim is the length of a vector: 192 by default, and at most the teacher's.
	Dim int
	// Epochs is the number of passes over the sentences, 8 by default.
	Epochs int
	// Seed orders the sentences.
	Seed uint64
	// Workers is the number of goroutines that call the teacher; 0 means every core.
	// The result does not depend on it.
	Workers int
	// Progress, if not nil, is told how far each stage has come, one call at a time.
	Progress func(stage string, done, total int)
}

// The size and epochs are those beyond which development pairs of STS-B, MSRP and QQP
// were ranked little better. The rate was set by judgement.
const (
	defaultDim    = 192
	defaultEpochs = 8
	// rate is AdaGrad's, for vectors that start near length 1.
	rate = 0.15
	// smoothing is the a of a piece's first length, a/(a + its share of all pieces)
	// (Arora, Liang and Ma 2017).
	smoothing = 1e-3
)

// Distill fits a vector to each piece of an uncased WordPiece vocabulary, such that the
// sum over a sentence points as the teacher's vector for it does. Some hundreds of
// thousands of varied sentences are enough; no label is needed.
//
// The teacher's vectors are first reduced to their principal directions, uncentred so
// that cosines keep their scale. Each piece starts from the teacher's vector for it
// alone, which also stays among the sentences. AdaGrad (Duchi, Hazan and Singer 2011),
// with one step size for each piece, then minimises Σ 1 − cos(Σ pieces, teacher). Beside
// the teacher's own time, the cost is O(epochs · pieces in the sentences · Dim).
func Distill(ctx context.Context, teacher text.Encoder, pieces, sentences []string, s Settings) (*Encoder, error) {
	switch {
	case s.Dim < 0 || s.Epochs < 0:
		return nil, fmt.Errorf("static: Dim (%d) and Epochs (%d) must not be negative", s.Dim, s.Epochs)
	case teacher == nil || len(sentences) == 0:
		return nil, errors.New("static: distilling needs a teacher and some sentences")
	case slices.ContainsFunc(pieces, func(p string) bool { return strings.Contains(p, "\n") }):
		return nil, errors.New("static: a piece holds a line break")
	}
	tokenizer, err := subword.NewWordPiece(pieces)
	if err != nil {
		return nil, fmt.Errorf("static: %w", err)
	}

	texts := make([]string, len(pieces), len(pieces)+len(sentences))
	for i, piece := range pieces {
		texts[i] = cmp.Or(strings.TrimPrefix(piece, "##"), piece)
	}
	texts = append(texts, sentences...)
	targets, err := teach(ctx, teacher, texts, s)
	if err != nil {
		return nil, fmt.Errorf("static: %w", err)
	}

	student := newStudent(tokenizer, texts, targets, len(pieces))
	if err := student.fit(ctx, s); err != nil {
		return nil, err
	}
	e := &Encoder{id: text.Identity{Name: cmp.Or(s.Name, "static")}, pieces: slices.Clone(pieces), tokenizer: tokenizer, dim: len(targets[0])}
	e.keep(student.vectors)
	return e, nil
}

// A student holds the vectors while they are fitted.
type student struct {
	sentences [][]int32   // the pieces of each
	targets   [][]float32 // at length 1
	vectors   [][]float32 // by piece
	squares   []float32   // AdaGrad's sums of squared gradients, by piece
}

// newStudent takes texts that start with each of the pieces alone.
func newStudent(tokenizer *subword.Tokenizer, texts []string, targets [][]float32, pieces int) *student {
	s := &student{sentences: make([][]int32, len(texts)), targets: targets, vectors: make([][]float32, pieces), squares: make([]float32, pieces)}
	counts, total := make([]float64, pieces), 0.0
	for i, input := range texts {
		for _, p := range tokenizer.Split(input) {
			s.sentences[i] = append(s.sentences[i], int32(p.ID))
			counts[p.ID]++
			total++
		}
	}
	for id := range s.vectors {
		s.vectors[id] = slices.Clone(targets[id])
		blas32.Scal(float32(smoothing/(smoothing+counts[id]/total)), vec(s.vectors[id]))
	}
	return s
}

func vec(values []float32) blas32.Vector { return blas32.Vector{N: len(values), Inc: 1, Data: values} }

func (s *student) fit(ctx context.Context, settings Settings) error {
	epochs, random := cmp.Or(settings.Epochs, defaultEpochs), rand.New(rand.NewPCG(settings.Seed, 0))
	finished := parallel.Counter(epochs, parallel.Stage(settings.Progress, "fitting"))
	scratch := make([]float32, len(s.targets[0]))
	for range epochs {
		for _, i := range random.Perm(len(s.sentences)) {
			if err := ctx.Err(); err != nil {
				return err
			}
			s.step(s.sentences[i], s.targets[i], scratch)
		}
		finished(1)
	}
	return nil
}

// step moves the pieces along the gradient of the cosine, which for the sum v and the
// target t is (t − cos·v/‖v‖)/‖v‖.
func (s *student) step(pieces []int32, target, gradient []float32) {
	// AdaGrad's sums start here, so that a rare piece's first step is not its largest.
	const firstSquares = 0.1
	clear(gradient)
	g := vec(gradient)
	for _, id := range pieces {
		blas32.Axpy(1, vec(s.vectors[id]), g)
	}
	norm := float32(math.Sqrt(float64(blas32.Dot(g, g))))
	if norm == 0 {
		return
	}
	cosine := blas32.Dot(g, vec(target)) / norm
	blas32.Scal(-cosine/(norm*norm), g)
	blas32.Axpy(1/norm, vec(target), g)

	square := blas32.Dot(g, g)
	for _, id := range pieces {
		s.squares[id] += square
		blas32.Axpy(rate/float32(math.Sqrt(float64(firstSquares+s.squares[id]))), g, vec(s.vectors[id]))
	}
}

// keep rounds the vectors to bytes, and hashes them.
func (e *Encoder) keep(vectors [][]float32) {
	e.rows, e.scales = make([]byte, len(vectors)*e.dim), make([]float32, len(vectors))
	for id, vector := range vectors {
		simd.QuantizeInt8(e.rows[id*e.dim:(id+1)*e.dim], vector)
		e.scales[id] = max(slices.Max(vector), -slices.Min(vector)) / math.MaxInt8
	}
	var content wire.Encoder
	e.encodeVectors(&content)
	e.id.Hash = fmt.Sprintf("%x", sha256.Sum256(content.Payload()))
}
