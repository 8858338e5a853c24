package transformer

import (
	"context"

	"github.com/paraphrase/paraphrase/internal/parallel"
)

// maxStackRows is about the most rows that are run together. More rows share the
// reading of the weights, until their own numbers no longer fit a core's second cache.
const maxStackRows = 72

// runAll runs the network on each sequence, and gives its rows to use, which may be
// called from several goroutines and must not keep them. With firstOnly, there is one row.
func (m *model) runAll(ctx context.Context, sequences []sequence, firstOnly bool, use func(i int, rows matrix) error) error {
	workers := parallel.Workers(m.settings.Workers)
	starts := planStacks(sequences, workers)

	return parallel.For(ctx, len(starts)-1, workers, func(_, job int) error {
		s, ok := m.scratches.Get().(*scratch)
		if !ok {
			s = new(scratch)
		}
		defer m.scratches.Put(s)

		first, end := starts[job], starts[job+1]
		output, err := m.network.run(ctx, s, sequences[first:end], firstOnly)
		for i, row := first, 0; i < end && err == nil; i++ {
			rows := len(sequences[i])
			if firstOnly {
				rows = 1
			}
			err = use(i, output.part(row, rows, 0, output.width))
			row += rows
		}
		return err
	})
}

// planStacks cuts the sequences into stacks of about equal size, whose number is a
// multiple of that of the workers if there are sequences enough. It returns the
// first sequence of each, and then the number of sequences.
func planStacks(sequences []sequence, workers int) []int {
	total := 0
	for _, sequence := range sequences {
		total += len(sequence)
	}
	workers = max(min(workers, len(sequences)), 1)
	stacks := ceilDiv(total, workers*maxStackRows) * workers

	// A sequence joins the stack in which its middle falls.
	starts := make([]int, 0, min(stacks, len(sequences))+1)
	before, current := 0, -1
	for i, sequence := range sequences {
		stack := int(int64(before+len(sequence)/2) * int64(stacks) / int64(total))
		if stack > current {
			starts, current = append(starts, i), stack
		}
		before += len(sequence)
	}
	return append(starts, len(sequences))
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
