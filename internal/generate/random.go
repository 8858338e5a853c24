package generate

// A seed's pairs depend on the order in which numbers are drawn, so a change to that order
// changes them all.

// An interval is the whole numbers from least to most, both included.
type interval struct{ least, most int }

func (v interval) holds(n int) bool { return v.least <= n && n <= v.most }

// within returns a number of an interval, each as likely as the next.
func (g *generator) within(v interval) int { return v.least + g.IntN(v.most-v.least+1) }

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

// chance is true with probability p.
func (g *generator) chance(p float64) bool { return g.Float64() < p }

// find returns a random token that passes the test, or -1.
func (g *generator) find(d draft, test func(i int) bool) int {
	for _, i := range g.Perm(len(d)) {
		if test(i) {
			return i
		}
	}
	return -1
}

// weighted returns a number below n, in proportion to its weight. Each takes over from
// the one chosen so far with the probability weight/total so far (Chao, 1982).
func (g *generator) weighted(n int, weight func(i int) float64) int {
	chosen, total := 0, 0.0
	for i := range n {
		total += weight(i)
		if g.Float64()*total < weight(i) {
			chosen = i
		}
	}
	return chosen
}

// another returns a number below n other than i.
func (g *generator) another(i, n int) int { return (i + 1 + g.IntN(n-1)) % n }
