package feature

import "math"

// fragmentGroup describes what each text adds, after the additional text fragments of
// Filice and Moschitti (2016). A text's main fragment is its heaviest, and the pair's
// is the heavier of those two.
var fragmentGroup = newTable("fragment", summarizeFragments,
	ofEach("size", "the number of content words in the main run of unmatched words",
		func(s *fragmentSummary, k int) float64 { return s.of[k].main.size }),
	ofEach("weight", "the content words in the main run of unmatched words, each weighted by its rarity",
		func(s *fragmentSummary, k int) float64 { return s.of[k].main.weight }),
	ofEach("leading", "the number of content words before the first matched one",
		func(s *fragmentSummary, k int) float64 { return s.of[k].leading }),
	ofEach("trailing", "the number of content words after the last matched one",
		func(s *fragmentSummary, k int) float64 { return s.of[k].trailing }),
	ofEach("added_weight", "the added content words that neither name a source nor replace a word, each weighted by its rarity",
		func(s *fragmentSummary, k int) float64 { return s.of[k].added }),
	ofEach("reporting", "the number of unmatched words that report speech, such as said and according to",
		func(s *fragmentSummary, k int) float64 { return s.of[k].reporting }),
	ofEach("words", "the length of the longest run of words of any kind with no counterpart in the other text",
		func(s *fragmentSummary, k int) float64 { return s.side(k).longestUnlinked() }),
	ofEach("new_clauses", "the number of unmatched subjects and objects of verbs that the other text lacks too",
		func(s *fragmentSummary, k int) float64 { return s.side(k).newClauses() }),
	ofPair("size_difference", "how many more content words one text's main run of unmatched words has than the other's",
		func(s *fragmentSummary) float64 { return math.Abs(s.of[0].main.size - s.of[1].main.size) }),
	ofPair("verbs", "the number of verbs, other than of speech, in the main run of unmatched words",
		func(s *fragmentSummary) float64 { return s.main.verbs }),
	ofPair("names", "the number of names and numbers in the main run of unmatched words",
		func(s *fragmentSummary) float64 { return s.main.names }),
	ofPair("set_off", "1 if punctuation or an end of the text bounds the main run of unmatched words on both sides",
		func(s *fragmentSummary) float64 { return indicator(s.main.setOff) }),
	ofPair("attributes", "1 if the main run of unmatched words says who said something",
		func(s *fragmentSummary) float64 { return indicator(s.main.attributes) }),
	ofPair("opens", "1 if the main run of unmatched words opens its text",
		func(s *fragmentSummary) float64 { return indicator(s.main.opens) }),
)

type fragmentSummary struct {
	*Pair
	of   [2]fragments
	main fragment
}

// A fragment is a run of content words that the other text lacks. As in package atf,
// function words neither count nor end it; here a fair substitute does end it.
type fragment struct {
	first, last                int
	size, weight, verbs, names float64
	added                      float64 // the weight of its words that replace nothing
	attributes, opens          bool
	setOff                     bool // is known only of a main fragment
}

// fragments describe all the fragments of one side.
type fragments struct {
	main              fragment
	leading, trailing float64 // content words before the first covered one, and after the last
	added             float64 // the sum of that of the fragments that do not attribute
	reporting         float64 // reporting words that are not covered
}

func summarizeFragments(p *Pair, s *fragmentSummary) {
	replacedX, replacedY := make([]bool, len(p.x.words)), make([]bool, len(p.y.words))
	for _, sub := range p.substitutions {
		replacedX[sub.i], replacedY[sub.j] = true, true
	}

	s.Pair = p
	s.of = [2]fragments{p.x.fragments(replacedX), p.y.fragments(replacedY)}
	s.main = s.of[0].main
	if s.of[1].main.weight > s.main.weight {
		s.main = s.of[1].main
	}
}

// fragments finds the side's fragments, given which of its words are in a substitution.
func (s side) fragments(replaced []bool) fragments {
	var all fragments
	current := fragment{opens: true}
	for i, l := range s.links {
		w := &s.words[i]
		if l.covered() {
			if w.class.isContent() {
				all.add(&current)
				current = fragment{}
			}
			continue
		}

		reports := s.lexicon.isReporting[w.key]
		if reports {
			current.attributes = true
			all.reporting++
		}
		if !w.class.isContent() {
			continue
		}

		if current.size == 0 {
			current.first = i
		}
		current.last = i
		current.size++
		current.weight += w.weight
		current.verbs += indicator(w.class == verb && !reports)
		current.names += indicator(w.class == name || w.class == number)
		current.added += w.weight * indicator(!replaced[i])
	}
	all.trailing = current.size
	all.add(&current)

	main := &all.main
	main.setOff = main.size > 0 && s.breaksAt(main.first, leftward) && s.breaksAt(main.last, rightward)
	return all
}

// add takes in a finished fragment, which may be empty.
func (all *fragments) add(f *fragment) {
	if f.weight > all.main.weight {
		all.main = *f
	}
	if f.opens {
		all.leading = f.size
	}
	if !f.attributes {
		all.added += f.added
	}
}

// longestUnlinked is the length of the longest run of words of any class that have
// no link. One linked function word does not end it.
func (s side) longestUnlinked() float64 {
	longest, current := 0, 0
	for i := range s.words {
		if s.free(i) {
			current++
			longest = max(longest, current)
		} else if s.words[i].class.isContent() || i > 0 && !s.free(i-1) {
			current = 0
		}
	}
	return float64(longest)
}

// newClauses counts the subjects and objects that the other text lacks, of verbs
// that it lacks too.
func (s side) newClauses() (count float64) {
	for i := range s.words {
		w := &s.words[i]
		if w.head == none || w.role != agentRole && w.role != patientRole || s.links[i].covered() {
			continue
		}
		head := &s.words[w.head]
		count += indicator(s.free(int(w.head)) && !head.class.isNominal() && !s.lexicon.isReporting[head.key])
	}
	return count
}

// breaksAt reports whether punctuation or the end of the text comes before the
// next content word in one direction.
func (s side) breaksAt(i, step int) bool {
	for k := i + step; k >= 0 && k < len(s.words); k += step {
		if s.words[max(k, k-step)].afterBreak {
			return true
		}
		if s.words[k].class.isContent() {
			return false
		}
	}
	return true
}
