package fact

import (
	"strconv"
	"strings"
)

// namedTimes has a line for each time that is named from today. Its facts join relativeTimes.
var namedTimes = &set{members: []string{
	"day+0, today, tonight",
	"day+1, tomorrow, day after today",
	"day-1, yesterday, day before today",
	"day+2, day after tomorrow",
	"day-2, day before yesterday",
	"week+2, week after next",
	"week-2, week before last",
	"year-2, year before last",
}}

// namedPeriods has a line for each word that says how often, after its period in
// seconds. Its facts join periods.
var namedPeriods = &set{members: []string{
	"3600 s, hourly",
	"86400 s, daily, nightly, everyday, every morning, every evening, every night, each morning, each evening, each night, per night",
	"604800 s, weekly",
	"1209600 s, fortnightly, biweekly",
	"2629800 s, monthly, pcm",
	"7889400 s, quarterly, every quarter, each quarter, per quarter",
	"15778800 s, biannually, semiannually",
	"31557600 s, yearly, annually, annual",
}}

// shifts says how far from now each word moves a period.
var shifts = map[string]string{
	"last": "-1", "previous": "-1", "past": "-1", "prior": "-1",
	"this": "+0", "current": "+0",
	"next": "+1", "coming": "+1", "upcoming": "+1", "following": "+1",
}

// readRelativeTime reads "last month", "this evening" and the "next" of "next Monday".
func (r *reader) readRelativeTime(i int) int {
	w, period := r.at(i), r.at(i+1)
	if period.class != letters || period.opens || w.class != letters {
		return 0
	}
	shift, ok := shifts[w.lower]
	if !ok {
		return 0
	}

	// "The last week of May" is not counted from now.
	if r.lower(i+2) == "of" {
		return 0
	}
	name, end := period.lower, i+2
	switch name {
	case "morning", "afternoon", "evening", "night":
		name, end = "day", i+1
	case "semester":
		name = "term"
	case "spring", "summer", "autumn", "fall", "winter":
		name, end = "season", i+1
	case "hour", "day", "week", "weekend", "fortnight", "month", "quarter", "year", "decade", "century", "term", "season", "time":
	default:
		if period.weekday == "" && period.month == 0 {
			return 0
		}
		name, end = "turn", i+1
	}

	f := r.add(relativeTimes, name+shift, i, end)
	if r.at(i-1).is(determiner) || name == "time" {
		f.traits |= weak
	}
	return end
}

// distanceOf returns the seconds between now and a named time such as "day+2", or 0.
func distanceOf(value string) float64 {
	if !strings.HasPrefix(value, "day") {
		return 0
	}
	return float64(value[len(value)-1]-'0') * secondsInDay
}

// contrastRelativeTimes returns the closeness at which two relative times conflict firmly.
func contrastRelativeTimes(a, b string) closeness {
	periodA, shiftA := a[:len(a)-len("+1")], a[len(a)-len("+1"):]
	periodB, shiftB := b[:len(b)-len("+1")], b[len(b)-len("+1"):]
	isOpposite := shiftA != "+0" && shiftB != "+0" && shiftA[0] != shiftB[0]
	isNamed := func(period string) bool { return period == "turn" || period == "season" }

	switch {
	case isOpposite:
		return anyhow
	case periodA == periodB && (shiftA == "-1" || shiftB == "-1"):
		return near
	case isNamed(periodA) || isNamed(periodB):
		return never // "This Monday" is next Monday to many.
	case periodA != periodB:
		return near
	}
	return related
}

// readPeriod reads how often something happens: "every 8 hours", "per month", "twice a day".
func (r *reader) readPeriod(first int) int {
	times, at := r.timesAt(first)
	count, opener := 1.0, r.lower(at)

	next := at + 1
	switch opener {
	case "every", "each":
		if n := r.numeral(next, false); n.end > 0 && r.lower(next) != "second" {
			count, next = n.value, n.end
		} else if r.lower(next) == "other" || r.lower(next) == "second" && r.at(next+1).is(unitOpener|calendarWord) {
			count, next = 2, next+1
		}
	case "a", "an":
		if at == first && !r.followsAmount(at) {
			return 0
		}
	case "per", "/":
	default:
		// "twice daily"
		for _, p := range r.at(at).phrases {
			if p.set == namedPeriods && at > first && len(p.words) == 1 {
				period := secondsOf(p.value)
				r.addPeriod(period/times, first, next)
				return next
			}
		}
		return 0
	}

	if count > 1 && r.at(next).weekday != "" {
		r.addPeriod(count*r.lexicon.unitOf("week").size, first, next)
		return next
	}
	u, end := r.unitAt(next)
	if u == nil || u.dimension != seconds || count == 0 {
		return 0
	}
	r.addPeriod(count*u.size/times, first, end)
	return end
}

func (r *reader) addPeriod(period float64, first, end int) {
	r.add(periods, decimal(period)+" "+seconds, first, end).number = period
}

// timesAt reads "once", "twice" or "three times". If there is none, it returns 1 and i.
func (r *reader) timesAt(i int) (times float64, end int) {
	switch r.lower(i) {
	case "once":
		return 1, i + 1
	case "twice":
		return 2, i + 1
	}
	n := r.plainNumeral(i)
	if word := r.lower(n.end); n.end > 0 && n.value > 0 && (word == "times" || word == "time" || word == "x") {
		return n.value, n.end + 1
	}
	return 1, i
}

// followsAmount reports whether an amount, or a number and its noun, ends at word i.
func (r *reader) followsAmount(i int) bool {
	if r.lower(i+2) == "ago" {
		return false
	}
	f := r.owner(i - 1)
	if f == nil && r.at(i-1).hasTag("NN") {
		f = r.owner(i - 2)
	}
	return f != nil && (f.set == numbers || f.set == amounts || f.set == sums || f.set == percentages)
}

// startsDuration reports whether "three days" or "an hour" starts at word i.
func (r *reader) startsDuration(i int) bool {
	end := r.numeral(i, false).end
	if r.lower(i) == "a" || r.lower(i) == "an" {
		end = max(end, i+1)
	}
	u, _ := r.unitAt(end)
	return end > 0 && u != nil && u.dimension == seconds
}

// secondsOf returns the length of a period from its value.
func secondsOf(value string) float64 {
	period, _ := strconv.ParseFloat(strings.TrimSuffix(value, " "+seconds), 64)
	return period
}
