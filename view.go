package paraphrase

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/passage"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// A view is two texts as the classifier sees them: in an order of their own, so that no
// score can depend on which came first, and less what the Skip rule leaves out.
type view struct {
	*part.Pair
	// a and b are the whole texts, in the pair's order.
	a, b *Text
	// swapped is true if that order is not the caller's.
	swapped bool
	// keptA and keptB list the tokens that are judged, or are nil for all.
	keptA, keptB []int
}

// A remainder is some of a text's tokens, prepared as a text of their own.
type remainder struct {
	kept     []int
	features *feature.Text
}

// Pair returns two texts as d's classifier sees them, for training a classifier outside
// [Train] or for looking at the features.
func (d *Detector) Pair(ctx context.Context, a, b *Text) (*part.Pair, error) {
	v, err := d.reader.view(ctx, a, b)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return v.Pair, nil
}

// Pairs is [Detector.Pair] for many raw pairs, in parallel. The results are compact, as
// suits a training set. It stops with an [*ItemError] for the first bad pair.
func (d *Detector) Pairs(ctx context.Context, pairs []Pair, s BatchSettings) ([]*part.Pair, error) {
	return mapPairs(ctx, pairs, s, d.reader.readPairs, d.reader.compactPair)
}

func (r *reader) compactPair(ctx context.Context, a, b *Text) (*part.Pair, error) {
	v, err := r.view(ctx, a, b)
	if err != nil {
		return nil, err
	}
	return v.Compact(), nil
}

// ownBoth checks two texts, and prepares again any that is another reader's.
func (r *reader) ownBoth(ctx context.Context, a, b *Text) (_, _ *Text, err error) {
	if err := checkTexts(a, b); err != nil {
		return nil, nil, err
	}
	if a, err = r.own(ctx, a); err != nil {
		return nil, nil, &textError{"first text", err}
	}
	if b, err = r.own(ctx, b); err != nil {
		return nil, nil, &textError{"second text", err}
	}
	return a, b, nil
}

func (r *reader) view(ctx context.Context, a, b *Text) (view, error) {
	a, b, err := r.ownBoth(ctx, a, b)
	if err != nil {
		return view{}, err
	}
	v := view{a: a, b: b, swapped: slices.CompareFunc(a.sentence.Tokens, b.sentence.Tokens, compareTokens) > 0}
	if v.swapped {
		v.a, v.b = b, a
	}

	v.keptA, v.keptB = r.unshared(v.a, v.b)
	x, err := r.judged(ctx, v.a, v.keptA)
	if err != nil {
		return view{}, err
	}
	y, err := r.judged(ctx, v.b, v.keptB)
	if err != nil {
		return view{}, err
	}
	v.Pair, err = part.NewPair(ctx, r.judging, x, y)
	return v, err
}

// unshared applies the Skip rule. It returns nil if that leaves nothing out.
func (r *reader) unshared(a, b *Text) (keptA, keptB []int) {
	var ok bool
	switch r.input.Skip {
	case SkipSentences:
		keptA, keptB, ok = passage.UnsharedSentences(a.passage, b.passage)
	case SkipWrapper:
		keptA, keptB, ok = passage.Unwrapped(a.passage, b.passage)
	}
	if !ok {
		return nil, nil
	}
	return keptA, keptB
}

// judged returns the kept tokens of t, prepared.
func (r *reader) judged(ctx context.Context, t *Text, kept []int) (*feature.Text, error) {
	if kept == nil || len(kept) == len(t.sentence.Tokens) {
		return t.features, nil
	}
	if last := t.remainder.Load(); last != nil && slices.Equal(last.kept, kept) {
		return last.features, nil
	}

	cut := t.passage.Extract
	if r.input.Skip == SkipSentences { // Its scores were fixed with the offsets as they were.
		cut = t.passage.Select
	}
	prepared, err := r.judging.PrepareAll(ctx, []text.Sentence{cut(kept)})
	if err != nil {
		return nil, err
	}
	t.remainder.Store(&remainder{kept, prepared[0]})
	return prepared[0], nil
}

func compareTokens(a, b text.Token) int {
	if order := strings.Compare(a.Form, b.Form); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Lemma, b.Lemma), strings.Compare(a.Tag, b.Tag), strings.Compare(a.Chunk, b.Chunk),
		strings.Compare(a.Relation, b.Relation), a.Head-b.Head, a.Start-b.Start)
}

// alignedWhole returns the alignment of the whole texts, in the pair's order.
func (v view) alignedWhole() *feature.Pair {
	if v.keptA == nil {
		return v.Aligned()
	}
	return v.Extractor().Pair(v.a.features, v.b.features)
}

// inCallersOrder returns the alignment of what is judged, with the caller's first text first.
func (v view) inCallersOrder() *feature.Pair {
	if v.swapped {
		return v.Extractor().Pair(v.B(), v.A())
	}
	return v.Aligned()
}
