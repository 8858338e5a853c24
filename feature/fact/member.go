package fact

import "strings"

// closed makes a set from one line: its members are parted by semicolons, and
// the synonyms of one member by commas.
func closed(plural string, needs closeness, line string) *set {
	return &set{kind: Member, plural: plural, needs: needs, members: strings.Split(line, "; ")}
}

var places = func() *set {
	s := closed("positions", near, "above, on top of; below, under, beneath, underneath; inside; outside; behind; in front of; beside, next to")
	s.anchored = true
	return s
}()

// closedSets was compiled for this package from general knowledge. It holds
// small sets whose members an embedding puts close together though they exclude
// one another. Sets whose members often describe one thing from two sides need closer texts.
var closedSets = []*set{
	places,
	closed("colours", related, "red; blue; green; yellow; orange; purple, violet; pink; brown; black; white; grey, gray; silver; gold, golden; beige"),
	closed("points of the compass", near, "north, northern, northbound; south, southern, southbound; east, eastern, eastbound; west, western, westbound; "+
		"northeast, north east, northeastern, north eastern; northwest, north west, northwestern, north western; "+
		"southeast, south east, southeastern, south eastern; southwest, south west, southwestern, south western"),
	closed("sides", near, "left; right"),
	closed("ends", near, "top, upper; bottom; middle"),
	closed("faces", near, "front; rear, back"),
	closed("directions", near, "horizontal, horizontally; vertical, vertically; diagonal, diagonally"),
	closed("turns", related, "clockwise; anticlockwise, counterclockwise, anti clockwise, counter clockwise"),
	closed("orientations", related, "portrait; landscape"),
	closed("orders", related, "ascending, asc, increasing order; descending, desc, decreasing order"),
	closed("statistics", near, "minimum, min; maximum, max; average, avg; median; sum"),
	closed("parities", related, "odd; even"),
	closed("roots", related, "square root, sqrt, √; cube root"),
	closed("letter cases", related, "uppercase, upper case, capital letters; lowercase, lower case"),
	closed("seasons", related, "spring; summer; autumn, fall; winter"),
	closed("times of day", near, "morning; afternoon; evening, night"),
	closed("parts of the week", related, "weekday; weekend"),
	closed("kinds of day", related, "business day, working day; calendar day"),
	closed("eras", related, "bc, bce, b.c.; ad, ce, a.d."),
	closed("meals", related, "breakfast; brunch; lunch; dinner, supper"),
	closed("diets", related, "vegan; vegetarian; halal; kosher"),
	closed("sizes", same, "small; medium; large; extra large"),
	closed("classes of travel", related, "economy, economy class; business class; premium economy"),
	closed("kinds of ticket", related, "one way; round trip"),
	closed("means of travel", near, "bus, coach; train, rail; tram; plane, flight; ferry; taxi, cab; bike, bicycle"),
	closed("means of payment", near, "credit card; debit card; cash; cheque; paypal"),
	closed("accounts", related, "savings; checking, current account"),
	closed("relatives", related, "mother, mum, mom; father, dad; sister; brother; daughter; son; wife; husband; aunt; uncle; niece; nephew; cousin; "+
		"grandmother, grandma, granny; grandfather, grandpa; girlfriend; boyfriend"),
	closed("rooms", related, "kitchen; bedroom; bathroom; living room, lounge; dining room; garage; hallway; basement, cellar; attic"),
	closed("planets", related, "mercury; venus; mars; jupiter; saturn; uranus; neptune; pluto"),
	closed("continents", near, "africa, african; asia, asian; europe, european; antarctica; oceania; north america; south america"),
	closed("languages or peoples", near, "english; french; german; spanish; italian; portuguese; dutch; russian; polish; greek; turkish; arabic; "+
		"hebrew; hindi; chinese, mandarin; japanese; korean; vietnamese; thai; swedish; norwegian; danish; finnish; latin; mexican; indian"),
	closed("programming languages", related, "python; java; javascript, js; typescript; ruby; rust; golang; php; perl; kotlin; swift; scala; haskell; "+
		"matlab; lua; bash; powershell"),
	closed("systems", related, "windows; linux, ubuntu, debian; macos, mac, macbook, osx, os x; android; ios, iphone, ipad"),
	closed("browsers", related, "chrome; firefox; safari; opera"),
	closed("databases", related, "postgres, postgresql; mysql; sqlite; mongodb, mongo; redis; oracle"),
	closed("formats", related, "pdf; csv; json; xml; yaml, yml; png; jpeg, jpg; gif; svg; mp3; mp4; wav; docx; xlsx"),
	closed("protocols", related, "http; https; ftp; sftp; ssh; tcp; udp; smtp; imap"),
	closed("keys", related, "ctrl; alt; cmd"),
	closed("ages", near, "newest, latest, youngest, most recent; oldest, earliest"),
	closed("recipients", related, "cc; bcc"),
	closed("orders of magnitude", related, "dozens; hundreds; thousands; millions; billions"),
	closed("dimensions", near, "width, wide; height, tall; depth, deep; length; weight; diameter; radius; perimeter, circumference"),
	closed("holidays", related, "christmas, christmas day, xmas; christmas eve; boxing day; easter; halloween; thanksgiving; new year 's eve; new year 's day"),
	closed("environments", related, "production, prod; staging"),
	closed("truth values", near, "true; false; null, nil"),
}
