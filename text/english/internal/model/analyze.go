package model

import (
	"bytes"
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text"
)

// Scratch is the working memory of one call to Analyze. The zero value is ready.
type Scratch struct {
	forms            []string
	shapes           []uint8
	plain, key       []byte
	words            []word
	input, output    []uint8
	rest, hidden     []uint8
	gates, cells     []float32
	projected, score []float32
	state            State
}

// A word locates a token's plain spelling in Scratch.plain and in the lexicon.
type word struct{ start, end, index int }

func resize[T uint8 | float32](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	return *s
}

// Analyze fills in the tag, lemma, head and relation of the tokens of one
// sentence. There must be a token, and each must have a form.
func (m *Model) Analyze(tokens []text.Token, s *Scratch) {
	m.embed(tokens, s)
	m.encode(len(tokens), s)
	width := len(m.Project.Bias)
	m.Project.apply(resize(&s.projected, len(tokens)*width), s.input)
	m.parse(len(tokens), s)
	for i := range tokens {
		t, w, attachment := &tokens[i], s.words[i], s.state.Words[i]
		t.Tag = m.Tags[ArgMax(s.projected[(i+1)*width-MaxTags:][:len(m.Tags)])]
		t.Head, t.Relation = (attachment.Head+1)%(len(tokens)+1), m.Relations[attachment.Relation]
		t.Lemma = m.lemma(t.Form, s.plain[w.start:w.end], w.index, InflectionOf(t.Tag))
	}
	for i, w := range s.words {
		// "She's gone" is "she has gone".
		if t := &tokens[i]; t.Relation == "aux" && string(s.plain[w.start:w.end]) == "'s" && tokens[t.Head-1].Tag == "VBN" {
			t.Lemma = "have"
		}
	}
}

// embed puts the tokens' vectors in s.input.
func (m *Model) embed(tokens []text.Token, s *Scratch) {
	s.forms, s.plain, s.words = s.forms[:0], s.plain[:0], s.words[:0]
	for i := range tokens {
		s.forms = append(s.forms, tokens[i].Form)
	}
	s.shapes = AppendShapes(s.shapes[:0], s.forms)
	input := resize(&s.input, len(tokens)*InputDim)
	for i, form := range s.forms {
		start := len(s.plain)
		s.plain = AppendPlain(s.plain, form)
		s.key = AppendKey(s.key[:0], s.plain[start:])
		index := m.Lexicon.Find(s.key)
		row := input[i*InputDim:][:InputDim]
		if index >= 0 && index*WordDim < len(m.WordVectors) {
			copy(row[:WordDim], m.WordVectors[index*WordDim:])
		} else {
			m.embedUnknown(row, s.key)
		}
		copy(row[WordDim:], m.ShapeVectors[int(s.shapes[i])*ShapeDim:])
		if !bytes.Equal(s.key, s.plain[start:]) {
			index = m.Lexicon.Find(s.plain[start:])
		}
		s.words = append(s.words, word{start, len(s.plain), index})
	}
	clear(s.forms) // pooled scratch must not keep the caller's text alive
}

func (m *Model) embedUnknown(dst []uint8, key []byte) {
	var sums [WordDim]int32
	for _, row := range Affixes(key) {
		for j, w := range (*[WordDim]int8)(m.AffixVectors[row*WordDim:]) {
			sums[j] += int32(w)
		}
	}
	for j, w := range (*[WordDim]int8)(m.AffixVectors[AffixRows*WordDim:]) {
		dst[j] = Quantize(Squash(float32(sums[j]+int32(w)) / AffixUnit))
	}
}

// Quantize returns the byte that stands for an activation in [-1, 1].
func Quantize(x float32) uint8 { return uint8(float32(x*Unit) + (Zero + 0.5)) }

// encode replaces s.input with the top LSTM layer's output.
func (m *Model) encode(n int, s *Scratch) {
	size := m.cells()
	gates, cells, rest := resize(&s.gates, n*3*size), resize(&s.cells, size), resize(&s.rest, size)
	for i := range rest {
		rest[i] = Zero
	}
	for layer := range slices.Chunk(m.Encoder, 2) {
		output := resize(&s.output, n*2*size)
		for direction := range layer {
			r := &layer[direction]
			r.Input.apply(gates, s.input)
			clear(cells)
			hidden := rest
			for step := range n {
				i := step + direction*(n-1-2*step)
				row := gates[i*3*size:][:3*size]
				r.Hidden.packed.Apply(row, hidden, row)
				hidden = output[(2*i+direction)*size:][:size]
				stepCells(hidden, cells, row)
			}
		}
		s.input, s.output = s.output, s.input
	}
}

// parse builds the tree in s.state from s.projected.
func (m *Model) parse(n int, s *Scratch) {
	width, stride := m.parserWidth(), len(m.Project.Bias)
	hidden, score := resize(&s.hidden, width), resize(&s.score, MaxRelations)
	state := &s.state
	for state.Reset(n); !state.Done(); {
		if len(state.Stack) == 0 {
			state.Apply(Shift, 0)
			continue
		}
		words, rows := state.Features()
		var parts [len(words) + len(rows)][]float32
		for slot, i := range words {
			if i == n {
				parts[slot] = m.StateVectors[slot*width:]
			} else {
				parts[slot] = s.projected[i*stride+slot*width:]
			}
		}
		for i, row := range rows {
			parts[Slots+i] = m.StateVectors[row*width:]
		}
		simd.SumToBytes(hidden, parts[:])
		m.Heads[Shift].apply(score, hidden)
		action, relation := state.Best(score), 0
		if action != Shift {
			m.Heads[action].apply(score, hidden)
			relation = 1 + ArgMax(score[1:len(m.Relations)])
		}
		state.Apply(action, uint8(relation))
	}
}

// ArgMax returns the index of the first highest score.
func ArgMax(scores []float32) int {
	best, highest := 0, scores[0]
	for i, score := range scores {
		if score > highest {
			best, highest = i, score
		}
	}
	return best
}
