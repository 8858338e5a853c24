package training

import (
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/internal/generate"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

const (
	seed          = 1
	polarityPairs = 1500
)

var generatedCounts = generate.Counts{
	Edited: 14000, Compared: 400, Framed: 5000, Questioned: 500, Titles: 1500,
	Loose: 7000, Reordered: 4000, Passages: 1000, Unrelated: 2500, Mismatched: 2500, Definitions: 500, Neighbors: 3000,
}

// Examples returns all the training pairs.
func (f *Folder) Examples(ctx context.Context) []Example {
	encoder, err := embedded.English()
	if err != nil {
		f.fail("the static encoder", err)
		return nil
	}
	natural := f.natural()
	return slices.Concat(natural, f.generated(natural, generatedCounts), f.polarity(polarityPairs), f.Rewordings(ctx, encoder), f.Written(Trained), f.Free(Trained), f.Hard(Trained), f.Edits(Trained))
}
