package paraphrase

import (
	"bytes"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/part"
)

// In version 1 of the model file the classifier follows the header at once, with no
// envelope. Its layout is that of version 1 of part.Save, but for the kind "general",
// which is a saved copy of the embedded model of the time.
var (
	partsVersion1   = wire.Format{Kind: "pair classifier", Version: 1}
	generalVersion1 = wire.Format{Kind: "general model", Version: 1}
)

const (
	generalKind = "general"
	// generalClip is the bound on a standardised feature, which that file does not hold.
	generalClip = 4
)

func (h *header) migrateVersion1(in *wire.Decoder, s part.LoadSettings) error {
	rest := in.Rest()
	if in.String() == generalKind {
		general, err := generalVersion1.Read(in)
		if err != nil {
			return err
		}
		return h.migrateGeneral(general)
	}
	in.Skip(len(in.Rest()))

	var payload wire.Encoder
	var file bytes.Buffer
	_, err := payload.Write(rest)
	if err == nil {
		err = partsVersion1.Write(&file, &payload)
	}
	if err == nil {
		h.model.Classifier, err = part.Load(&file, s)
	}
	return err
}

func (h *header) migrateGeneral(in *wire.Decoder) error {
	// The groups, features, resources, calibration and threshold repeat the header's.
	width := len(h.features)
	_, _, _, _ = in.Strings(), in.Strings(), decodeIdentity(in), decodeIdentity(in)
	bias, _, _, _ := in.Float(), in.Float(), in.Float(), in.Float()

	weights, means, scales := in.Floats(), in.Floats(), in.Floats()
	in.Check(len(weights) == width && len(means) == width && len(scales) == width, "the weights do not match the features")
	gated := &part.Gated{Linear: &part.Linear{
		Scale: learn.Standardizer{Mean: means, Scale: scales, Clip: generalClip},
		Model: learn.Logistic{Weights: weights, Bias: bias},
	}}

	gated.Gate.Depth = in.Float()
	for range in.Count(1) {
		r := part.Ramp{Feature: in.Int(), From: in.Float(), To: in.Float()}
		in.Check(r.Feature >= 0 && r.Feature < width && r.From != r.To, "a ramp is malformed")
		gated.Gate.Ramps = append(gated.Gate.Ramps, r)
	}

	trees, size, err := boost.Decode(in.Rest(), width)
	in.Fail(err)
	in.Skip(size)
	gated.Trees = trees

	cues := in.Float32s()
	in.Check(len(cues) == atf.CueWeights, "the fragment classifier has the wrong size")
	if err := in.Finish(); err != nil {
		return err
	}
	h.model.Classifier, h.model.Fragments, h.model.Input.Skip = gated, (*atf.CueModel)(cues), SkipSentences
	return nil
}
