package text_test

import (
	"fmt"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// spaces is the least annotator: it splits at spaces and guesses nothing.
type spaces struct{}

func (spaces) Annotate(input string) ([]text.Sentence, error) {
	s, end := text.Sentence{Text: input}, 0
	for form := range strings.FieldsSeq(input) {
		start := end + strings.Index(input[end:], form)
		end = start + len(form)
		s.Tokens = append(s.Tokens, text.Token{Form: form, Lemma: strings.ToLower(form), Start: start, End: end})
	}
	return []text.Sentence{s}, nil
}

func ExampleAnalyze() {
	s, err := text.Analyze(spaces{}, "Dogs  bark")
	fmt.Println(s.Tokens[1].Form, s.Tokens[1].Start, err)
	_, err = text.Analyze(spaces{}, "caf\xe9")
	fmt.Println(err)
	// Output:
	// bark 6 <nil>
	// text: invalid UTF-8 at byte 3
}

func ExampleAlign() {
	a, _ := text.Analyze(spaces{}, "the dog saw the cat")
	b, _ := text.Analyze(spaces{}, "the cat ran")
	links := text.Align(a, b, func(i, j int) float64 {
		if a.Tokens[i].Lemma == b.Tokens[j].Lemma {
			return 1
		}
		return 0
	})
	fmt.Println(links)
	// Output: [{3 0 1} {4 1 1}]
}
