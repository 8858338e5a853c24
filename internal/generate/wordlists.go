package generate

// These lists come from no published resource. They were written for this package from
// general knowledge of English. An item that is listed twice is chosen twice as often.

// equivalents are sets of function words that mean the same.
var equivalents = [][]string{
	{"because", "since", "as"},
	{"because of", "due to", "owing to"},
	{"although", "though", "even though"},
	{"but", "yet"},
	{"if", "provided that", "as long as"},
	{"many", "a lot of", "lots of"},
	{"several", "a few", "some"},
	{"must", "have to", "need to"},
	{"should", "ought to"},
	{"may", "might", "could"},
	{"every", "each"},
	{"almost", "nearly"},
	{"only", "just"},
	{"very", "really", "extremely", "quite"},
	{"before", "prior to"},
	{"until", "till"},
	{"while", "whereas"},
	{"and", "as well as"},
	{"someone", "somebody"},
	{"everyone", "everybody"},
	{"often", "frequently"},
	{"maybe", "perhaps"},
	{"now", "right now", "at the moment"},
	{"%", "percent", "per cent"},
	{"so", "therefore"},
	{"also", "too"},
	{"after", "once", "following"},
	{"when", "as soon as", "whenever"},
	{"during", "in"},
	{"about", "around", "roughly"},
	{"I want", "I would like"},
	{"I think", "I believe"},
}

// contractions pair a short form with its full one, as tokens.
var contractions = [][]string{
	{"n't", "not"},
	{"'m", "am"},
	{"'re", "are"},
	{"'ve", "have"},
	{"'ll", "will"},
	{"'d", "would"},
	{"it 's", "it is"},
	{"that 's", "that is"},
	{"there 's", "there is"},
	{"ca n't", "cannot"},
	{"wo n't", "will not"},
	{"is not", "isn't"},
	{"do not", "don't"},
	{"did not", "didn't"},
	{"does not", "doesn't"},
}

// lightWords are pairs that mean different things, but seldom enough to matter.
var lightWords = [][]string{
	{"the", "a"},
	{"the", "this"},
	{"the", "that"},
	{"the", "its"},
	{"the", "their"},
	{"in", "at"},
	{"on", "at"},
	{"in", "on"},
	{"of", "for"},
	{"with", "by"},
	{"for", "to"},
	{"of", "in"},
	{"about", "on"},
	{"that", "which"},
	{"is", "was"},
	{"has", "had"},
	{"are", "were"},
}

// contrasts are sets of function words that each mean something else.
var contrasts = [][]string{
	{"before", "after"},
	{"above", "below"},
	{"over", "under"},
	{"inside", "outside"},
	{"up", "down"},
	{"for", "against"},
	{"more", "less"},
	{"all", "some", "few", "most"},
	{"always", "sometimes", "often"},
	{"everyone", "someone"},
	{"must", "may"},
	{"must", "can"},
	{"if", "unless"},
	{"because", "although"},
	{"and", "or"},
	{"since", "until"},
	{"at least", "at most"},
	{"to", "from"},
	{"in", "out"},
	{"on", "off", "under"},
	{"he", "she", "I", "you"},
	{"we", "they"},
	{"him", "her", "them", "me", "us"},
	{"my", "your", "his", "her", "our", "their"},
	{"today", "tomorrow", "yesterday"},
	{"who", "what"},
	{"when", "where", "why", "how"},
}

// numberWords are indexed by their values.
var numberWords = []string{
	"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
}

var (
	// droppableAdverbs add nothing that a paraphrase must keep.
	droppableAdverbs = []string{
		"very", "really", "just", "also", "actually", "quite", "so", "then", "now", "still", "already", "please", "well",
	}
	// negators make a draft negative, and addedNegators are those that an edit adds.
	negators      = []string{"not", "no", "never", "without", "nothing", "none", "nobody", "neither", "nor"}
	addedNegators = []string{"not", "not", "not", "never", "no longer"}
	// limiters open a clause that limits another.
	limiters = []string{"if", "unless", "only if", "until", "because", "although", "except when", "after"}

	lightVerbs     = []string{"make", "give", "have", "take", "do"}
	reportingVerbs = []string{"said", "said", "said", "said", "reported", "announced", "added", "told reporters"}
)

// openers are remarks that can start a sentence and say nothing of its matter.
var openers = []string{
	"by the way", "honestly", "actually", "in fact", "to be honest", "as you know", "well", "of course", "basically",
	"just so you know", "for the record", "anyway", "hi", "hello", "frankly", "as far as I know", "unfortunately",
	"as it happens", "as I mentioned earlier", "for your information", "however", "meanwhile", "in other words",
	"as expected", "believe it or not", "sorry", "sorry to trouble you", "good afternoon", "one more thing",
	"truth be told", "as we discussed", "to put it simply", "just to be clear",
}

// closers are such remarks that can end one.
var closers = []string{
	"you know", "by the way", "of course", "thanks", "thank you", "I think", "as usual", "it seems",
	"as you know", "apparently", "if you ask me",
}

// sources are plain speakers.
var sources = []string{
	"officials", "police", "the company", "a spokesman", "the report", "analysts", "he", "she", "they",
	"the ministry", "witnesses", "researchers", "a spokeswoman",
}

// posts are those of named speakers.
var posts = []string{
	"president", "spokesman", "chief executive", "director", "chairman", "chief financial officer",
	"senior analyst", "head coach",
}

// times say when or where a speaker spoke, or nothing.
var times = []string{
	"", "", "", "on Monday", "Tuesday", "yesterday", "on Friday", "in a statement", "last week",
	"in an interview", "at a news conference",
}
