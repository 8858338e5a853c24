package training

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
)

// Frames take a subject and an adjective, plain and then negated.
var (
	polaritySubjects = []string{
		"The plan", "This room", "Your answer", "My order", "The new model", "That road", "Our server", "The patient",
		"The second option", "Her report", "The water in the tank", "Everything about the offer",
	}
	polarityFrames = [][2]string{
		{"%s is %s.", "%s is not %s."},
		{"%s is %s.", "%s isn't %s."},
		{"%s was %s.", "%s wasn't %s."},
		{"%s was %s at the time.", "%s was not %s at the time."},
		{"%s seems %s to me.", "%s doesn't seem %s to me."},
		{"%s will be %s, they said.", "%s won't be %s, they said."},
	}
)

// An adjectiveSense is a common adjective with its opposite and a synonym, which may be itself.
type adjectiveSense struct{ word, antonym, synonym string }

// commonAdjectives lists those that were tagged in WordNet's concordance in their first sense.
func commonAdjectives(db *database.Database) []adjectiveSense {
	isFirstSense := func(word string, s *database.Synset) bool {
		return slices.ContainsFunc(db.Senses[word], func(sense database.Sense) bool { return sense.Synset == s && sense.Share == 1 && sense.Count > 0 })
	}
	var all []adjectiveSense
	for _, s := range db.Synsets {
		for _, p := range s.Pointers {
			if s.POS != wordnet.Adjective || p.Symbol != "!" || !isFirstSense(p.From, s) {
				continue
			}
			for _, synonym := range s.Words {
				if isFirstSense(synonym, s) {
					all = append(all, adjectiveSense{p.From, p.To, synonym})
				}
			}
		}
	}
	return all
}

// polarity returns pairs that cross negation with synonyms and antonyms. Two reversals
// keep the meaning if one is a negation and the other an antonym; one alone changes it.
func (f *Folder) polarity(count int) []Example {
	db := f.wordNet()
	if f.Err != nil {
		return nil
	}
	adjectives, random := commonAdjectives(db), rand.New(rand.NewPCG(seed, 5))
	var examples []Example
	for len(examples) < count {
		a := adjectives[random.IntN(len(adjectives))]
		subject, frame := polaritySubjects[random.IntN(len(polaritySubjects))], polarityFrames[random.IntN(len(polarityFrames))]
		plain := func(adjective string) string { return fmt.Sprintf(frame[0], subject, adjective) }
		negated := func(adjective string) string { return fmt.Sprintf(frame[1], subject, adjective) }

		examples = append(examples,
			newExample(negated(a.word), plain(a.antonym), true, "polarity"),
			newExample(negated(a.word), plain(a.synonym), false, "polarity"),
			newExample(negated(a.word), negated(a.antonym), false, "polarity"),
		)
		if a.synonym != a.word {
			examples = append(examples, newExample(negated(a.word), negated(a.synonym), true, "polarity"))
		}
	}
	return examples
}
