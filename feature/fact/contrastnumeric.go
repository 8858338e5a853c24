package fact

import (
	"slices"
	"strings"
)

// contrastNumeric compares facts that are written with numbers.
func contrastNumeric(x, y *reading) closeness {
	if y.set == numbers {
		x, y = y, x
	}
	isQuantity := func(f *reading) bool { return f.set == numbers || f.unit != nil }

	switch {
	case x.set == numbers && y.set == numbers && isPartOf(x, y):
		return same
	case (x.has(rounded) || y.has(rounded)) && isQuantity(x) && isQuantity(y) && within(x.size(), y.size(), hedgeTolerance) && x.number != y.number:
		if x.has(rounded) && y.has(rounded) {
			return near
		}
		return never

	case x.set == percentages && y.set == percentages && x.number+y.number == wholePercent, x.set == numbers && y.set == numbers && x.number+y.number == 1:
		return same // "blocks 99%" is "lets 1% through"

	case x.unit != nil && y.unit != nil:
		if x.number == y.number || anyMeaning(x.unit, y.unit, func(_, _ *unit) bool { return true }) {
			return anyhow
		}
		return near

	case x.set == y.set:
		return contrastLikeNumbers(x, y)
	case x.set != numbers:
		if x.set == identifiers && y.set == amounts || x.set == amounts && y.set == identifiers {
			return near // seats 12A and 12E
		}
	case y.set == identifiers && consistsOf(y.Value, isDigit):
		return anyhow
	case y.set == clockTimes && x.has(hourLike), y.set == versions && !x.has(spelt), y.set == ratings, y.set == percentages && x.number < 1:
		return related
	case y.unit != nil && x.number != y.number:
		return near
	}
	return same
}

// contrastLikeNumbers compares numeric facts of one set.
func contrastLikeNumbers(x, y *reading) closeness {
	switch {
	case x.Value == y.Value:
		return compatible
	case x.set == identifiers:
		return contrastIdentifiers(x.Value, y.Value)
	case x.set == versions && (strings.HasPrefix(x.Value, y.Value+".") || strings.HasPrefix(y.Value, x.Value+".")):
		return near
	case x.set == numbers && x.has(spelt) && y.has(spelt):
		return related
	}
	return anyhow
}

// isPartOf reports whether one number is the top or bottom of the other, as in "4 out of 5" and "4 stars".
func isPartOf(x, y *reading) bool {
	return x.parts[1] != "" && slices.Contains(x.parts[:], y.Value) || y.parts[1] != "" && slices.Contains(y.parts[:], x.Value)
}

// size returns a quantity in its base unit.
func (f *reading) size() float64 {
	if f.unit == nil {
		return f.number
	}
	return f.unit.inBase(f.number)
}
