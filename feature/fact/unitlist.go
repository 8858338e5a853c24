package fact

// The sizes are those of the SI Brochure (9th edition) and NIST Handbook 44,
// appendix C. Measures of volume are those of the United States.

const (
	celsiusNames    = "celsius, centigrade, ° c, ° celsius, degree celsius, degrees celsius, degrees centigrade, degrees c, deg c, C"
	fahrenheitNames = "fahrenheit, ° f, ° fahrenheit, degree fahrenheit, degrees fahrenheit, degrees f, deg f, F"

	secondsInYear = 365.25 * secondsInDay
	gallon        = 3.785411784e-3
	poundMass     = 453.59237
	mile          = 1609.344
)

var zeros = map[string]float64{celsiusNames: 273.15, fahrenheitNames: 459.67 * 5 / 9}

// namedUnits has a line for each unit. A name with a capital is a symbol that
// must be written just so. Plurals in -s are added.
var namedUnits = []struct {
	dimension string
	size      float64
	system    system
	names     string
}{
	{percent, 1, metric, "%, percent, per cent, pct, pc"},
	{"pp", 0.01, metric, "basis point"},
	{"pp", 1, metric, "percentage point"},

	{seconds, 1, metric, "second, sec, s"},
	{seconds, secondsInMinute, metric, "minute, min"},
	{seconds, secondsInHour, metric, "hour, hr, hrs, h"},
	{seconds, secondsInDay, metric, "day, d"},
	{seconds, 7 * secondsInDay, metric, "week, wk, wks"},
	{seconds, 14 * secondsInDay, metric, "fortnight"},
	{seconds, secondsInYear / 12, calendar, "month, mo, mos, mth"},
	{seconds, secondsInYear, calendar, "year, yr, yrs, yo, annum"},
	{seconds, 10 * secondsInYear, calendar, "decade"},
	{seconds, 100 * secondsInYear, calendar, "century, centuries"},
	{seconds, 1000 * secondsInYear, calendar, "millennium, millennia"},

	{metres, 1, metric, "metre, meter"},
	{metres, 1, metric, "m"},
	{metres, 1e-6, metric, "micron"},
	{metres, 0.0254, imperial, "inch, inches"},
	{metres, 0.3048, imperial, "foot, feet, ft"},
	{metres, 0.9144, imperial, "yard, yd, yds"},
	{metres, mile, imperial, "mile, mi"},
	{metres, 1852, imperial, "nautical mile"},
	{"m2", 1, metric, "sqm"},
	{"m2", 0.09290304, imperial, "sqft"},
	{"m2", 1e4, metric, "hectare, ha"},
	{"m2", 4046.8564224, imperial, "acre"},
	{"m/s", mile / secondsInHour, imperial, "mph"},
	{"m/s", 1000.0 / secondsInHour, metric, "kph, kmh, kmph"},
	{"m/s", 1852.0 / secondsInHour, imperial, "knot"},

	{"m3", 1e-3, metric, "litre, liter, ltr, l"},
	{"m3", 1e-6, metric, "cc"},
	{"m3", gallon, imperial, "gallon, gal"},
	{"m3", gallon / 4, imperial, "quart, qt"},
	{"m3", gallon / 8, imperial, "pint"},
	{"m3", gallon / 16, imperial, "cup"},
	{"m3", gallon / 128, imperial, "fluid ounce, fl oz, floz"},
	{"m3", gallon / 256, imperial, "tablespoon, tablespoonful, tbsp, tbs"},
	{"m3", gallon / 768, imperial, "teaspoon, teaspoonful, tsp"},

	{"g", 1, metric, "gram, gramme, gm, g"},
	{"g", 1e-6, metric, "mcg"},
	{"g", 1e3, metric, "kilo, kgs"},
	{"g", 1e6, metric, "tonne, metric ton"},
	{"g", 2000 * poundMass, imperial, "ton"},
	{"g", 14 * poundMass, imperial, "stone"},
	{"g", poundMass, imperial, "lb, lbs"},
	{"g", poundMass, imperial, "pound"},
	{"g", poundMass / 16, imperial, "ounce, oz"},

	{kelvins, 1, metric, "kelvin, K"},
	{kelvins, 1, metric, celsiusNames},
	{kelvins, 5.0 / 9, imperial, fahrenheitNames},
	{"°", 1, metric, "degree, deg, °"},
	{"rad", 1, metric, "radian"},

	{bits, 1, metric, "bit"},
	{bits, 8, metric, "byte"},
	{bits, 8e6, metric, "meg"},
	{bits, 8e9, metric, "gig"},
	{bits, 8 << 10, metric, "kibibyte, kib"},
	{bits, 8 << 20, metric, "mebibyte, mib"},
	{bits, 8 << 30, metric, "gibibyte, gib"},
	{bits, 8 << 40, metric, "tebibyte, tib"},
	{bits, 1e3, metric, "kbit"},
	{bits, 1e6, metric, "mbit"},
	{bits, 1e9, metric, "gbit"},
	{"bit/s", 1, metric, "bps"},

	{"W", 1, metric, "watt, w"},
	{"W", 745.7, imperial, "horsepower, hp, bhp"},
	{"V", 1, metric, "volt, v"},
	{"A", 1, metric, "ampere, amp, A"},
	{"Ah", 1, metric, "amp hour, Ah"},
	{"Ω", 1, metric, "ohm, ω"},
	{"Hz", 1, metric, "hertz, hz"},
	{"J", 1, metric, "joule, J"},
	{"J", secondsInHour, metric, "watt hour, wh"},
	{"cal", 1, metric, "calorie, kilocalorie, kcal, cal"},
	{"N", 1, metric, "newton, N"},
	{"Pa", 1, metric, "pascal, Pa"},
	{"Pa", 1e5, metric, "bar"},
	{"Pa", 6894.757, imperial, "psi, pounds per square inch"},
	{"dB", 1, metric, "decibel, dB"},
	{"px", 1, metric, "pixel, px"},
	{"px", 1e6, metric, "megapixel"},
	{"em", 1, metric, "em"},
	{"rem", 1, metric, "rem"},
	{"rpm", 1, metric, "rpm, revolutions per minute"},
	{"bpm", 1, metric, "bpm, beats per minute"},
	{"fps", 1, metric, "fps, frames per second"},
	{"mpg", 1, imperial, "mpg, miles per gallon, miles to the gallon, miles a gallon"},
	{"dpi", 1, metric, "dpi"},
	{"IU", 1, metric, "iu, international unit"},
}

var unitPrefixes = []struct {
	name, symbols string
	size          float64
}{
	{"nano", "n", 1e-9}, {"micro", "μ u", 1e-6}, {"milli", "m", 1e-3}, {"centi", "c", 1e-2}, {"deci", "d", 1e-1},
	{"kilo", "k K", 1e3}, {"mega", "M", 1e6}, {"giga", "G", 1e9}, {"tera", "T", 1e12}, {"peta", "P", 1e15},
}

// prefixedUnits has a line for each unit that takes prefixes, with those in common use.
var prefixedUnits = []struct {
	dimension               string
	size                    float64
	symbol, names, prefixes string
}{
	{seconds, 1, "s", "second", "nano micro milli"},
	{metres, 1, "m", "metre, meter", "nano micro milli centi kilo mega"},
	{"g", 1, "g", "gram, gramme", "nano micro milli kilo mega"},
	{"m3", 1e-3, "L", "litre, liter", "micro milli centi deci"},
	{bits, 1, "b", "bit", "kilo mega giga tera"},
	{bits, 8, "B", "byte", "kilo mega giga tera peta"},
	{"bit/s", 1, "bps", "bps", "kilo mega giga"},
	{"bit/s", 8, "Bps", "byteps", "kilo mega giga"},
	{"W", 1, "W", "watt", "milli kilo mega giga"},
	{"V", 1, "V", "volt", "milli kilo mega"},
	{"A", 1, "A", "ampere, amp", "micro milli kilo mega"},
	{"Ah", 1, "Ah", "amp hour, ampere hour", "milli"},
	{"Ω", 1, "Ω", "ohm", "milli kilo mega"},
	{"Hz", 1, "Hz", "hertz", "milli kilo mega giga"},
	{"J", 1, "J", "joule", "milli kilo mega"},
	{"J", secondsInHour, "Wh", "watt hour", "milli kilo mega giga"},
	{"Pa", 1, "Pa", "pascal", "milli kilo mega"},
}

// caselessSymbols has a line for each symbol that people write in any case: what
// it then most likely means, and what else it may.
var caselessSymbols = []string{
	"ms", "mm", "cm", "km", "mg", "kg", "mL", "cL", "dL",
	"KB Kb", "MB Mb", "GB Gb", "TB Tb", "Kbps", "Mbps", "Gbps",
	"kW", "MW mW", "GW", "kV", "mV", "mA", "mAh", "kHz", "MHz", "GHz", "kJ", "kWh", "MWh", "kPa", "MPa",
}

// otherMeanings gives, for a name, the other units that it may stand for.
var otherMeanings = map[string]string{
	"m": "minute", "pound": "gbp", "ounce": "floz", "ton": "tonne", "degree": "celsius fahrenheit", "gig": "gbit gbps", "meg": "mbit mbps", "penny": "cent",
	"dollar": "cad aud nzd sgd hkd", "¥": "cny", "cent": "eurocent",
}

// currencies has a line for each currency: its code in ISO 4217, and its names.
var currencies = []string{
	"usd, us dollar, u.s. dollar, american dollar, us $",
	"usd, $, dollar, buck",
	"cad, canadian dollar, c $, ca $",
	"aud, australian dollar, au $",
	"nzd, new zealand dollar, nz $",
	"sgd, singapore dollar",
	"hkd, hong kong dollar, hk $",
	"eur, €, euro",
	"gbp, £, quid, sterling, pound sterling, pounds sterling, british pound",
	"jpy, yen, japanese yen",
	"jpy, ¥",
	"cny, yuan, rmb, renminbi",
	"inr, ₹, rupee, indian rupee, rs",
	"chf, franc, swiss franc",
	"mxn, peso, mexican peso",
	"brl, reais, r $",
	"rub, ₽, rouble, ruble",
	"krw, ₩",
	"sek, krona, kronor",
	"nok, krone, kroner",
	"pln, zloty, zł",
	"zar, rand",
	"aed, dirham",
	"ngn, ₦, naira",
	"thb, ฿, baht",
	"btc, ₿, bitcoin",
	"eth, ether",
}

// hundredths names the hundredth part of a currency.
var hundredths = map[string]string{"USD": "cent, ¢", "EUR": "eurocent, euro cent", "GBP": "pence, penny, p"}
