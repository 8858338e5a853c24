package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// The library's features are the same whichever text comes first. These cues are
// about what is not: an answer should cover its question, and add what was asked for.

var (
	asksForNumber = regexp.MustCompile(`(?i)\b(when|how (many|much|long|old|far|fast|often|big|large|tall|high)|(what|which) (year|date|age))\b`)
	asksForName   = regexp.MustCompile(`(?i)\b(who|whom|where|name)\b`)
)

// cues returns, in order:
//
//   - the answer's BM25 score among all the file's answers;
//   - the share of the question's content words, by IDF, that the answer has;
//   - the same for its proper nouns, or 1 if it has none;
//   - whether the answer has a new word of the kind that is asked for;
//   - the most that the question's other answers agree on a new word, times its IDF.
func cues(question, answer text.Sentence, all, rivals collection) []float64 {
	asked, given := lemmas(question), lemmas(answer)
	coverage := func(counts func(text.Token) bool) float64 {
		var found, total float64
		for _, token := range question.Tokens {
			if counts(token) {
				total += all.idf(token.Lemma)
			}
			if counts(token) && slices.Contains(given, token.Lemma) {
				found += all.idf(token.Lemma)
			}
		}
		if total == 0 {
			return 1
		}
		return found / total
	}

	wanted := "" // the start of the tag; any will do for other questions
	if asksForNumber.MatchString(question.Text) {
		wanted = "CD"
	} else if asksForName.MatchString(question.Text) {
		wanted = "NNP"
	}
	var answers, agreement float64
	for _, token := range answer.Tokens {
		if token.IsContent() && strings.HasPrefix(token.Tag, wanted) && !slices.Contains(asked, token.Lemma) {
			answers = 1
			agreement = max(agreement, (rivals.answersWith[token.Lemma]-1)/rivals.size*all.idf(token.Lemma))
		}
	}
	isName := func(token text.Token) bool { return strings.HasPrefix(token.Tag, "NNP") }
	return []float64{all.bm25(question, answer), coverage(text.Token.IsContent), coverage(isName), answers, agreement}
}
