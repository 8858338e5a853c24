package fact

import (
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
	case x.set == comparisons:
		return strings.Trim(x.Value+y.Value, "=") == "" && (x.has(spelt) || y.has(spelt)) // "equals" and ==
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
		if y.set == clockTimes {
			return span == y.number || span*secondsInMinute == y.number // "1:30" as a length of time
		}
		return y.set == periods && within(span, y.number, exactTolerance) || y.set == relativeTimes && within(span, y.number, exactTolerance) && span > secondsInDay
	case x.set == unitNames && x.unit.dimension == seconds:
		return y.set == periods && within(x.unit.size, y.number, exactTolerance)
	case x.set != numbers:
		return false
	}

	switch y.set {
	case percentages:
		isRoundedFraction := x.number < 1 && x.parts[0] != x.Value && math.Abs(x.number*wholePercent-y.number) < 1 // "a third" and 33%
		return isRoundedFraction && x.number != y.number || within(x.number*wholePercent, y.number, exactTolerance)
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

// isSameCluster reports whether two short flags are part of the same options, as in "-la" and "-a -l".
func (c *comparer) isSameCluster(x, y *reading) bool {
	const longestCluster = len("-xzvf")
	isShort := func(f *reading) bool {
		return f.set == flags && f.Value[0] == '-' && f.Value[1] != '-' && len(f.Value) <= longestCluster
	}
	covers := func(t *Text, cluster string) bool {
		return !strings.ContainsFunc(cluster, func(letter rune) bool {
			return t.find(func(f *reading) bool { return isShort(f) && strings.ContainsRune(f.Value, letter) }) == nil
		})
	}
	return isShort(x) && isShort(y) && covers(c.b, x.Value) && covers(c.a, y.Value)
}
