package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/treesvm"
)

var predictCommand = command{
	name: "predict", arguments: "MODEL [EXAMPLES]", fewest: 1, most: 2,
	summary: "apply a model that fit has trained",
	details: `
Predict prints a line for each example: its row, its class if the model has
classes, and its score. The examples need the trees and vectors, or the text,
that the model was trained on. With -format svmlight it prints scores as
svm_classify does, and with -metrics it compares its predictions with the
examples' labels.

  paraphrase predict qc.model test.dat
  paraphrase predict -metrics qc.model test.dat
  echo "Who wrote Emma?" | paraphrase predict -explain -svg why.svg qc.model`,
	define: func(s *session, f *flags) func([]string) error {
		o := predictOptions{depths: defaultDepths}
		f.choice(&o.format, "format", "text", []string{"text", "svmlight"}, "the `NAME` of the format")
		f.BoolVar(&o.metrics, "metrics", false, "print one JSON object of metrics instead, or on a terminal a table")
		f.Func("k", "rank: measure precision at these depths, as in `1,5,10`, the default", func(value string) (err error) {
			o.depths, err = parseDepths(value)
			return err
		})
		f.BoolVar(&o.explain, "explain", false, "also print the tree fragments that most changed each score")
		o.fragments.declare(f, "5", "with -explain, draw those of the first 50 examples in `FILE`")
		o.examples.declareAll(s, f)
		s.fittedModelFlags(f)
		return func(args []string) (err error) {
			withFewCollections(func() { err = s.predict(args[0], fileArgument(args[1:]), o) })
			return err
		}
	},
}

type predictOptions struct {
	examples         exampleOptions
	fragments        fragmentOptions
	format           string
	metrics, explain bool
	depths           []int
}

// mostDrawn limits the examples in a drawing.
const mostDrawn = 50

func parseDepths(value string) (depths []int, err error) {
	for item := range strings.SplitSeq(value, ",") {
		k, err := strconv.Atoi(strings.TrimSpace(item))
		if err != nil || k < 1 {
			return nil, errors.New("want whole numbers, 1 or more, with commas between them")
		}
		depths = append(depths, k)
	}
	return depths, nil
}

func (s *session) predict(modelFile, file string, o predictOptions) error {
	switch {
	case o.format == "svmlight" && (s.json || o.metrics || o.explain):
		return usageError("-format svmlight cannot go with -json, -metrics or -explain")
	case o.metrics && o.explain:
		return usageError("give -metrics or -explain, not both")
	case o.fragments.drawing != "" && !o.explain:
		return usageError("-svg needs -explain")
	}
	if err := s.checkOutput("-svg", o.fragments.drawing, modelFile, file); err != nil {
		return err
	}
	model, err := s.fittedModel(modelFile)
	if err != nil {
		return err
	}
	in, err := s.open(file)
	if err != nil {
		return err
	}
	defer in.Close()

	if o.metrics {
		return in.measureModel(model, o)
	}
	return in.printPredictions(model, o)
}

// A verdictOnExample is a prediction with the fragments that explain it, if they are wanted.
type verdictOnExample struct {
	treesvm.Prediction
	fragments []treesvm.Fragment
}

// predictRows streams the prediction for each example to emit, in order. An error of
// either about one example makes that a bad row.
func (in *input) predictRows(model *treesvm.Model, o predictOptions, labels corpus.LabelUse, emit func(row[corpus.Example], verdictOnExample) error) error {
	predict := func(e corpus.Example) (v verdictOnExample, err error) {
		v.Prediction, err = model.Predict(e)
		if err == nil && o.explain {
			v.fragments, err = model.Explain(in.ctx, e, v.Label, o.fragments.settings)
		}
		return v, err
	}
	return convertRows(in.session, o.examples.scan(in, labels), predict, func(r row[corpus.Example], v verdictOnExample, err error) error {
		in.advance("predicting")
		if err == nil {
			err = emit(r, v)
		} else if _, ok := errors.AsType[*corpus.RowError](err); !ok {
			return explainFailure("-explain", err)
		}
		if bad, ok := errors.AsType[*corpus.RowError](err); ok {
			return in.reject(bad.Line, bad.Err)
		}
		return err
	})
}

func (in *input) measureModel(model *treesvm.Model, o predictOptions) error {
	tally := model.NewTally()
	err := in.predictRows(model, o, corpus.RequireLabels, func(r row[corpus.Example], v verdictOnExample) error {
		return tally.Add(r.record, v.Prediction)
	})
	if err != nil {
		return err
	}
	metrics, err := tally.Metrics()
	if err != nil {
		return in.wrap(err)
	}
	report := describeMetrics(metrics, o.depths)
	if in.terminal && !in.json {
		return in.writeLines(report.table())
	}
	return writeJSON(in.session, report)
}

type predictionJSON struct {
	Row       int                `json:"row"`
	Line      int                `json:"line"`
	Query     string             `json:"query,omitempty"`
	Label     string             `json:"label,omitempty"`
	Score     float64            `json:"score"`
	Scores    map[string]float64 `json:"scores,omitempty"`
	Fragments []treeFragmentJSON `json:"fragments,omitempty"`
}

func (in *input) printPredictions(model *treesvm.Model, o predictOptions) error {
	classes := model.Classes()
	var drawing gallery
	err := in.predictRows(model, o, corpus.OptionalLabels, func(r row[corpus.Example], v verdictOnExample) error {
		if len(drawing) < mostDrawn {
			drawing.add(strings.Join(strings.Fields(fmt.Sprintf("row %d: %s %s", r.number, v.Label, formatScore(v.Score))), " "), v.fragments)
		}
		switch {
		case o.format == "svmlight":
			return in.write(svmLightPrediction(v.Prediction))
		case !in.json:
			return in.writePrediction(r.number, v)
		}
		out := predictionJSON{Row: r.number, Line: r.record.Line, Query: r.record.Query, Label: v.Label, Score: v.Score, Fragments: describeFragments(v.fragments)}
		out.Scores = make(map[string]float64, len(v.Scores))
		for c, score := range v.Scores {
			out.Scores[classes[c]] = score
		}
		return writeJSON(in.session, out)
	})
	if err != nil {
		return err
	}
	return in.draw(o.fragments.drawing, drawing)
}

func (s *session) writePrediction(number int, v verdictOnExample) error {
	fields := slices.DeleteFunc([]string{strconv.Itoa(number), v.Label, formatScore(v.Score)}, func(field string) bool { return field == "" })
	if err := s.writeFields(fields...); err != nil {
		return err
	}
	return s.writeFragments("", v.fragments)
}

// formatScore has the eight digits of svm_classify.
func formatScore(score float64) string { return strconv.FormatFloat(score, 'g', 8, 64) }

// svmLightPrediction is the score alone. Among several classes it is the class and
// then every score, as svm_multiclass_classify writes them.
func svmLightPrediction(p treesvm.Prediction) []byte {
	if p.Scores == nil {
		return []byte(formatScore(p.Score) + "\n")
	}
	fields := []string{cell(p.Label)}
	for _, score := range p.Scores {
		fields = append(fields, formatScore(score))
	}
	return []byte(strings.Join(fields, " ") + "\n")
}
