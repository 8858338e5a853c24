package treesvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/tree"
)

// A view is how a model sees examples: their parts, and the kernel on those.
type view struct {
	expression *expression
	parser     parser
	layout     *layout
	kernel     kernel.Kernel[*item]
}

func (v *view) item(e corpus.Example) (*item, error) {
	e, err := v.parser.apply(e)
	if err != nil {
		return nil, err
	}
	return extractor{}.item(v.layout, e)
}

// A dataset is the items of some examples, with the view that made them.
type dataset struct {
	view
	items []*item
	lines []int
}

// A loader reads examples as they stream by, and keeps only what the kernel needs.
type loader struct {
	Settings
	dataset
	extractor extractor
	bytes     int64
	// label is called for each example before it is kept, and can refuse it. It then
	// returns a function that records it.
	label func(corpus.Example) (keep func() error, err error)
}

// parseBatch is the number of texts that are parsed at a time, on all cores.
const parseBatch = 256

func (l *loader) load(ctx context.Context, examples iter.Seq2[corpus.Example, error]) error {
	var written *expression
	if l.Kernel.Expression != "" {
		var err error
		if written, err = parseExpression(l.Kernel.Expression); err == nil {
			err = checkOptions(written)
		}
		if err != nil {
			return fmt.Errorf("treesvm: %w", err)
		}
	}

	var batch []corpus.Example
	for e, err := range examples {
		if err == nil && l.layout == nil {
			err = l.start(written, e)
		}
		if err != nil {
			return cmp.Or(l.addBatch(ctx, batch), err)
		}
		batch = append(batch, e)
		if len(batch) == parseBatch || len(l.parser.names) == 0 {
			if err := l.addBatch(ctx, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if err := l.addBatch(ctx, batch); err != nil {
		return err
	}
	if len(l.items) == 0 {
		return errors.New("treesvm: there are no examples")
	}

	l.extractor.shared = nil
	var err error
	if l.kernel, err = buildKernel(l.expression, l.layout, l.Vectors); err != nil {
		return fmt.Errorf("treesvm: %w", err)
	}
	l.noteCoverage(l.expression, l.items[:min(len(l.items), coverageSample)])
	return nil
}

// start settles the kernel by the first example.
func (l *loader) start(written *expression, first corpus.Example) error {
	r := resolver{KernelSettings: l.Kernel}
	resolved, err := r.resolve(cmp.Or(written, defaultExpression(&first)), &first, "")
	if err != nil {
		return atLine(first, err)
	}
	if err := checkOptions(resolved); err != nil {
		return fmt.Errorf("treesvm: %w", err)
	}
	if resolved.has("sptk") && l.Vectors == nil {
		return fmt.Errorf("treesvm: %w", errNoVectors)
	}

	l.view = view{expression: resolved, parser: parser{l.Annotator, r.parsed}, layout: new(layout)}
	l.layout.add(resolved)
	l.extractor = extractor{training: true, shared: newSharedTrees()}
	if written == nil && len(l.layout.vectors) == 0 && len(vectorNames(&first)) > 0 {
		l.note("the kernel leaves out the examples' vectors; to use them, give one such as \"ptk + linear\"")
	}
	return nil
}

func (l *loader) addBatch(ctx context.Context, batch []corpus.Example) error {
	faults := make([]error, len(batch))
	err := parallel.For(ctx, len(batch), l.Workers, func(_, i int) error {
		batch[i], faults[i] = l.parser.apply(batch[i])
		return nil
	})
	for i := 0; err == nil && i < len(batch); i++ {
		if err = faults[i]; err == nil {
			err = l.add(batch[i])
		}
		if bad, ok := errors.AsType[*corpus.RowError](err); ok && l.Skip != nil {
			l.Skip(bad)
			err = nil
		}
	}
	return err
}

func (l *loader) add(e corpus.Example) error {
	keep, err := l.label(e)
	if err != nil {
		return atLine(e, err)
	}
	it, err := l.extractor.item(l.layout, e)
	if err != nil {
		return err
	}

	l.bytes += it.bytes()
	switch {
	case len(l.items) == l.MaxExamples:
		return fmt.Errorf("treesvm: line %d: there are more than %d examples (the limit MaxExamples)", e.Line, l.MaxExamples)
	case l.bytes > l.MaxBytes:
		return fmt.Errorf("treesvm: line %d: the examples take more than %d bytes (the limit MaxBytes)", e.Line, l.MaxBytes)
	}
	l.items, l.lines = append(l.items, it), append(l.lines, e.Line)
	if l.Progress != nil && len(l.items)%parseBatch == 0 {
		l.Progress("reading", len(l.items), 0)
	}
	return keep()
}

// coverageSample is the number of items whose words are looked up for a note.
const coverageSample = 200

// noteCoverage warns if an SPTK in the expression has little to smooth with.
func (l *loader) noteCoverage(e *expression, items []*item) {
	if e.op == "sptk" {
		trees := make([]*tree.Tree, len(items))
		for i, it := range items {
			trees[i] = it.trees[e.slot]
		}
		s, _, _ := treeOptions(e) // The kernel has been built from them.
		s.Vectors = l.Vectors
		words, found, _ := s.Coverage(trees)
		if 2*found < words || words == 0 {
			l.note("with lexical=%s the first trees have %d words, of which %d have a vector, so sptk is little more than ptk", e.options["lexical"], words, found)
		}
	}
	if len(wrappers[e.op]) > 0 {
		items = sidesOf(items, e.slot)
	}
	for _, operand := range e.operands {
		l.noteCoverage(operand, items)
	}
}

func sidesOf(items []*item, slot int) []*item {
	sides := make([]*item, len(items))
	for i, it := range items {
		sides[i] = it.sides[slot]
	}
	return sides
}

// blame turns a failure of the kernel into an error about the first example on
// which it overflows. It returns any other error as it is.
func (d *dataset) blame(ctx context.Context, err error) error {
	for i := 0; i < len(d.items) && ctx.Err() == nil; i++ {
		if !finite(d.kernel.Eval(d.items[i], d.items[i])) {
			return &corpus.RowError{Line: d.lines[i], Err: errOverflow}
		}
	}
	return err
}

var errOverflow = errors.New("the kernel's value overflows; for a tree, lower KernelSettings.Lambda, KernelSettings.Mu or KernelSettings.Terminal")

// All yields the examples of a slice, for [FitScan] and [Gram].
func All(examples []corpus.Example) iter.Seq2[corpus.Example, error] {
	return func(yield func(corpus.Example, error) bool) {
		for _, e := range examples {
			if !yield(e, nil) {
				return
			}
		}
	}
}

// Gram returns the kernel matrix of the examples, in their order, without any that
// were skipped. It stops reading as soon as the matrix would exceed CacheBytes.
func Gram(ctx context.Context, examples iter.Seq2[corpus.Example, error], s Settings) (*kernel.Gram, error) {
	s, err := s.withDefaults()
	if err != nil {
		return nil, err
	}
	l := &loader{Settings: s}
	l.label = func(e corpus.Example) (func() error, error) {
		return func() error {
			n := int64(len(l.items))
			if 8*n*n > s.CacheBytes {
				return fmt.Errorf("treesvm: line %d: the matrix of %d examples takes more than %d bytes (the limit CacheBytes)", e.Line, n, s.CacheBytes)
			}
			return nil
		}, nil
	}
	if err := l.load(ctx, examples); err != nil {
		return nil, err
	}
	gram, err := kernel.NewGram(ctx, l.kernel, l.items, kernel.Settings{
		Workers: s.Workers, CacheBytes: s.CacheBytes, Progress: parallel.Stage(s.Progress, "kernel matrix"),
	})
	if err != nil {
		return nil, l.blame(ctx, err)
	}
	return gram, nil
}
