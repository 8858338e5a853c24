package transformer

import (
	"context"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

// A Classifier is a pretrained model that reads two texts together, which
// sentence-transformers calls a cross-encoder. It is safe for concurrent use.
type Classifier struct {
	model  model
	labels []string
	// The head gives output(activate(pooler(x))) for the first position's vector x. It
	// is small, and always in float32.
	pooler   floatLinear
	activate func([]float32)
	output   affine
}

var _ text.PairClassifier = (*Classifier)(nil)

// LoadClassifier opens the BERT or DeBERTa-v3 model for sequence classification in a folder.
func LoadClassifier(dir string, s Settings) (*Classifier, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	c := new(Classifier)
	if err := c.model.load(folder(dir), s, task{texts: 2, meaning: "classifier", readHead: c.readHead}); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Classifier) readHead(l *loader) (err error) {
	const outputName = "classifier"
	if l.arch.pooler == "" {
		return fmt.Errorf("a classifier of the model_type %q is %w", l.config.ModelType, ErrUnsupported)
	}
	if !l.file.Has(outputName + ".weight") {
		return fmt.Errorf("the model is not a classifier: there is no tensor %q", outputName+".weight")
	}
	c.labels, err = l.config.labelNames()
	if err != nil {
		return fmt.Errorf("its %s is damaged: %w", configFile, err)
	}

	var pooler affine
	if err := l.appendAffine(&pooler, l.arch.pooler, l.config.Width, l.config.Width); err != nil {
		return err
	}
	c.pooler, c.activate = newFloatLinear(pooler.weights, pooler.bias), l.arch.activate
	return l.appendAffine(&c.output, outputName, len(c.labels), l.config.Width)
}

// Identity names the classifier. Its hash depends on the model's files and its length.
// It does not depend on the folder's path, the processor, or [Settings.Float32].
func (c *Classifier) Identity() text.Identity { return c.model.identity }

// Labels names the logits, as the model's config does. A reranker has one.
func (c *Classifier) Labels() []string { return slices.Clone(c.labels) }

// Close closes the weights file, after which Process fails. The garbage collector
// does the same for a classifier that is no longer used.
func (c *Classifier) Close() error { return c.model.weights.Close() }

// Process classifies the pairs. If a pair is longer than the model takes, the end of
// the longer text is left out, or of both, and the result says so.
func (c *Classifier) Process(ctx context.Context, pairs [][2]string) ([]text.Classification, error) {
	results := make([]text.Classification, len(pairs))
	sequences := make([]sequence, len(pairs))
	var pieces [2][]subword.Piece
	for i, pair := range pairs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for side, input := range pair {
			if err := c.model.settings.checkText(input); err != nil {
				return nil, fmt.Errorf("transformer: pair %d, text %d: %w", i+1, side+1, err)
			}
			pieces[side] = c.model.split(pieces[side], input)
		}
		first, second := shareRoom(len(pieces[0]), len(pieces[1]), c.model.room)
		results[i].Truncated = first+second < len(pieces[0])+len(pieces[1])
		sequences[i] = c.model.frame(pieces[0][:first], pieces[1][:second])
	}

	err := c.model.runAll(ctx, sequences, true, func(i int, rows matrix) error {
		results[i].Hidden, results[i].Logits = c.applyHead(rows)
		if !isSound(results[i].Logits) {
			return c.model.errNotFinite()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// shareRoom returns how many pieces of each text are kept. The shorter text is whole if
// it needs no more than half of the room. This is the tokenizers library's "longest_first".
func shareRoom(first, second, room int) (int, int) {
	if first > second {
		second, first = shareRoom(second, first, room)
		return first, second
	}
	if first+second > room {
		first = min(first, room/2)
		second = room - first
	}
	return first, second
}

// applyHead returns a copy of x, which is one row, and its logits.
func (c *Classifier) applyHead(x matrix) (hidden, logits []float32) {
	// The pooler's output borrows the memory that is returned as hidden.
	hidden = make([]float32, x.width)
	c.pooler.apply(matrix{hidden, 1, x.width, x.width}, x, nil)
	c.activate(hidden)

	logits = slices.Clone(c.output.bias)
	for label := range logits {
		for i, weight := range c.output.weights[label*x.width:][:x.width] {
			logits[label] += weight * hidden[i]
		}
	}
	copy(hidden, x.row(0))
	return hidden, logits
}
