package fact

// A closeness says how alike two texts are, apart from the facts in question.
// The less a difference proves by itself, the closer the texts must be for it
// to be firm: "all" against "some" settles the matter between texts that are
// otherwise the same, but a free rewording may swap them and keep its meaning.
type closeness uint8

const (
	anyhow     closeness = iota // nothing is asked
	related                     // a third of the content words are shared
	near                        // two thirds are, or at most one on each side is not
	same                        // all are
	never                       // the difference is only ever a sign
	compatible                  // the facts do not conflict at all
)

// A set holds facts that exclude one another.
type set struct {
	kind   Kind
	plural string // names the facts in a reason

	// needs is how close the texts must be for two different values to be a firm conflict.
	needs closeness
	// exceptions override needs. The first that fits counts.
	exceptions []exception
	// anchored facts conflict only if they bear on the same thing.
	anchored bool

	// members has a line for each value: the phrases that state it, parted by
	// commas. The first phrase is the value.
	members []string
}

// An exception gives the closeness that a pair of values needs. An empty b stands for any value.
type exception struct {
	a, b  string
	needs closeness
}

// needsFor returns the closeness at which two different values are a firm conflict.
func (s *set) needsFor(a, b string) closeness {
	for _, e := range s.exceptions {
		if e.a == a && (e.b == b || e.b == "") || e.a == b && (e.b == a || e.b == "") {
			return e.needs
		}
	}
	return s.needs
}

// The sets whose values are read by rule. Those that are read from lists stand
// beside their lists.
var (
	numbers       = &set{kind: Number, plural: "numbers"}
	ordinals      = &set{kind: Number, plural: "positions", members: []string{"last, final"}}
	percentages   = &set{kind: Number, plural: "percentages"}
	amounts       = &set{kind: Amount, plural: "amounts"}
	sums          = &set{kind: Money, plural: "sums of money"}
	unitNames     = &set{kind: Member, plural: "units", needs: near}
	currencyNames = &set{kind: Member, plural: "currencies", needs: related}
	dates         = &set{kind: Date, plural: "dates"}
	weekdays      = &set{kind: Date, plural: "days"}
	relativeTimes = &set{kind: RelativeTime, plural: "times"}
	clockTimes    = &set{kind: Clock, plural: "times"}
	periods       = &set{kind: Frequency, plural: "frequencies"}
	versions      = &set{kind: Version, plural: "versions"}
	identifiers   = &set{kind: Identifier, plural: "identifiers"}
	flags         = &set{kind: Flag, plural: "flags"}
	paths         = &set{kind: Path, plural: "paths"}
	urls          = &set{kind: URL, plural: "web addresses"}
	emails        = &set{kind: Email, plural: "e-mail addresses"}
	symbols       = &set{kind: Operator, plural: "symbols", needs: near}
	groupings     = &set{kind: Operator, plural: "brackets", needs: near}
	labels        = &set{kind: Label, plural: "labels", needs: related}
	acronyms      = &set{kind: Label, plural: "abbreviations", needs: near}
	quotes        = &set{kind: Quote, plural: "quoted words", needs: near}
	foreignWords  = &set{kind: Quote, plural: "words in another script", needs: near}
	strikings     = &set{kind: Quote, plural: "struck-out words", needs: near}
	emojis        = &set{kind: Emoji, plural: "emoji"}
	ratings       = &set{kind: Emoji, plural: "ratings"}
	particles     = &set{kind: Particle, plural: "actions"}
	routes        = &set{kind: Direction, plural: "directions", needs: compatible}
)
