package general

// A Gate says how far the trees count for a pair: 1 − Depth·Π Ramps. The trees
// learn mostly from close edits, and are turned down for free rewrites of long
// sentences, which the linear part ranks better alone.
type Gate struct {
	Depth float64
	Ramps []Ramp
}

// A Ramp is 0 where a feature has the value From, 1 where it has the value To,
// linear between them and flat outside.
type Ramp struct {
	Feature  int
	From, To float64
}

// Discount returns the share of the trees' sum that is left out.
func (g *Gate) Discount(features []float64) float64 {
	closed := g.Depth
	for _, r := range g.Ramps {
		closed *= min(max((features[r.Feature]-r.From)/(r.To-r.From), 0), 1)
	}
	return closed
}
