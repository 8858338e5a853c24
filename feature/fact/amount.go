package fact

import "strings"

// readAmount reads a number with its sign and its unit or currency.
func (r *reader) readAmount(first int) int {
	at, isNegative := r.sign(first)
	currency, afterCurrency := r.unitAt(at)
	if currency != nil && currency.isMoney && r.isCurrencyPrefix(at, afterCurrency) {
		at = r.past(afterCurrency, ".")
		if r.touches(at, "-") {
			at, isNegative = at+1, true
		}
	} else {
		currency = nil
	}

	n := r.numeral(at, currency != nil)
	if n.end == 0 {
		n = r.impliedNumeral(at)
	}
	if n.end == 0 || n.isWeak && r.isNoNumber(at) {
		return 0
	}
	if n.isOrdinal {
		f := r.addNumber(ordinals, "#"+n.digits, first, n)
		f.parts[0] = n.digits
		return n.end
	}

	u := r.extendByUnit(&n, currency)
	if end := r.follows(n.end, "below", "zero"); end > 0 {
		n.end, isNegative = end, true
	}
	if isNegative {
		n.negate()
	}

	if u == nil {
		r.addBareNumber(first, n)
	} else {
		f := r.addNumber(u.set(), u.format(n), first, n)
		f.unit, f.parts = u, [2]string{n.digits}
	}
	return n.end
}

func (r *reader) addNumber(s *set, value string, first int, n numeral) *reading {
	f := r.add(s, value, first, n.end)
	f.number, f.parts = n.value, n.parts
	if n.isWeak {
		f.traits |= weak
	}
	if r.at(first-1).is(hedge) || r.lower(n.end) == "ish" || r.follows(n.end, "or", "so") > 0 {
		f.traits |= rounded
	}
	return f
}

func (r *reader) addBareNumber(first int, n numeral) {
	f := r.addNumber(numbers, n.digits, first, n)
	if r.at(n.end-1).class != figure {
		f.traits |= spelt
	}
	if next := r.at(n.end); n.isWhole(1, hoursInDay) && r.at(first-1).is(timePreposition) && !next.hasTag("NNS") {
		f.traits |= hourLike
	}

	switch {
	case r.touches(first+1, "/") && n.end > first+1:
		r.note(arithmetic, "/", first+1, first+2).traits |= implied
	case n.end == first+1 && r.at(first).class == figure:
		f.parts[0] = r.at(first).raw // as a version would be written
	}
}

// sign passes the sign at i, which is one only if no operand comes before it.
func (r *reader) sign(i int) (next int, isNegative bool) {
	w, before := r.at(i), r.at(i-1)
	switch w.lower {
	case "-", "+":
		startsWord := w.spaced || before.class == mark && !isOneOf(before.raw[0], ")]%")
		if startsWord && !r.at(i+1).spaced && (before.class != figure || w.lower == "-" && r.lower(i-2) == ",") {
			return i + 1, w.lower == "-"
		}
	case "minus", "negative":
		if w.lower == "negative" || !r.isOperand(i-1) {
			return i + 1, true
		}
	}
	return i, false
}

// isCurrencyPrefix reports whether the currency from i to end belongs to the number after it.
func (r *reader) isCurrencyPrefix(i, end int) bool {
	const codeLength = len("USD")
	return r.at(end-1).class == mark || end == i+1 && len(r.lower(i)) <= codeLength && r.at(r.past(end, ".")).class == figure
}

// impliedNumeral reads the words that count without being numbers, such as the "an" of "an hour".
func (r *reader) impliedNumeral(i int) numeral {
	n := numeral{end: i + 1, isWeak: true}
	switch r.lower(i) {
	case "a", "an":
		if end := max(r.follows(i+1, "couple"), r.follows(i+1, "pair", "of")); end > 0 {
			n.end = r.past(end, "of")
			n.set(2)
			return n
		}
		u, end := r.unitAt(i + 1)
		if u == nil || len(r.lower(i+1)) < len("day") || r.lower(i+1) == "bit" || r.lower(i+1) == "second" && !r.at(end).endsClause() {
			return numeral{}
		}
		n.set(1)
	case "once", "single":
		if r.at(i).tag == "IN" || r.at(i+1).is(subject|determiner) || r.lower(i-1) == "at" {
			return numeral{}
		}
		n.set(1)
	case "twice", "double":
		n.set(2)
		n.isWeak = r.lower(i) == "double"
	case "thrice", "triple":
		n.set(3)
	default:
		return numeral{}
	}
	return n
}

// isNoNumber recognises "one" as a pronoun, "second" as a unit, and "first" as an adverb.
func (r *reader) isNoNumber(i int) bool {
	before, after := r.at(i-1), r.at(i+1)
	switch r.lower(i) {
	case "one":
		isPronoun := before.is(determiner) || before.hasTag("JJ") || before.hasTag("W") || before.is(ordinal) || before.lower == "no" || before.lower == "any"
		return isPronoun && !after.hasTag("NN") && after.lower != "-" || r.at(i).tag == "PRP" || after.lower == "another" || before.is(auxiliary) && after.tag == "VB"
	case "ones", "seconds", "firsts":
		return true
	case "second":
		return before.lower == "per" || before.lower == "every"
	}
	return false
}

// extendByUnit reads the unit after a numeral, and any smaller amounts that add
// to it, as in "1 hour 30 minutes". It returns the unit, which is currency if no
// other is named.
func (r *reader) extendByUnit(n *numeral, currency *unit) *unit {
	at := r.pastHyphen(n.end)
	if n.value < 1 && r.at(n.end-1).class == letters || r.lower(at) == "of" && n.value < 1 {
		at = r.past(r.past(r.past(at, "of"), "a"), "an") // "half an hour", "3/4 of a mile"
	}
	if r.at(at).is(unitModifier) {
		at++
	}

	u, end := r.unitAfterNumber(at)
	if u == nil || currency != nil && (!u.isMoney || r.at(at).class == mark) {
		return currency
	}
	n.end, n.isWeak = end, n.isWeak && r.at(at-1).is(determiner) && n.value == 1

	const mostParts = 2
	for range mostParts {
		r.addSmallerAmount(n, u)
	}
	return r.extendByRate(n, u)
}

// unitAfterNumber is unitAt, with the units that are such only beside a figure.
func (r *reader) unitAfterNumber(i int) (*unit, int) {
	w, next := r.at(i), r.at(i+1)
	afterFigure := r.at(i-1).class == figure
	switch {
	case w.opens:
		return nil, 0
	case w.lower == "in" && afterFigure && (!w.spaced || next.endsClause() || next.lower == "to" || next.tag == "JJ" && r.at(i+2).endsClause()):
		return r.lexicon.unitOf("inch"), i + 1
	case w.lower == `"` && afterFigure && !w.spaced && !r.hasBefore(i, `"`):
		return r.lexicon.unitOf("inch"), i + 1
	case w.lower == "'" && afterFigure && !w.spaced && !r.hasBefore(i, "'"):
		return r.lexicon.unitOf("foot"), i + 1
	case len(w.raw) == 1 && w.class == letters && (!afterFigure && !r.touches(i-1, "-") || r.touches(i+1, "-") && w.spaced):
		return nil, 0 // "two t-shirts"
	}
	return r.unitAt(i)
}

// addSmallerAmount reads the rest of "an hour and a half" or "5 ft 10 in".
func (r *reader) addSmallerAmount(n *numeral, u *unit) {
	at := n.end
	if u.dimension == seconds {
		at = r.past(at, ",")
	}
	at = r.past(at, "and")
	part := r.numeral(at, false)
	if part.end == 0 || part.isOrdinal || r.at(at).opens {
		return
	}

	smaller, end := r.unitAfterNumber(part.end)
	switch {
	case smaller == nil && r.lower(at-1) == "and" && part.value < 1:
		smaller, end = u, part.end
	case smaller == nil && u == r.lexicon.unitOf("foot") && part.isWhole(1, inchesInFoot-1):
		smaller, end = r.lexicon.unitOf("inch"), part.end
	case smaller == nil && r.lower(at-1) == "h" && !r.at(at).spaced:
		smaller, end = r.lexicon.unitOf("minute"), part.end
	case smaller == nil:
		return
	default:
		smaller = smaller.as(u.dimension)
		if smaller == nil || smaller.size*part.value >= u.size || smaller.system != u.system && u.dimension != seconds {
			return
		}
	}
	n.set(n.value + part.value*smaller.size/u.size)
	n.end, n.isWeak = end, false
}

// extendByRate reads the rest of a speed, as in "60 miles an hour" or "5 MB/s".
func (r *reader) extendByRate(n *numeral, u *unit) *unit {
	if u.dimension != metres && u.dimension != bits {
		return u
	}
	switch r.lower(n.end) {
	case "/", "per", "a", "an":
		per, end := r.unitAt(n.end + 1)
		if per != nil && per.dimension == seconds && per.size <= secondsInHour {
			n.end = end
			return u.per(per)
		}
	}
	return u
}

// unitAt reads the name or symbol of a unit or currency, and returns the index after it.
func (r *reader) unitAt(i int) (*unit, int) {
	w := r.at(i)
	if !w.is(unitOpener) {
		return nil, 0
	}

	power, start := 1, i
	switch w.lower {
	case "square", "sq":
		power, start = 2, r.past(r.pastHyphen(i+1), ".")
	case "cubic", "cu":
		power, start = 3, r.past(r.pastHyphen(i+1), ".")
	}

	u, end := r.simpleUnitAt(start)
	if u == nil || u.dimension != metres {
		if power > 1 {
			return nil, 0
		}
		return u, end
	}

	if exponent := r.past(end, "^"); !r.at(exponent).spaced && (r.lower(exponent) == "2" || r.lower(exponent) == "3") && (exponent > end || r.lower(start) != "ft") {
		power, end = int(r.lower(exponent)[0]-'0'), exponent+1
	}
	return u.toPower(power), end
}

func (r *reader) simpleUnitAt(i int) (*unit, int) {
	w := r.at(i)
	symbol := r.lexicon.symbols[w.raw]
	for _, p := range w.phrases {
		if p.unit == nil || len(p.words) == 1 && symbol != nil && !r.shouts {
			continue
		}
		if end := r.phraseEnd(i, p); end > 0 {
			return p.unit, end
		}
	}
	if symbol == nil {
		return nil, 0
	}
	return symbol, i + 1
}

// readUnitName reads a unit or currency that no number comes with, as in "how many miles".
func (r *reader) readUnitName(i int) int {
	const shortestName = len("day")
	u, end := r.unitAt(i)
	w := r.at(i)
	isSymbol := len(w.raw) == len("km") && !w.is(subject|preposition|auxiliary|abbreviated) && (u == nil || u.dimension != seconds)
	if before := r.owner(i - 2); before != nil && before.unit != nil && r.touches(i-1, "/") {
		isSymbol = true // the L of "2 g/L"
	}
	if u == nil || w.class == letters && len(w.raw) < shortestName && !isSymbol && end == i+1 || w.class == mark && (!u.isMoney || w.raw == "$") {
		return 0
	}

	n := numeral{value: 1, digits: "1", end: end}
	u = r.extendByRate(&n, u)
	s := unitNames
	if u.isMoney {
		s = currencyNames
	}
	f := r.add(s, strings.TrimPrefix(u.format(n), "1 "), i, n.end)
	f.unit, f.number = u, 1
	if u.dimension == seconds {
		f.traits |= weak // "day" and "year" are everyday nouns
	}
	return n.end
}
