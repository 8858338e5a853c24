package feature

import "slices"

var roleGroup = &builtin{
	"role",
	slices.Concat(
		both("arcs", "core", "core_missing"),
		[]string{
			"root", "swaps", "agent_patient_swaps", "changed", "changed_heads", "swapped_heads", "inverted_arcs",
			"voice", "converse",
		},
	),
	appendRole,
}

// findRoleSwaps finds the pairs of shared words that each took the other's role.
func (p *Pair) findRoleSwaps() {
	var changed []int32
	for i, l := range p.x.links {
		if !l.covered() {
			continue
		}
		a, b := &p.x.words[i], &p.y.words[l.to]
		if a.role == b.role || a.role == 0 || b.role == 0 {
			continue
		}
		at := slices.IndexFunc(changed, func(k int32) bool {
			c, d := &p.x.words[k], &p.y.words[p.x.links[k].to]
			return c.role == b.role && d.role == a.role && c.key != a.key && p.inherits(a, d) && p.inherits(c, b)
		})
		if at < 0 {
			changed = append(changed, int32(i))
			continue
		}
		p.roleSwaps = append(p.roleSwaps, [2]int32{changed[at], int32(i)})
		changed = slices.Delete(changed, at, at+1)
	}
}

// inherits reports whether word b of y depends on what word a of x does, as far as
// the links can tell.
func (p *Pair) inherits(a, b *word) bool {
	return a.governor == none || b.governor == none || p.x.links[a.governor].to == b.governor ||
		p.x.free(int(a.governor)) && p.y.free(int(b.governor)) ||
		p.x.words[a.governor].class.isNominal() && p.y.words[b.governor].class.isNominal()
}

// findConverse cancels a swap against an antonym between the swapped words:
// "A is taller than B" is "B is shorter than A", and "A before B" is "B after A".
func (p *Pair) findConverse() {
	const similarity = 0.85
	k := slices.IndexFunc(p.x.links, func(l link) bool { return l.match == opposite })
	if k < 0 {
		return
	}
	w := &p.x.words[k]
	compares := k+1 < len(p.x.words) && p.x.words[k+1].lemma == "than"
	if !compares && (w.class != preposition || w.key == toKey || w.lemma == "from") {
		return
	}
	around := func(i, j int32) bool { return int(i) < k && k < int(j) }
	if slices.ContainsFunc(p.roleSwaps, func(s [2]int32) bool { return around(s[0], s[1]) }) ||
		slices.ContainsFunc(p.exchanges, func(e exchange) bool { return around(e.i, e.k) }) {
		p.x.join(k, p.y, int(p.x.links[k].to), related, similarity)
		p.roleSwaps, p.exchanges, p.converse = nil, nil, true
	}
}

// appendRole compares the dependency trees: who did what to whom.
func appendRole(dst []float64, p *Pair) []float64 {
	x, y := p.x.arcs(p.y), p.y.arcs(p.x)
	dst = appendBoth(dst, x.kept, y.kept)
	dst = appendBoth(dst, x.core, y.core)
	dst = appendBoth(dst, x.coreMissing, y.coreMissing)
	var arguments, changed, changedHeads, swappedHeads, inverted float64
	for _, s := range p.roleSwaps {
		a, b := p.x.words[s[0]].role, p.x.words[s[1]].role
		arguments += flag(a == agentRole && b == patientRole || a == patientRole && b == agentRole)
	}
	for i, l := range p.x.links {
		if !l.covered() || !meaningful(p.x.words[i].class) {
			continue
		}
		a, b := &p.x.words[i], &p.y.words[l.to]
		changed += flag(a.role != b.role && a.role != 0 && b.role != 0)
		head := p.headInY(i)
		if a.head == none || head == none || head == a.head || p.x.free(int(a.head)) || p.x.sentence.Tokens[a.last].Relation == "conj" {
			continue
		}
		changedHeads++
		inverted += flag(int(p.headInY(int(a.head))) == i)
		for k := range i {
			if p.x.words[k].head == head && sameKind(p.x.words[k].class, a.class) && p.headInY(k) == a.head {
				swappedHeads++
				break
			}
		}
	}
	return append(dst, (x.root+y.root)/2, float64(len(p.roleSwaps)), arguments, changed, changedHeads, swappedHeads, inverted,
		flag(p.x.passive != p.y.passive), flag(p.converse))
}

// headInY returns the word of x that matches the head which word i has in y.
func (p *Pair) headInY(i int) int32 {
	if j := p.x.links[i].to; j != none && p.y.words[j].head != none {
		return p.y.links[p.y.words[j].head].to
	}
	return none
}

type arcSummary struct {
	kept        float64 // the share of arcs between content words that the other text has
	core        float64 // the mean credit of the roots and their arguments
	coreMissing float64
	root        float64 // the first root's credit
}

func (s side) arcs(other side) arcSummary {
	var sum arcSummary
	var arcs, cores float64
	rooted := false
	for i, l := range s.links {
		w := &s.words[i]
		if w.core {
			cores++
			sum.core += l.credit()
			sum.coreMissing += flag(!l.covered())
		}
		switch {
		case !meaningful(w.class):
		case w.head != none:
			arcs++
			sum.kept += flag(l.covered() && s.links[w.head].covered() && other.words[l.to].head == s.links[w.head].to)
		case !rooted:
			sum.root, rooted = l.credit(), true
		}
	}
	sum.kept, sum.core = (sum.kept+0.5)/(arcs+0.5), ratio(sum.core, cores)
	return sum
}
