package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"path/filepath"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

var pickCommand = command{
	name: "pick", arguments: "[TEXTS]", most: 1,
	summary: "choose the pairs of your texts that are most worth labelling",
	details: `
Pick writes a table of pairs with an empty column of labels. Fill in 1 where
two texts mean the same to you and 0 where they do not, and give the file to
adapt. The rows are in random order, and those left empty are passed over.

  paraphrase pick -o to-label.csv tickets.txt
  paraphrase pick -model semantic -pairs 300 -column title export.csv`,
	define: func(s *session, f *flags) func([]string) error {
		var p picking
		f.StringVar(&p.output, "o", "", "write the table to `FILE`, with commas if its name ends in .csv and else with tabs")
		f.integer(&p.Pairs, "pairs", "100", 1, "pick `N` pairs")
		seedFlag(f, &p.Seed, "seed the choice with `N`")
		textLimitFlag(f, &p.maxBytes, "refuse more than `SIZE` of text (default 256M)")
		s.modelFlags(f)
		s.listFlags(f)
		return func(args []string) error { return s.pickPairs(args, p) }
	},
}

type picking struct {
	paraphrase.PickSettings
	output   string
	maxBytes int
}

type pickedJSON struct {
	A           int     `json:"a"`
	B           int     `json:"b"`
	Sentence1   string  `json:"sentence1"`
	Sentence2   string  `json:"sentence2"`
	Label       *bool   `json:"label"` // always null
	Probability float64 `json:"probability"`
	Similarity  float64 `json:"similarity"`
}

func (s *session) pickPairs(args []string, p picking) error {
	if s.json && p.output != "" {
		return usageError("give -json or -o, not both")
	}
	if err := s.checkOutput("-o", p.output, fileArgument(args), s.modelFile); err != nil {
		return err
	}
	in, err := s.open(fileArgument(args))
	if err != nil {
		return err
	}
	defer in.Close()
	d, err := s.detector()
	if err != nil {
		return err
	}

	rows, err := collectWithin(in, in.texts(), cmp.Or(p.maxBytes, defaultListBytes), textSize)
	if err == nil && s.skipBad { // Otherwise only a sample need be read.
		rows, err = usable(in, rows, d.Model().Input, textParts)
	}
	if err != nil {
		return err
	}
	p.Workers, p.Progress = s.workers, s.progress.update
	picks, err := d.Pick(s.ctx, textsOf(rows), p.PickSettings)
	if err != nil {
		return in.atTextLine(err, rows)
	}

	if len(picks) < p.Pairs {
		s.note("the texts give only %s, since each is used once", count(len(picks), "pair"))
	}
	return s.writePicks(p.output, picks, rows)
}

func (s *session) writePicks(output string, picks []paraphrase.Picked, rows []corpus.Text) error {
	if s.json {
		for _, p := range picks {
			a, b := rows[p.A], rows[p.B]
			if err := writeJSON(s, pickedJSON{a.Line, b.Line, a.Text, b.Text, nil, p.Probability, p.Similarity}); err != nil {
				return err
			}
		}
		return nil
	}

	// The table leaves out the model's verdicts, which would sway whoever labels it.
	records := [][]string{{"sentence1", "sentence2", "label"}}
	for _, p := range picks {
		records = append(records, []string{cell(rows[p.A].Text), cell(rows[p.B].Text), ""})
	}
	var table bytes.Buffer
	w := csv.NewWriter(&table)
	if strings.EqualFold(filepath.Ext(output), ".csv") {
		table.WriteRune('\uFEFF') // Excel otherwise takes the file for a legacy encoding.
	} else {
		w.Comma = '\t'
	}
	if err := w.WriteAll(records); err != nil {
		return err
	}

	if output == "" {
		return s.write(table.Bytes())
	}
	return s.writeFile(output, func(w io.Writer) error {
		_, err := table.WriteTo(w)
		return err
	})
}
