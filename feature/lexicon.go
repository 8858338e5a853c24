package feature

import (
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// A class is a coarse part of speech. The content classes come first.
type class uint8

const (
	noun class = iota
	name
	verb
	adjective
	adverb
	number
	pronoun
	preposition // and subordinating conjunctions and particles
	conjunction
	auxiliary
	modal
	determiner
	quantifier
	question
	negator
	filler
	classes // their count
)

func (c class) isContent() bool { return c <= number }
func (c class) isNominal() bool { return c == noun || c == name || c == pronoun || c == number }

// closedClasses lists the English function words that WordNet leaves out. Each
// item, between bars, is a set of words and phrases that are treated as its first.
var closedClasses = [classes]string{
	pronoun: "i,me,my,mine,myself|we,our,ours,ourselves,us|you,your,yours,yourself,yourselves,u|he,him,his,himself|" +
		"she,her,hers,herself|it,its,itself|they,them,their,theirs,themselves|" +
		"someone,somebody,anyone,anybody|something,anything|each other,one another",
	preposition: "because,because of,due to,owing to,thanks to,as a result of,on account of|" +
		"although,though,even though,despite,in spite of|if,provided that,as long as,in case,whether|" +
		"before,prior to,ahead of|after|until,till|in,inside,within,into,inside of|on,upon,onto|out,out of,outside,outside of|" +
		"under,below,beneath,underneath|over,above|near,close to,next to,beside|toward,towards|among,amongst,amid|" +
		"while,whilst|about,regarding,concerning,approximately,roughly,around|instead of,rather than|in front of|" +
		"except,except for,apart from|via,by means of|according to",
	conjunction: "and,&,as well as,along with,together with|or|but,however",
	modal: "can,could,ca,able to|may,might|must,have to,has to,had to,need to,needs to,needed to,got to,required to|" +
		"should,ought to,supposed to|will,would,shall,wo,'ll,going to",
	determiner: "a,an|the|this,these",
	quantifier: "all,every,each,everyone,everybody,everything|some,several,a few,a couple of,a number of|" +
		"many,much,a lot of,lots of,a lot,plenty of,numerous,a great deal of|few|most|both|only,solely,merely|" +
		"more,more than|less,fewer,less than,fewer than|at least|at most,up to|always,all the time|" +
		"sometimes,occasionally,at times,from time to time|often,frequently|usually,normally,typically,generally|almost,nearly",
	question: "what,which|who,whom|whose|where|when,what time|why,how come|how|how many,how much|how long|how often|how far|how old",
	negator: "not,n't,nt,no,never,none,nobody,no one,nothing,nowhere,neither,nor,without,no longer,hardly,barely,scarcely,rarely,seldom," +
		"fail to,fails to,failed to,failing to,dont,doesnt,didnt,isnt,arent,wasnt,werent,hasnt,havent,hadnt,aint,wont,shouldnt,wouldnt",
	filler: "please,kindly,pls|in order to,so as to|also,as well,not only|any|anymore,any more,any longer|at all|whether or not,or not|no matter|" +
		"by the way,incidentally|in fact,actually,as a matter of fact|honestly,frankly,to be honest,to be fair|of course,needless to say|" +
		"anyway|basically|in my opinion,in my view,personally|as you know|for your information,fyi|in other words|excuse me",
}

// inability is read as "can" and "not".
const inability = "cannot,cant,couldnt,unable to"

// opposedWords are the function words that are each other's antonyms.
const opposedWords = "before,after|over,under|on,under|in,out|on,off|up,down|to,from|for,against|more,less|at least,at most|" +
	"many,few|all,some|always,sometimes|since,until|if,unless|because,although|in front of,behind|and,or|must,may|must,can"

// reportingWords attribute a statement to its source.
const reportingWords = "say,tell,report,add,note,state,announce,explain,write,claim,confirm,believe,think,according to,spokesman,spokeswoman,statement"

// restrictingWords open a condition, an exception, a reason or a contrast.
const restrictingWords = "if,unless,only,except,until,because,although,but,before,after,when,instead of"

// A functionWord is the normal form of a closed-class word or phrase.
type functionWord struct {
	lemma     string // empty if these words only start a phrase
	class     class
	continues bool // a longer phrase starts with these words
}

var (
	functionWords = make(map[wordnet.Key]functionWord)
	opposed       = make(map[[2]wordnet.Key]bool)
	inabilities   = keySet(inability)
	reporting     = keySet(reportingWords)
	restricting   = keySet(restrictingWords)
)

func init() {
	for c, sets := range closedClasses {
		for set := range strings.FieldsFuncSeq(sets, func(r rune) bool { return r == '|' }) {
			members := strings.Split(set, ",")
			for _, member := range members {
				addFunctionWord(member, members[0], class(c))
			}
		}
	}
	for member := range strings.SplitSeq(inability, ",") {
		addFunctionWord(member, "not", negator)
	}
	for pair := range strings.SplitSeq(opposedWords, "|") {
		a, b, _ := strings.Cut(pair, ",")
		opposed[[2]wordnet.Key{keyOf(a), keyOf(b)}] = true
		opposed[[2]wordnet.Key{keyOf(b), keyOf(a)}] = true
	}
}

func addFunctionWord(phrase, lemma string, c class) {
	for i := range phrase {
		if phrase[i] == ' ' {
			start := functionWords[keyOf(phrase[:i])]
			start.continues = true
			functionWords[keyOf(phrase[:i])] = start
		}
	}
	functionWords[keyOf(phrase)] = functionWord{lemma, c, functionWords[keyOf(phrase)].continues}
}

func keyOf(s string) wordnet.Key { return wordnet.Key(0).Add(s) }

func keySet(list string) map[wordnet.Key]bool {
	set := make(map[wordnet.Key]bool)
	for s := range strings.SplitSeq(list, ",") {
		set[keyOf(s)] = true
	}
	return set
}

// classOfTag returns the class of a word that the lexicon does not list.
func classOfTag(tag, lemma, relation string) class {
	switch tag {
	case "NNP", "NNPS":
		return name
	case "VB", "VBD", "VBG", "VBN", "VBP", "VBZ":
		if lemma == "be" || strings.HasPrefix(relation, "aux") {
			return auxiliary
		}
		return verb
	case "JJ", "JJR", "JJS", "AFX":
		return adjective
	case "RB", "RBR", "RBS":
		return adverb
	case "PRP", "PRP$":
		return pronoun
	case "IN", "RP":
		if lemma == "that" {
			return filler
		}
		return preposition
	case "CC":
		return conjunction
	case "MD":
		return modal
	case "DT", "PDT":
		return determiner
	case "TO", "POS", "EX", "UH", "WDT", "WP", "WP$", "WRB":
		return filler
	}
	return noun
}
