package feature

// A classSummary compares the words of one class, such as numbers or names.
type classSummary struct {
	*Pair
	class   class
	missing [2][]int // the words of x and of y that the other text has nowhere
}

func (s *classSummary) summarize(p *Pair, c class) {
	s.Pair, s.class = p, c
	s.missing = [2][]int{p.x.missing(c, p.y), p.y.missing(c, p.x)}
}

// conflict reports whether each text has a word that the other lacks.
func (s *classSummary) conflict() bool { return len(s.missing[0]) > 0 && len(s.missing[1]) > 0 }

// shared counts the words that are linked to themselves.
func (s *classSummary) shared() (count float64) {
	for i, l := range s.x.links {
		count += indicator(l.literal() && s.x.words[i].class == s.class && s.y.words[l.to].class == s.class)
	}
	return count
}

// replaced counts the words whose slot another of the class has taken.
func (s *classSummary) replaced() (count float64) {
	for _, sub := range s.substitutions {
		count += indicator(s.x.words[sub.i].class == s.class && s.y.words[sub.j].class == s.class && !s.x.links[sub.i].covered())
	}
	return count
}

// missing lists the words of a class that the other text has nowhere.
func (s side) missing(c class, other side) []int {
	var list []int
	for i := range s.words {
		w := &s.words[i]
		if w.class == c && !s.links[i].covered() && !other.has(w) {
			list = append(list, i)
		}
	}
	return list
}

func (s side) has(w *word) bool {
	for i := range s.words {
		if same(&s.words[i], w) {
			return true
		}
	}
	return false
}
