package main

import (
	"math/rand/v2"
	"slices"

	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

const (
	// hiddenCap clips the parser's rectified hidden layer, so that it fits a byte.
	hiddenCap = 6
	// The parser's outputs are the actions' scores, padded to actionColumns,
	// then the relations' scores for a left arc and for a right arc.
	actionColumns = 16
	parserColumns = actionColumns + 2*model.MaxRelations
)

func relationColumn(a model.Action) int { return actionColumns + int(a-model.Left)*model.MaxRelations }

// A parser learns to choose actions. It follows its own choices, mistakes
// included, and is taught the best action from wherever it stands: the dynamic
// oracle of Goldberg and Nivre (2013).
type parser struct {
	states *parameter
	output *affine

	relations int
	sentences []model.State
	decisions []decision
	// A row for each decision.
	hidden, dHidden, dScores matrix
	// A row for each sentence still being parsed.
	step, scores matrix
	dropout      dropout
}

// A decision is what the parser saw: the batch's row of the word in each slot, or -1, and rows of states.
type decision struct {
	words [model.Slots]int
	rows  [9]int
}

// costs counts the gold arcs that each action would put out of reach.
func costs(s *model.State, heads []int) (cost [model.Actions]int) {
	for depth, i := range s.Stack {
		if heads[i] == s.Next {
			cost[model.Shift]++
		}
		if s.Next < len(heads) && heads[s.Next] == i && depth < len(s.Stack)-1 {
			cost[model.Shift]++
		}
	}
	top := s.Stack[len(s.Stack)-1]
	for _, head := range heads[s.Next:] {
		if head == top {
			cost[model.Left]++
			cost[model.Right]++
		}
	}
	if heads[top] > s.Next || len(s.Stack) > 1 && heads[top] == s.Stack[len(s.Stack)-2] {
		cost[model.Left]++
	}
	if heads[top] >= s.Next {
		cost[model.Right]++
	}
	return cost
}

// learn parses the batch's sentences side by side, and adds the gradient of the
// loss with respect to the projected words to dProjected.
func (p *parser) learn(dProjected, projected *matrix, batch []example, spans []span, rate float64, random *rand.Rand) {
	width := p.states.cols
	p.hidden.reset(2*projected.rows, width)
	p.dScores.reset(2*projected.rows, parserColumns)
	p.decisions = p.decisions[:0]
	p.sentences = slices.Grow(p.sentences[:0], len(batch))[:len(batch)]
	for k, s := range spans {
		p.sentences[k].Reset(s.length)
	}
	for step := range 2 * spans[0].length {
		active := running(spans, step/2)
		first := len(p.decisions)
		p.step.reset(len(active), width)
		for k, s := range active {
			p.decisions = append(p.decisions, p.look(p.step.row(k), &p.sentences[k], projected, s))
		}
		p.dropout.forward(p.step.data, rate, random)
		p.output.forward(&p.scores, &p.step)
		for k := range active {
			copy(p.hidden.row(first+k), p.step.row(k))
			p.act(&p.sentences[k], &batch[k], p.scores.row(k), p.dScores.row(first+k), random)
		}
	}
	p.dHidden.reset(p.hidden.rows, width)
	p.output.backward(&p.dHidden, &p.hidden, &p.dScores)
	kept := slices.Max(p.dropout.mask)
	for i, d := range p.decisions {
		gradient := p.dHidden.row(i)
		for j, h := range p.hidden.row(i) {
			gradient[j] *= kept
			if h == 0 || h == hiddenCap*kept {
				gradient[j] = 0
			}
		}
		for slot, word := range d.words {
			if word < 0 {
				p.states.accumulate(slot, gradient)
			} else {
				add(dProjected.row(word)[slot*width:][:width], gradient)
			}
		}
		for _, row := range d.rows {
			p.states.accumulate(row, gradient)
		}
	}
}

// look computes the hidden layer for a state.
func (p *parser) look(hidden []float32, state *model.State, projected *matrix, s span) (d decision) {
	d.words, d.rows = state.Features()
	for slot, word := range d.words {
		if word == state.Root() {
			d.words[slot] = -1
			add(hidden, p.states.row(slot))
		} else {
			d.words[slot] += s.start
			add(hidden, projected.row(s.start + word)[slot*len(hidden):])
		}
	}
	for _, row := range d.rows {
		add(hidden, p.states.row(row))
	}
	for j, h := range hidden {
		hidden[j] = min(max(h, 0), hiddenCap)
	}
	return d
}

// act sets the gradient of one decision's loss, which is minus the logarithm of
// the total probability of the cheapest actions plus that of a gold arc's
// relation, and then takes an action drawn from the parser's own distribution.
func (p *parser) act(state *model.State, e *example, scores, gradient []float32, random *rand.Rand) {
	if len(state.Stack) == 0 {
		state.Apply(model.Shift, 0)
		return
	}
	const barred = 1 << 20
	cost := costs(state, e.heads)
	for a := range model.Actions {
		if !state.Allows(a) {
			cost[a], scores[a] = barred, -barred
		}
	}
	good := [model.Actions]float32(scores)
	for a, c := range cost {
		if c > slices.Min(cost[:]) {
			good[a] = -barred
		}
	}
	softmax(good[:])
	softmax(scores[:model.Actions])
	action, draw := state.Best(scores), random.Float32()
	for a := range model.Actions {
		gradient[a] = scores[a] - good[a]
		if draw >= 0 && draw < scores[a] {
			action = a
		}
		draw -= scores[a]
	}

	top := state.Stack[len(state.Stack)-1]
	for a := model.Left; a <= model.Right; a++ {
		if cost[a] != slices.Min(cost[:]) || e.relations[top] == 0 {
			continue
		}
		if a == model.Left && e.heads[top] == state.Next || a == model.Right && e.heads[top] == state.Stack[len(state.Stack)-2] {
			relations := gradient[relationColumn(a):][:p.relations]
			copy(relations[1:], scores[relationColumn(a)+1:])
			softmax(relations[1:])
			relations[e.relations[top]]--
		}
	}
	relation := 0
	if action != model.Shift {
		relation = 1 + model.ArgMax(scores[relationColumn(action):][1:p.relations])
	}
	state.Apply(action, uint8(relation))
}
