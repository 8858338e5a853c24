package fact

import (
	"strconv"
	"strings"
)

const (
	monthsInYear = 12
	daysInMonth  = 31
	// firstYear and lastYear bound the figures that are taken for years.
	firstYear, lastYear = 1000, 2199
	// pivotYear parts the two-digit years of this century from those of the last, as in POSIX.
	pivotYear = 69
)

// A date has zero for each part that is not stated.
type date struct{ year, month, day int16 }

var monthNames = []string{
	"january jan", "february feb", "march mar", "april apr", "may", "june jun",
	"july jul", "august aug", "september sep sept", "october oct", "november nov", "december dec",
}

var weekdayNames = []string{
	"monday mondays mon", "tuesday tuesdays tue tues", "wednesday wednesdays wed weds", "thursday thursdays thu thur thurs",
	"friday fridays fri", "saturday saturdays sat", "sunday sundays sun",
}

func (l *lexicon) addCalendar() {
	for i, line := range monthNames {
		for name := range strings.FieldsSeq(line) {
			e := l.entry(name)
			e.roles, e.month = e.roles|calendarWord, i+1
		}
	}
	for _, line := range weekdayNames {
		names := strings.Fields(line)
		for _, name := range names {
			e := l.entry(name)
			e.roles, e.weekday = e.roles|calendarWord, names[0]
		}
	}
}

// String gives the date as ISO 8601 does, with an X for each digit that is not stated.
func (d date) String() string {
	s := []byte("XXXX-XX-XX")
	for _, part := range [...]struct{ value, start, end int }{{int(d.year), 0, 4}, {int(d.month), 5, 7}, {int(d.day), 8, 10}} {
		for i, rest := part.end-1, part.value; i >= part.start && part.value > 0; i, rest = i-1, rest/10 {
			s[i] = byte('0' + rest%10)
		}
	}
	return string(s)
}

// agrees reports whether the parts that both dates state are equal.
func (d date) agrees(e date) bool {
	fits := func(a, b int16) bool { return a == 0 || b == 0 || a == b }
	return fits(d.year, e.year) && fits(d.month, e.month) && fits(d.day, e.day)
}

func (d date) transposed() date { return date{d.year, d.day, d.month} }

// readDate reads a date, a decade or a day of the week.
func (r *reader) readDate(i int) int {
	w := r.at(i)
	switch {
	case w.weekday != "":
		return r.readWeekday(i)
	case w.month > 0:
		return r.readMonthFirst(i)
	case w.class == figure:
		if end := max(r.readFigureDate(i), r.readDecade(i)); end > 0 {
			return end
		}
	case !w.is(cardinal | ordinal):
		return 0
	}

	// The day comes first: "3 March", "the third of May 2020".
	day := r.plainNumeral(i)
	at := r.past(r.pastHyphen(day.end), "of")
	month := r.at(at)
	if !day.isWhole(1, daysInMonth) || month.month == 0 || month.opens || month.raw == "may" && month.tag == "MD" && r.at(at+1).hasTag("VB") {
		return 0
	}
	year, end := r.yearAfter(at + 1)
	return r.addDate(date{year, int16(month.month), int16(day.value)}, i, end)
}

func (r *reader) readWeekday(i int) int {
	w := r.at(i)
	isWordToo := w.lower == "sat" || w.lower == "sun" || w.lower == "wed"
	isCued := r.at(i-1).is(timePreposition) || r.lower(i-1) == "on" || r.at(i+1).class == figure || r.at(i-1).is(shifter) || r.lower(i-1) == "-"
	if isWordToo && (!w.isCapitalized() && !isCued || r.lower(i-1) == "the") {
		return 0
	}
	r.add(weekdays, w.weekday, i, i+1)
	return i + 1
}

// readMonthFirst reads "March", "March 2020" and "Mar. 3rd, 2020".
func (r *reader) readMonthFirst(i int) int {
	w := r.at(i)
	d, end := date{month: int16(w.month)}, i+1
	at := r.pastHyphen(end)
	if w.is(abbreviated) {
		at = r.past(at, ".")
	}

	day := r.plainNumeral(r.past(at, "the"))
	if u, _ := r.unitAfterNumber(day.end); day.isWhole(1, daysInMonth) && u == nil && r.meridiemAt(day.end).end == 0 && (day.isOrdinal || r.lower(at) != "the") {
		d.day, end = int16(day.value), day.end
	}
	d.year, end = r.yearAfter(end)

	isWordToo := w.lower == "may" || w.lower == "march" || w.lower == "mar" || w.lower == "jan" || w.raw == "APR"
	before := r.at(i - 1)
	isCued := before.is(preposition) && before.lower != "to" || before.lower == "last" || before.lower == "next"
	if isWordToo && (r.at(end-1).class != figure && !day.isOrdinal) && !isCued && (!w.isCapitalized() || isUpper(w.raw[1]) || r.at(i+1).is(subject)) {
		return 0
	}
	return r.addDate(d, i, end)
}

// yearAfter reads the year that may follow at i. It returns i if there is none.
func (r *reader) yearAfter(i int) (year int16, end int) {
	at := r.past(r.past(r.pastHyphen(i), ","), "of")
	if r.at(i - 1).is(abbreviated) {
		at = r.past(at, ".")
	}
	n := r.plainNumeral(at)
	if !n.isWhole(firstYear, lastYear) || strings.Contains(r.lower(at), ",") {
		return 0, i
	}
	return int16(n.value), n.end
}

func (r *reader) addDate(d date, first, end int) int {
	f := r.add(dates, d.String(), first, end)
	f.date = d
	for i, part := range [...]int16{d.day, d.year} {
		if part > 0 {
			f.parts[i] = strconv.Itoa(int(part))
		}
	}
	return end
}

// readFigureDate reads "2025-06-09", "9/6/25", "9.6.2025" and "on 9/6". Where the
// day could be either of two figures, the date is ambiguous and keeps their order.
func (r *reader) readFigureDate(i int) int {
	fields, end := r.dateFields(i)
	if end == 0 {
		return 0
	}
	var values [3]int16
	for k, field := range fields {
		const yearDigits = 4
		if len(field) > yearDigits || field != "" && !consistsOf(field, isDigit) {
			return 0
		}
		value, _ := strconv.Atoi(field) // An empty field is 0.
		values[k] = int16(value)
	}

	isYearFirst := values[0] >= firstYear
	d := date{values[2], values[0], values[1]}
	switch {
	case isYearFirst:
		d = date{values[0], values[1], values[2]}
	case len(fields[2]) == 2 && d.year < pivotYear:
		d.year += 2000
	case len(fields[2]) == 2:
		d.year += 1900
	case fields[2] != "" && d.year < firstYear:
		return 0
	}
	if d.month > monthsInYear && !isYearFirst {
		d = d.transposed()
	}
	if d.month < 1 || d.month > monthsInYear || d.day < 1 || d.day > daysInMonth || d.year > lastYear {
		return 0
	}

	r.addDate(d, i, end)
	if f := r.owner(i); !isYearFirst && d.day <= monthsInYear && d.day != d.month {
		f.traits |= ambiguous
		f.Value = strings.Replace(f.Value, "-", "/", 2)
	}
	if r.touches(end, "t") {
		return end + 1
	}
	return end
}

// dateFields returns the two or three figures at i that could be a date, and the index after them, or 0.
func (r *reader) dateFields(i int) (fields [3]string, end int) {
	const dottedYear = len(".2025")
	raw, joint := r.at(i).raw, r.lower(i+1)
	if strings.Count(raw, ".") == 2 && strings.LastIndexByte(raw, '.') == len(raw)-dottedYear && !r.at(i-1).is(product) {
		return [3]string(strings.Split(raw, ".")), i + 1
	}
	if joint != "/" && joint != "-" || !r.touches(i+1, joint) || r.at(i+2).class != figure {
		return fields, 0
	}

	fields[0], fields[1] = raw, r.at(i+2).raw
	if r.touches(i+3, joint) && r.at(i+4).class == figure && !r.touches(i+5, joint) {
		fields[2] = r.at(i + 4).raw
		return fields, i + 5
	}

	switch r.lower(i - 1) {
	case "on", "until", "due", "since", "before", "after", "dated":
	default:
		if raw[0] != '0' && fields[1][0] != '0' {
			return fields, 0
		}
	}
	if joint == "-" {
		return fields, 0
	}
	return fields, i + 3
}

// readDecade reads "the 1990s" and "the '90s", which are not numbers of seconds.
func (r *reader) readDecade(i int) int {
	raw, suffix, before := r.at(i).raw, r.at(i+1), r.lower(i-1)
	isShort := len(raw) == 2 && (before == "the" || before == "'" || before == "early" || before == "late" || before == "-" || r.at(i-1).tag == "PRP$")
	isLong := len(raw) == len("1990") && consistsOf(raw, isDigit)
	if suffix.spaced || suffix.lower != "s" && suffix.lower != "'s" || raw[len(raw)-1] != '0' || !isShort && !isLong {
		return 0
	}
	r.add(decades, strings.TrimPrefix(raw, "19")+"s", i, i+2)
	return i + 2
}

var decades = &set{kind: Date, plural: "decades", members: []string{
	"20s, twenties", "30s, thirties", "40s, forties", "50s, fifties", "60s, sixties", "70s, seventies", "80s, eighties", "90s, nineties",
}}
