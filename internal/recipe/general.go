package recipe

import (
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

const generalKind = "general"

// A generalPart is the classifier of the embedded model. A saved copy holds all its
// weights, so the copy keeps its scores when a release embeds another.
type generalPart struct{ model *general.Model }

var embeddedPart = sync.OnceValues(func() (*generalPart, error) {
	model, err := general.Default()
	return &generalPart{model}, err
})

// Default returns the embedded model.
func Default() (*Saved, error) {
	p, err := embeddedPart()
	if err != nil {
		return nil, err
	}
	slope, intercept := p.model.Platt()
	h := Header{
		Recipe: "default", Annotator: p.model.Annotator(), Vectors: p.model.Vectors(),
		Calibration: Calibration{Platt: learn.Platt{Slope: slope, Intercept: intercept}}, Threshold: p.model.Threshold(),
		groups: p.model.Groups(), features: p.model.Features(),
	}
	return &Saved{h, func(*wordvec.Vectors) (part, error) { return p, nil }}, nil
}

func (*generalPart) kind() string { return generalKind }

func (g *generalPart) score(p *Pair) (float64, bool) { return g.model.Score(p.row), true }

func (g *generalPart) weigh(p *Pair, weight float64, a *account) {
	base, shares := g.model.Contributions(p.row)
	a.base += weight * base
	floats.AddScaled(a.features, weight, shares)
}

func (g *generalPart) encode(e *wire.Encoder) error { return g.model.Save(e) }

func (d *partDecoder) general() part {
	model, err := general.Load(d.Decoder)
	if d.Fail(err); err == nil {
		d.Check(len(model.Features()) == d.width, "the general part has the wrong number of features")
	}
	return &generalPart{model}
}
