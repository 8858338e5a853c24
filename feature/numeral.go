package feature

import (
	"math"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/numberword"
	"github.com/paraphrase/paraphrase/text"
)

var multipliers = map[string]float64{"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}

// suffixes are the letters after digits that belong to the number. "m" may also
// mean metres, and counts only after a currency sign.
var suffixes = map[string]float64{"st": 1, "nd": 1, "rd": 1, "th": 1, "k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9}

// symbols are spelt out so that they match their words.
var symbols = map[string]string{
	"%": "percent", "pct": "percent", "$": "dollar", "usd": "dollar", "us$": "dollar", "£": "pound", "€": "euro", "¥": "yen",
	"°": "degree", "a.m.": "a.m", "p.m.": "p.m", "pm": "p.m",
}

// exactDigits is how many digits a float64 always tells apart.
const exactDigits = 15

// A numeral is a number that was read from one or more tokens.
type numeral struct {
	value  float64
	tokens int
	unit   string // a second word within those tokens, as in "5kg" or "twice"
}

// readNumeral reads the number that starts at token i, whose lower-case forms are given.
func readNumeral(tokens []text.Token, forms []string, i int) (numeral, bool) {
	n, ok := readDigits(forms[i])
	if !ok {
		return readSpelled(tokens, forms, i)
	}
	money := i > 0 && tokens[i-1].Tag == "$"
	if n.unit == "" && i+1 < len(forms) && suffixes[forms[i+1]] > 0 && (money || forms[i+1] != "m") {
		n.unit, n.tokens = forms[i+1], 2
	}
	if scale, ok := suffixes[n.unit]; ok && (money || n.unit != "m") {
		n.value, n.unit = n.value*scale, ""
	}
	for ; i+n.tokens < len(forms) && n.value < 1e15 && multipliers[forms[i+n.tokens]] > 0; n.tokens++ {
		n.value *= multipliers[forms[i+n.tokens]]
	}
	if i > 0 && isMinusSign(tokens, i-1) {
		n.value = -n.value
	}
	return n, true
}

// isMinusSign reports whether token i is a dash that touches only what follows it.
func isMinusSign(tokens []text.Token, i int) bool {
	t := tokens[i]
	return (t.Form == "-" || t.Form == "−") && t.End > 0 && t.End == tokens[i+1].Start && (i == 0 || tokens[i-1].End < t.Start)
}

// readDigits reads "1,200", "-3.5", "3/4", "9:30" or any of them followed by letters.
func readDigits(form string) (numeral, bool) {
	end := strings.LastIndexAny(form, "0123456789") + 1
	digits, unit := form[:end], form[end:]
	if end == 0 || end > exactDigits || strings.Trim(digits, "0123456789,.:/+-") != "" {
		return numeral{}, false
	}
	n := numeral{tokens: 1, unit: strings.TrimPrefix(unit, ".")}
	left, right, mark := digits, "", byte(0)
	if at := strings.IndexAny(digits, ":/"); at >= 0 {
		left, right, mark = digits[:at], digits[at+1:], digits[at]
	}
	if at := strings.LastIndexByte(left, ','); at >= 0 && len(left)-at <= 3 {
		left = left[:at] + "." + left[at+1:] // a decimal comma
	}
	var err error
	if n.value, err = strconv.ParseFloat(strings.ReplaceAll(left, ",", ""), 64); err != nil {
		return numeral{}, false
	}
	if mark == 0 {
		return n, true
	}
	second, err := strconv.ParseUint(right, 10, 8)
	switch {
	case err != nil:
		return numeral{}, false
	case mark == ':' && len(right) == 2 && second < 60:
		n.value += float64(second) / 60
	case mark == '/' && second <= 10 && n.value < float64(second) && n.value > 0: // not a date, such as 5/20
		n.value /= float64(second)
	default:
		return numeral{}, false
	}
	return n, true
}

// readSpelled reads "three", "twenty-first" or "two hundred and five thousand".
func readSpelled(tokens []text.Token, forms []string, first int) (numeral, bool) {
	if form, tag := forms[first], tokens[first].Tag; form == "one" && tag != "CD" || form == "second" && tag == "NN" {
		return numeral{}, false
	}
	switch {
	case forms[first] == "once" && tokens[first].Tag == "RB":
		return numeral{1, 1, "time"}, true
	case forms[first] == "twice":
		return numeral{2, 1, "time"}, true
	case forms[first] == "half":
		return numeral{value: 0.5, tokens: 1}, true
	}
	var total, group float64
	room := math.Inf(1) // what may still be added to the group
	end := first
	for i := first; i < len(forms) && i < first+exactDigits; i++ {
		value, ordinal, ok := spelledValue(forms[i])
		scale := multipliers[forms[i]]
		switch {
		case ok && value < room && (i == first || forms[i] != "second" || tokens[i].Tag != "NN"):
			group, room = group+value, 0
			if value >= 20 && math.Mod(value, 10) == 0 {
				room = 10
			}
		case scale >= 1000:
			total, group, room = total+max(group, 1)*scale, 0, 1000
		case scale > 0:
			group, room = max(group, 1)*scale, 100
		case i == end && i > first && (forms[i] == "-" && room == 10 || forms[i] == "and" && room >= 100):
			continue
		default:
			return numeral{value: total + group, tokens: end - first}, end > first
		}
		if end = i + 1; ordinal {
			break
		}
	}
	return numeral{value: total + group, tokens: end - first}, end > first
}

func spelledValue(form string) (value float64, ordinal, ok bool) {
	if tens, units, joined := strings.Cut(form, "-"); joined && numberword.Cardinals[tens] >= 20 {
		value, ordinal, ok = spelledValue(units)
		return numberword.Cardinals[tens] + value, ordinal, ok
	}
	if value, ok = numberword.Cardinals[form]; ok {
		return value, false, true
	}
	value, ok = numberword.Ordinals[form]
	return value, ok, ok
}
