package feature

import (
	"math"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/numberword"
)

const digits = "0123456789"

const (
	// exactDigits is how many digits a float64 always tells apart, and maxExact is the
	// least number that has more.
	exactDigits = 15
	maxExact    = 1e15

	// These two were set by judgement.
	maxSpelledTokens = 15 // in one number
	maxDenominator   = 10 // of a fraction; "5/20" is more likely a date
)

// A numeral is a number that was read from one or more tokens.
type numeral struct {
	value  float64
	tokens int
	unit   string // a second word within those tokens, as in "5kg" or "twice"
}

// numeralAt reads the number that starts at token i.
func (r *wordReader) numeralAt(i int) (numeral, bool) {
	n, ok := readDigits(r.forms[i])
	if !ok {
		return r.spelledAt(i)
	}

	// A suffix may be a token of its own. "m" may also mean metres, and counts only
	// after a currency sign.
	money := i > 0 && r.tokens[i-1].Tag == "$"
	isSuffix := func(s string) bool { return r.lexicon.numberSuffixes[s] > 0 && (money || s != "m") }
	if n.unit == "" && i+1 < len(r.forms) && isSuffix(r.forms[i+1]) {
		n.unit, n.tokens = r.forms[i+1], 2
	}
	if isSuffix(n.unit) {
		n.value, n.unit = n.value*r.lexicon.numberSuffixes[n.unit], ""
	}

	for i+n.tokens < len(r.forms) && n.value < maxExact {
		scale := r.lexicon.multipliers[r.forms[i+n.tokens]]
		if scale == 0 {
			break
		}
		n.value *= scale
		n.tokens++
	}

	if i > 0 && r.isMinusSign(i-1) {
		n.value = -n.value
	}
	return n, true
}

// isMinusSign reports whether token i is a dash that touches only what follows it.
func (r *wordReader) isMinusSign(i int) bool {
	t := &r.tokens[i]
	touchesNext := t.End > 0 && t.End == r.tokens[i+1].Start
	return (t.Form == "-" || t.Form == "−") && touchesNext && (i == 0 || r.tokens[i-1].End < t.Start)
}

// readDigits reads "1,200", "-3.5", "3/4", "9:30" or any of them followed by letters.
// A time is read in hours.
func readDigits(form string) (numeral, bool) {
	const minutesInHour = 60

	end := strings.LastIndexAny(form, digits) + 1
	figure, unit := form[:end], form[end:]
	if end == 0 || end > exactDigits || strings.Trim(figure, digits+",.:/+-") != "" {
		return numeral{}, false
	}

	left, right, mark := figure, "", byte(0)
	at := strings.IndexAny(figure, ":/")
	if at >= 0 {
		left, right, mark = figure[:at], figure[at+1:], figure[at]
	}

	// A comma with too few digits after it to mark thousands is a decimal comma.
	comma := strings.LastIndexByte(left, ',')
	if comma >= 0 && len(left[comma:]) < len(",000") {
		left = left[:comma] + "." + left[comma+1:]
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(left, ",", ""), 64)
	if err != nil {
		return numeral{}, false
	}
	n := numeral{value: value, tokens: 1, unit: strings.TrimPrefix(unit, ".")}
	if mark == 0 {
		return n, true
	}

	second, err := strconv.ParseUint(right, 10, 8)
	switch {
	case err != nil:
		return numeral{}, false
	case mark == ':' && len(right) == len("00") && second < minutesInHour:
		n.value += float64(second) / minutesInHour
	case mark == '/' && second <= maxDenominator && 0 < n.value && n.value < float64(second):
		n.value /= float64(second)
	default:
		return numeral{}, false
	}
	return n, true
}

// spelledAt reads "three", "twice", "twenty-first" or "two hundred and five thousand".
func (r *wordReader) spelledAt(i int) (numeral, bool) {
	form, tag := r.forms[i], r.tokens[i].Tag
	switch {
	case form == "one" && tag != "CD", form == "second" && tag == "NN":
		return numeral{}, false
	case form == "once" && tag == "RB":
		return numeral{value: 1, tokens: 1, unit: "time"}, true
	case form == "twice":
		return numeral{value: 2, tokens: 1, unit: "time"}, true
	case form == "half":
		return numeral{value: 0.5, tokens: 1}, true
	}

	n := r.sumSpelled(i)
	return n, n.tokens > 0
}

// sumSpelled adds up the number words from token first. A group is what has been read
// since the last "thousand", "million" or the like.
func (r *wordReader) sumSpelled(first int) numeral {
	var total, group float64
	room := math.Inf(1) // the next word must be less: 10 after "twenty", 100 after "hundred"
	end := first

reading:
	for i := first; i < len(r.forms) && i < first+maxSpelledTokens; i++ {
		form := r.forms[i]
		value, ordinal, ok := spelledValue(form)
		scale := r.lexicon.multipliers[form]
		switch {
		case ok && value < room && (i == first || form != "second" || r.tokens[i].Tag != "NN"):
			group, room = group+value, 0
			if value >= 20 && math.Mod(value, 10) == 0 {
				room = 10
			}
		case scale >= 1000:
			total, group, room = total+max(group, 1)*scale, 0, 1000
		case scale > 0:
			group, room = max(group, 1)*scale, 100
		case i == end && i > first && (form == "-" && room == 10 || form == "and" && room >= 100):
			continue // It is part of the number only if more follows.
		default:
			break reading
		}

		end = i + 1
		if ordinal {
			break
		}
	}
	return numeral{value: total + group, tokens: end - first}
}

// spelledValue reads one number word, or two that a hyphen joins.
func spelledValue(form string) (value float64, ordinal, ok bool) {
	tens, units, joined := strings.Cut(form, "-")
	if joined && numberword.Cardinals[tens] >= 20 {
		value, ordinal, ok = spelledValue(units)
		return numberword.Cardinals[tens] + value, ordinal, ok
	}

	value, ok = numberword.Cardinals[form]
	if ok {
		return value, false, true
	}
	value, ok = numberword.Ordinals[form]
	return value, ok, ok
}
