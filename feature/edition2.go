package feature

import (
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/feature/internal/extract"
)

// secondLexicon is what the [Revised] groups read.
var secondLexicon = sync.OnceValue(func() *lexicon { return newLexicon(secondEdition()) })

// secondEdition mends the first. It reads each amount, date, version and other literal as
// one word, by its value; tells "rarely" from "never"; knows more opposites, and more of
// how people chat and ask; and matches WordNet's counts to the right senses. The lists were written from
// general knowledge of English.
func secondEdition() edition {
	e := firstEdition()
	e.readsFacts, e.negatorsStandAlone = true, true
	e.wordNet, e.poles, e.actions = extract.BySenseKey(), everydayPoles, everydayActions
	e.greetings = []string{"hi", "thanks"}

	notNegators := []string{"hardly", "barely", "scarcely", "rarely", "seldom"}
	negators := slices.DeleteFunc(e.closedClasses[negator][0], func(w string) bool { return slices.Contains(notNegators, w) })
	e.closedClasses[negator][0] = append(negators, "noone", "mustnt", "neednt", "no more")

	add := func(c class, sets ...[]string) { e.closedClasses[c] = append(e.closedClasses[c], sets...) }
	add(quantifier,
		[]string{"rarely", "seldom", "infrequently", "hardly ever", "almost never", "once in a blue moon"},
		[]string{"hardly", "barely", "scarcely"},
		[]string{"sometimes", "now and then", "now and again", "once in a while", "every so often"},
		[]string{"usually", "most of the time", "as a rule"},
		[]string{"always", "at all times", "every time"},
	)
	add(pronoun,
		[]string{"you", "ur", "ya"},
	)
	add(preposition,
		[]string{"because", "cuz", "coz", "bc"},
		[]string{"about", "abt"},
		[]string{"with", "w/"},
		[]string{"until", "til"},
	)
	add(modal,
		[]string{"must", "gotta", "obliged to"},
		[]string{"will", "gonna"},
	)
	add(filler,
		[]string{"please", "plz"},
		[]string{"hi", "hello", "hey", "hi there"},
		[]string{"thanks", "thank you", "thx", "thanks in advance"},
		[]string{"excuse me", "sorry to bother you", "sorry to ask", "quick question", "just curious", "out of curiosity"},
		[]string{
			"tell me", "can you tell me", "could you tell me", "can someone tell me", "can anyone tell me", "let me know",
			"do you know", "does anyone know", "any idea", "i wonder", "i was wondering", "i want to know",
			"may i ask", "can i ask", "just wondering", "i need to know", "i would like to know", "i 'd like to know",
		},
	)

	e.antonyms = append(e.antonyms, [][2]string{
		{"rarely", "often"},
		{"rarely", "always"},
		{"rarely", "usually"},
		{"many", "hardly"},
	}...)
	return e
}
