package pretrained_test

import (
	"math"
	"testing"

	"github.com/paraphrase/paraphrase/pretrained"
)

// The file is a copy of deep as it was released, and is never replaced.
func TestSavedDeepKeepsItsScores(t *testing.T) {
	shipped(t, "deep") // Skips without the models.
	d := got(pretrained.LoadFile(t.Context(), "testdata/deep.model", pretrained.Settings{}))(t)

	// Another processor can round an activation to another byte, and so cross a tree's split.
	const tolerance = 0.03
	for _, c := range []struct {
		a, b string
		want float64
	}{
		{"I need some advice.", "I need some guidance.", 0.8283},
		{"Tom borrowed a ladder from Sue.", "Sue lent Tom a ladder.", 0.5371},
		{"My card hasn't arrived yet.", "When will I get my card?", 0.8902},
		{"The flight was delayed by fog.", "Bad visibility held up the plane.", 0.8585},
		{"I promised not to call him.", "I did not promise to call him.", 0.3142},
		{"The shop is open.", "The shop was open.", 0.3477},
		{"How do I upgrade to Python 3.1?", "How do I upgrade to Python 3.10?", 0.0078},
		{"The parcel weighs 1.5 kg.", "The package weighs 1500 grams.", 0.9841},
	} {
		if r := got(d.Compare(c.a, c.b))(t); math.Abs(r.Probability-c.want) > tolerance {
			t.Errorf("%q and %q: probability %.4f, want %v", c.a, c.b, r.Probability, c.want)
		}
	}
}
