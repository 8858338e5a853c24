package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
)

// candidates are the pairs of a question and an answer in one file.
type candidates struct {
	examples []corpus.Example // with the vectors features and cues
	relevant []bool
	queries  []int
	bm25     []float64
}

func (c *candidates) vectors(name string) (rows [][]float64) {
	for _, e := range c.examples {
		rows = append(rows, e.Dense[name])
	}
	return rows
}

func read(name string, annotator text.Annotator, extractor *feature.Extractor) (*candidates, error) {
	examples, err := readPairs(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	c := &candidates{examples: examples}
	var questions, answers []text.Sentence
	queries, answersTo := map[string]int{}, map[int][]text.Sentence{}
	for i, e := range examples {
		question, questionErr := text.Analyze(annotator, questionOf(e))
		answer, answerErr := text.Analyze(annotator, e.Right.Texts["text"])
		if err := errors.Join(questionErr, answerErr); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", name, e.Line, err)
		}
		pair := extractor.Pair(extractor.Prepare(question), extractor.Prepare(answer))
		examples[i].Dense = map[string][]float64{"features": extractor.Append(nil, pair)}

		if _, seen := queries[questionOf(e)]; !seen {
			queries[questionOf(e)] = len(queries)
		}
		query := queries[questionOf(e)]
		answersTo[query] = append(answersTo[query], answer)
		questions, answers = append(questions, question), append(answers, answer)
		c.relevant, c.queries = append(c.relevant, isRight(e)), append(c.queries, query)
	}

	all, rivals := newCollection(answers), make([]collection, len(queries))
	for query := range rivals {
		rivals[query] = newCollection(answersTo[query])
	}
	for i, query := range c.queries {
		examples[i].Dense["cues"] = cues(questions[i], answers[i], all, rivals[query])
		c.bm25 = append(c.bm25, all.bm25(questions[i], answers[i]))
	}
	return c, nil
}

// unmask undoes the corpus's marks, which the annotator would take for words.
var unmask = strings.NewReplacer("<num>", "10", "-LRB-", "(", "-RRB-", ")")

// readPairs returns the candidates of the questions that have both right and wrong ones.
func readPairs(name string) ([]corpus.Example, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	examples, err := corpus.ReadExamples(file, corpus.ExampleSettings{Settings: corpus.Settings{Labels: corpus.RequireLabels}})
	if err != nil {
		return nil, err
	}
	hasRight, hasWrong := map[string]bool{}, map[string]bool{}
	for _, e := range examples {
		if e.Left == nil || len(e.Left.Texts) != 1 || len(e.Right.Texts) != 1 || len(e.Classes) != 1 {
			return nil, fmt.Errorf("line %d is not a question, an answer and a label", e.Line)
		}
		for _, side := range []*corpus.Example{e.Left, e.Right} {
			side.Texts = map[string]string{"text": unmask.Replace(side.Texts["text"])}
		}
		if isRight(e) {
			hasRight[questionOf(e)] = true
		} else {
			hasWrong[questionOf(e)] = true
		}
	}
	return slices.DeleteFunc(examples, func(e corpus.Example) bool { return !hasRight[questionOf(e)] || !hasWrong[questionOf(e)] }), nil
}

func questionOf(e corpus.Example) string { return e.Left.Texts["text"] }

func isRight(e corpus.Example) bool { return e.Classes[0] == "1" }
