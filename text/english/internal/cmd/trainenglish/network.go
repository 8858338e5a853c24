package main

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

// settings are the choices that were made on the treebank's development set.
type settings struct {
	epochs, batchWords   int
	layers, cells, width int
	rate, decay, dropout float64
	seed                 uint64
}

// A network is the model in single precision, with what training it needs.
type network struct {
	settings
	vocabulary *vocabulary
	random     *rand.Rand

	// A word's vector is squash of the sum of its projected description, its own
	// row if it is frequent, and its affixes' rows.
	describe               *affine
	words, affixes, shapes *parameter
	encoder                []*lstm
	project                *affine
	parser                 parser
	parameters             []*parameter

	descriptions, sums, dSums, slopes matrix
	// The input, and the output of each layer.
	activations, gradients []matrix
	dropouts               []dropout
	projected, dProjected  matrix
}

func newNetwork(s settings, v *vocabulary) *network {
	random := rand.New(rand.NewPCG(s.seed, 0))
	n := &network{
		settings: s, vocabulary: v, random: random,
		describe: newAffine(v.descriptions.cols, model.WordDim, random),
		words:    newParameter(v.frequent, model.WordDim, 0, random),
		affixes:  newParameter(model.AffixRows+1, model.WordDim, 0, random),
		shapes:   newParameter(model.ShapeRows, model.ShapeDim, 0.3, random),
		project:  newAffine(2*s.cells, model.Slots*s.width+model.MaxTags, random),
		parser: parser{
			states:    newParameter(model.StateRows, s.width, 0.05, random),
			output:    newAffine(s.width, parserColumns, random),
			relations: len(v.relations),
		},
		activations: make([]matrix, s.layers+1), gradients: make([]matrix, s.layers+1), dropouts: make([]dropout, s.layers+1),
	}
	n.words.sparse, n.affixes.sparse = true, true
	n.parameters = []*parameter{n.words, n.affixes, n.shapes, n.parser.states}
	layers := []*affine{n.describe, n.project, n.parser.output}
	for i, inputs := 0, model.InputDim; i < s.layers; i, inputs = i+1, 2*s.cells {
		for _, reverse := range []bool{false, true} {
			l := newLSTM(inputs, s.cells, reverse, random)
			n.encoder = append(n.encoder, l)
			layers = append(layers, l.input, l.hidden)
		}
	}
	for _, l := range layers {
		n.parameters = append(n.parameters, l.weights, l.bias)
	}
	return n
}

// wordGain scales a word's sum before it is squashed.
const wordGain = 0.5

// addRows adds a token's rows to its sum.
func (n *network) addRows(sum []float32, t *token) {
	for _, row := range t.affixes {
		add(sum, n.affixes.row(row))
	}
	if t.word < 0 {
		add(sum, n.affixes.row(model.AffixRows))
	} else if t.ownRow {
		add(sum, n.words.row(t.word))
	}
}

func (n *network) embed(tokens []token) {
	n.descriptions.reset(len(tokens), n.vocabulary.descriptions.cols)
	for i, t := range tokens {
		if t.word >= 0 {
			copy(n.descriptions.row(i), n.vocabulary.descriptions.row(t.word))
		}
	}
	n.sums.reset(len(tokens), model.WordDim)
	n.sums.addProduct(&n.descriptions, &n.describe.weights.matrix)
	input := &n.activations[0]
	input.reset(len(tokens), model.InputDim)
	n.slopes.reset(len(tokens), model.InputDim)
	for i := range tokens {
		n.addRows(n.sums.row(i), &tokens[i])
		row, slopes := input.row(i), n.slopes.row(i)
		copy(row, n.sums.row(i))
		copy(row[model.WordDim:], n.shapes.row(int(tokens[i].shape)))
		for j, sum := range row {
			row[j], slopes[j] = squash(wordGain * sum)
		}
	}
}

func (n *network) learnEmbedding(tokens []token) {
	n.dSums.reset(len(tokens), model.WordDim)
	for i, t := range tokens {
		gradient := n.gradients[0].row(i)
		for j, slope := range n.slopes.row(i) {
			gradient[j] *= wordGain * slope
		}
		copy(n.dSums.row(i), gradient)
		n.shapes.accumulate(int(t.shape), gradient[model.WordDim:])
		for _, row := range t.affixes {
			n.affixes.accumulate(row, gradient)
		}
		if t.word < 0 {
			n.affixes.accumulate(model.AffixRows, gradient)
		} else if t.ownRow {
			n.words.accumulate(t.word, gradient)
		}
	}
	n.describe.weights.gradient.addInnerProduct(&n.descriptions, &n.dSums)
}

// learn accumulates the gradient of the tagger's and the parser's losses on a batch.
func (n *network) learn(batch []example) {
	slices.SortStableFunc(batch, func(a, b example) int { return cmp.Compare(len(b.tokens), len(a.tokens)) })
	var tokens []token
	var spans []span
	for _, e := range batch {
		spans = append(spans, span{len(tokens), len(e.tokens)})
		tokens = append(tokens, e.tokens...)
	}
	n.embed(tokens)
	for i := range n.activations {
		x := &n.activations[i]
		if i > 0 {
			x.reset(len(tokens), 2*n.cells)
			for _, l := range n.encoder[2*i-2:][:2] {
				l.forward(x, &n.activations[i-1], spans)
			}
		}
		n.dropouts[i].forward(x.data, n.dropout, n.random)
		n.gradients[i].reset(x.rows, x.cols)
	}
	n.project.forward(&n.projected, &n.activations[n.layers])

	n.dProjected.reset(len(tokens), n.projected.cols)
	for i, t := range tokens {
		gradient := n.dProjected.row(i)[model.Slots*n.width:][:len(n.vocabulary.tags)]
		copy(gradient, n.projected.row(i)[model.Slots*n.width:])
		softmax(gradient)
		gradient[t.tag]--
	}
	n.parser.learn(&n.dProjected, &n.projected, batch, spans, n.dropout/2, n.random)

	n.project.backward(&n.gradients[n.layers], &n.activations[n.layers], &n.dProjected)
	for i := n.layers; i > 0; i-- {
		n.dropouts[i].backward(n.gradients[i].data)
		for _, l := range n.encoder[2*i-2:][:2] {
			l.backward(&n.gradients[i-1], &n.activations[i-1], &n.gradients[i], spans)
		}
	}
	n.dropouts[0].backward(n.gradients[0].data)
	n.learnEmbedding(tokens)
}

// update takes step number t, at a fraction of the way through training. The
// learning rate rises briefly and then falls in a straight line to zero.
func (n *network) update(t int, progress float64) {
	const beta1, beta2, warmUp = 0.9, 0.98, 200
	rate := n.rate * min(float64(t)/warmUp, 1-progress)
	dense := adamStep{
		Beta1: beta1, Beta2: beta2, Epsilon: 1e-5, Shrink: float32(1 - rate*n.decay),
		Rate: float32(rate * math.Sqrt(1-math.Pow(beta2, float64(t))) / (1 - math.Pow(beta1, float64(t)))),
	}
	for _, p := range n.parameters {
		p.update(&dense)
	}
}

// fit trains on the treebank, yielding the number of each epoch as it ends.
func (n *network) fit(treebank []sentence) iter.Seq[int] {
	return func(yield func(int) bool) {
		substitutes := newSubstitutes(treebank)
		var batch []example
		words, steps := 0, 0
		for epoch := range n.epochs {
			for i, k := range n.random.Perm(len(treebank)) {
				e := n.vocabulary.example(vary(substitutes.apply(treebank[k], n.random), n.random), n.random)
				batch, words = append(batch, e), words+len(e.tokens)
				if words >= n.batchWords {
					n.learn(batch)
					steps++
					n.update(steps, (float64(epoch)+float64(i)/float64(len(treebank)))/float64(n.epochs))
					batch, words = batch[:0], 0
				}
			}
			if !yield(epoch + 1) {
				return
			}
		}
	}
}
