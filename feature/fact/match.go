package fact

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// How far two amounts may differ, as a share of the greater, and still agree.
const (
	// exactTolerance allows for the errors of floating point.
	exactTolerance = 1e-11
	// conversionTolerance covers the usual rounding between systems: 60 mph is 100 km/h.
	conversionTolerance = 0.04
	// calendarTolerance makes four weeks a month.
	calendarTolerance = 0.085
	// hedgeTolerance makes "about 100" no contradiction of 95.
	hedgeTolerance = 0.1
	// binaryKilo is the size of a binary prefix in decimal ones: 1 GB may be 1024 MB.
	binaryKilo = 1.024
)

// A valued is the index of a reading, with a hash of its set and value.
type valued struct {
	hash  uint64
	index int
}

// sortByValue orders the readings so that those with equal values are together, in the order of the text.
func sortByValue(readings []reading) []valued {
	order := make([]valued, len(readings))
	for i := range readings {
		f := &readings[i]
		order[i] = valued{hash(hash(fnvOffset+uint64(f.Kind), f.set.plural), f.Value), i}
	}
	slices.SortStableFunc(order, func(x, y valued) int { return cmp.Compare(x.hash, y.hash) })
	return order
}

// matchEqual pairs the facts with equal values, one to one, by merging them in order of value.
func (c *comparer) matchEqual() {
	restA, restB := c.a.byValue, c.b.byValue
	for len(restA) > 0 && len(restB) > 0 {
		value := min(restA[0].hash, restB[0].hash)
		var runA, runB []valued
		runA, restA = cutRun(restA, value)
		runB, restB = cutRun(restB, value)

		paired := min(len(runA), len(runB))
		if paired == 0 || c.a.readings[runA[0].index].Value != c.b.readings[runB[0].index].Value {
			continue
		}
		for k := range paired {
			c.match(runA[k].index, runB[k].index)
			c.noteMove(&c.a.readings[runA[k].index], &c.b.readings[runB[k].index])
		}
		for _, extra := range runA[paired:] {
			c.stateA[extra.index] = repeated
		}
		for _, extra := range runB[paired:] {
			c.stateB[extra.index] = repeated
		}
	}
}

// cutRun cuts off the start of a list that has a hash.
func cutRun(list []valued, hash uint64) (run, rest []valued) {
	end := 0
	for end < len(list) && list[end].hash == hash {
		end++
	}
	return list[:end], list[end:]
}

func (c *comparer) match(i, j int) {
	c.stateA[i], c.stateB[j] = matched, matched
	if x, y := &c.a.readings[i], &c.b.readings[j]; !x.has(implied) && !y.has(implied) {
		c.addMatch(x.Fact, y.Fact)
	}
}

func (c *comparer) addMatch(x, y Fact) {
	respelled := !strings.EqualFold(c.a.source[x.Start:x.End], c.b.source[y.Start:y.End])
	if c.swapped {
		x, y = y, x
	}
	if c.result.Equal == nil {
		c.result.Equal = make([]Match, 0, min(len(c.stateA), len(c.stateB)))
	}
	c.result.Equal = append(c.result.Equal, Match{x, y, respelled})
}

// matchLoosely pairs the facts that agree though their values differ. One fact
// may have several partners, as "March 3, 2020" has "the 3rd" and "2020".
func (c *comparer) matchLoosely(restA, restB []int) {
	for _, i := range restA {
		for _, j := range restB {
			if c.stateA[i] == matched && c.stateB[j] == matched {
				continue
			}
			x, y := &c.a.readings[i], &c.b.readings[j]
			isAlike := x.isNumeric() && y.isNumeric() && c.a.source[x.Start:x.End] == c.b.source[y.Start:y.End] && x.Kind != y.Kind
			if !isAlike && !agree(x, y) && !c.isSameInstant(i, j) && !c.isSameAddress(x, y) {
				continue
			}

			// An amount accounts for the name of its unit, but not the other way round.
			switch isNameA, isNameB := x.Kind == Member, y.Kind == Member; {
			case isNameA && !isNameB:
				c.stateA[i] = max(c.stateA[i], repeated)
			case isNameB && !isNameA:
				c.stateB[j] = max(c.stateB[j], repeated)
			default:
				c.match(i, j)
			}
		}
	}

	for _, i := range restA {
		c.ownB -= c.findInWords(c.a, c.b, c.stateA, i)
	}
	for _, j := range restB {
		c.ownA -= c.findInWords(c.b, c.a, c.stateB, j)
	}
}

// findInWords settles a fact that the other text has as mere words: a name in
// another case, a quotation without its marks, an acronym spelt out. It returns
// how many of the other text's content words that explains.
func (c *comparer) findInWords(own, other *Text, states []state, i int) int {
	f := &own.readings[i]
	isName := f.set == identifiers && consistsOf(f.Value, isAlnum) && !consistsOf(f.Value, isDigit)
	isLetters := (f.set == labels || f.set == acronyms) && consistsOf(f.Value, isLetter) && f.Value != "a" && f.Value != "it" && f.Value != "us"
	if states[i] != unmatched || !isName && !isLetters && f.set != quotes {
		return 0
	}

	if other.spells(f.Value) && !other.hasSymbolName(f.Value) {
		states[i] = repeated
		if other.hasContent(stemKey(f.Value)) {
			return 1
		}
	}
	return c.matchExpansion(own, other, states, i)
}

// hasSymbolName reports whether the text has a name such as C++ that starts with a letter.
func (t *Text) hasSymbolName(letter string) bool {
	return slices.ContainsFunc(t.readings, func(f reading) bool {
		return f.set == labels && len(f.Value) > len(letter) && strings.HasPrefix(f.Value, letter)
	})
}

func (c *comparer) matchExpansion(own, other *Text, states []state, i int) int {
	f := &own.readings[i]
	if f.set != acronyms || states[i] != unmatched {
		return 0
	}
	words := other.expansion(f.Value)
	if words == nil {
		return 0
	}

	first, last := words[0].fact(), words[len(words)-1].fact()
	spelt := Fact{f.Kind, f.Value, first.FirstToken, last.EndToken, first.Start, last.End}
	if own == c.a {
		c.addMatch(f.Fact, spelt)
	} else {
		c.addMatch(spelt, f.Fact)
	}
	states[i] = matched

	explained := 0
	for _, w := range words {
		if w.content != 0 && !own.hasContent(w.content) {
			explained++
		}
	}
	return explained
}

// isNumeric reports whether a fact is written with a number.
func (f *reading) isNumeric() bool {
	switch f.Kind {
	case Number, Amount, Money, Version:
		return true
	}
	return f.set == dates || f.set == clockTimes || f.set == ratings || f.set == identifiers && hasDigit(f.Value)
}

// agree reports whether two facts with different values can state the same.
func agree(x, y *reading) bool {
	switch {
	case x.unit != nil && y.unit != nil:
		return amountsAgree(x, y)
	case x.set != y.set:
		return standsFor(x, y) || standsFor(y, x)
	case x.set == dates:
		isTransposed := x.has(ambiguous) != y.has(ambiguous) && x.date.transposed().agrees(y.date)
		return x.date.agrees(y.date) || isTransposed
	case x.set == clockTimes:
		return (x.has(ambiguous) || y.has(ambiguous)) && math.Mod(x.number-y.number, halfDay) == 0
	case x.set == periods:
		return within(x.number, y.number, conversionTolerance)
	case x.set == identifiers:
		// A country's prefix may be left off a telephone number, and its zero with it.
		return isLocalPart(x.Value, y.Value) || isLocalPart(y.Value, x.Value)
	case x.set == paths:
		return strings.TrimPrefix(x.Value, "*") == strings.TrimPrefix(y.Value, "*") && strings.Contains(x.Value, ".")
	case x.set == emojis:
		return x.number != 0 && x.number == y.number
	}
	return false
}

func isLocalPart(local, full string) bool {
	const nationalDigits, longestPrefix = 9, 3
	digits := strings.TrimPrefix(local, "0")
	prefix, ok := strings.CutSuffix(full, digits)
	return ok && len(digits) >= nationalDigits && prefix != "" && len(prefix) <= longestPrefix && prefix[0] != '0' && consistsOf(full, isDigit)
}

// standsFor reports whether x is a barer way to write y.
func standsFor(x, y *reading) bool {
	switch {
	case x.set == ordinals:
		return y.set == dates && x.parts[0] != "" && x.parts[0] == y.parts[0] || y.set == identifiers && y.Value == "q"+x.parts[0]
	case x.set == identifiers && y.set == amounts:
		return x.parts[0] == y.parts[0] && isLetter(x.Value[0]) // "AES-256" and "256-bit AES"
	case x.set == identifiers:
		// "05" for a month's day or an hour
		return y.set == dates && y.parts[0] == strings.TrimPrefix(x.Value, "0")
	case x.set == versions:
		return y.set == identifiers && x.parts[0] == y.parts[0]
	case x.set == amounts && x.unit.dimension == seconds:
		span := x.unit.inBase(x.number)
		return y.set == periods && within(span, y.number, exactTolerance) || y.set == relativeTimes && within(span, y.number, exactTolerance) && span > secondsInDay
	case x.set == unitNames && x.unit.dimension == seconds:
		return y.set == periods && within(x.unit.size, y.number, exactTolerance)
	case x.set != numbers:
		return false
	}

	switch y.set {
	case percentages:
		return within(x.number*wholePercent, y.number, exactTolerance) || x.number < 1 && x.number != y.number && math.Abs(x.number*wholePercent-y.number) < 1 && x.parts[0] != x.Value
	case versions:
		return canonicalVersion(x.parts[0]) == y.Value || x.Value == y.Value && x.parts[0] == ""
	case identifiers:
		return x.Value == y.Value || x.Value == y.parts[0]
	case dates:
		if x.parts[1] != "" { // "3/4"
			d := date{0, int16(smallNumber(x.parts[0])), int16(smallNumber(x.parts[1]))}
			return d.agrees(y.date) || d.transposed().agrees(y.date)
		}
	case clockTimes:
		if t := figureTime(x.parts[0], 1); t.end > 0 { // "5.30"
			return math.Mod(float64(t.hour*secondsInHour+t.seconds)-y.number, halfDay) == 0
		}
	case ratings:
		return x.parts[0] == y.parts[0] || x.Value == y.parts[0]
	case amounts:
		// "5k" for 5 km, "5m" for five million
		if y.unit.dimension == metres && (x.number == y.unit.inBase(y.number) || y.unit.others != nil && x.number == y.number*1e6) {
			return true
		}
	}
	return y.isNumeric() && (x.Value == y.parts[0] || x.Value == y.parts[1])
}

// amountsAgree tries each meaning of the two units.
func amountsAgree(x, y *reading) bool {
	if x.Kind == Member || y.Kind == Member {
		return anyMeaning(x.unit, y.unit, func(u, v *unit) bool { return u.size == v.size })
	}

	return anyMeaning(x.unit, y.unit, func(u, v *unit) bool {
		p, q := u.inBase(x.number), v.inBase(y.number)
		switch {
		case x.number == y.number || u.size == v.size && u.zero == v.zero:
			return within(p, q, exactTolerance) && (x.unit != y.unit || x.parts[0] == y.parts[0])
		case u.dimension == kelvins:
			return math.Abs(p-q) < 1 || within(p, q, conversionTolerance/2) && p > 400 // Ovens are set in tens.
		case u.system == calendar != (v.system == calendar):
			return within(p, q, calendarTolerance)
		case u.system != v.system:
			return within(p, q, conversionTolerance)
		case u.dimension == bits && u.size > v.size:
			return within(p, q, exactTolerance) || within(p*binaryKilo, q, exactTolerance)
		case u.dimension == bits:
			return within(p, q, exactTolerance) || within(p, q*binaryKilo, exactTolerance)
		}
		return within(p, q, exactTolerance)
	})
}

// anyMeaning reports whether some meanings of two units have one dimension and pass a test.
func anyMeaning(x, y *unit, test func(u, v *unit) bool) bool {
	passes := func(u, v *unit) bool { return u.dimension == v.dimension && test(u, v) }
	return passes(x, y) ||
		slices.ContainsFunc(x.others, func(u *unit) bool { return passes(u, y) }) ||
		slices.ContainsFunc(y.others, func(v *unit) bool { return passes(x, v) })
}

func within(p, q, tolerance float64) bool {
	return math.Abs(p-q) <= tolerance*max(math.Abs(p), math.Abs(q))
}

// isSameInstant reports whether two times, or their zones, belong to one instant: 9 am EST is 6 am PST.
func (c *comparer) isSameInstant(i, j int) bool {
	if c.a.readings[i].set == zones && c.b.readings[j].set == zones {
		i, j = i-1, j-1
	}
	p, okA := c.a.instant(i)
	q, okB := c.b.instant(j)
	return okA && okB && math.Mod(p-q, secondsInDay) == 0
}

// instant returns the time in UTC of reading i, if that is a time followed by its zone.
func (t *Text) instant(i int) (float64, bool) {
	if i < 0 || i+1 >= len(t.readings) || t.readings[i].set != clockTimes || t.readings[i+1].set != zones {
		return 0, false
	}
	return t.readings[i].number - zoneOffset(t.readings[i+1].Value), true
}

// isSameAddress reports whether two URLs differ only in that one names no scheme.
func (c *comparer) isSameAddress(x, y *reading) bool {
	if x.set != urls || y.set != urls {
		return false
	}
	hasScheme := strings.Contains(c.a.source[x.Start:x.End], "://") && strings.Contains(c.b.source[y.Start:y.End], "://")
	return !hasScheme && strings.TrimPrefix(x.Value, "http://") == strings.TrimPrefix(y.Value, "http://")
}
