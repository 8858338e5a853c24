package feature

import (
	"cmp"
	"slices"
)

// A Match says how the words of a [Link] correspond.
type Match string

// The ways in which words correspond.
const (
	MatchSame           Match = "same"            // one lemma, or one function word: "said" and "says", "n't" and "not"
	MatchNumber         Match = "number"          // one value: "3" and "three"
	MatchSpelling       Match = "spelling"        // a variant or abbreviation: "log in" and "login"
	MatchSynonym        Match = "synonym"         // in WordNet: "car" and "automobile"
	MatchRelated        Match = "related"         // in WordNet: "decide" and "decision"
	MatchSimilar        Match = "similar"         // by their vectors alone, which does not make them synonyms
	MatchNegatedAntonym Match = "negated antonym" // "not safe" and "dangerous"
)

var matchNames = [...]Match{
	sameWord: MatchSame, sameSpelling: MatchSpelling, synonymous: MatchSynonym,
	related: MatchRelated, nearby: MatchSimilar, negatedOpposite: MatchNegatedAntonym,
}

// A Link joins a word or phrase of one text to its counterpart in the other.
type Link struct {
	A, B       []int // token indexes in each text, in order
	Match      Match
	Similarity float64 // above 0, and at most 1
}

// Links returns the alignment, in the first text's order. No token is in two
// links, but for one that holds two words, as "5kg" and "cannot" do.
func (p *Pair) Links() []Link {
	var links []Link
	doneX := make([]bool, len(p.x.words))
	for i, l := range p.x.links {
		if doneX[i] || l.match == unmatched || l.match == opposite {
			continue
		}

		// Gather the words of each side that share this link.
		var x, y []int
		for k := i; k < len(p.x.links); k++ {
			if p.x.links[k] == l {
				x, doneX[k] = append(x, k), true
			}
		}
		for j, back := range p.y.links {
			if back.match == l.match && back.similarity == l.similarity && (j == int(l.to) || slices.Contains(x, int(back.to))) {
				y = append(y, j)
			}
		}
		if len(y) == 0 { // a phrase whose first word has a link of its own
			y = []int{int(l.to)}
		}

		found := Link{Match: matchNames[l.match], Similarity: l.similarity}
		if p.x.words[i].class == number && l.match == sameWord {
			found.Match = MatchNumber
		}
		found.A, found.B = p.tokens(x, y)
		links = append(links, found)
	}
	slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(a.A[0], b.A[0]) })
	return links
}

// A ConflictKind says in what way two texts disagree.
type ConflictKind string

// The kinds of conflict.
const (
	ConflictNegation ConflictKind = "negation" // one text denies what the other says
	ConflictNumber   ConflictKind = "number"   // each has a number that the other lacks
	ConflictName     ConflictKind = "name"     // each has a name that the other lacks
	ConflictAntonym  ConflictKind = "antonym"  // a word faces its opposite
	ConflictRole     ConflictKind = "role"     // two words have traded roles
)

// A Conflict is a sign that two texts disagree. It is evidence and not a
// verdict: "Ann met Bo" and "Bo met Ann" have one.
type Conflict struct {
	Kind ConflictKind
	A, B []int // token indexes in each text, in order; for a negation, one may be empty
}

// Conflicts returns the disagreements between the texts, kind by kind.
func (p *Pair) Conflicts() []Conflict {
	var conflicts []Conflict
	add := func(kind ConflictKind, x, y []int) {
		a, b := p.tokens(x, y)
		conflicts = append(conflicts, Conflict{kind, a, b})
	}

	x, y := p.x.denials(), p.y.denials()
	if len(x)+len(y) > 0 {
		add(ConflictNegation, x, y)
	}

	x, y = p.x.missing(number, p.y), p.y.missing(number, p.x)
	if len(x) > 0 && len(y) > 0 {
		add(ConflictNumber, x, y)
	}

	x, y = p.differentNames()
	if len(x) > 0 && len(y) > 0 {
		add(ConflictName, x, y)
	}

	for i, l := range p.x.links {
		if l.match == opposite {
			add(ConflictAntonym, []int{i}, []int{int(l.to)})
		}
	}

	x = p.tradedWords()
	if len(x) > 0 {
		y = make([]int, len(x))
		for k, i := range x {
			y[k] = int(p.x.links[i].to)
		}
		add(ConflictRole, x, y)
	}
	return conflicts
}

// denials lists the negators of what the other text says.
func (s side) denials() []int {
	var list []int
	for i := range s.words {
		if s.words[i].class == negator && s.free(i) && s.negatesShared(i) {
			list = append(list, i)
		}
	}
	return list
}

// differentNames lists the names that are wholly missing or were replaced.
func (p *Pair) differentNames() (x, y []int) {
	x = slices.Concat(p.x.wholeNames(p.x.missing(name, p.y))...)
	y = slices.Concat(p.y.wholeNames(p.y.missing(name, p.x))...)
	for _, s := range p.substitutions {
		a, b := p.x.words[s.i].class, p.y.words[s.j].class
		l := p.x.links[s.i]
		if (a == name || b == name) && sameKind(a, b) && !l.covered() && l.match != opposite {
			x, y = append(x, int(s.i)), append(y, int(s.j))
		}
	}
	return x, y
}

// tradedWords lists the words of x that swapped roles. Where the parse shows no
// swap, two nominals that changed places around one word still count.
func (p *Pair) tradedWords() []int {
	var list []int
	for _, s := range p.roleSwaps {
		list = append(list, int(s[0]), int(s[1]))
	}
	if len(list) > 0 || p.x.passive != p.y.passive {
		return list
	}

	for _, e := range p.exchanges {
		between := p.x.neighbor(int(e.i), rightward)
		if !e.coordinated && p.x.words[e.i].class.isNominal() && p.x.neighbor(between, rightward) == int(e.k) {
			list = append(list, int(e.i), int(e.k))
		}
	}
	return list
}

// tokens turns words of x and y into tokens of the caller's first and second text.
func (p *Pair) tokens(x, y []int) (a, b []int) {
	a, b = p.x.tokensOf(x), p.y.tokensOf(y)
	if p.swapped {
		return b, a
	}
	return a, b
}

func (t *Text) tokensOf(words []int) []int {
	var tokens []int
	for _, i := range words {
		for k := t.words[i].first; k <= t.words[i].last; k++ {
			tokens = append(tokens, int(k))
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}
