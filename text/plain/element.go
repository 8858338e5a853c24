package plain

import "strings"

// A role says what becomes of an HTML element.
type role uint8

const (
	inline      role = iota // Its tags vanish.
	code                    // The same, and it holds no Markdown.
	block                   // Its tags become block breaks.
	cell                    // Its tags become spaces.
	anchor                  // Its target follows its text.
	struck                  // It stands between "~~" marks.
	quotation               // It stands between quotes.
	superscript             // It follows "^".
	subscript               // It follows "_", or nothing in a formula such as CO2.
	hidden                  // It vanishes with its content, if it lies within a page.

	// Elements of these roles have no closing tag.
	lineBreak
	rule
	image
	metadata
)

// elementNames lists the elements of the WHATWG HTML standard that lay out or
// decorate text, and the obsolete ones that mail still uses. Form controls and
// embedded media are left out: their attributes are what they say.
var elementNames = [...]string{
	inline: "abbr b bdi bdo big button cite dfn em font i ins label mark nobr small span strong time u var",
	code:   "code kbd samp tt",
	block: "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form " +
		"h1 h2 h3 h4 h5 h6 head header html legend li main nav ol p pre section summary table tbody tfoot thead title tr ul",
	cell:        "td th",
	anchor:      "a",
	struck:      "del s strike",
	quotation:   "q",
	superscript: "sup",
	subscript:   "sub",
	hidden:      "script style",
	lineBreak:   "br",
	rule:        "hr",
	image:       "img",
	metadata:    "link meta",
}

// maxElements is room for the names above.
const maxElements = 96

type element struct {
	name  string
	index int
	role  role
}

// elements holds each name in lower and in upper case. Mixed case is a type, as in List<Table>.
var elements = func() map[string]*element {
	byName := map[string]*element{}
	for r, names := range elementNames {
		for name := range strings.FieldsSeq(names) {
			e := &element{name, len(byName) / 2, role(r)}
			byName[name], byName[strings.ToUpper(name)] = e, e
		}
	}
	return byName
}()
