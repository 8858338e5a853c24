package main

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/paraphrase/paraphrase/tfkld"
)

var (
	blue   = color.RGBA{0, 114, 178, 255}
	orange = color.RGBA{213, 94, 0, 255}
	green  = color.RGBA{0, 158, 115, 255}
	grey   = color.Gray{150}
)

func (e *experiment) drawFigures(ctx context.Context, out io.Writer, folder string) error {
	fmt.Fprintln(out)
	for _, figure := range []struct {
		name string
		make func(context.Context) (*plot.Plot, error)
	}{{"tfkld-words.png", e.figure1}, {"tfkld-accuracy.png", e.figure2}} {
		p, err := figure.make(ctx)
		if err != nil {
			return err
		}
		path := filepath.Join(folder, figure.name)
		if err := savePNG(p, path); err != nil {
			return err
		}
		fmt.Fprintln(out, "Drew", path)
	}
	return nil
}

func savePNG(p *plot.Plot, path string) error {
	const margin = vg.Inch / 6
	image := vgimg.New(7.5*vg.Inch, 6*vg.Inch)
	p.Title.Padding, p.Legend.Padding = margin, 3
	p.Draw(draw.Crop(draw.New(image), margin, -margin, margin, -margin))
	var file bytes.Buffer
	if err := png.Encode(&file, image.Image()); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

// figure1 places words by p and 1 − q, over contours of equal divergence.
func (e *experiment) figure1(ctx context.Context) (*plot.Plot, error) {
	weights, err := e.wordWeights(ctx, e.train)
	if err != nil {
		return nil, err
	}
	p := plot.New()
	p.Title.Text = "Figure 1: words of the training pairs, with contours of KL(p || q)"
	p.X.Label.Text, p.Y.Label.Text = "p: shared in paraphrases", "1 − q: not shared in other pairs"
	var levels, words plotter.XYLabels
	for _, level := range []float64{0, 0.05, 0.2, 0.5, 1} {
		for _, edge := range []float64{0, 1} {
			line := &plotter.Line{XYs: contour(level, edge), LineStyle: draw.LineStyle{Color: grey, Width: 0.5}}
			p.Add(line)
			if edge == 0 {
				levels.XYs, levels.Labels = append(levels.XYs, line.XYs[len(line.XYs)-1]), append(levels.Labels, fmt.Sprint(" ", level))
			}
		}
	}
	for _, word := range []string{"not", "then", "but", "same", "off", "shares", "study", "neither", "nor", "the", "said", "percent", "also", "because"} {
		if f, ok := weights.Lookup(word); ok {
			words.XYs, words.Labels = append(words.XYs, plotter.XY{X: f.P, Y: 1 - f.Q}), append(words.Labels, "  "+word)
		}
	}
	p.Add(&plotter.Scatter{XYs: words.XYs, GlyphStyle: draw.GlyphStyle{Color: blue, Radius: 2.5, Shape: draw.CircleGlyph{}}})
	for _, set := range []plotter.XYLabels{levels, words} {
		labels, err := plotter.NewLabels(set)
		if err != nil {
			return nil, err
		}
		p.Add(labels)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	return p, nil
}

// contour finds, for each p, the q between p and edge with the given divergence.
func contour(level, edge float64) plotter.XYs {
	points := make(plotter.XYs, 201)
	for i := range points {
		p := float64(i) / float64(len(points)-1)
		near, far := p, edge
		for range 40 {
			if middle := (near + far) / 2; tfkld.Divergence(p, middle) < level {
				near = middle
			} else {
				far = middle
			}
		}
		points[i] = plotter.XY{X: p, Y: 1 - near}
	}
	return points
}

// figure2 plots test accuracy against K.
func (e *experiment) figure2(ctx context.Context) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text = "Figure 2: linear SVM on latent features, transductive"
	p.X.Label.Text, p.Y.Label.Text = "K", "test accuracy (%)"
	dashed := []vg.Length{4, 3}
	for _, curve := range []struct {
		name   string
		system system
		color  color.Color
		dashes []vg.Length
	}{
		{"FEAT2, TF-KLD, NMF", system{factorization: tfkld.NMF}, green, nil},
		{"FEAT2, TF-KLD, SVD", system{}, blue, nil},
		{"FEAT1, TF-KLD, SVD", system{features: tfkld.Feat1}, blue, dashed},
		{"FEAT2, TF-IDF, SVD", system{weighting: tfkld.IDF}, orange, nil},
		{"FEAT1, TF-IDF, SVD", system{features: tfkld.Feat1, weighting: tfkld.IDF}, orange, dashed},
	} {
		s, err := e.sweep(ctx, curve.system)
		if err != nil {
			return nil, err
		}
		line := &plotter.Line{LineStyle: draw.LineStyle{Color: curve.color, Width: 1.5, Dashes: curve.dashes}}
		for _, o := range s.latent {
			line.XYs = append(line.XYs, plotter.XY{X: float64(o.k), Y: 100 * o.test.Accuracy})
		}
		p.Add(line, &plotter.Scatter{XYs: line.XYs, GlyphStyle: draw.GlyphStyle{Color: curve.color, Radius: 2, Shape: draw.CircleGlyph{}}})
		p.Legend.Add(curve.name, line)
	}
	majority, err := e.majority()
	if err != nil {
		return nil, err
	}
	floor := plotter.NewFunction(func(float64) float64 { return 100 * majority.Accuracy })
	floor.Color = grey
	paper := &plotter.Scatter{XYs: plotter.XYs{{X: 400, Y: 79.76}}, GlyphStyle: draw.GlyphStyle{Color: color.Black, Radius: 4, Shape: draw.PyramidGlyph{}}}
	p.Add(floor, paper)
	p.Legend.Add("most common class", floor)
	p.Legend.Add("the paper's FEAT2, TF-KLD", paper)
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs = true, true, 10
	p.Y.Min, p.Y.Max = min(p.Y.Min, 65), max(p.Y.Max, 81)
	var ticks plot.ConstantTicks
	for _, k := range e.ks {
		ticks = append(ticks, plot.Tick{Value: float64(k), Label: strconv.Itoa(k)})
	}
	p.X.Tick.Marker = ticks
	return p, nil
}
