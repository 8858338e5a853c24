package main

import (
	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

var scoreCommand = command{
	name: "score", arguments: "[PAIRS]", most: 1,
	summary: "give the verdict on every pair of a file",
	details: `
Score streams a file of pairs (tab-separated, CSV or JSON Lines) and prints, in
order, each pair's line number, yes or no, and probability. It ignores labels.
It answers each line of a pipe as it comes.

  paraphrase score pairs.tsv
  paraphrase score -json -columns question1,question2 -id id questions.csv`,
	define: func(s *session, f *flags) func([]string) error {
		s.verdictFlags(f)
		s.pairFlags(f)
		s.labelFlags(f) // accepted, so that one set of flags serves score and eval
		s.idFlag(f)
		return s.score
	},
}

type scoreJSON struct {
	Row  int     `json:"row"`
	Line int     `json:"line"`
	ID   *string `json:"id,omitempty"`
	paraphrase.Result
}

func (s *session) score(args []string) error {
	in, err := s.openPairs(args)
	if err != nil {
		return err
	}
	defer in.Close()
	d, err := s.detector()
	if err != nil {
		return err
	}

	in.live = true
	return in.compareRows(d, in.pairs(corpus.IgnoreLabels), func(r pairRow, result paraphrase.Result) error {
		in.advance("scoring")
		if s.json {
			return writeJSON(s, scoreJSON{r.number, r.record.Line, id(r.record.Extra), result})
		}
		return s.writeFields(append(place(r.record.Line, r.record.Extra), yesOrNo(result.Paraphrase), formatProbability(result.Probability))...)
	})
}
