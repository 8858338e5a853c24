package fact

// The lists of this file were compiled for this package from general knowledge
// of English. The closeness that each contrast needs was chosen by reading its
// false alarms on training pairs.

var grammarSets = []*set{
	questions, modals, frequencies, quantifiers, exclusives, accompaniments, conditions, causes, coordinators, sequences, distances, pronouns, switches,
}

var questions = &set{
	kind: Question, plural: "questions", needs: related,
	exceptions: []exception{
		{"what", "who", same}, {"what", "when", same}, {"what", "where", same}, {"what", "why", same}, {"what", "", compatible},
		{"how", "where", never}, {"how", "why", same}, {"how", "who", same}, {"how", "how many", never}, {"how", "how much", never}, {"how", "", near},
		{"when", "how long", same}, {"how many", "", same}, {"how much", "", same}, {"when", "how old", never}, {"who", "where", near},
	},
	members: []string{
		"what, which, whats",
		"who, whom, whose, which person",
		"when, what time, what day, what date, what year, which day, which date, which year, how soon, how early, how late, how quickly, how far in advance",
		"where, wheres, whereabouts, what place, which place",
		"why, how come, what for, for what reason, what reason, what is the reason, what 's the reason",
		"how, in what way",
		"how many",
		"how much",
		"how long",
		"how often, how frequently, how regularly",
		"how far",
		"how old, what age",
	},
}

var modals = &set{
	kind: Modality, plural: "words of duty or possibility", needs: near,
	exceptions: []exception{
		{"must", "need to", compatible}, {"need to", "should", never}, {"need to", "will", never}, {"must", "may", related},
		{"must", "need not", related}, {"must", "should", same}, {"should", "may", same}, {"may", "might", never}, {"may", "need not", never}, {"must", "will", never},
		{"should", "will", never}, {"must not", "should not", never}, {"must not", "might not", never}, {"will", "may", same},
		{"must not", "need not", near}, {"must not", "", same}, {"should not", "", same}, {"need not", "", same}, {"might not", "", same},
		{"did i", "", same},
	},
	members: []string{
		"must, shall, have to, have got to, gotta, required to, obliged to, obligated to, mandatory, compulsory, obligatory, not optional",
		"need to",
		"should, ought to, supposed to, advised to, recommended, advisable, had better",
		"may, can, could, allowed to, permitted to, able to, entitled to, free to, possible to, ok to, okay to",
		"might, perhaps, maybe, possibly",
		"will, definitely, certainly",
		"must not, may not, can not, could not, shall not, cant, mustnt, not allowed to, not permitted to, not able to, unable to, " +
			"must not be able to, must be unable to",
		"should not, ought not, shouldnt, not supposed to",
		"need not, not have to, not need to, not required to, not obliged to, no need to, dont have to, dont need to, optional, " +
			"not mandatory, not compulsory, not required",
		"might not",
		"did i, did we, have i, have we",
	},
}

var frequencies = &set{
	kind: Frequency, plural: "frequencies", needs: related,
	// "Never late" is "always on time", so opposite ends need the rest to be the same.
	exceptions: []exception{
		{"usually", "often", never}, {"always", "usually", near}, {"always", "often", near}, {"sometimes", "rarely", near},
		{"rarely", "never", related}, {"sometimes", "never", near}, {"never", "", same}, {"rarely", "", same},
	},
	members: []string{
		"always, every time, each time, all the time, at all times, constantly, invariably, without fail, without exception",
		"usually, normally, generally, typically, mostly, most of the time, as a rule, almost always, nearly always",
		"often, frequently, regularly, commonly",
		"sometimes, occasionally, at times, now and then, now and again, from time to time, once in a while, on occasion, intermittently, every so often",
		"rarely, seldom, hardly ever, almost never, scarcely ever, infrequently, not often",
		"never, not ever, at no time, not once",
	},
}

var quantifiers = &set{
	kind: Quantifier, plural: "quantities", needs: near,
	exceptions: []exception{
		{"all", "both", never}, {"many", "most", never}, {"some", "many", never}, {"some", "few", same}, {"both", "either", near}, {"either", "", compatible},
		{"not all", "none", near}, {"few", "none", near},
		{"none", "", same}, {"few", "", same}, {"not all", "some", never}, {"not all", "most", never},
	},
	members: []string{
		"all, every, each, everyone, everybody, everything, entire, whole, completely, fully, entirely",
		"most, the majority of, almost all, nearly all, almost every, nearly every, almost everyone, nearly everyone",
		"many, lots of, a lot of, plenty of, numerous",
		"some, a few, several, certain, part of, partly, partially, a handful of",
		"few, only a few, hardly any, barely any, not many, hardly anyone, almost no, almost no one, almost none, almost nobody, a minority of",
		"none, nobody, no one, nothing, neither, not any",
		"not all, not every, not everyone",
		"both",
		"either",
	},
}

var exclusives = &set{
	kind: Quantifier, plural: "restrictions", needs: near,
	exceptions: []exception{{"only", "except", same}},
	members: []string{
		"only, solely, exclusively, nothing but, nobody but, no one but, nothing except, nobody except, no one except",
		"also, too, as well",
		"except, excluding, apart from, other than, all but, everything but, everyone but",
		"including, inclusive of",
	},
}

var accompaniments = &set{
	kind: Connective, plural: "conditions", needs: near, anchored: true,
	members: []string{"with, w /", "without, with no, with neither, w / o, free of"},
}

var conditions = &set{
	kind: Connective, plural: "conditions", needs: same, anchored: true,
	exceptions: []exception{{"if", "only if", never}, {"only if", "unless", same}},
	members:    []string{"if, provided that, as long as, so long as, in case", "unless, except if, except when", "only if, only when", "even if, even when"},
}

var causes = &set{
	kind: Connective, plural: "links between the clauses", needs: near, anchored: true,
	members: []string{"because, because of, due to, owing to, thanks to", "although, though, even though, despite, in spite of"},
}

var coordinators = &set{
	kind: Connective, plural: "conjunctions", needs: same, anchored: true,
	members: []string{"and, &, as well as", "or"},
}

var sequences = &set{
	kind: Direction, plural: "orders in time", needs: anyhow, anchored: true,
	exceptions: []exception{{"before", "until", never}, {"after", "since", never}, {"during", "", near}, {"until", "", same}, {"since", "", near}},
	members:    []string{"before, prior to, ahead of, earlier than", "after, later than, subsequent to", "during", "until", "since"},
}

var distances = &set{
	kind: RelativeTime, plural: "times", needs: near, anchored: true,
	members: []string{"ago", "from now, from today, in"},
}

var pronouns = &set{
	kind: Pronoun, plural: "persons", needs: same,
	exceptions: []exception{{"i", "we", never}, {"he", "they", never}, {"she", "they", never}, {"he", "", near}, {"she", "", near}},
	members: []string{
		"i, me, my, mine, myself",
		"we, us, our, ours, ourselves",
		"you, your, yours, yourself, yourselves, u",
		"he, him, his, himself",
		"she, her, hers, herself",
		"they, them, their, theirs, themselves",
	},
}

// switches has the single words that say what a phrasal verb says. Its facts join particles.
var switches = &set{members: []string{
	"turn on, enable, activate",
	"turn off, disable, deactivate",
	"log in, login, logon, signin",
	"log out, logout, logoff, signout",
	"sign up, signup",
	"check in, checkin",
	"check out, checkout",
}}
