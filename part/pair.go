package part

import (
	"context"
	"sync"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// A Pair is two prepared texts and their features, as a classifier sees them. A
// detector puts the texts in an order of their own, so that no score can depend on
// which came first. It is safe for concurrent use.
type Pair struct {
	ctx       context.Context
	extractor *feature.Extractor
	a, b      *feature.Text
	row       []float64
	aligned   *feature.Pair  // nil once compacted
	links     []feature.Link // in its place

	consulting sync.Mutex
	consulted  []consultation

	mu  sync.Mutex
	err error
}

// NewPair aligns two texts that e prepared, and computes their features. The context
// bounds any work that classifiers do on the pair later.
func NewPair(ctx context.Context, e *feature.Extractor, a, b *feature.Text) (*Pair, error) {
	p := &Pair{ctx: ctx, extractor: e, a: a, b: b, aligned: e.Pair(a, b)}
	var err error
	if p.row, err = e.Row(p.aligned); err != nil {
		return nil, err
	}
	return p, nil
}

// Compact returns a copy of p in a fraction of the memory, for a training set. Only
// [Pair.Aligned] is slower, since it has to align the texts again.
func (p *Pair) Compact() *Pair {
	return &Pair{ctx: p.ctx, extractor: p.extractor, a: p.a.Compact(), b: p.b.Compact(), row: p.row, links: p.Links()}
}

// A returns the first text.
func (p *Pair) A() *feature.Text { return p.a }

// B returns the second text.
func (p *Pair) B() *feature.Text { return p.b }

// Sentences returns the analysis of the two texts, which must not be changed.
func (p *Pair) Sentences() text.Pair { return text.Pair{A: p.a.Sentence(), B: p.b.Sentence()} }

// Features returns the pair's features, which are finite and must not be changed.
func (p *Pair) Features() []float64 { return p.row }

// Extractor returns the extractor that names the features.
func (p *Pair) Extractor() *feature.Extractor { return p.extractor }

// Aligned returns the alignment that the features rest on.
func (p *Pair) Aligned() *feature.Pair {
	if p.aligned == nil {
		return p.extractor.Pair(p.a, p.b)
	}
	return p.aligned
}

// Links returns the aligned words, which must not be changed.
func (p *Pair) Links() []feature.Link {
	if p.aligned == nil {
		return p.links
	}
	return p.aligned.Links()
}

// Trees builds the texts' shallow trees, with REL marks on what they share.
func (p *Pair) Trees() [2]*tree.Tree {
	a, b := tree.MarkedPair(p.a.Sentence(), p.b.Sentence())
	return [2]*tree.Tree{a, b}
}

// Context returns the context of the call that made the pair.
func (p *Pair) Context() context.Context { return p.ctx }

// Fail records why a classifier cannot score the pair. The classifier should then
// return NaN, and a detector reports the first such error.
func (p *Pair) Fail(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.err == nil {
		p.err = err
	}
}

// Err returns the first error given to [Pair.Fail], or nil.
func (p *Pair) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}

func rowsOf(pairs []*Pair) [][]float64 {
	rows := make([][]float64, len(pairs))
	for i, p := range pairs {
		rows[i] = p.row
	}
	return rows
}
