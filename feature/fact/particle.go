package fact

import (
	"slices"
	"strings"
)

// phrasalVerbs has a line for each meaning that several phrasal verbs share. It
// was compiled for this package from general knowledge of English.
var phrasalVerbs = []string{
	"turn on, switch on, power on, power up, toggle on, be on, flip on, light on, light up, spin up, boot up",
	"turn off, switch off, power off, power down, shut off, shut down, toggle off, be off, flip off, turn out, light off, light out",
	"log in, log on, sign in, sign on",
	"log out, log off, sign out",
	"turn up, crank up",
	"fill in, fill out, fill up",
	"slow down, slow up",
	"write down, write out, write up",
	"close down, close up",
	"burn down, burn up",
	"drink up, drink down",
	"tear up, tear down",
	"clean up, clean out",
	"clear up, clear out",
	"wipe off, wipe down, wipe up",
	"start up, start off, start out",
	"set off, set out",
	"finish up, finish off",
	"cut down, cut back",
	"come over, come on, come in",
	"get on, get in",
	"get off, get out",
}

// contraryVerbs has the pairs whose verbs differ but whose meanings are opposite.
var contraryVerbs = [][2]string{
	{"log in", "sign up"}, {"log out", "sign up"}, {"put on", "take off"},
	{"pick up", "drop off"}, {"speed up", "slow down"}, {"stand up", "sit down"},
}

var oppositeParticles = map[string]string{"on": "off", "off": "on", "in": "out", "out": "in", "up": "down", "down": "up"}

// partingParticles often stand for one another: "throw away" is "throw out".
var partingParticles = []string{"away", "off", "out"}

func (l *lexicon) addPhrasalVerbs() {
	for _, line := range phrasalVerbs {
		verbs := strings.Split(line, ", ")
		for _, verb := range verbs {
			l.verbs[verb] = verbs[0]
		}
	}
}

// readParticles reads each particle with its verb, as in "log in" and "turn the alarm off".
func (r *reader) readParticles() {
	for i := range r.words {
		w := &r.words[i]
		name := w.lower
		if name == "into" || name == "onto" {
			name = name[:len("in")]
		} else if !w.is(particle) {
			continue
		}
		if w.fact > 0 && r.owner(i).set != distances || w.opens {
			continue
		}

		verb := r.verbOf(i)
		if verb < 0 {
			continue
		}
		value := r.at(verb).lemma + " " + name
		shared, isListed := r.lexicon.verbs[value]
		if isListed {
			value = shared
		}

		f := r.note(particles, value, verb, i+1)
		w.fact = len(r.readings)
		if isListed && r.at(verb).fact == 0 {
			r.words[verb].fact = len(r.readings)
		}

		// It may be a preposition, as in "live in Rome".
		if !r.isSurelyParticle(i) && (!isListed || r.at(verb).lemma == "be" || r.at(verb).lemma == "light") {
			f.traits |= implied
		}
	}
}

func (r *reader) isSurelyParticle(i int) bool {
	w, next := r.at(i), r.at(i+1)
	return w.tag == "RP" || w.lower != "in" && w.lower != "on" && w.lower != "into" && w.lower != "onto" && w.lower != "over" ||
		next.endsClause() || next.is(preposition|conjunction) || r.owner(i+1) != nil && r.owner(i+1).set == relativeTimes
}

// verbOf returns the index of the word that the particle at i completes, or -1.
// Without a verb it is the word before, as in "lights off".
func (r *reader) verbOf(i int) int {
	const longestObject = 5
	before := i - 1
	if r.touches(before, "-") {
		return before - 1
	}
	if r.lower(before) == "back" {
		before--
	}
	if w := r.at(before); w.hasTag("VB") || w.class == letters && r.lexicon.verbs[w.lemma+" "+r.lower(i)] != "" {
		return before
	}
	if !r.isSurelyParticle(i) {
		return -1
	}

	for k := before; k >= before-longestObject && r.at(k).class != nothing && !r.at(k).is(pause); k-- {
		if w := r.at(k); w.hasTag("VB") || w.lemma == "turn" || w.lemma == "switch" {
			return k
		}
		if r.at(k).opens {
			break
		}
	}
	if r.at(before).class != letters {
		return -1
	}
	return before
}

// contrastParticles returns the closeness at which two phrasal verbs conflict firmly.
func contrastParticles(a, b *reading) closeness {
	verbA, particleA, _ := strings.Cut(a.Value, " ")
	verbB, particleB, _ := strings.Cut(b.Value, " ")
	isOpposite := oppositeParticles[particleA] == particleB

	switch {
	case slices.Contains(contraryVerbs, [2]string{a.Value, b.Value}), slices.Contains(contraryVerbs, [2]string{b.Value, a.Value}):
		return related
	case verbA == verbB && isOpposite && !a.has(implied) && !b.has(implied):
		return related
	case verbA == verbB && isOpposite:
		return near
	case a.has(implied) || b.has(implied):
		return compatible
	case verbA == verbB && (verbA == "be" || slices.Contains(partingParticles, particleA) && slices.Contains(partingParticles, particleB)):
		return never
	case verbA == verbB:
		return same
	case isOpposite:
		return never
	}
	return compatible
}
