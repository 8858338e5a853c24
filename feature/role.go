package feature

import "slices"

var roleGroup = &builtin{
	"role",
	slices.Concat(
		both("arcs", "core", "core_missing"),
		[]string{
			"root", "swaps", "agent_patient_swaps", "changed", "changed_heads", "swapped_heads", "inverted_arcs",
			"voice", "swap_with_antonym",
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
			return c.role == b.role && d.role == a.role && c.key != a.key
		})
		if at < 0 {
			changed = append(changed, int32(i))
			continue
		}
		p.roleSwaps = append(p.roleSwaps, [2]int32{changed[at], int32(i)})
		changed = slices.Delete(changed, at, at+1)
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
	antonym := false
	for i, l := range p.x.links {
		antonym = antonym || l.match == opposite && p.x.words[i].class.isContent()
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
		flag(p.x.passive != p.y.passive), flag(antonym && len(p.roleSwaps)+len(p.exchanges) > 0))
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
