package main

import (
	"fmt"

	"github.com/paraphrase/paraphrase"
)

var compareCommand = command{
	name: "compare", arguments: "A B", most: 2,
	summary: "tell whether two texts mean the same, and why",
	details: `
Compare prints the verdict on two texts, and the probability that they mean the
same. With -conllu and no texts, it compares the two sentences of that file.

  paraphrase compare "He bought a car." "He purchased an automobile."
  paraphrase compare -explain "It was approved." "It was not approved."`,
	define: func(s *session, f *flags) func([]string) error {
		explain := f.Bool("explain", false, "give the reasons, the aligned words, the conflicts, any extra fragment and what weighed most")
		page := f.String("html", "", "write the explanation to `FILE`, with both trees drawn")
		s.verdictFlags(f)
		return func(args []string) error { return s.compare(args, *explain, *page) }
	},
}

func (s *session) compare(texts []string, explain bool, page string) error {
	if len(texts) == 1 || len(texts) == 0 && s.conlluFile == "" {
		return usagef("compare takes A B, but was given %s; for a file of pairs, use score", count(len(texts), "argument"))
	}
	if err := s.checkOutput("-html", page, s.modelFile); err != nil {
		return err
	}
	d, err := s.detector()
	if err != nil {
		return err
	}
	if len(texts) == 0 {
		if n := len(s.analyses.sentences); n != 2 {
			return fmt.Errorf("%s holds %s; give the two texts to compare", s.analyses.name, count(n, "sentence"))
		}
		texts = []string{s.analyses.sentences[0].Text, s.analyses.sentences[1].Text}
	}
	var e paraphrase.Explanation
	if explain || page != "" {
		e, err = d.Explain(texts[0], texts[1])
	} else {
		e.Result, err = d.Compare(texts[0], texts[1])
	}
	if err == nil && page != "" {
		err = s.writeComparisonPage(page, e)
	}
	switch {
	case err != nil:
		return err
	case s.json && explain:
		return writeJSON(s, e)
	case s.json:
		return writeJSON(s, e.Result)
	}
	tint := red
	if e.Paraphrase {
		tint = green
	}
	fmt.Fprintf(s.out, "%s (probability %s)\n", s.paint(tint, verdict(e.Result)), formatProbability(e.Probability))
	if explain {
		fmt.Fprintf(s.out, "similarity %s\n", formatProbability(e.Similarity))
	}
	if e.Conflict != "" {
		fmt.Fprintf(s.out, "conflict: %s\n", e.Conflict)
	}
	if e.NotEnglish && !explain {
		s.note("a text seems not to be in English, so the verdict rests on little more than spelling")
	}
	if explain {
		s.printExplanation(e)
	}
	return nil
}

func verdict(r paraphrase.Result) string {
	if r.Paraphrase {
		return "paraphrase"
	}
	return "not a paraphrase"
}
