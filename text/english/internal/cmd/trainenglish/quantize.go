package main

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

// hiddenUnit is the byte that stands for 1 in the parser's hidden layer.
const hiddenUnit = float32(simd.MaxByteInput) / hiddenCap

// quantize returns the network in the form that is saved.
func (n *network) quantize() *model.Model {
	v := n.vocabulary
	m := &model.Model{Tags: v.tags, Relations: v.relations, Lemmatizer: v.lemmatizer}

	tokens := make([]token, v.descriptions.rows)
	for i := range tokens {
		tokens[i] = token{word: i, ownRow: i < v.frequent, affixes: model.Affixes([]byte(v.lemmatizer.Lexicon.Word(i)))}
	}
	n.embed(tokens)
	for i := range tokens {
		for _, x := range n.activations[0].row(i)[:model.WordDim] {
			m.WordVectors = append(m.WordVectors, model.Quantize(x))
		}
	}
	for _, w := range n.affixes.data[:n.affixes.rows*model.WordDim] {
		m.AffixVectors = append(m.AffixVectors, round(w*wordGain*model.AffixUnit, math.MaxInt8))
	}
	for _, w := range n.shapes.data {
		m.ShapeVectors = append(m.ShapeVectors, model.Quantize(model.Squash(wordGain*w)))
	}

	gates := func(column int) float32 { return [...]float32{gateGain, candidateGain, gateGain}[column/n.cells] }
	for _, l := range n.encoder {
		r := model.Recurrence{
			Input:  l.input.quantize(0, 3*n.cells, model.Zero, model.Unit, gates),
			Hidden: l.hidden.quantize(0, 3*n.cells, model.Zero, model.Unit, gates),
		}
		add(r.Input.Bias, r.Hidden.Bias)
		r.Hidden.Bias = nil
		m.Encoder = append(m.Encoder, r)
	}

	m.Project = n.project.quantize(0, n.project.weights.cols, model.Zero, model.Unit, func(int) float32 { return hiddenUnit })
	for i, w := range n.parser.states.data[:model.StateRows*n.width] {
		w *= hiddenUnit
		if i < n.width {
			w += 0.5 // with the same in the first slot's bias, makes truncation round
			m.Project.Bias[i] += 0.5
		}
		m.StateVectors = append(m.StateVectors, w)
	}
	one := func(int) float32 { return 1 }
	m.Heads[model.Shift] = n.parser.output.quantize(0, actionColumns, 0, hiddenUnit, one)
	for a := model.Left; a <= model.Right; a++ {
		m.Heads[a] = n.parser.output.quantize(relationColumn(a), model.MaxRelations, 0, hiddenUnit, one)
	}
	return m
}

// quantize returns some of the layer's columns, each times its gain, for inputs x stored as zero + unit·x.
func (l *affine) quantize(first, columns int, zero, unit float32, gain func(column int) float32) model.Layer {
	var q model.Layer
	transposed := l.transpose()
	for column := first; column < first+columns; column++ {
		largest := float32(1e-9)
		for _, w := range transposed.row(column) {
			largest = max(largest, w, -w)
		}
		step := largest / simd.MaxByteWeight
		var sum float32
		for _, w := range transposed.row(column) {
			weight := round(w/step, simd.MaxByteWeight)
			q.Weights, sum = append(q.Weights, weight), sum+float32(weight)
		}
		scale := gain(column) * step / unit
		q.Scales = append(q.Scales, scale)
		q.Bias = append(q.Bias, gain(column)*l.bias.data[column]-scale*zero*sum)
	}
	return q
}

func round(x, limit float32) int8 { return int8(math.Round(float64(min(max(x, -limit), limit)))) }
