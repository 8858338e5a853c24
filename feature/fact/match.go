package fact

import (
	"cmp"
	"slices"
	"strings"
)

// A valued is the index of a reading, with a hash of its set and value.
type valued struct {
	hash  uint64
	index int
}

// sortByValue orders the readings so that those with equal values are together, in the order of the text.
func sortByValue(readings []reading) []valued {
	order := make([]valued, len(readings))
	for i := range readings {
		f := &readings[i]
		order[i] = valued{hash(hash(fnvOffset+uint64(f.Kind), f.set.plural), f.Value), i}
	}
	slices.SortStableFunc(order, func(x, y valued) int { return cmp.Compare(x.hash, y.hash) })
	return order
}

// matchEqual pairs the facts with equal values, one to one, by merging them in order of value.
func (c *comparer) matchEqual() {
	restA, restB := c.a.byValue, c.b.byValue
	for len(restA) > 0 && len(restB) > 0 {
		value := min(restA[0].hash, restB[0].hash)
		var runA, runB []valued
		runA, restA = cutRun(restA, value)
		runB, restB = cutRun(restB, value)

		paired := min(len(runA), len(runB))
		if paired == 0 || c.a.readings[runA[0].index].Value != c.b.readings[runB[0].index].Value {
			continue
		}
		for k := range paired {
			c.match(runA[k].index, runB[k].index)
			c.noteMove(&c.a.readings[runA[k].index], &c.b.readings[runB[k].index])
		}
		for _, extra := range runA[paired:] {
			c.stateA[extra.index] = repeated
		}
		for _, extra := range runB[paired:] {
			c.stateB[extra.index] = repeated
		}
	}
}

// cutRun cuts off the start of a list that has a hash.
func cutRun(list []valued, hash uint64) (run, rest []valued) {
	end := 0
	for end < len(list) && list[end].hash == hash {
		end++
	}
	return list[:end], list[end:]
}

func (c *comparer) match(i, j int) {
	c.stateA[i], c.stateB[j] = matched, matched
	if x, y := &c.a.readings[i], &c.b.readings[j]; !x.has(implied) && !y.has(implied) {
		c.addMatch(x.Fact, y.Fact)
	}
}

func (c *comparer) addMatch(x, y Fact) {
	respelled := !strings.EqualFold(c.a.source[x.Start:x.End], c.b.source[y.Start:y.End])
	if c.swapped {
		x, y = y, x
	}
	if c.result.Equal == nil {
		c.result.Equal = make([]Match, 0, min(len(c.stateA), len(c.stateB)))
	}
	c.result.Equal = append(c.result.Equal, Match{x, y, respelled})
}

// matchLoosely pairs the facts that agree though their values differ. One fact
// may have several partners, as "March 3, 2020" has "the 3rd" and "2020".
func (c *comparer) matchLoosely(restA, restB []int) {
	for _, i := range restA {
		for _, j := range restB {
			if c.stateA[i] == matched && c.stateB[j] == matched {
				continue
			}
			x, y := &c.a.readings[i], &c.b.readings[j]
			isAlike := x.isNumeric() && y.isNumeric() && c.a.source[x.Start:x.End] == c.b.source[y.Start:y.End] && x.Kind != y.Kind
			if !isAlike && !agree(x, y) && !c.isSameInstant(i, j) && !c.isSameAddress(x, y) && !c.isSameCluster(x, y) {
				continue
			}

			// An amount accounts for the name of its unit, but not the other way round.
			switch isNameA, isNameB := x.Kind == Member, y.Kind == Member; {
			case isNameA && !isNameB:
				c.stateA[i] = max(c.stateA[i], repeated)
			case isNameB && !isNameA:
				c.stateB[j] = max(c.stateB[j], repeated)
			default:
				c.match(i, j)
			}
		}
	}

	for _, i := range restA {
		c.ownB -= c.findInWords(c.a, c.b, c.stateA, i)
	}
	for _, j := range restB {
		c.ownA -= c.findInWords(c.b, c.a, c.stateB, j)
	}
}

// findInWords settles a fact that the other text has as mere words: a name in
// another case, a quotation without its marks, an acronym spelt out. It returns
// how many of the other text's content words that explains.
func (c *comparer) findInWords(own, other *Text, states []state, i int) int {
	f := &own.readings[i]
	isName := f.set == identifiers && consistsOf(f.Value, isAlnum) && !consistsOf(f.Value, isDigit)
	isLetters := (f.set == labels || f.set == acronyms) && consistsOf(f.Value, isLetter) && f.Value != "a" && f.Value != "it" && f.Value != "us"
	if states[i] != unmatched || !isName && !isLetters && f.set != quotes {
		return 0
	}

	if other.spells(f.Value) && !other.hasSymbolName(f.Value) {
		states[i] = repeated
		if other.hasContent(stemKey(f.Value)) {
			return 1
		}
	}
	return c.matchExpansion(own, other, states, i)
}

// hasSymbolName reports whether the text has a name such as C++ that starts with a letter.
func (t *Text) hasSymbolName(letter string) bool {
	return slices.ContainsFunc(t.readings, func(f reading) bool {
		return f.set == labels && len(f.Value) > len(letter) && strings.HasPrefix(f.Value, letter)
	})
}

func (c *comparer) matchExpansion(own, other *Text, states []state, i int) int {
	f := &own.readings[i]
	if f.set != acronyms || states[i] != unmatched {
		return 0
	}
	words := other.expansion(f.Value)
	if words == nil {
		return 0
	}

	first, last := words[0].fact(), words[len(words)-1].fact()
	spelt := Fact{f.Kind, f.Value, first.FirstToken, last.EndToken, first.Start, last.End}
	if own == c.a {
		c.addMatch(f.Fact, spelt)
	} else {
		c.addMatch(spelt, f.Fact)
	}
	states[i] = matched

	explained := 0
	for _, w := range words {
		if w.content != 0 && !own.hasContent(w.content) {
			explained++
		}
	}
	return explained
}
