package fact

import (
	"cmp"
	"slices"
	"strings"
)

// A Comparison says how the facts of two texts stand to one another. A is the
// text that was passed first.
type Comparison struct {
	// Conflicts are the disagreements, the firm ones first.
	Conflicts []Conflict
	// Equal pairs the facts that agree, in the order of A.
	Equal []Match
	// OnlyA and OnlyB are the facts that neither agree nor conflict with one of the other text.
	OnlyA, OnlyB []Fact
}

// Firm reports whether there is a firm conflict.
func (c Comparison) Firm() bool { return len(c.Conflicts) > 0 && c.Conflicts[0].Firm }

// A Conflict is a disagreement between two texts.
type Conflict struct {
	Kind Kind
	// Firm means that this conflict alone shows that the texts differ in meaning.
	// Any other is a sign, which true paraphrases also give.
	Firm bool
	// A and B are the indexes of the tokens concerned in each text. One is empty
	// if the conflict is that only the other text says something.
	A, B []int
	// Reason is a whole sentence, such as "The versions differ: 3.1 and 3.10."
	// It quotes the texts, so escape it as you would them.
	Reason string
}

// A Match is a pair of facts that agree. Their values are equal, unless one says
// less than the other ("9" and "9 am", "March" and "March 3") or is the other
// rounded in other units ("5 miles" and "8 km").
type Match struct {
	A, B Fact
	// Respelled means that they are written differently, apart from case.
	Respelled bool
}

// maxLeftovers bounds the facts, words and links of each text that are compared
// each with each. Texts with more unmatched facts than this are no paraphrases.
const maxLeftovers = 64

// Compare compares the facts of two texts. Swapping a and b swaps the sides of
// the result and changes nothing else but its order.
//
// Facts with equal values are paired first, then those that agree less exactly.
// Of the rest, two that exclude one another are a conflict. Whether it is firm
// depends on its kind and on how much else the texts share. The time is
// O(n log n) for n words, since only the first 64 unpaired facts of each text
// are searched for conflicts.
func Compare(a, b *Text) Comparison {
	// All work is done in one order of the texts, which makes it symmetric.
	c := comparer{a: a, b: b}
	if a.fingerprint > b.fingerprint {
		c.a, c.b, c.swapped = b, a, true
	}
	states := make([]state, len(a.readings)+len(b.readings))
	c.stateA, c.stateB = states[:len(c.a.readings)], states[len(c.a.readings):]

	c.matchEqual()
	var bufferA, bufferB [maxLeftovers]int
	restA, restB := leftovers(bufferA[:0], c.stateA), leftovers(bufferB[:0], c.stateB)
	c.matchLoosely(restA, restB)
	c.measureRest()

	c.findContrasts(restA, restB)
	c.findLoneFacts(restA, restB)
	c.findReversedLinks()
	c.findSwaps()
	c.findReversals()
	c.findSmallEdit()
	return c.finish()
}

// A state says what has become of a reading.
type state uint8

const (
	unmatched state = iota
	repeated        // The other text has its value, but fewer times.
	matched
	conflicting
)

type comparer struct {
	a, b           *Text
	swapped        bool // a is the caller's second text
	stateA, stateB []state
	moved          [][2]*reading // pairs with equal values that belong to different words

	// The content words and named values that the texts share, and that each has alone.
	shared, ownA, ownB int

	result Comparison
}

// leftovers appends the indexes of the readings that have no partner, as far as dst has room.
func leftovers(dst []int, states []state) []int {
	for i, s := range states {
		if s < matched && len(dst) < cap(dst) {
			dst = append(dst, i)
		}
	}
	return dst
}

// measureRest counts what the texts share and what they do not.
func (c *comparer) measureRest() {
	for _, k := range c.a.content {
		if c.b.hasContent(k) {
			c.shared++
		}
	}
	c.ownA += len(c.a.content) - c.shared
	c.ownB += len(c.b.content) - c.shared

	for i := range c.a.readings {
		c.ownA += c.weight(c.a, c.stateA, i)
		if c.a.readings[i].names() && c.stateA[i] == matched {
			c.shared++
		}
	}
	for j := range c.b.readings {
		c.ownB += c.weight(c.b, c.stateB, j)
	}
}

// weight is 1 if a reading counts among the words that its text has alone.
func (c *comparer) weight(t *Text, states []state, i int) int {
	f := &t.readings[i]
	if states[i] == unmatched && (f.names() || f.set == particles && !f.has(implied) || f.set == comparisons || f.set == accompaniments && f.Value == "without") {
		return 1
	}
	return 0
}

// closeness says how alike the texts are, less the given numbers of their own words.
func (c *comparer) closeness(lessA, lessB int) closeness {
	own := max(c.ownA-lessA, c.ownB-lessB)
	switch {
	case own <= 0:
		return same
	case own == 1 && c.shared > 0, c.shared >= 2*own:
		return near
	case 2*c.shared >= own, own == 1:
		return related
	}
	return anyhow
}

// report records a conflict between two places.
func (c *comparer) report(kind Kind, plural string, x, y Fact, isFirm bool) {
	first, second := c.a.quote(x), c.b.quote(y)
	if c.swapped {
		x, y, first, second = y, x, second, first
	}
	reason := "The " + plural + " differ: " + first + " and " + strings.TrimSuffix(second, ".") + "."
	c.result.Conflicts = append(c.result.Conflicts, Conflict{kind, isFirm, x.tokens(), y.tokens(), reason})
}

// reportLone records that only one text has a fact.
func (c *comparer) reportLone(t *Text, f Fact, isFirm bool) {
	conflict := Conflict{Kind: f.Kind, Firm: isFirm}
	if (t == c.a) != c.swapped {
		conflict.A, conflict.Reason = f.tokens(), "Only the first text says "+t.quote(f)+"."
	} else {
		conflict.B, conflict.Reason = f.tokens(), "Only the second text says "+t.quote(f)+"."
	}
	c.result.Conflicts = append(c.result.Conflicts, conflict)
}

func (f Fact) tokens() []int {
	indexes := make([]int, f.EndToken-f.FirstToken)
	for i := range indexes {
		indexes[i] = f.FirstToken + i
	}
	return indexes
}

// maxQuoted is the most bytes of a text that a reason repeats.
const maxQuoted = 100

// quote returns a fact as it is written, in quotation marks unless it is plainly a value.
func (t *Text) quote(f Fact) string {
	s := t.source[f.Start:f.End]
	if len(s) > maxQuoted {
		s = strings.ToValidUTF8(s[:maxQuoted/2]+"…"+s[len(s)-maxQuoted/2:], "")
	}
	if strings.Contains(s, "\n") {
		s = strings.Join(strings.Fields(s), " ")
	}
	if f.Kind.IsLiteral() && f.Kind != Operator && f.Kind != Quote && f.Kind != RelativeTime {
		return s
	}
	return `"` + s + `"`
}

// finish lists the facts that are left, and puts all in the caller's order.
func (c *comparer) finish() Comparison {
	result := c.result
	result.OnlyA, result.OnlyB = only(c.a, c.stateA), only(c.b, c.stateB)
	if c.swapped {
		result.OnlyA, result.OnlyB = result.OnlyB, result.OnlyA
	}

	slices.SortStableFunc(result.Equal, func(x, y Match) int { return x.A.Start - y.A.Start })
	slices.SortStableFunc(result.Conflicts, func(x, y Conflict) int {
		if x.Firm != y.Firm {
			if x.Firm {
				return -1
			}
			return 1
		}
		return cmp.Compare(x.Kind, y.Kind)
	})
	return result
}

func only(t *Text, states []state) []Fact {
	var facts []Fact
	for i, s := range states {
		if s == unmatched && !t.readings[i].has(implied) {
			facts = append(facts, t.readings[i].Fact)
		}
	}
	return facts
}
