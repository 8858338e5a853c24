package feature

import "slices"

// roleGroup compares the dependency trees: who did what to whom.
var roleGroup = newTable("role", summarizeRoles,
	ofEach("arcs", "the share of the grammatical links between words that the other text has too",
		func(s *roleSummary, k int) float64 { return s.arcs[k].kept }),
	ofEach("core", "how well, from 0 to 1, the main verb, its subject and its object are matched",
		func(s *roleSummary, k int) float64 { return s.arcs[k].core }),
	ofEach("core_missing", "the number of unmatched words in the main verb, its subject and its object",
		func(s *roleSummary, k int) float64 { return s.arcs[k].coreMissing }),
	ofPair("root", "how well, from 0 to 1, the texts' main words, usually their verbs, are matched",
		func(s *roleSummary) float64 { return (s.arcs[0].root + s.arcs[1].root) / 2 }),
	ofPair("swaps", "the number of pairs of words that traded roles, as in from Rome to Paris and from Paris to Rome",
		func(s *roleSummary) float64 { return float64(len(s.roleSwaps)) }),
	ofPair("agent_patient_swaps", "the number of pairs of words that traded who acts and who is acted on",
		(*roleSummary).agentPatientSwaps),
	ofPair("changed", "the number of matched words that play another role in the other text",
		func(s *roleSummary) float64 { return s.changed }),
	ofPair("changed_heads", "the number of matched words that depend on another word in the other text",
		func(s *roleSummary) float64 { return s.changedHeads }),
	ofPair("swapped_heads", "the number of pairs of words that traded the words they depend on",
		func(s *roleSummary) float64 { return s.swappedHeads }),
	ofPair("inverted_arcs", "the number of grammatical links that point the other way, as in race horse and horse race",
		func(s *roleSummary) float64 { return s.invertedArcs }),
	ofPair("voice", "1 if only one text has a passive verb",
		func(s *roleSummary) float64 { return indicator(s.x.passive != s.y.passive) }),
	ofPair("converse", "1 if a swap and an opposite word cancel out, as in A before B and B after A",
		func(s *roleSummary) float64 { return indicator(s.converse) }),
)

type roleSummary struct {
	*Pair
	arcs                                              [2]arcSummary
	changed, changedHeads, swappedHeads, invertedArcs float64
}

func summarizeRoles(p *Pair, s *roleSummary) {
	s.Pair = p
	s.arcs = [2]arcSummary{p.x.arcs(p.y), p.y.arcs(p.x)}

	for i, l := range p.x.links {
		a := &p.x.words[i]
		if !l.covered() || !a.class.isMeaningful() {
			continue
		}
		s.changed += indicator(rolesDiffer(a, &p.y.words[l.to]))

		// A head that has no link tells nothing, nor does the first item of a list.
		head := p.headInY(i)
		if a.head == none || head == none || head == a.head || p.x.free(int(a.head)) || p.x.sentence.Tokens[a.last].Relation == "conj" {
			continue
		}
		s.changedHeads++
		s.invertedArcs += indicator(int(p.headInY(int(a.head))) == i)
		for k := range i {
			if p.x.words[k].head == head && sameKind(p.x.words[k].class, a.class) && p.headInY(k) == a.head {
				s.swappedHeads++
				break
			}
		}
	}
}

func (s *roleSummary) agentPatientSwaps() (count float64) {
	for _, swap := range s.roleSwaps {
		a, b := s.x.words[swap[0]].role, s.x.words[swap[1]].role
		count += indicator(a == agentRole && b == patientRole || a == patientRole && b == agentRole)
	}
	return count
}

// rolesDiffer reports whether two words both have a role, and not the same one.
func rolesDiffer(a, b *word) bool { return a.role != b.role && a.role != 0 && b.role != 0 }

// headInY returns the word of x that matches the head which word i has in y.
func (p *Pair) headInY(i int) int32 {
	j := p.x.links[i].to
	if j == none || p.y.words[j].head == none {
		return none
	}
	return p.y.links[p.y.words[j].head].to
}

// arcSmoothing is added to both counts of a share of arcs, so that a text with no arc
// has kept them all. It was set by judgement.
const arcSmoothing = 0.5

// An arcSummary describes one side's tree. Its arcs are those from content words and
// pronouns to their heads.
type arcSummary struct {
	kept        float64 // the smoothed share of arcs that the other text has
	core        float64 // the mean credit of the roots and their arguments
	coreMissing float64 // how many of those are not covered
	root        float64 // the first root's credit
}

func (s side) arcs(other side) arcSummary {
	var sum arcSummary
	var arcs, kept, cores, coreCredit float64
	rooted := false
	for i, l := range s.links {
		w := &s.words[i]
		if w.core {
			cores++
			coreCredit += l.credit()
			sum.coreMissing += indicator(!l.covered())
		}

		switch {
		case !w.class.isMeaningful():
		case w.head != none:
			arcs++
			kept += indicator(l.covered() && s.links[w.head].covered() && other.words[l.to].head == s.links[w.head].to)
		case !rooted:
			sum.root, rooted = l.credit(), true
		}
	}

	sum.kept = (kept + arcSmoothing) / (arcs + arcSmoothing)
	sum.core = ratio(coreCredit, cores)
	return sum
}

// findRoleSwaps finds the pairs of shared words that each took the other's role.
func (p *Pair) findRoleSwaps() {
	var unpaired []int32 // words whose role changed
	for i, l := range p.x.links {
		if !l.covered() {
			continue
		}
		a, b := &p.x.words[i], &p.y.words[l.to]
		if !rolesDiffer(a, b) {
			continue
		}

		at := slices.IndexFunc(unpaired, func(k int32) bool {
			c, d := &p.x.words[k], &p.y.words[p.x.links[k].to]
			return c.role == b.role && d.role == a.role && c.key != a.key && p.sameGovernor(a, d) && p.sameGovernor(c, b)
		})
		if at < 0 {
			unpaired = append(unpaired, int32(i))
			continue
		}
		p.roleSwaps = append(p.roleSwaps, [2]int32{unpaired[at], int32(i)})
		unpaired = slices.Delete(unpaired, at, at+1)
	}
}

// sameGovernor reports whether word b of y depends on what word a of x does, as far as
// the links can tell.
func (p *Pair) sameGovernor(a, b *word) bool {
	return a.governor == none || b.governor == none || p.x.links[a.governor].to == b.governor ||
		p.x.free(int(a.governor)) && p.y.free(int(b.governor)) ||
		p.x.words[a.governor].class.isNominal() && p.y.words[b.governor].class.isNominal()
}

// findConverse cancels a swap against an antonym between the swapped words:
// "A is taller than B" is "B is shorter than A", and "A before B" is "B after A".
func (p *Pair) findConverse() {
	k := slices.IndexFunc(p.x.links, func(l link) bool { return l.match == opposite })
	if k < 0 {
		return
	}

	w := &p.x.words[k]
	compares := k+1 < len(p.x.words) && p.x.words[k+1].lemma == "than"
	relates := w.class == preposition && w.key != toKey && w.lemma != "from"
	if !compares && !relates {
		return
	}

	around := func(i, j int32) bool { return int(i) < k && k < int(j) }
	if slices.ContainsFunc(p.roleSwaps, func(s [2]int32) bool { return around(s[0], s[1]) }) ||
		slices.ContainsFunc(p.exchanges, func(e exchange) bool { return around(e.i, e.k) }) {
		p.x.join(k, p.y, int(p.x.links[k].to), related, cancelledSimilarity)
		p.roleSwaps, p.exchanges, p.converse = nil, nil, true
	}
}
