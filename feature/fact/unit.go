package fact

import (
	"math"
	"strconv"
	"strings"
)

// The dimensions that rules refer to, named by their base units.
const (
	seconds = "s"
	metres  = "m"
	bits    = "bit"
	kelvins = "K"
	percent = "%"
)

const (
	secondsInMinute = 60
	secondsInHour   = 3600
	hoursInDay      = 24
	secondsInDay    = hoursInDay * secondsInHour
	wholePercent    = 100
	inchesInFoot    = 12
)

// A system is a family of units that convert to one another in round numbers.
// People round when they convert between systems.
type system uint8

const (
	metric system = iota
	imperial
	calendar // months and years, whose lengths vary
)

// A unit is a unit of measure or a currency.
type unit struct {
	dimension string  // the base unit, or the currency's code
	size      float64 // in base units
	zero      float64 // where a scale of temperature starts
	system    system
	isMoney   bool
	// others are what the same name may also mean, as "pound" may be money.
	others []*unit
}

func (u *unit) set() *set {
	switch {
	case u.isMoney:
		return sums
	case u.dimension == percent:
		return percentages
	}
	return amounts
}

func (u *unit) inBase(number float64) float64 { return float64(number*u.size) + u.zero }

// format returns the canonical value of an amount.
func (u *unit) format(n numeral) string {
	if u.size == 1 && u.zero == 0 {
		return n.digits + " " + u.dimension
	}
	return decimal(u.inBase(n.value)) + " " + u.dimension
}

// as returns the meaning of u that has a dimension, or nil.
func (u *unit) as(dimension string) *unit {
	if u.dimension == dimension {
		return u
	}
	for _, other := range u.others {
		if other.dimension == dimension {
			return other
		}
	}
	return nil
}

// per returns the rate of u in a unit of time.
func (u *unit) per(time *unit) *unit {
	rate := &unit{dimension: u.dimension + "/" + seconds, size: u.size / time.size, system: u.system}
	for _, other := range u.others {
		rate.others = append(rate.others, other.per(time))
	}
	return rate
}

// toPower returns the unit of area or volume that belongs to a unit of length.
func (u *unit) toPower(power int) *unit {
	if power == 1 {
		return u
	}
	return &unit{dimension: u.dimension + strconv.Itoa(power), size: math.Pow(u.size, float64(power)), system: u.system}
}

// unitOf returns the unit that one word names, or nil.
func (l *lexicon) unitOf(name string) *unit {
	if u := l.symbols[name]; u != nil {
		return u
	}
	for _, p := range l.find(strings.ToLower(name)).phrases {
		if p.unit != nil && len(p.words) == 1 {
			return p.unit
		}
	}
	return nil
}

func (l *lexicon) addUnit(u *unit, names string) {
	for name := range strings.SplitSeq(names, ", ") {
		if lower := strings.ToLower(name); lower != name {
			l.symbols[name] = u
			l.entry(lower).roles |= unitOpener
			continue
		}
		l.addPhrase(name, phrase{unit: u})
		if last := name[strings.LastIndexByte(name, ' ')+1:]; len(last) > len("km") && isLetter(last[len(last)-1]) && last[len(last)-1] != 's' {
			l.addPhrase(name+"s", phrase{unit: u})
		}
	}
}

func (l *lexicon) addUnits() {
	for _, row := range namedUnits {
		l.addUnit(&unit{dimension: row.dimension, size: row.size, zero: zeros[row.names], system: row.system}, row.names)
	}
	for _, line := range currencies {
		code, _, _ := strings.Cut(line, ", ")
		l.addUnit(&unit{dimension: strings.ToUpper(code), size: 1, isMoney: true}, line)
	}
	for code, names := range hundredths {
		l.addUnit(&unit{dimension: code, size: 0.01, isMoney: true}, names)
	}

	for _, base := range prefixedUnits {
		for _, p := range unitPrefixes {
			if !strings.Contains(" "+base.prefixes+" ", " "+p.name+" ") {
				continue
			}
			u := &unit{dimension: base.dimension, size: base.size * p.size}
			for name := range strings.SplitSeq(base.names, ", ") {
				l.addUnit(u, p.name+name)
			}
			for symbol := range strings.FieldsSeq(p.symbols) {
				l.symbols[symbol+base.symbol] = u
				l.entry(strings.ToLower(symbol + base.symbol)).roles |= unitOpener
			}
		}
	}

	// A symbol in the wrong case means the first of its line, or else any of the others.
	for _, line := range caselessSymbols {
		meanings := strings.Fields(line)
		name := strings.ToLower(meanings[0])
		l.addPhrase(name, phrase{unit: l.withOthers(l.symbols[meanings[0]], meanings[1:])})
		delete(l.symbols, name)
	}
	for name, others := range otherMeanings {
		u := l.unitOf(name)
		u.others = l.withOthers(u, strings.Fields(others)).others
	}
}

func (l *lexicon) withOthers(u *unit, names []string) *unit {
	wider := *u
	for _, name := range names {
		other := *l.unitOf(name)
		other.others = nil
		wider.others = append(wider.others, &other)
	}
	return &wider
}
