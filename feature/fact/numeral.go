package fact

import (
	"math"
	"strconv"
	"strings"
)

const (
	// exactDigits is how many digits a float64 always tells apart.
	exactDigits = 15
	// keptDigits is where computed values are rounded, to hide the errors of conversion.
	keptDigits = 12
	// maxNumberWords is more than the longest spelt number needs.
	maxNumberWords = 24
	// maxDenominator tells a fraction such as 3/16 from a division such as 3/17. Hundredths count too.
	maxDenominator = 16
)

var multipliers = map[string]float64{
	"dozen": 12, "hundred": 100, "thousand": 1e3, "grand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9, "trillion": 1e12,
}

// shortMultipliers follow a figure. Those that could be units count only in a sum of money.
var shortMultipliers = map[string]struct {
	value      float64
	needsMoney bool
}{
	"k": {1e3, false}, "mn": {1e6, false}, "mil": {1e6, false}, "mln": {1e6, false}, "bn": {1e9, false}, "tn": {1e12, false},
	"m": {1e6, true}, "mm": {1e6, true}, "b": {1e9, true}, "t": {1e12, true},
}

// A numeral is a number that was read from one or more words.
type numeral struct {
	value  float64
	digits string    // the value in decimal, exact at any length
	parts  [2]string // of a fraction
	end    int       // the index after its last word; 0 if there is no numeral

	isOrdinal bool
	isWeak    bool
}

func (n *numeral) set(value float64) { n.value, n.digits = value, decimal(value) }

// isWhole reports whether n is a whole number from least to most.
func (n *numeral) isWhole(least, most float64) bool {
	return n.end > 0 && least <= n.value && n.value <= most && n.value == math.Trunc(n.value)
}

// decimal formats a computed value.
func decimal(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < math.Pow10(exactDigits) {
		return strconv.FormatInt(int64(value), 10)
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', keptDigits-1, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// plainNumeral reads a figure or spelt number, with no sign, scale or fraction.
func (r *reader) plainNumeral(i int) numeral {
	w := r.at(i)
	if w.class != figure {
		return r.spelt(i)
	}

	digits, ok := canonicalFigure(w.raw)
	if !ok {
		return numeral{}
	}
	n := numeral{digits: digits, end: i + 1}
	n.value, _ = strconv.ParseFloat(digits, 64) // Beyond its range, the digits still tell numbers apart.

	if suffix := r.at(i + 1); !suffix.spaced {
		switch suffix.lower {
		case "st", "nd", "rd", "th":
			n.isOrdinal, n.end = true, i+2
		}
	}
	return n
}

// canonicalFigure drops a figure's grouping and needless zeros. A comma is a
// decimal comma if it follows a point, or if it is not followed by three digits.
func canonicalFigure(s string) (digits string, ok bool) {
	const group = len(",000")
	s = without(s, "_")
	if comma := strings.LastIndexByte(s, ','); comma >= 0 {
		if point := strings.LastIndexByte(s, '.'); point < comma && (point >= 0 || len(s)-comma != group || s[:comma] == "0") {
			s = without(s[:comma], ".") + "." + s[comma+1:]
		}
		s = without(s, ",")
	}
	if strings.Contains(s, ":") || strings.Count(s, ".") > 1 {
		return "", false
	}

	if strings.Contains(s, ".") {
		s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	if s = strings.TrimLeft(s, "0"); s == "" || s[0] == '.' {
		s = "0" + s
	}
	return s, true
}

// spelt reads "three", "twenty-first", "a hundred and five" or "two point five".
func (r *reader) spelt(first int) numeral {
	start := first
	if r.lower(first) == "a" && r.at(first+1).is(multiplier) {
		start++
	}
	if w := r.at(start); !w.is(cardinal|ordinal|multiplier) || w.lower != w.lemma && w.is(multiplier) || w.lower == "grand" && start == first {
		return numeral{} // not "hundreds"
	}

	var n numeral
	var total, group float64
	room := math.Inf(1) // what may still be added to the group
words:
	for i := start; i < start+maxNumberWords && !n.isOrdinal; i++ {
		w := r.at(i)
		switch {
		case w.is(cardinal|ordinal) && w.value < room && (i == start || !r.isUnitSecond(i)):
			group, room, n.isOrdinal = group+w.value, 0, w.is(ordinal)
			if w.value >= 20 {
				room = 10
			}
		case w.is(multiplier) && w.value >= 1000:
			total, group, room = total+max(group, 1)*w.value, 0, 1000
		case w.is(multiplier):
			group, room = max(group, 1)*w.value, 100
		case i == n.end && (r.touches(i, "-") && room > 0 || w.lower == "and" && room >= 100):
			continue
		default:
			break words
		}
		n.end = i + 1
	}

	n.set(total + group)
	n.isWeak = n.end == first+1 && (n.value == 1 || n.isOrdinal && n.value == 2)
	r.extendSpelt(&n, first)
	return n
}

// isUnitSecond reports whether word i is "second" as in "a thirty-second clip" or "twenty seconds".
func (r *reader) isUnitSecond(i int) bool {
	return r.lower(i) == "seconds" || r.lower(i) == "second" && r.lower(i-2) == "thirty"
}

// extendSpelt reads the second half of "nineteen eighty-four" and of "two point five".
func (r *reader) extendSpelt(n *numeral, first int) {
	const firstCentury, lastCentury = 17, 20
	next := r.at(n.end)
	switch {
	case n.isOrdinal:
	case n.end == first+1 && n.isWhole(firstCentury, lastCentury) && next.is(cardinal) && next.value >= 10:
		year := n.value*100 + next.value
		n.end++
		if last := r.pastHyphen(n.end); next.value >= 20 && r.at(last).is(cardinal) && r.at(last).value < 10 {
			year, n.end = year+r.at(last).value, last+1
		}
		n.set(year)
	case next.lower == "point" && r.at(n.end+1).is(cardinal):
		value, place := n.value, 0.1
		for n.end++; r.at(n.end).is(cardinal) && r.at(n.end).value < 10; n.end++ {
			value, place = value+place*r.at(n.end).value, place/10
		}
		n.set(value)
		n.isWeak = false
	}
}

// numeral reads a number with its fraction, exponent and scale.
func (r *reader) numeral(i int, isMoney bool) numeral {
	n := r.fraction(i)
	if n.end == 0 {
		n = r.plainNumeral(i)
		if n.end == 0 || n.isOrdinal || len(n.digits) > exactDigits {
			return n
		}
		r.addFraction(&n)
		r.addExponent(&n)
	}

	scale, end := r.scaleAt(n.end, isMoney)
	if end > n.end {
		n.end, n.isWeak = end, false
	} else if joint := r.lower(n.end); joint == "-" || joint == "to" || joint == "and" || joint == "or" {
		// The ends of "3 to 5 million" share their scale.
		if upper := r.plainNumeral(n.end + 1); upper.value > n.value && r.at(n.end+1).class == figure {
			scale, _ = r.scaleAt(upper.end, isMoney)
		}
	}
	if scale != 1 {
		n.set(n.value * scale)
	}
	return n
}

// scaleAt reads "million", "hundred thousand" or "k".
func (r *reader) scaleAt(i int, isMoney bool) (scale float64, end int) {
	if short, ok := shortMultipliers[r.lower(i)]; ok && r.at(i-1).class == figure {
		next := r.at(i + 1)
		isMillions := r.at(i).raw == "M" || r.at(i).raw == "B" && next.class == letters && !next.is(preposition)
		u, _ := r.unitAt(i + 1)
		isKelvin := r.at(i).raw == "K" && r.at(i).spaced
		if (isMoney || !short.needsMoney || isMillions && !r.shouts || u != nil && u.isMoney) && !isKelvin {
			return short.value, i + 1
		}
	}

	const mostScales = 2
	scale, end = 1, i
	for range mostScales {
		next := r.pastHyphen(end)
		if r.lower(next) == "a" && r.lower(next-1) == "half" {
			next++
		}
		if r.at(next).is(multiplier) {
			scale, end = scale*r.at(next).value, next+1
		}
	}
	return scale, end
}

// fraction reads "3/4", "half", "two thirds" or "one in five".
func (r *reader) fraction(i int) numeral {
	w := r.at(i)
	if w.lower == "half" && r.lower(i-1) != "first" && r.lower(i-1) != "second" || w.lower == "quarter" && (r.lower(i+1) == "of" || r.lower(i+1) == "-") && !r.at(i-1).is(ordinal) {
		n := numeral{end: i + 1, isWeak: true}
		n.set(1 / denominator(w))
		return n
	}

	top := r.plainNumeral(i)
	if w.lower == "a" && top.end == 0 {
		top = numeral{value: 1, digits: "1", end: i + 1}
	}
	if !top.isWhole(1, math.Pow10(keptDigits)) || top.isOrdinal {
		return numeral{}
	}

	var bottom numeral
	switch next := r.pastHyphen(top.end); {
	case denominator(r.at(next)) > top.value:
		// "A third option" and "two quarters" are no fractions.
		after := r.at(next + 1)
		isPosition := r.at(next).is(ordinal) && r.lower(next) == r.at(next).lemma && (after.hasTag("NN") || after.tag == "JJ" || top.value > 1)
		if !isPosition && (top.value != 2 || r.lower(next) != "quarters") {
			bottom = numeral{value: denominator(r.at(next)), end: next + 1}
			top.digits = ""
		}
	case w.lower == "a":
	case w.class == figure && r.touches(top.end, "/") && !r.touches(top.end+2, "/"):
		bottom = r.plainNumeral(top.end + 1)
		if bottom.value > maxDenominator && bottom.value != 100 || bottom.value == top.value && bottom.value != 5 && bottom.value != 10 {
			bottom.end = 0
		}
	case r.follows(top.end, "out", "of") > 0:
		bottom = r.plainNumeral(r.past(r.follows(top.end, "out", "of"), "every"))
	case top.value < 10 && r.ratioAfter(top) > 0:
		bottom = r.plainNumeral(r.past(r.ratioAfter(top), "every"))
		u, _ := r.unitAt(bottom.end)
		isRound := bottom.value <= 10 || math.Mod(bottom.value, 10) == 0
		if u != nil || !isRound || bottom.isWhole(firstYear, lastYear) {
			bottom.end = 0 // "three in two days", "two in 2020"
		}
	}
	if bottom.end == 0 || bottom.isOrdinal || bottom.value < top.value {
		return numeral{}
	}

	n := numeral{end: bottom.end, parts: [2]string{top.digits, bottom.digits}}
	n.set(top.value / bottom.value)
	return n
}

// ratioAfter returns the index after the "in" of "two in five" or "one voter in five", or 0.
func (r *reader) ratioAfter(top numeral) int {
	const mostNouns = 3
	at := top.end
	for r.lower(top.end-1) == "one" && at < top.end+mostNouns && r.at(at).isContent() {
		at++
	}
	return r.follows(at, "in")
}

// denominator returns the 3 of "thirds", or 0.
func denominator(w *word) float64 {
	switch {
	case w.lemma == "half" || w.lower == "halves":
		return 2
	case w.lemma == "quarter" || w.lower == "quarters":
		return 4
	case w.is(ordinal) && w.value > 2:
		return w.value
	}
	return 0
}

// addFraction reads the rest of "1 1/2" or "two and a half".
func (r *reader) addFraction(n *numeral) {
	next := r.pastHyphen(n.end)
	if r.lower(next) == "and" {
		next = r.pastHyphen(next + 1)
		if r.lower(next) == "a" && r.at(next+1).class == figure {
			next++
		}
	} else if !r.touches(next+1, "/") {
		return
	}

	part := r.fraction(next)
	if part.end > 0 && part.value < 1 && (part.parts[0] == "" || r.touches(next+1, "/")) && n.value == math.Trunc(n.value) {
		n.set(n.value + part.value)
		n.end, n.isWeak = part.end, false
	}
}

// addExponent reads the rest of "1e6", "1.5e-3" or "5 x 10^3".
func (r *reader) addExponent(n *numeral) {
	const mostExponent = 99
	at := n.end + 1
	if times := r.lower(n.end); times == "x" || times == "×" || times == "*" {
		at = r.follows(at, "10", "^")
	} else if !r.touches(n.end, "e") {
		return
	}
	if at == 0 {
		return
	}

	at, sign := r.past(at, "+"), 1
	if r.lower(at) == "-" {
		at, sign = at+1, -1
	}
	if exponent := r.plainNumeral(at); exponent.isWhole(0, mostExponent) {
		n.set(n.value * math.Pow10(sign*int(exponent.value)))
		n.end = exponent.end
	}
}

// negate gives a numeral a minus sign.
func (n *numeral) negate() {
	if n.value != 0 {
		n.value, n.digits = -n.value, "-"+n.digits
	}
}
