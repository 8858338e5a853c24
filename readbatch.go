package paraphrase

import (
	"context"
	"strings"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/text"
)

// stepBatch is the most texts that a step is given at once: enough for a transformer's
// full speed or to spread the cost of a request, and few enough to stop promptly.
const stepBatch = 32

// batchSize divides n items so that every worker has some.
func batchSize(n, most, workers int) int { return max(1, min(most, n/parallel.Workers(workers))) }

// isolate runs read on a batch. If that fails it tries the inputs one by one, so that each
// bad one has its own fault and the others their texts.
func isolate[In, Out any](ctx context.Context, inputs []In, read func(context.Context, []In) ([]*Out, error)) (texts []*Out, faults []error) {
	texts, err := read(ctx, inputs)
	faults = make([]error, len(inputs))
	if err == nil {
		return texts, faults
	}
	texts = make([]*Out, len(inputs))
	for i := range inputs {
		if len(inputs) == 1 || ctx.Err() != nil {
			faults[i] = err
			continue
		}
		alone, err := read(ctx, inputs[i:i+1])
		if err != nil {
			faults[i] = err
		} else {
			texts[i] = alone[0]
		}
	}
	return texts, faults
}

// readAll analyses texts in parallel. A bad text has a fault instead; the error is ctx's.
func (r *reader) readAll(ctx context.Context, inputs []string, s BatchSettings) (texts []*Text, faults []error, err error) {
	texts, faults = make([]*Text, len(inputs)), make([]error, len(inputs))
	err = forBatches(ctx, len(inputs), stepBatch, s, func(from, to int) error {
		someTexts, someFaults := isolate(ctx, inputs[from:to], r.read)
		copy(texts[from:], someTexts)
		copy(faults[from:], someFaults)
		return nil
	})
	return texts, faults, err
}

// forBatches calls job in parallel on runs of at most the given length that cover n items.
func forBatches(ctx context.Context, n, most int, s BatchSettings, job func(from, to int) error) error {
	size, finished := batchSize(n, most, s.Workers), parallel.Counter(n, s.Progress)
	return parallel.For(ctx, (n+size-1)/size, s.Workers, func(_, batch int) error {
		from, to := batch*size, min((batch+1)*size, n)
		err := job(from, to)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			finished(to - from)
		}
		return err
	})
}

// A textPair is two analysed texts, or the reason why one of them could not be analysed.
type textPair struct {
	a, b  *Text
	fault error
}

// readPairs analyses the pairs' texts as one batch, and equal ones once.
func (r *reader) readPairs(ctx context.Context, pairs []Pair) []textPair {
	inputs := make([]string, 0, 2*len(pairs))
	for _, p := range pairs {
		inputs = append(inputs, p.A, p.B)
	}
	distinct, numbers := deduplicate(inputs)
	texts, faults := isolate(ctx, distinct, r.read)
	return pairUp(numbers, texts, faults)
}

// adoptPairs is readPairs for sentences that were annotated elsewhere.
func (r *reader) adoptPairs(ctx context.Context, pairs []text.Pair) []textPair {
	var sentences []text.Sentence
	var numbers []int
	for i, p := range pairs {
		sentences, numbers = append(sentences, p.A, p.B), append(numbers, 2*i, 2*i+1)
	}
	texts, faults := isolate(ctx, sentences, r.adopt)
	return pairUp(numbers, texts, faults)
}

// pairUp takes the texts with the given numbers two at a time.
func pairUp(numbers []int, texts []*Text, faults []error) []textPair {
	pairs := make([]textPair, len(numbers)/2)
	for i := range pairs {
		a, b := numbers[2*i], numbers[2*i+1]
		pairs[i] = textPair{a: texts[a], b: texts[b]}
		if faults[a] != nil {
			pairs[i].fault = &textError{"first text", faults[a]}
		} else if faults[b] != nil {
			pairs[i].fault = &textError{"second text", faults[b]}
		}
	}
	return pairs
}

// deduplicate returns the distinct texts in order of first appearance, and each
// text's number among them.
func deduplicate(texts []string) (distinct []string, numbers []int) {
	seen := make(map[string]int)
	numbers = make([]int, len(texts))
	for i, text := range texts {
		number, ok := seen[text]
		if !ok {
			number, distinct = len(distinct), append(distinct, text)
			seen[text] = number
		}
		numbers[i] = number
	}
	return distinct, numbers
}

// A textError says which text of a call could not be analysed.
type textError struct {
	which string
	err   error
}

// Error drops the package names with which the cause's message starts.
func (e *textError) Error() string {
	return e.which + ": " + strings.TrimPrefix(strings.TrimPrefix(e.err.Error(), "english: "), "text: ")
}

func (e *textError) Unwrap() error { return e.err }
