package feature

import (
	"slices"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// everydayPoles are pairs of opposed sets of near synonyms. WordNet links only some of
// these words, and often through a sense that is not their commonest. The list was written
// from general knowledge of English, with the training pairs' errors in view.
var everydayPoles = [][2][]string{
	{{"safe", "harmless", "secure"}, {"dangerous", "unsafe", "risky", "hazardous", "harmful"}},
	{{"clean", "spotless"}, {"dirty", "filthy", "unclean"}},
	{{"wet", "damp", "moist"}, {"dry"}},
	{{"hot", "warm"}, {"cold", "chilly"}},
	{{"sharp"}, {"blunt", "dull"}},
	{{"strong", "powerful"}, {"weak", "feeble", "faint"}},
	{{"legal", "lawful"}, {"illegal", "unlawful"}},
	{{"allowed", "permitted"}, {"forbidden", "prohibited", "banned", "disallowed"}},
	{{"allow", "permit"}, {"forbid", "prohibit", "ban", "disallow"}},
	{{"guilty"}, {"innocent"}},
	{{"true"}, {"false", "untrue"}},
	{{"correct", "right", "accurate"}, {"wrong", "incorrect", "inaccurate", "mistaken"}},
	{{"real", "genuine", "authentic"}, {"fake", "counterfeit", "forged", "bogus"}},
	{{"easy", "simple"}, {"difficult", "hard", "tricky"}},
	{{"cheap", "inexpensive", "affordable"}, {"expensive", "costly", "pricey"}},
	{{"vacant", "unoccupied", "free", "available"}, {"occupied", "taken", "busy", "engaged", "unavailable"}},
	{{"open"}, {"closed", "shut"}},
	{{"open"}, {"close", "shut"}},
	{{"visible", "shown"}, {"hidden", "invisible"}},
	{{"show", "display", "reveal"}, {"hide", "conceal"}},
	{{"enabled", "active", "activated"}, {"disabled", "inactive", "deactivated"}},
	{{"enable", "activate"}, {"disable", "deactivate"}},
	{{"well", "healthy"}, {"ill", "sick", "unwell", "unhealthy"}},
	{{"happy", "pleased", "satisfied", "glad"}, {"unhappy", "displeased", "dissatisfied", "sad"}},
	{{"enough", "sufficient", "adequate"}, {"insufficient", "inadequate"}},
	{{"common", "usual", "frequent"}, {"rare", "uncommon", "unusual", "infrequent"}},
	{{"required", "mandatory", "compulsory", "obligatory"}, {"optional", "voluntary"}},
	{{"necessary", "needed", "essential"}, {"unnecessary", "needless"}},
	{{"present"}, {"absent", "missing"}},
	{{"awake"}, {"asleep", "sleeping"}},
	{{"alive", "living"}, {"dead", "deceased"}},
	{{"full"}, {"empty"}},
	{{"online"}, {"offline"}},
	{{"public"}, {"private", "confidential"}},
	{{"permanent"}, {"temporary"}},
	{{"valid"}, {"invalid", "expired"}},
	{{"working", "functional", "operational"}, {"broken", "faulty", "defective"}},
	{{"successful"}, {"unsuccessful"}},
	{{"succeed", "pass"}, {"fail"}},
	{{"accept", "approve", "grant"}, {"reject", "decline", "refuse", "deny"}},
	{{"accepted", "approved", "granted"}, {"rejected", "declined", "refused", "denied"}},
	{{"catch"}, {"miss"}},
	{{"attend"}, {"miss", "skip"}},
	{{"hit"}, {"miss"}},
	{{"remember", "recall"}, {"forget"}},
	{{"win"}, {"lose"}},
	{{"find"}, {"lose", "misplace"}},
	{{"keep", "retain"}, {"discard"}},
	{{"include"}, {"exclude", "omit"}},
	{{"included"}, {"excluded", "omitted"}},
	{{"agree"}, {"disagree"}},
	{{"like", "enjoy"}, {"dislike", "hate"}},
	{{"trust", "believe"}, {"distrust", "doubt"}},
	{{"admit", "confess"}, {"deny"}},
	{{"stay", "remain"}, {"leave", "depart"}},
	{{"start", "begin"}, {"stop", "quit", "cease"}},
	{{"increase", "rise", "grow"}, {"decrease", "fall", "drop", "shrink", "decline"}},
	{{"improve"}, {"worsen", "deteriorate"}},
	{{"early"}, {"late", "delayed", "overdue"}},
	{{"punctual"}, {"late", "delayed"}},
	{{"fast", "quick", "rapid"}, {"slow", "sluggish"}},
	{{"loud", "noisy"}, {"quiet", "silent"}},
	{{"heavy"}, {"light", "lightweight"}},
	{{"thick"}, {"thin"}},
	{{"wide", "broad"}, {"narrow"}},
	{{"deep"}, {"shallow"}},
	{{"big", "large"}, {"small", "little", "tiny"}},
	{{"tall"}, {"short"}},
	{{"long", "lengthy"}, {"short", "brief"}},
	{{"high"}, {"low"}},
	{{"near", "close", "nearby"}, {"far", "distant", "remote"}},
	{{"new"}, {"old"}},
	{{"young"}, {"old", "elderly"}},
	{{"fresh"}, {"stale", "rotten"}},
	{{"raw", "uncooked"}, {"cooked"}},
	{{"tight"}, {"loose"}},
	{{"soft"}, {"hard", "firm"}},
	{{"smooth"}, {"rough", "bumpy"}},
	{{"bright"}, {"dark", "dim"}},
	{{"rich", "wealthy"}, {"poor"}},
	{{"good"}, {"bad", "poor"}},
	{{"polite", "courteous"}, {"rude", "impolite"}},
	{{"honest", "truthful"}, {"dishonest"}},
	{{"kind"}, {"cruel", "unkind"}},
	{{"friendly"}, {"unfriendly", "hostile"}},
	{{"calm", "relaxed"}, {"nervous", "anxious", "tense"}},
	{{"brave"}, {"cowardly"}},
	{{"interesting"}, {"boring", "dull"}},
	{{"useful", "helpful"}, {"useless", "unhelpful"}},
	{{"clear"}, {"unclear", "vague", "ambiguous"}},
	{{"sure", "certain"}, {"unsure", "uncertain", "doubtful"}},
	{{"likely", "probable"}, {"unlikely", "improbable"}},
	{{"possible", "feasible"}, {"impossible"}},
	{{"same", "identical"}, {"different"}},
	{{"complete", "finished"}, {"incomplete", "unfinished"}},
	{{"paid"}, {"unpaid", "outstanding"}},
	{{"locked"}, {"unlocked"}},
	{{"married"}, {"single", "unmarried"}},
	{{"employed"}, {"unemployed", "jobless"}},
	{{"sober"}, {"drunk"}},
	{{"stable", "steady"}, {"unstable", "unsteady"}},
	{{"reliable", "dependable"}, {"unreliable"}},
	{{"careful"}, {"careless"}},
	{{"tidy", "neat"}, {"untidy", "messy"}},
	{{"normal"}, {"abnormal"}},
	{{"positive"}, {"negative"}},
	{{"automatic"}, {"manual"}},
	{{"local"}, {"remote"}},
	{{"internal"}, {"external"}},
	{{"indoors", "inside"}, {"outdoors", "outside"}},
	{{"benign"}, {"malignant"}},
	{{"major"}, {"minor"}},
	{{"painful"}, {"painless"}},
	{{"profitable"}, {"unprofitable"}},
	{{"refundable"}, {"nonrefundable"}},
	{{"mutable"}, {"immutable"}},
	{{"synchronous"}, {"asynchronous"}},
	{{"encrypted"}, {"unencrypted", "plaintext"}},
	{{"even"}, {"odd"}},
}

// everydayActions are sets of verbs, of which each names one thing that people ask to have
// done. The verbs of different sets are different requests, however near WordNet or the
// vectors put them. The list was written from general knowledge of English.
var everydayActions = [][]string{
	{"create", "make", "build", "generate"},
	{"add", "insert"},
	{"change", "edit", "update", "modify", "alter", "amend"},
	{"delete", "remove", "erase"},
	{"find", "locate"},
	{"view", "see", "show", "display"},
	{"read"},
	{"write"},
	{"copy", "duplicate"},
	{"move", "transfer"},
	{"rename"},
	{"cancel"},
	{"renew"},
	{"download"},
	{"upload"},
	{"print"},
	{"send"},
	{"save", "store"},
	{"share"},
	{"sort"},
	{"count"},
	{"pay"},
	{"book", "reserve"},
	{"repair", "fix", "mend"},
	{"replace"},
	{"clean", "wash"},
}

// indexActions gives each verb the number of its set, from 1.
func indexActions(actions [][]string) map[wordnet.Key]int {
	index := make(map[wordnet.Key]int)
	for i, verbs := range actions {
		for _, v := range verbs {
			index[wordnet.KeyOf(v)] = i + 1
		}
	}
	return index
}

// byActions corrects the comparison of two different verbs that both name an action.
func byActions(a, b *word, c comparison) comparison {
	switch {
	case c.match == sameWord, c.match == opposite:
	case a.action != b.action:
		c.match, c.similarity = nearby, max(c.cosine, 0)*contrastScale
	case c.similarity < poleSimilarity:
		c.match, c.similarity = synonymous, poleSimilarity
	}
	return c
}

// poleSimilarity is that of two words of one pole, and how surely two poles are opposed. It
// is about what WordNet gives a common synonym.
const poleSimilarity = 0.8

// indexPoles gives each word the numbers of its pairs, from 1, and negative for the second pole.
func indexPoles(poles [][2][]string) map[wordnet.Key][]int {
	index := make(map[wordnet.Key][]int)
	for i, pair := range poles {
		for side, words := range pair {
			for _, w := range words {
				index[wordnet.KeyOf(w)] = append(index[wordnet.KeyOf(w)], (i+1)*(1-2*side))
			}
		}
	}
	return index
}

// polesOf looks a word up by its form, which keeps "taken" apart from "take", and by its lemma.
func (l *lexicon) polesOf(w *word) []int {
	if w.form == w.key {
		return l.poleIndex[w.key]
	}
	return slices.Concat(l.poleIndex[w.form], l.poleIndex[w.key])
}

// byPoles corrects the comparison of two different words that share a pair of poles.
func byPoles(a, b *word, c comparison) comparison {
	if c.match == sameWord {
		return c
	}
	for _, pole := range a.poles {
		switch {
		case slices.Contains(b.poles, -pole):
			c.match, c.similarity, c.relation.Antonym = opposite, poleSimilarity, poleSimilarity
			return c
		case slices.Contains(b.poles, pole) && (c.match == opposite || c.similarity < poleSimilarity):
			c.match, c.similarity, c.relation.Antonym = synonymous, poleSimilarity, 0
		}
	}
	return c
}
