package main

import (
	"context"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
)

// A text is in several tasks, and a pretrained encoder costs far more than the rest of its
// analysis. So its encodings travel with it. The detector is shared by all the work in a
// process, and therefore finds those of the present call in its context.

// An encoded is one result of an encoder.
type encoded struct {
	Source   source
	Encoding text.Encoding
}

// A source is the hash of an encoder and what it was given.
type source struct{ Encoder, Input string }

type (
	knownKey struct{} // of a map[source]text.Encoding, which is only read
	madeKey  struct{} // of a *[]encoded, to which new results are added
)

// encode returns the results of d's pretrained encoders on a text.
func encode(ctx context.Context, d *paraphrase.Detector, input string) []encoded {
	if _, isPretrained := d.Model().Space.Encoder.(sharingEncoder); !isPretrained {
		return nil
	}
	var made []encoded
	// A bad text fails again in its task, which reports it.
	_, _ = d.AnalyzeAll(context.WithValue(ctx, madeKey{}, &made), []string{input}, paraphrase.BatchSettings{Workers: 1})
	return made
}

// withEncodings returns a context in which the given results are not computed again.
func withEncodings(ctx context.Context, encodings []encoded) context.Context {
	known := make(map[source]text.Encoding, len(encodings))
	for _, e := range encodings {
		known[e.Source] = e.Encoding
	}
	return context.WithValue(ctx, knownKey{}, known)
}

// A sharingFinder gives a detector encoders that heed those contexts.
type sharingFinder struct{ paraphrase.Finder }

func (f sharingFinder) Encoder(id text.Identity) (text.Encoder, error) {
	e, err := f.Finder.Encoder(id)
	return sharingEncoder{e}, err
}

type sharingEncoder struct{ text.Encoder }

func (e sharingEncoder) Process(ctx context.Context, inputs []string) ([]text.Encoding, error) {
	known, _ := ctx.Value(knownKey{}).(map[source]text.Encoding)
	made, _ := ctx.Value(madeKey{}).(*[]encoded)

	encodings := make([]text.Encoding, len(inputs))
	for i, input := range inputs {
		from := source{e.Identity().Hash, input}
		encoding, ok := known[from]
		if !ok {
			results, err := text.Run(ctx, e.Encoder, []string{input})
			if err != nil {
				return nil, err
			}
			encoding = results[0]
		}

		encodings[i] = encoding
		if made != nil {
			*made = append(*made, encoded{from, encoding})
		}
	}
	return encodings, nil
}
