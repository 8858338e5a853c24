package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/tfkld"
)

// table prints Markdown a row at a time, since each takes a while.
type table struct {
	out    io.Writer
	widths []int
}

func newTable(out io.Writer, title string, widths []int, headings ...string) table {
	t := table{out, widths}
	fmt.Fprintf(out, "\n%s\n\n", title)
	t.row(headings...)
	t.row(slices.Repeat([]string{"---"}, len(widths))...)
	return t
}

func (t table) row(cells ...string) {
	for i, cell := range cells {
		fmt.Fprintf(t.out, "| %-*s ", t.widths[i], cell)
	}
	fmt.Fprintln(t.out, "|")
}

func percent(m learn.Metrics) string { return fmt.Sprintf("%.2f / %.2f", 100*m.Accuracy, 100*m.F1) }

func (o outcome) String() string { return fmt.Sprintf("%s (%d)", percent(o.test), o.k) }

func (s system) String() string {
	name := [...]string{tfkld.KLD: "TF-KLD", tfkld.ReverseKLD: "reverse TF-KLD", tfkld.IDF: "TF-IDF", tfkld.Uniform: "counts"}[s.weighting]
	if s.additive != 0 {
		name += fmt.Sprint(" +", s.additive)
	}
	name += [...]string{tfkld.SVD: ", SVD", tfkld.NMF: ", NMF"}[s.factorization]
	if s.inductive {
		return name + ", inductive"
	}
	return name + ", transductive"
}

func (e *experiment) printTable2(ctx context.Context, out io.Writer) error {
	t := newTable(out, "Table 2: unigrams, K = 100, a threshold on the cosine.", []int{26, 13, 13}, "System", "Ours", "Paper")
	for _, row := range []struct {
		system
		paper string
	}{
		{system{weighting: tfkld.IDF}, "68.92 / 80.33"},
		{system{weighting: tfkld.IDF, factorization: tfkld.NMF}, "68.96 / 80.14"},
		{system{}, "72.23 / 81.19"},
		{system{factorization: tfkld.NMF}, "72.75 / 81.48"},
		{system{weighting: tfkld.IDF, inductive: true}, ""},
		{system{weighting: tfkld.IDF, factorization: tfkld.NMF, inductive: true}, ""},
		{system{inductive: true}, ""},
		{system{factorization: tfkld.NMF, inductive: true}, "73.58 / 80.55"},
	} {
		row.features = tfkld.Feat1
		metrics, err := e.cosine(ctx, row.system)
		if err != nil {
			return err
		}
		t.row(row.String(), percent(metrics), row.paper)
	}
	return nil
}

// The paper does not say which factorisation its Table 3 uses.
var (
	paperTransductive = [2]string{"79.76 / 85.87", "80.41 / 85.96"}
	paperInductive    = [2]string{"78.55 / 84.59", "79.94 / 85.36"}
)

func (e *experiment) printTable3(ctx context.Context, out io.Writer) error {
	t := newTable(out, "Table 3: FEAT2, linear SVM, with the chosen K in brackets.", []int{26, 19, 13, 19, 13},
		"System", "Latent", "Paper", "With fine-grained", "Paper")
	majority, err := e.majority()
	if err != nil {
		return err
	}
	t.row("most common class", percent(majority), "66.5 / 79.9", "", "")
	none := make([][]float64, len(e.pairs))
	alone, err := e.classify(ctx, none, none, true)
	if err != nil {
		return err
	}
	t.row("fine-grained alone", "", "", percent(alone.test), "")
	for _, row := range []struct {
		system
		paper [2]string
	}{
		{system: system{weighting: tfkld.Uniform}},
		{system: system{weighting: tfkld.IDF}},
		{system{}, paperTransductive},
		{system{factorization: tfkld.NMF}, paperTransductive},
		{system{inductive: true}, paperInductive},
		{system{factorization: tfkld.NMF, inductive: true}, paperInductive},
	} {
		s, err := e.sweep(ctx, row.system)
		if err != nil {
			return err
		}
		t.row(row.String(), chosen(s.latent).String(), row.paper[0], chosen(s.fine).String(), row.paper[1])
	}
	recipe, err := e.recipe(ctx)
	if err != nil {
		return err
	}
	t.row("tfkld.Train, defaults", "", "", recipe.String(), paperInductive[1])
	return nil
}

// majority calls every pair a paraphrase.
func (e *experiment) majority() (learn.Metrics, error) {
	return learn.Evaluate(make([]float64, len(e.test)), learn.Subset(e.labels, e.test), 0)
}
