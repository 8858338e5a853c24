package generate

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
)

// parse reads tokens written as form/lemma/tag/head/relation.
func parse(s string) draft {
	var sentence text.Sentence
	for field := range strings.FieldsSeq(s) {
		f := strings.Split(field, "/")
		head, _ := strconv.Atoi(f[3])
		sentence.Tokens = append(sentence.Tokens, text.Token{Form: f[0], Lemma: f[1], Tag: f[2], Head: head, Relation: f[4]})
	}
	d, _ := newDraft(sentence)
	return d
}

func TestEdits(t *testing.T) {
	var (
		bite = parse("The/the/DT/2/det dog/dog/NN/3/nsubj bit/bite/VBD/0/root him/he/PRP/3/obj")
		fly  = parse("We/we/PRP/2/nsubj flew/fly/VBD/0/root from/from/IN/4/case Rome/rome/NNP/2/obl to/to/IN/6/case Oslo/oslo/NNP/2/obl")
		give = parse("She/she/PRP/2/nsubj gave/give/VBD/0/root Bo/bo/NNP/2/iobj three/three/CD/5/nummod keys/key/NNS/2/obj")
		pets = parse("I/i/PRP/2/nsubj like/like/VBP/0/root cats/cat/NNS/2/obj and/and/CC/5/cc dogs/dog/NNS/3/conj")
		stay = parse("If/if/IN/3/mark it/it/PRP/3/nsubj rains/rain/VBZ/7/advcl ,/,/,/3/punct we/we/PRP/7/nsubj will/will/MD/7/aux stay/stay/VB/0/root")
		roof = parse("The/the/DT/2/det roof/roof/NN/6/nsubj of/of/IN/5/case the/the/DT/5/det barn/barn/NN/2/nmod leaks/leak/VBZ/0/root")
		aged = parse("Bo/bo/NNP/6/nsubj ,/,/,/4/punct a/a/DT/4/det nurse/nurse/NN/1/appos ,/,/,/4/punct left/leave/VBD/0/root")
	)
	g := &generator{
		Rand:       rand.New(rand.NewPCG(1, 1)),
		vocabulary: &vocabulary{forms: map[inflection]string{{"bite", "VBN"}: "bitten"}},
	}
	for _, c := range []struct {
		from draft
		edit func(draft) draft
		want string
	}{
		{bite, g.passive, "He was bitten by the dog."},
		{bite, func(d draft) draft { return g.toPassive(d, true) }, "The dog was bitten by him."},
		{bite, g.toFuture, "The dog will bite him."},
		{bite, func(d draft) draft { return g.deny(d, d.root(), "never") }, "The dog never bit him."},
		{stay, func(d draft) draft { return g.deny(d, d.root(), "not") }, "If it rains, we will not stay."},
		{stay, g.moveAdjunct, "We will stay if it rains."},
		{give, g.dative, "She gave three keys to Bo."},
		{give, g.spellNumber, "She gave Bo 3 keys."},
		{pets, g.swapConjuncts, "I like dogs and cats."},
		{roof, g.genitive, "The barn's roof leaks."},
		{aged, g.dropAppositive, "Bo left."},
		{aged, g.swapApposition, "A nurse, Bo, left."},
		{fly, func(d draft) draft { return g.applySome(d, []edit{{"swap", 1, (*generator).swapNominals}}, 1) }, "We flew from Oslo to Rome."},
	} {
		before := c.from.render(".")
		if got := c.edit(c.from).render("."); got != c.want {
			t.Errorf("%q became %q, want %q", before, got, c.want)
		}
		if after := c.from.render("."); after != before {
			t.Errorf("an edit changed %q to %q in place", before, after)
		}
	}
}

func TestEveryFrameHasASlot(t *testing.T) {
	for _, frames := range []frameSets{verbFrames, nounFrames} {
		for _, set := range frames {
			for _, frame := range set {
				if got := fill(frame, words("xyzzy")); !strings.Contains(strings.ToLower(got), "xyzzy") || !strings.ContainsAny(got[len(got)-1:], ".?") {
					t.Errorf("frame %q gives %q", frame, got)
				}
			}
		}
	}
}
