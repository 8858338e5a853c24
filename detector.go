package paraphrase

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
)

// A Detector decides whether two texts are paraphrases. Get one from [Default],
// [Train], [Load] or [New]. It is immutable and safe for concurrent use.
type Detector struct {
	*resources
	model     *Model
	reader    *reader
	threshold float64
	strict    bool
	// annotator is the one that the model was trained with.
	annotator text.Identity
	training  training
}

// A Result is the verdict on one pair.
type Result struct {
	// Paraphrase is true when Probability is at least the detector's threshold.
	Paraphrase bool `json:"paraphrase"`
	// Probability is the estimated chance that the texts mean the same. It is 1
	// for texts that have the same tokens.
	Probability float64 `json:"probability"`
	// Similarity, from 0 to 1, says how far the texts are about the same thing, whether or
	// not their facts agree. It is the cosine of their vectors; see [Space].
	Similarity float64 `json:"similarity"`
	// Conflict is the kind of conflict for which a strict detector rejected the pair, or
	// is empty; see [Detector.WithStrict].
	Conflict feature.ConflictKind `json:"conflict,omitempty"`
	// NotEnglish is true if either text seems to be in another language. The verdict of a
	// detector that reads English then rests on little more than spelling.
	NotEnglish bool `json:"not_english,omitempty"`
}

// Compare tells whether a and b mean the same. Each may hold several sentences.
// The error for a text that is blank, too long or not UTF-8 wraps [text.ErrEmpty],
// [text.ErrTooLong] or [text.ErrInvalidUTF8].
func (d *Detector) Compare(a, b string) (Result, error) {
	return d.CompareContext(context.Background(), a, b)
}

// CompareContext is [Detector.Compare] with a context, for a detector whose steps may be slow.
func (d *Detector) CompareContext(ctx context.Context, a, b string) (Result, error) {
	p := d.reader.readPairs(ctx, []Pair{{a, b}})[0]
	if p.fault != nil {
		return Result{}, fmt.Errorf("paraphrase: %w", p.fault)
	}
	return wrap(d.compare(ctx, p.a, p.b))
}

// CompareTexts is [Detector.Compare] for texts that are already analysed.
func (d *Detector) CompareTexts(a, b *Text) (Result, error) {
	return wrap(d.compare(context.Background(), a, b))
}

// wrap puts the package's name before an error.
func wrap[T any](value T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, fmt.Errorf("paraphrase: %w", err)
	}
	return value, nil
}

// Threshold returns the least probability that counts as a paraphrase.
func (d *Detector) Threshold() float64 { return d.threshold }

// WithThreshold returns a detector that differs from d only in its threshold,
// which must lie between 0 and 1. A higher one trades recall for precision.
func (d *Detector) WithThreshold(threshold float64) (*Detector, error) {
	if !(0 <= threshold && threshold <= 1) {
		return nil, fmt.Errorf("paraphrase: threshold %v is not between 0 and 1", threshold)
	}
	other := *d
	other.threshold = threshold
	return &other, nil
}
