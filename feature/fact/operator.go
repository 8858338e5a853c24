package fact

import "slices"

// arithmetic has a line for each operation, with the words that stand between its operands.
var arithmetic = &set{kind: Operator, plural: "operators", members: []string{
	"+, plus, added to",
	"-, minus, take away",
	"*, ×, ·, x, times, multiplied by",
	"/, ÷, divided by, over",
	"^, **, to the power of, to the power, raised to, raised to the power of",
	"%, mod, modulo",
}}

// operations has the words that name an operation before its operands.
var operations = map[string]string{
	"add": "+", "sum": "+", "subtract": "-", "multiply": "*", "product": "*", "divide": "/", "quotient": "/", "remainder": "%",
}

var powers = map[string]float64{"squared": 2, "cubed": 3}

// comparisons has a line for each relation between values. Its words count only beside a value.
var comparisons = &set{
	kind: Operator, plural: "comparisons", needs: related, anchored: true,
	exceptions: []exception{{">", ">=", same}, {"<", "<=", same}, {"=", "!=", related}, {"==", "!=", related}, {"=", "==", same},
		{"=", "", near}, {"about", "", same}},
	members: []string{
		">, more than, greater than, higher than, larger than, bigger than, longer than, older than, over, above, exceed, " +
			"in excess of, upwards of, beyond",
		"<, less than, fewer than, lower than, smaller than, shorter than, younger than, cheaper than, under, below",
		">=, ≥, at least, no less than, not less than, no fewer than, not fewer than, minimum, minimum of, min, " +
			"greater than or equal to, more than or equal to, at or above",
		"<=, ≤, at most, no more than, not more than, no greater than, no longer than, not exceed, up to, maximum, maximum of, max, " +
			"less than or equal to, at or below, within, capped at, limited to",
		"=, equal, equal to, exactly, precisely",
		"==",
		"!=, ≠, <>, not equal, not equal to",
		"about, approximately, roughly, around, ≈",
	},
}

// trailingBounds has the words after "or" and "and" that bound the value before them.
var trailingBounds = map[string]string{
	"more": ">=", "over": ">=", "above": ">=", "higher": ">=", "greater": ">=", "older": ">=", "up": ">=", "longer": ">=", "later": ">=", "newer": ">=",
	"less": "<=", "fewer": "<=", "under": "<=", "below": "<=", "lower": "<=", "younger": "<=", "shorter": "<=", "earlier": "<=",
}

// isOperand reports whether word i could stand beside an operator.
func (r *reader) isOperand(i int) bool {
	w := r.at(i)
	switch w.class {
	case figure:
		return true
	case technical:
		return w.set == identifiers
	case letters:
		f := r.owner(i)
		isVariable := len(w.raw) == 1 && (!w.is(determiner|subject) || r.at(i+1).class == mark || r.at(i-1).class == mark)
		return w.is(cardinal|multiplier) || isVariable || f != nil && f.unit != nil
	}
	return w.raw == "%" && r.at(i-1).class == figure
}

// endsOperand and startsOperand extend isOperand to brackets and signs.
func (r *reader) endsOperand(i int) bool {
	return r.isOperand(i) || r.lower(i) == ")" && r.isOperand(i-1)
}

func (r *reader) startsOperand(i int) bool {
	if w := r.at(i); w.class == mark && isOneOf(w.raw[0], "(-$") || w.lower == "negative" || w.lower == "minus" {
		i++
	}
	return r.isOperand(i)
}

// startsValue reports whether a number, a sum of money or a variable starts at word i.
func (r *reader) startsValue(i int) bool {
	if u, end := r.unitAt(i); u != nil && u.isMoney {
		i = end
	}
	if r.lower(i) == "a" || r.lower(i) == "an" {
		u, _ := r.unitAt(i + 1)
		return u != nil || r.numeral(i, false).end > 0
	}
	return r.startsOperand(i) && r.at(i).class != technical || r.lower(i) == "half" || r.lower(i) == "once" || r.lower(i) == "twice"
}

// readOperator reads the operators that are no phrases of a list: trailing
// bounds, named operations, brackets, and symbols.
func (r *reader) readOperator(i int) int {
	w := r.at(i)
	before := r.owner(i - 1)
	if before == nil && r.at(i-1).hasTag("NN") {
		before = r.owner(i - 2)
	}
	afterValue := before != nil && before.isNumeric()

	switch {
	case afterValue && (w.lower == "or" || w.lower == "and") && trailingBounds[r.lower(i+1)] != "" && !r.startsValue(i+2) && r.lower(i+2) != "than":
		value := trailingBounds[r.lower(i+1)]
		if r.lower(i+1) == "older" && (before.set == versions || r.at(i-2).is(product)) {
			value = "<="
		}
		return r.addTrailingBound(value, before, i, i+2)
	case afterValue && w.lower == "+" && !w.spaced && !r.startsOperand(i+1):
		return r.addTrailingBound(">=", before, i, i+1)
	case r.isOperand(i-1) && powers[w.lower] > 0:
		r.add(arithmetic, "^", i, i+1)
		n := numeral{end: i + 1}
		n.set(powers[w.lower])
		r.addNumber(numbers, n.digits, i, n)
		return i + 1
	case w.class == letters:
		if value := operations[w.lemma]; value != "" && r.figureCount > 1 && r.startsOperand(r.past(i+1, "of")) {
			r.add(arithmetic, value, i, i+1).traits |= weak
			return i + 1
		}
	case w.raw == "(":
		r.readGrouping(i)
	}
	return 0
}

func (r *reader) addTrailingBound(value string, bounded *reading, first, end int) int {
	about := keys{bounded.key()}
	r.add(comparisons, value, first, end).about = about
	return end
}

// readGrouping notes the brackets of "(2 + 3) * 4", which change the result.
func (r *reader) readGrouping(i int) {
	const length = 5 // two brackets, two operands and an operator
	isProduct := func(k int) bool { return slices.Contains([]string{"*", "/", "^", "×", "÷"}, r.lower(k)) }
	operator := r.lower(i + 2)
	if r.lower(i+length-1) == ")" && r.isOperand(i+1) && r.isOperand(i+3) && (operator == "+" || operator == "-") && (isProduct(i-1) || isProduct(i+length)) {
		r.note(groupings, "("+r.lower(i+1)+operator+r.lower(i+3)+")", i, i+length)
	}
}

// admitsArithmetic reports whether the words from i to end are an operator here.
func (r *reader) admitsArithmetic(i, end int) bool {
	w := r.at(i)
	if r.endsOperand(i-1) && r.startsOperand(end) {
		return w.lower != "over" || r.at(i-1).class == figure
	}

	// Between words, only these signs are sure: "price * quantity", "a+b".
	isSpacedAlike := w.spaced == r.at(end).spaced
	return w.class == mark && !isOneOf(w.raw[0], "-/%") && isSpacedAlike && r.at(i-1).class == letters && r.at(end).class == letters
}

// admitsComparison reports whether the words from i to end compare values here.
func (r *reader) admitsComparison(i, end int) bool {
	return r.at(i).class == mark || r.startsValue(r.past(r.past(end, "age"), "of")) || r.lower(end-1) == "most" && r.at(end).endsClause()
}

// readSymbol reads a mark that is neither an operator nor punctuation. One that
// leans on a word, as the ^ of "^2.3", is kept only to be set against another.
func (r *reader) readSymbol(i int) int {
	w, before, next := r.at(i), r.at(i-1), r.at(i+1)
	isNot := w.raw == "!" && w.spaced && !next.spaced && next.class != mark
	isFactorial := w.raw == "!" && before.class == figure && !w.spaced && (next.raw == "?" || next.raw == "=" || next.class == letters && isLower(next.raw[0]))
	isPunctuation := w.is(pause) && w.raw != "|" && w.raw != "[" || len(w.raw) == 1 && isOneOf(w.raw[0], `"'-}`) || w.raw == "~~" || w.raw == "->" || w.raw == "•"
	if isPunctuation && !isNot && !isFactorial && (w.raw != "??" || !w.spaced) {
		return 0
	}

	f := r.add(symbols, w.lower, i, i+1)
	standsAlone := w.spaced && !w.opens && (next.spaced || next.endsClause())
	switch {
	case (w.raw == "++" || w.raw == "--") && !w.spaced:
		f.Value = "x" + w.raw
	case len(w.raw) == 1 && !standsAlone && !isNot && !isFactorial:
		f.traits |= implied
	}
	return i + 1
}
