package fact

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A key stands for a content word or a value. Zero is none.
type key uint32

// keys are the few words at one end of a relation, nearest first.
type keys [4]key

// These are the constants of the FNV-1a hash.
const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

func hash(h uint64, s string) uint64 {
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * fnvPrime
	}
	return h
}

func keyOf(s string) key {
	h := hash(fnvOffset, s)
	return key(h^h>>32) | 1
}

// stem cuts the endings that a lemma keeps when its tag was wrong.
func stem(lemma string) string {
	const shortest = 3
	for _, ending := range [...]string{"s", "ing", "ed", "e"} {
		if len(lemma)-len(ending) >= shortest {
			lemma = strings.TrimSuffix(lemma, ending)
		}
	}
	return lemma
}

func stemKey(lemma string) key { return keyOf(stem(lemma)) }

// key stands for the fact at the end of a relation. An amount goes by its number,
// since the other text may leave its unit out.
func (f *reading) key() key {
	switch {
	case f.unit == nil:
		return keyOf(f.Value)
	case f.parts[0] == "":
		return f.unit.key()
	}
	return keyOf(f.parts[0])
}

func (u *unit) key() key {
	size := math.Float64bits(u.size)
	return keyOf(u.dimension) ^ key(size>>32^size)&^1
}

func (k keys) has(x key) bool { return x != 0 && slices.Contains(k[:], x) }

func (k keys) overlaps(other keys) bool { return slices.ContainsFunc(k[:], other.has) }

// A term is what a comparison keeps of a word.
type term struct {
	lemma      string
	start, end int32
	token      int32
	content    key // 0 for a function word or a part of a fact
}

const functionWord = filler | determiner | preposition | conjunction | auxiliary | subject | negator

// isContent reports whether a word outside all facts carries meaning of its own.
func (w *word) isContent() bool { return w.class == letters && !w.is(functionWord) }

// names reports whether a fact names a thing or a value, as a content word does.
func (f *reading) names() bool {
	return f.Kind.IsLiteral() && f.Kind != Operator && f.Kind != Emoji && f.Kind != Quote && f.set != distances || f.Kind == Member && f.set != places
}

// keyAt returns the key of word i, or 0 if it names nothing.
func (r *reader) keyAt(i int) key {
	w, f := r.at(i), r.owner(i)
	switch {
	case f != nil && (f.names() || f.set == pronouns && !r.at(i+1).hasTag("VB") && !r.at(i+1).is(auxiliary)):
		return f.key()
	case f != nil && f.set == particles && w.is(particle) && !f.has(implied):
		return f.key()
	case f == nil || f.set == particles:
		return w.key
	}
	return 0
}

// phraseFrom returns the keys of the phrase that starts at word i and runs in a
// direction, and the index of its farthest word that has a key.
func (r *reader) phraseFrom(i, step int) (found keys, last int) {
	count := 0
	last = i - step
	for k := i; count < len(found) && (k-i)*step < maxLookAround; k += step {
		w := r.at(k)
		isFree := w.fact == 0 || !r.owner(k).names()
		parts := w.is(preposition|conjunction) || w.marker != nil && !r.touches(k, "-") || w.class == mark && r.owner(k) != nil
		if w.class == nothing || step > 0 && w.opens || isFree && (w.is(pause) && w.raw != "(" && w.raw != ")" || parts && (count > 0 || w.is(conjunction))) {
			break
		}

		next := r.keyAt(k)
		if next != 0 && !found.has(next) {
			found[count] = next
			count++
		}
		if next != 0 {
			last = k
		}
		if f := r.owner(k); next != 0 && f != nil && f.unit != nil && f.parts[0] != "" && count < len(found) && !found.has(f.unit.key()) {
			found[count] = f.unit.key()
			count++
		}
		if step < 0 && w.opens {
			break
		}
	}
	return found, last
}

// findSubjects settles what each fact is about, where its reader did not.
func (r *reader) findSubjects() {
	for i := range r.readings {
		f, at := &r.readings[i], r.extents[i]
		switch {
		case f.about[0] != 0:
		case f.set == distances && r.lower(at.first) != "in":
			f.about = keys{r.keyAt(at.first - 1)}
		case f.set == comparisons || f.set == distances:
			f.about, _ = r.phraseFrom(at.end, 1)
			f.about = keys{f.about[0]}
		case f.set == pronouns:
			// Its neighbours are told apart by side.
			f.about = keys{keyOf(r.at(at.first - 1).lemma), keyOf(r.at(at.end).lemma) << 1}
			r.findPeers(f, at)
		case f.set.anchored || f.set == modals:
			f.about, _ = r.phraseFrom(at.end, 1)
		case f.names():
			r.findNeighbour(f, at)
			r.findPeers(f, at)
		}
	}
}

// isJoint reports whether word i joins the items of a list, or operands.
func (r *reader) isJoint(i int) bool {
	f := r.owner(i)
	return r.lower(i) == "," || r.lower(i) == "/" || f != nil && (f.set == arithmetic || f.set == coordinators)
}

// neighbourhood is how many words away a value looks for what it belongs to.
const neighbourhood = 4

// findPeers marks a fact that is listed with another of its kind.
func (r *reader) findPeers(f *reading, at extent) {
	for _, side := range [...]struct{ at, step int }{{at.first - 1, -1}, {at.end, 1}} {
		k, isJoined := side.at, false
		for range neighbourhood {
			if !r.isJoint(k) && !r.at(k).is(determiner|preposition) {
				break
			}
			k, isJoined = k+side.step, isJoined || r.isJoint(k)
		}
		if peer := r.owner(k); isJoined && peer != nil && peer.Kind == f.Kind {
			f.traits |= listed
		}
	}
}

// findNeighbour ties a value to the noun after it, or else to the content word before it.
func (r *reader) findNeighbour(f *reading, at extent) {
	next := r.past(at.end, "of")
	isAssigned := r.lower(at.first-1) == "=" || r.lower(at.first-1) == ":"
	if w := r.at(next); w.hasTag("NN") && !w.opens && r.keyAt(next) != 0 && !isAssigned {
		f.about = keys{r.keyAt(next)}
		return
	}
	for k := at.first - 1; k >= at.first-neighbourhood && !r.at(k+1).opens && !r.isJoint(k); k-- {
		if r.keyAt(k) != 0 {
			f.about = keys{r.keyAt(k)}
			return
		}
	}
}

// summarize keeps of the words what a comparison needs.
func (r *reader) summarize(t *Text) {
	t.terms = make([]term, 0, len(r.words))
	t.content = make([]key, 0, len(r.words))
	t.fingerprint = fnvOffset

	for i := range r.words {
		w, f := &r.words[i], r.owner(i)
		t.fingerprint = hash(hash(t.fingerprint, r.source[max(w.start-1, r.words[0].start):w.end]), w.tag)
		if w.class == mark || w.class == emoji {
			continue
		}

		var content key
		if f == nil {
			content = w.key
		}
		t.terms = append(t.terms, term{w.lemma, int32(w.start), int32(w.end), int32(w.token), content})
		if content != 0 {
			t.content = append(t.content, content)
		}

		switch {
		case w.is(negator) && (f == nil || f.set == modals):
			t.negations++
		case w.is(denier) && f == nil:
			t.denials++
		case w.is(denier|negator) && f != nil && f.set != conditions && f.set != comparisons:
			t.negativeFacts++
		}
	}

	slices.Sort(t.content)
	t.content = slices.Compact(t.content)
}

// spells reports whether some run of the text's words is s, apart from case and
// what lies between the words. So "You Tube" spells "youtube", and "AB 209" spells "ab209".
func (t *Text) spells(s string) bool {
	isGap := func(c byte) bool { return !isAlnum(c) && c < utf8.RuneSelf }
	for first := range t.terms {
		at := skip(s, 0, isGap)
		for _, w := range t.terms[first:] {
			written := t.source[w.start:w.end]
			if !hasPrefixFold(s[at:], written) {
				break
			}
			at = skip(s, at+len(written), isGap)
			if at == len(s) {
				return true
			}
		}
	}
	return false
}

// expansion returns the run of terms whose initials are an acronym, or nil.
// Function words within the run may be passed over.
func (t *Text) expansion(acronym string) []term {
	for first := range t.terms {
		matched := 0
		for i := first; i < len(t.terms) && i < first+2*len(acronym); i++ {
			w := t.terms[i]
			isShort := w.end-w.start <= int32(len("and"))
			if t.source[w.start]|caseBit == acronym[matched] && (w.content != 0 || !isShort || matched > 0) {
				matched++
			} else if matched == 0 || w.content != 0 || !isShort {
				break
			}
			if matched == len(acronym) {
				return t.terms[first : i+1]
			}
		}
	}
	return nil
}
