package fact

import (
	"strconv"
	"strings"
)

const (
	hoursOnDial   = 12
	lastSmallHour = 4
	minutesInHour = 60
	halfDay       = hoursOnDial * secondsInHour
)

// zones has a line for each time zone, whose value is its standard offset from
// UTC. Summer and winter names are one zone, since people write EST all year.
var zones = &set{kind: Clock, plural: "time zones", members: []string{
	"utc+0, utc, gmt, zulu, greenwich mean time, coordinated universal time",
	"utc-5, est, edt, eastern time, eastern standard time, eastern daylight time, new york time",
	"utc-6, cst, cdt, central time, central standard time, central daylight time",
	"utc-7, mst, mdt, mountain time, mountain standard time",
	"utc-8, pst, pdt, pacific time, pacific standard time, pacific daylight time",
	"utc+1, cet, bst, central european time, british summer time",
	"utc+2, cest, eet, central european summer time, eastern european time",
	"utc+5.5, ist, india standard time",
	"utc+8, sgt, hkt, awst",
	"utc+9, jst, kst, japan standard time",
	"utc+10, aest, aedt",
}}

// shortZones name a zone only after a time.
var shortZones = map[string]string{
	"et": "utc-5", "eastern": "utc-5", "ct": "utc-6", "central": "utc-6", "mt": "utc-7", "mountain": "utc-7",
	"pt": "utc-8", "pacific": "utc-8", "z": "utc+0",
}

// A meridiem is what follows a time to show that it is one.
type meridiem struct {
	end     int // the index after it, or 0
	am, pm  bool
	isNight bool // It is pm, but for the small hours.
}

func (r *reader) meridiemAt(i int) meridiem {
	switch r.lower(i) {
	case "am", "a.m.":
		return meridiem{end: i + 1, am: true}
	case "pm", "p.m.":
		return meridiem{end: i + 1, pm: true}
	case "noon", "midday":
		return meridiem{end: i + 1, pm: true}
	case "midnight":
		return meridiem{end: i + 1, am: true}
	case "tonight":
		return meridiem{end: i, pm: true, isNight: true}
	case "o'clock":
		m := r.meridiemAt(i + 1)
		m.end = max(m.end, i+1)
		return m
	case "this", "tomorrow", "yesterday":
		// These stay free to be read as a day.
		part := r.lower(i + 1)
		if part == "morning" || part == "afternoon" || part == "evening" || part == "night" {
			return meridiem{end: i, am: part == "morning", pm: part != "morning", isNight: part == "night"}
		}
	case "at":
		if r.lower(i+1) == "night" {
			return meridiem{end: i + 2, pm: true, isNight: true}
		}
	case "in":
		part := r.lower(i + 2)
		if r.lower(i+1) == "the" && (part == "morning" || part == "afternoon" || part == "evening") {
			return meridiem{end: i + 3, am: part == "morning", pm: part != "morning"}
		}
	}
	return meridiem{}
}

// readClock reads a time of day and its zone.
func (r *reader) readClock(first int) int {
	offset, at := r.minutesFromHour(first)
	t := r.dialTime(at, at > first)
	if t.end == 0 {
		return 0
	}

	m := r.meridiemAt(t.end)
	if m.end == 0 && !t.isCertain && at == first || m.end > 0 && t.hour > hoursOnDial && m.am {
		return 0
	}
	if m.am || m.pm {
		t.hour, t.isExact = t.hour%hoursOnDial, true
	}
	if m.pm && (!m.isNight || t.hour > lastSmallHour) {
		t.hour += hoursOnDial
	}

	end := max(t.end, m.end)
	time := (t.hour*secondsInHour + t.seconds + offset*secondsInMinute + secondsInDay) % secondsInDay
	f := r.add(clockTimes, formatClock(time), first, end)
	f.number = float64(time)
	if !t.isExact {
		f.traits |= ambiguous
	}
	if time%secondsInHour == 0 {
		f.parts = [2]string{strconv.Itoa(t.hour), strconv.Itoa((t.hour+hoursOnDial-1)%hoursOnDial + 1)}
	}

	if zone, ok := shortZones[r.lower(end)]; ok && r.lower(end+1) != "european" {
		zoneEnd := r.past(r.past(r.past(end+1, "standard"), "daylight"), "time")
		r.add(zones, zone, end, zoneEnd)
		return zoneEnd
	}
	return end
}

func formatClock(time int) string {
	twoDigits := func(n int) string { return strconv.Itoa(100 + n)[1:] }
	s := twoDigits(time/secondsInHour) + ":" + twoDigits(time/secondsInMinute%minutesInHour)
	if time%secondsInMinute != 0 {
		s += ":" + twoDigits(time%secondsInMinute)
	}
	return s
}

// minutesFromHour reads "half past", "a quarter to" or "ten past", and returns
// the minutes and the index of the hour. If there are none, that index is i.
func (r *reader) minutesFromHour(i int) (minutes, hour int) {
	at := r.past(i, "a")
	end, isSure := at+1, true
	switch r.lower(at) {
	case "half":
		minutes = minutesInHour / 2
	case "quarter":
		minutes = minutesInHour / 4
	default:
		n := r.plainNumeral(i)
		if !n.isWhole(1, minutesInHour/2-1) || n.isOrdinal {
			return 0, i
		}
		// "From five to ten" is a range.
		minutes, end = int(n.value), r.past(n.end, "minutes")
		before := r.lower(i - 1)
		isSure = r.at(i).class == letters && minutes%5 == 0 && (before == "at" || before == "'s" || before == "by" || before == "until")
	}

	switch joint := r.lower(r.pastHyphen(end)); {
	case joint == "past", joint == "after" && isSure:
		return minutes, r.pastHyphen(r.pastHyphen(end) + 1)
	case joint == "to" && isSure && r.lower(at) != "half":
		return -minutes, end + 1
	}
	return 0, i
}

// A dialTime is a time as written, before am or pm.
type dialTime struct {
	hour, seconds int
	end           int  // the index after it, or 0
	isCertain     bool // It is a time even without am or pm.
	isExact       bool // It is on the clock of 24 hours.
}

// dialTime reads "noon", "9", "9:30", "9.30" or "nine thirty".
func (r *reader) dialTime(i int, isWholeHour bool) dialTime {
	w := r.at(i)
	switch {
	case w.lower == "noon" || w.lower == "midday":
		return dialTime{hour: hoursOnDial, end: i + 1, isCertain: true, isExact: true}
	case w.lower == "midnight":
		return dialTime{end: i + 1, isCertain: true, isExact: true}
	case w.class == figure && !consistsOf(w.raw, isDigit):
		return figureTime(w.raw, i+1)
	case w.class == figure && len(w.raw) == len("0930") && (r.lower(i+1) == "hours" || r.lower(i+1) == "hrs") && r.lower(i-1) == "at":
		t := figureTime(w.raw[:2]+":"+w.raw[2:], i+2)
		t.isExact = true
		return t
	case w.class != figure && !w.is(cardinal):
		return dialTime{}
	}

	hour := r.plainNumeral(i)
	if !hour.isWhole(1, hoursOnDial) || hour.isOrdinal {
		return dialTime{}
	}
	t := dialTime{hour: int(hour.value), end: hour.end}
	if at := r.past(r.pastHyphen(t.end), "oh"); w.class == letters && !isWholeHour {
		minutes := r.spelt(at)
		if minutes.isWhole(1, minutesInHour-1) && !minutes.isOrdinal && (minutes.value >= 10 || r.lower(at-1) == "oh") {
			t.seconds, t.end, t.isCertain = int(minutes.value)*secondsInMinute, minutes.end, r.at(i-1).is(timePreposition|auxiliary)
		}
	}
	if u, _ := r.unitAfterNumber(r.pastHyphen(t.end)); u != nil {
		return dialTime{}
	}
	return t
}

// figureTime reads "9:30", "09:30:15" or "9.30".
func figureTime(raw string, end int) dialTime {
	hour, rest, hasColon := strings.Cut(raw, ":")
	if !hasColon {
		hour, rest, _ = strings.Cut(raw, ".")
	}
	minute, second, hasSeconds := strings.Cut(rest, ":")
	if !hasSeconds {
		second = "00"
	}

	h, m, s := smallNumber(hour), smallNumber(minute), smallNumber(second)
	if len(minute) != 2 || len(second) != 2 || min(h, m, s) < 0 || h > hoursInDay || m >= minutesInHour || s >= secondsInMinute {
		return dialTime{}
	}
	return dialTime{h, m*secondsInMinute + s, end, hasColon, hour[0] == '0' || h > hoursOnDial}
}

// smallNumber returns the value of one or two digits, or -1.
func smallNumber(s string) int {
	if len(s) > 2 || !consistsOf(s, isDigit) {
		return -1
	}
	n, _ := strconv.Atoi(s)
	return n
}

// zoneWithOffset reads the offset that may follow "UTC" at end.
func (r *reader) zoneWithOffset(zone string, end int) (string, int) {
	sign := r.lower(end)
	if zone != "utc+0" || sign != "+" && sign != "-" || r.at(end+1).class != figure {
		return zone, end
	}
	hours, minutes, _ := strings.Cut(r.lower(end+1), ":")
	offset := float64(max(smallNumber(hours), 0)) + float64(max(smallNumber(minutes), 0))/minutesInHour
	return "utc" + sign + decimal(offset), end + 2
}

// zoneOffset returns the seconds by which a zone is ahead of UTC.
func zoneOffset(zone string) float64 {
	hours, _ := strconv.ParseFloat(strings.TrimPrefix(zone, "utc"), 64)
	return hours * secondsInHour
}
