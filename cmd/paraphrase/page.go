package main

import (
	"cmp"
	"embed"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

//go:embed pages
var pages embed.FS

// writePage fills in a template. The page has no script and fetches nothing.
func writePage[Data any](s *session, path, name string, data Data) error {
	page, err := template.New(name).Funcs(template.FuncMap{
		"printable": printable, "probability": formatProbability, "spanWords": spanWords,
		"judgement": judgement, "count": count,
	}).ParseFS(pages, "pages/head.html", "pages/"+name)
	if err != nil {
		return err
	}
	return s.writeFile(path, func(w io.Writer) error { return page.Execute(w, data) })
}

type comparisonPage struct {
	paraphrase.Explanation
	A, B      []segment
	Figure    template.HTML
	Alike     string
	Others    []paraphrase.Link
	Strongest []weightBar
	Rest      float64
}

type weightBar struct {
	paraphrase.Weight
	Length float64 // in percent of the longest
}

func (s *session) writeComparisonPage(path string, e paraphrase.Explanation) error {
	figure := tree.Figure{Pair: e.Pair}
	for _, link := range e.Links {
		for i := range max(len(link.A.Tokens), len(link.B.Tokens)) {
			a, b := link.A.Tokens[min(i, len(link.A.Tokens)-1)], link.B.Tokens[min(i, len(link.B.Tokens)-1)]
			figure.Links = append(figure.Links, text.Link{A: a, B: b, Similarity: link.Similarity})
		}
	}
	if e.Fragment != nil {
		*pick(e.Fragment.Side, &figure.HighlightA, &figure.HighlightB) = e.Fragment.Tokens
	}
	var svg strings.Builder
	if err := figure.WriteSVG(&svg); err != nil {
		return err
	}
	// WriteSVG escapes its labels.
	p := comparisonPage{Explanation: e, A: segments(e, atf.SideA), B: segments(e, atf.SideB), Figure: template.HTML(svg.String())}
	alike, others := splitLinks(e)
	strongest, rest := splitWeights(e)
	p.Alike, p.Others, p.Rest = strings.Join(alike, ", "), others, rest+e.Base
	for _, w := range strongest {
		p.Strongest = append(p.Strongest, weightBar{w, math.Round(100 * math.Abs(w.Share/strongest[0].Share))})
	}
	return writePage(s, path, "compare.html", p)
}

// shownErrors is how many errors of each kind a report lists.
const shownErrors = 15

type evaluationPage struct {
	File                 string
	Pairs, Paraphrases   int
	Skipped              int
	Figures              []figure
	Difference           *difference
	Plots                []plot
	Accepted, Overlooked errorList
}

// An errorList is the worst errors of one kind.
type errorList struct {
	Title string
	Total int
	Worst []mistake
}

type mistake struct {
	Line        int
	Probability float64
	A, B        string
}

func (s *session) writeEvaluationPage(path, file string, e *evaluation) error {
	plots, err := e.plots()
	if err != nil {
		return err
	}
	return writePage(s, path, "eval.html", evaluationPage{
		file, e.Pairs, e.Paraphrases, e.Skipped, e.table(), e.Difference, plots,
		e.worstErrors("Accepted, but labelled different", false), e.worstErrors("Rejected, but labelled paraphrases", true),
	})
}

// worstErrors lists the most confident wrong verdicts on pairs with a label.
func (e *evaluation) worstErrors(title string, label bool) errorList {
	var wrong []mistake
	for i, p := range e.pairs {
		if p.Label == label && e.verdicts[i] != label {
			wrong = append(wrong, mistake{p.Line, e.probabilities[i], p.A, p.B})
		}
	}
	slices.SortStableFunc(wrong, func(a, b mistake) int {
		if label {
			return cmp.Compare(a.Probability, b.Probability)
		}
		return cmp.Compare(b.Probability, a.Probability)
	})
	return errorList{title, len(wrong), wrong[:min(len(wrong), shownErrors)]}
}
