package feature

import "github.com/paraphrase/paraphrase/feature/internal/extract"

// firstLexicon is what the released features read.
var firstLexicon = newLexicon(firstEdition())

// firstEdition returns the first edition, in lists that the caller may change.
//
// The lists come from no published resource. They were written for this package from
// general knowledge of English, and revised by judgement on development pairs.
func firstEdition() edition {
	return edition{
		closedClasses: firstClosedClasses(),
		inabilities:   []string{"cannot", "cant", "couldnt", "unable to"},
		antonyms: [][2]string{
			{"before", "after"},
			{"over", "under"},
			{"on", "under"},
			{"in", "out"},
			{"on", "off"},
			{"up", "down"},
			{"to", "from"},
			{"for", "against"},
			{"more", "less"},
			{"at least", "at most"},
			{"many", "few"},
			{"all", "some"},
			{"always", "sometimes"},
			{"since", "until"},
			{"if", "unless"},
			{"because", "although"},
			{"in front of", "behind"},
			{"and", "or"},
			{"must", "may"},
			{"must", "can"},
		},
		reporting: []string{
			"say", "tell", "report", "add", "note", "state", "announce", "explain", "write", "claim", "confirm",
			"believe", "think", "according to", "spokesman", "spokeswoman", "statement",
		},
		restricting: []string{
			"if", "unless", "only", "except", "until", "because", "although", "but", "before", "after", "when",
			"instead of",
		},

		negativePrefixes: []string{"un", "non", "non-", "dis", "de", "in", "im", "il", "ir", "anti"},
		symbols: map[string]string{
			"%": "percent", "pct": "percent",
			"$": "dollar", "usd": "dollar", "us$": "dollar",
			"£":    "pound",
			"€":    "euro",
			"¥":    "yen",
			"°":    "degree",
			"a.m.": "a.m",
			"p.m.": "p.m", "pm": "p.m",
		},
		multipliers: map[string]float64{
			"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12,
		},
		numberSuffixes: map[string]float64{
			"st": 1, "nd": 1, "rd": 1, "th": 1,
			"k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9,
		},

		wordNet: extract.First(),
	}
}

func firstClosedClasses() [classes][][]string {
	return [classes][][]string{
		pronoun: {
			{"i", "me", "my", "mine", "myself"},
			{"we", "our", "ours", "ourselves", "us"},
			{"you", "your", "yours", "yourself", "yourselves", "u"},
			{"he", "him", "his", "himself"},
			{"she", "her", "hers", "herself"},
			{"it", "its", "itself"},
			{"they", "them", "their", "theirs", "themselves"},
			{"someone", "somebody", "anyone", "anybody"},
			{"something", "anything"},
			{"each other", "one another"},
		},
		preposition: {
			{"because", "because of", "due to", "owing to", "thanks to", "as a result of", "on account of"},
			{"although", "though", "even though", "despite", "in spite of"},
			{"if", "provided that", "as long as", "in case", "whether"},
			{"before", "prior to", "ahead of"},
			{"after"},
			{"until", "till"},
			{"in", "inside", "within", "into", "inside of"},
			{"on", "upon", "onto"},
			{"out", "out of", "outside", "outside of"},
			{"under", "below", "beneath", "underneath"},
			{"over", "above"},
			{"near", "close to", "next to", "beside"},
			{"toward", "towards"},
			{"among", "amongst", "amid"},
			{"while", "whilst"},
			{"about", "regarding", "concerning", "approximately", "roughly", "around"},
			{"instead of", "rather than"},
			{"in front of"},
			{"except", "except for", "apart from"},
			{"via", "by means of"},
			{"according to"},
		},
		conjunction: {
			{"and", "&", "as well as", "along with", "together with"},
			{"or"},
			{"but", "however"},
		},
		modal: {
			{"can", "could", "ca", "able to"},
			{"may", "might"},
			{"must", "have to", "has to", "had to", "need to", "needs to", "needed to", "got to", "required to"},
			{"should", "ought to", "supposed to"},
			{"will", "would", "shall", "wo", "'ll", "going to"},
		},
		determiner: {
			{"a", "an"},
			{"the"},
			{"this", "these"},
		},
		quantifier: {
			{"all", "every", "each", "everyone", "everybody", "everything"},
			{"some", "several", "a few", "a couple of", "a number of"},
			{"many", "much", "a lot of", "lots of", "a lot", "plenty of", "numerous", "a great deal of"},
			{"few"},
			{"most"},
			{"both"},
			{"only", "solely", "merely"},
			{"more", "more than"},
			{"less", "fewer", "less than", "fewer than"},
			{"at least"},
			{"at most", "up to"},
			{"always", "all the time"},
			{"sometimes", "occasionally", "at times", "from time to time"},
			{"often", "frequently"},
			{"usually", "normally", "typically", "generally"},
			{"almost", "nearly"},
		},
		question: {
			{"what", "which"},
			{"who", "whom"},
			{"whose"},
			{"where"},
			{"when", "what time"},
			{"why", "how come"},
			{"how"},
			{"how many", "how much"},
			{"how long"},
			{"how often"},
			{"how far"},
			{"how old"},
		},
		negator: {
			{
				"not", "n't", "nt", "no", "never", "none", "nobody", "no one", "nothing", "nowhere", "neither", "nor",
				"without", "no longer", "hardly", "barely", "scarcely", "rarely", "seldom", "fail to", "fails to",
				"failed to", "failing to", "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent", "hasnt",
				"havent", "hadnt", "aint", "wont", "shouldnt", "wouldnt",
			},
		},
		filler: {
			{"please", "kindly", "pls"},
			{"in order to", "so as to"},
			{"also", "as well", "not only"},
			{"any"},
			{"anymore", "any more", "any longer"},
			{"at all"},
			{"whether or not", "or not"},
			{"no matter"},
			{"by the way", "incidentally"},
			{"in fact", "actually", "as a matter of fact"},
			{"honestly", "frankly", "to be honest", "to be fair"},
			{"of course", "needless to say"},
			{"anyway"},
			{"basically"},
			{"in my opinion", "in my view", "personally"},
			{"as you know"},
			{"for your information", "fyi"},
			{"in other words"},
			{"excuse me"},
		},
	}
}
