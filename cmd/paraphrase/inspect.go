package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
	"github.com/paraphrase/paraphrase/treesvm"
)

var inspectCommand = command{
	name: "inspect", arguments: "MODEL", fewest: 1, most: 1,
	summary: "show the tree fragments that a model of fit has learned",
	details: `
Inspect describes a model that fit has trained. If its kernel is stk or ptk,
alone or in a sum, it lists the tree fragments that speak most for each class,
or that most raise and lower a score.

  paraphrase inspect -top 5 -svg learned.svg qc.model`,
	define: func(s *session, f *flags) func([]string) error {
		var o fragmentOptions
		o.declare(f, "10", "also draw the fragments in `FILE`")
		s.fittedModelFlags(f)
		return func(args []string) error { return s.inspect(args[0], o) }
	},
}

type fragmentOptions struct {
	settings kernel.FragmentSettings
	drawing  string
}

func (o *fragmentOptions) declare(f *flags, initial, drawingUsage string) {
	f.integer(&o.settings.Count, "top", initial, 1, "show `N` fragments")
	f.StringVar(&o.drawing, "svg", "", drawingUsage)
	f.integer(&o.settings.MaxCandidates, "max-candidates", "5000000", 1, "give up a search after examining `N` fragments")
	f.place(limitSection, "max-candidates")
}

// fittedModelFlags are those of the commands that load a model of fit.
func (o *options) fittedModelFlags(f *flags) {
	o.vectorFlags(f, "the `FILE` of word vectors that the model was trained with, if it has moved")
	o.jsonFlag(f)
}

func (s *session) fittedModel(file string) (*treesvm.Model, error) {
	in, err := s.open(file)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	model, err := treesvm.Load(in, treesvm.LoadSettings{
		Annotator: s.lazyAnnotator(), MaxBytes: int64(s.maxBytes),
		FindVectors: func(source treesvm.VectorsSource) (*wordvec.Vectors, error) { return s.findVectors(source, file) },
	})
	if errors.Is(err, treesvm.ErrWrongVectors) {
		err = fmt.Errorf("%w; give their file with -vectors", err)
	}
	return model, explainFailure(in.name, err)
}

// findVectors reads those of -vectors, or else looks where the model was trained and
// then beside it.
func (s *session) findVectors(source treesvm.VectorsSource, modelFile string) (*wordvec.Vectors, error) {
	if s.vectorsFile != "" {
		return s.wordSpace(s.vectorsFile, cmp.Or(s.vectorWords, source.Words))
	}
	if source.Path == "" {
		return s.wordSpace("", 0)
	}
	for _, path := range []string{source.Path, filepath.Join(filepath.Dir(modelFile), filepath.Base(source.Path))} {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			return s.wordSpace(path, source.Words)
		}
	}
	return nil, fmt.Errorf("they are no longer in %s", source.Path)
}

type treeFragmentJSON struct {
	Fragment string  `json:"fragment"`
	Tree     string  `json:"tree"`
	Weight   float64 `json:"weight"`
}

func describeFragments(fragments []treesvm.Fragment) (described []treeFragmentJSON) {
	for _, f := range fragments {
		described = append(described, treeFragmentJSON{f.Tree.String(), f.Part, f.Weight})
	}
	return described
}

type learnedJSON struct {
	Class string `json:"class,omitempty"`
	treeFragmentJSON
}

type inspectJSON struct {
	modelJSON
	Fragments []learnedJSON `json:"fragments,omitempty"`
}

// A direction is what some fragments speak for: a class, or a higher or lower score.
type direction struct {
	title, class string
	sign         int
}

func directionsOf(model *treesvm.Model) (directions []direction) {
	for _, class := range model.Classes() {
		directions = append(directions, direction{class, class, +1})
	}
	if directions == nil {
		return []direction{{"higher", "", +1}, {"lower", "", -1}}
	}
	return directions
}

func (s *session) inspect(file string, o fragmentOptions) error {
	if err := s.checkOutput("-svg", o.drawing, file); err != nil {
		return err
	}
	model, err := s.fittedModel(file)
	if err != nil {
		return err
	}
	report := inspectJSON{modelJSON: describeModel(model)}
	if !s.json {
		if err := s.writeLines([]string{report.String(), "kernel " + report.Kernel}); err != nil {
			return err
		}
	}

	var drawing gallery
	for _, d := range directionsOf(model) {
		o.settings.Sign = d.sign
		fragments, err := model.Fragments(s.ctx, d.class, o.settings)
		if errors.Is(err, kernel.ErrNoFragments) && o.drawing == "" {
			s.note("no fragments to show: only stk and ptk have them, alone or in a sum")
			break
		}
		if err != nil {
			return explainFailure(file, err)
		}
		drawing.add(d.title, fragments)
		for _, f := range describeFragments(fragments) {
			report.Fragments = append(report.Fragments, learnedJSON{d.class, f})
		}
		if !s.json {
			if err := s.writeFragments(d.title, fragments); err != nil {
				return err
			}
		}
	}
	if s.json {
		if err := writeJSON(s, report); err != nil {
			return err
		}
	}
	return s.draw(o.drawing, drawing)
}

func formatWeight(weight float64) string { return fmt.Sprintf("%+.3g", weight) }

func (s *session) writeFragments(title string, fragments []treesvm.Fragment) error {
	for _, f := range fragments {
		if err := s.writeFields(title, formatWeight(f.Weight), f.Part, f.Tree.String()); err != nil {
			return err
		}
	}
	return nil
}

type gallery tree.Gallery

func (g *gallery) add(title string, fragments []treesvm.Fragment) {
	row := tree.GalleryRow{Title: title}
	for _, f := range fragments {
		row.Trees = append(row.Trees, tree.Captioned{Tree: f.Tree, Caption: formatWeight(f.Weight)})
	}
	*g = append(*g, row)
}

// draw writes a gallery, if a file is named.
func (s *session) draw(file string, g gallery) error {
	if file == "" {
		return nil
	}
	return s.writeFile(file, tree.Gallery(g).WriteSVG)
}
