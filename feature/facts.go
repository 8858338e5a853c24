package feature

import (
	"slices"

	"github.com/paraphrase/paraphrase/feature/fact"
)

// factGroup counts what package fact finds.
var factGroup = newTable("fact", func(p *Pair, s *factSummary) { s.Comparison = &p.facts },
	ofPair("firm", "how many facts surely conflict",
		func(s *factSummary) float64 { return s.conflicts(func(c fact.Conflict) bool { return c.Firm }) }),
	ofPair("firm_literal", "how many numbers, dates, codes and other values surely conflict",
		func(s *factSummary) float64 {
			return s.conflicts(func(c fact.Conflict) bool { return c.Firm && c.Kind.IsLiteral() })
		}),
	ofPair("doubtful", "how many facts may conflict",
		func(s *factSummary) float64 { return s.conflicts(func(c fact.Conflict) bool { return !c.Firm }) }),
	conflictRow("quantity", "numbers, amounts and sums of money", fact.Number, fact.Amount, fact.Money),
	conflictRow("time", "dates and times", fact.Date, fact.RelativeTime, fact.Clock),
	conflictRow("code", "versions, identifiers, flags, paths and addresses",
		fact.Version, fact.Identifier, fact.Flag, fact.Path, fact.URL, fact.Email),
	conflictRow("symbol", "operators and emoji", fact.Operator, fact.Emoji),
	conflictRow("label", "labels and quotations", fact.Label, fact.Quote),
	conflictRow("question", "question words", fact.Question),
	conflictRow("reversal", "particles and reversing prefixes", fact.Particle, fact.Reversal),
	conflictRow("direction", "directions", fact.Direction),
	conflictRow("tense", "tenses", fact.Tense),
	conflictRow("degree", "words of frequency and quantity", fact.Frequency, fact.Quantifier),
	conflictRow("modality", "words of obligation and certainty", fact.Modality),
	conflictRow("connective", "connecting words such as if and unless", fact.Connective),
	conflictRow("pronoun", "pronouns", fact.Pronoun),
	conflictRow("member", "members of one set, such as colours,", fact.Member),
	ofPair("equal_literals", "how many numbers, dates, codes and other values both texts have",
		func(s *factSummary) float64 {
			return count(s.Equal, func(m fact.Match) bool { return m.A.Kind.IsLiteral() })
		}),
	ofPair("equal_grammar", "how many question words, particles, tenses and the like agree",
		func(s *factSummary) float64 {
			return count(s.Equal, func(m fact.Match) bool { return !m.A.Kind.IsLiteral() })
		}),
	ofPair("respelled", "how many equal facts are written differently",
		func(s *factSummary) float64 { return count(s.Equal, func(m fact.Match) bool { return m.Respelled }) }),
	loneRow("lone_quantity", "numbers, amounts and sums of money", fact.Number, fact.Amount, fact.Money),
	loneRow("lone_time", "dates and times", fact.Date, fact.RelativeTime, fact.Clock),
	loneRow("lone_code", "versions, identifiers, flags, paths and addresses",
		fact.Version, fact.Identifier, fact.Flag, fact.Path, fact.URL, fact.Email),
	loneRow("lone_limit", "words of frequency, quantity, obligation and condition",
		fact.Frequency, fact.Quantifier, fact.Modality, fact.Connective),
)

type factSummary struct{ *fact.Comparison }

func (s *factSummary) conflicts(counts func(fact.Conflict) bool) float64 {
	return count(s.Conflicts, counts)
}

func conflictRow(name, what string, kinds ...fact.Kind) row[factSummary] {
	return ofPair(name, "how many "+what+" conflict", func(s *factSummary) float64 {
		return s.conflicts(func(c fact.Conflict) bool { return slices.Contains(kinds, c.Kind) })
	})
}

func loneRow(name, what string, kinds ...fact.Kind) row[factSummary] {
	return ofEach(name, "how many "+what+" have no counterpart in the other text", func(s *factSummary, k int) float64 {
		return count([...][]fact.Fact{s.OnlyA, s.OnlyB}[k], func(f fact.Fact) bool { return slices.Contains(kinds, f.Kind) })
	})
}

func count[T any](items []T, counts func(T) bool) (n float64) {
	for _, item := range items {
		n += indicator(counts(item))
	}
	return n
}
