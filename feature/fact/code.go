package fact

import (
	"slices"
	"strings"
)

const (
	// minPhoneDigits is the length of a local telephone number.
	minPhoneDigits = 7
	ipv4Parts      = 4
	thousandsGroup = 3
)

// readCode reads the figures that are not quantities: versions, addresses,
// ratios, telephone numbers, seats, and codes with leading zeros.
func (r *reader) readCode(i int) int {
	w := r.at(i)
	if end := r.readDigitGroups(i); end > 0 || w.class != figure {
		return end
	}

	next := r.at(i + 1)
	points := strings.Count(w.raw, ".")
	switch {
	case strings.Contains(w.raw, ":"), points == ipv4Parts-1 && !r.at(i-1).is(product):
		r.add(identifiers, w.raw, i, i+1)
	case points > 1 && !strings.Contains(w.raw, ","), r.isVersionAt(i):
		r.add(versions, canonicalVersion(w.raw), i, i+1).parts[0] = w.raw
	case r.at(i-1).is(labelNoun) && len(next.raw) == 1 && next.class == letters && !next.spaced:
		r.add(identifiers, w.raw+next.lower, i, i+2)
		return i + 2
	case len(w.raw) > 1 && w.raw[0] == '0' && consistsOf(w.raw, isDigit):
		if u, _ := r.unitAfterNumber(i + 1); u != nil {
			return 0
		}
		r.add(identifiers, w.raw, i, i+1)
	default:
		return 0
	}
	return i + 1
}

// isVersionAt reports whether the figure at i, which has at most one point, is a version.
func (r *reader) isVersionAt(i int) bool {
	w, before := r.at(i), r.at(i-1)
	if before.lower == "version" {
		return true
	}
	if !strings.Contains(w.raw, ".") || w.raw[0] == '.' || strings.Contains(w.raw, ",") || r.at(i+1).is(multiplier) {
		return false
	}
	if u, _ := r.unitAfterNumber(r.pastHyphen(i + 1)); u != nil {
		return false
	}

	const lookBack = 4 // as far as "Python 3.9 or 3.10" and "the rate is now 0.5"
	for k := i - 1; k >= i-lookBack; k-- {
		if f := r.owner(k); f != nil && f.set == versions {
			return true
		}
		if r.at(k).is(measure) {
			return false
		}
	}
	isName := before.class == technical || before.class == letters && (before.isCapitalized() || before.hasTag("NNP"))
	return before.is(product) || isName || r.hasVersions
}

// readDigitGroups reads "555-123-4567", "+44 20 7946 0958", "(555) 123 4567" and "12 000".
func (r *reader) readDigitGroups(first int) int {
	at := r.past(r.past(first, "+"), "(")
	if r.at(at).class != figure || r.isOperand(first-1) && at > first || r.touches(first-1, "-") && r.at(first-2).class == figure {
		return 0
	}

	const mostGroups = 8
	var (
		groups       [mostGroups]string
		count, end   int
		digits       int
		spaceParted  = true
		hyphenParted = true
	)
	for count < mostGroups && r.at(at).class == figure && consistsOf(r.at(at).raw, isDigit) && (count == 0 || !r.at(at).opens) {
		groups[count], end = r.at(at).raw, at+1
		count, digits = count+1, digits+len(r.at(at).raw)

		at = r.past(r.pastHyphen(r.past(end, ")")), "(")
		if r.at(at).class == figure {
			spaceParted, hyphenParted = spaceParted && at == end, hyphenParted && r.touches(end, "-")
		}
	}
	if count < 2 || r.touches(end, "/") {
		return 0
	}

	isGrouped := spaceParted && r.at(first).class == figure && len(groups[0]) <= thousandsGroup && groups[0][0] != '0'
	shortest := len(groups[1])
	for _, group := range groups[1:count] {
		isGrouped, shortest = isGrouped && len(group) == thousandsGroup, min(shortest, len(group))
	}
	joined := strings.Join(groups[:count], "")

	if isGrouped && (count > 2 || len(groups[0]) < thousandsGroup || groups[1] == "000") {
		// The last group now stands for the whole figure, and is read as any other.
		last := &r.words[end-1]
		last.raw, last.start, last.token = joined, r.words[first].start, r.words[first].token
		for k := first; k < end-1; k++ {
			r.words[k].class = mark
		}
		return end - 1
	}

	// "1990-1995" and "500-1000" are ranges.
	isRange := count == 2 && hyphenParted && groups[0][0] != '0' && groups[1][0] != '0' && !r.at(first-1).is(codeNoun) &&
		(len(groups[0]) != thousandsGroup || strings.HasSuffix(joined, "0"))
	isList := count == 2 && spaceParted && groups[0][0] != '0' && !r.at(first-1).is(codeNoun)
	hasLeadingZero := slices.ContainsFunc(groups[:count], func(group string) bool { return group[0] == '0' })
	isShortCode := count > 2 && shortest > 1 && (hyphenParted || hasLeadingZero) // "04-00-72"
	if isRange || isList || digits < minPhoneDigits && !isShortCode || shortest < 2 && !hyphenParted {
		return 0
	}
	r.add(identifiers, joined, first, end)
	return end
}
