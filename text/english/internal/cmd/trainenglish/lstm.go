package main

import "math/rand/v2"

// With these factors on its argument, squash has the slope at zero of the
// logistic function (once mapped to [0, 1]) and of tanh.
const gateGain, candidateGain = 0.25, 0.5

// An lstm is one direction of a layer, as computed by package model's stepCells.
type lstm struct {
	input, hidden *affine
	reverse       bool

	// Saved by forward, a row for each word: the gates and then their gradients,
	// the gates' slopes, and the previous word's output.
	gates, slopes, previous matrix
	// A row for each sentence.
	state, cells, step matrix
}

func newLSTM(inputs, size int, reverse bool, random *rand.Rand) *lstm {
	return &lstm{input: newAffine(inputs, 3*size, random), hidden: newAffine(size, 3*size, random), reverse: reverse}
}

// A span is a sentence's rows in the matrices of a batch. Spans are ordered
// longest first, so those still running at any step are a prefix.
type span struct{ start, length int }

func running(spans []span, step int) []span {
	for len(spans) > 0 && spans[len(spans)-1].length <= step {
		spans = spans[:len(spans)-1]
	}
	return spans
}

// locate returns the row that a sentence reads at a step, and this direction's half of that row in y.
func (l *lstm) locate(y *matrix, s span, step int) (int, []float32) {
	if l.reverse {
		i := s.start + s.length - 1 - step
		return i, y.row(i)[y.cols/2:]
	}
	return s.start + step, y.row(s.start + step)[:y.cols/2]
}

func (l *lstm) forward(y, x *matrix, spans []span) {
	n := y.cols / 2
	l.input.forward(&l.gates, x)
	l.slopes.reset(x.rows, 3*n)
	l.previous.reset(x.rows, n)
	l.state.reset(len(spans), n)
	l.cells.reset(len(spans), n)
	for step := range spans[0].length {
		active := running(spans, step)
		l.step.reset(len(active), 3*n)
		l.step.addProduct(&l.state, &l.hidden.weights.matrix)
		for k, s := range active {
			i, output := l.locate(y, s, step)
			state, cells, gates, slopes, recurrent := l.state.row(k), l.cells.row(k), l.gates.row(i), l.slopes.row(i), l.step.row(k)
			copy(l.previous.row(i), state)
			for j, cell := range cells {
				f, df := squash(gateGain * (gates[j] + recurrent[j]))
				g, dg := squash(candidateGain * (gates[n+j] + recurrent[n+j]))
				o, do := squash(gateGain * (gates[2*n+j] + recurrent[2*n+j]))
				f, o = (f+1)/2, (o+1)/2
				gates[j], gates[n+j], gates[2*n+j] = f, g, o
				cells[j] = g + f*(cell-g)
				state[j] = o * cells[j]
				slopes[j], slopes[n+j], slopes[2*n+j] = gateGain/2*df*(cell-g), candidateGain*dg*(1-f), gateGain/2*do*cells[j]
			}
			copy(output, state)
		}
	}
}

// backward propagates dy through time, and adds the input's gradient to dx.
func (l *lstm) backward(dx, x, dy *matrix, spans []span) {
	n := dy.cols / 2
	transposed := l.hidden.transpose()
	l.state.reset(len(spans), n)
	l.cells.reset(len(spans), n)
	for step := spans[0].length - 1; step >= 0; step-- {
		active := running(spans, step)
		l.step.reset(len(active), 3*n)
		for k, s := range active {
			i, dOutput := l.locate(dy, s, step)
			dState, dCells, gates, slopes := l.state.row(k), l.cells.row(k), l.gates.row(i), l.slopes.row(i)
			for j := range dCells {
				dh := dOutput[j] + dState[j]
				dc := dCells[j] + dh*gates[2*n+j]
				dCells[j] = dc * gates[j]
				gates[j], gates[n+j], gates[2*n+j] = dc*slopes[j], dc*slopes[n+j], dh*slopes[2*n+j]
			}
			copy(l.step.row(k), gates)
		}
		clear(l.state.data)
		l.state.rows = len(active)
		l.state.addProduct(&l.step, transposed)
	}
	l.hidden.weights.gradient.addInnerProduct(&l.previous, &l.gates)
	l.input.backward(dx, x, &l.gates)
}
