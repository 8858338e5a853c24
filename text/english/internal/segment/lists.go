package segment

import "strings"

// A wordSet holds short ASCII words, and ignores case.
type wordSet map[string]bool

func newWordSet(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (set wordSet) has(word string) bool {
	var lower [12]byte
	if len(word) == 0 || len(word) > len(lower) {
		return false
	}
	for i := range len(word) {
		lower[i] = word[i]
		if isUpper(word[i]) {
			lower[i] |= 0x20
		}
	}
	return set[string(lower[:len(word)])]
}

var (
	clitics  = newWordSet("s m d re ve ll")
	elisions = newWordSet("em til")
	brackets = newWordSet("lrb rrb lsb rsb lcb rcb")

	// prefixes keep their hyphen; any other hyphen is a token.
	prefixes = newWordSet(`anti bi co counter de e ex inter intra macro micro mid mis multi neo non over post pre pro
		pseudo psycho quasi re semi socio sub tri ultra un vice`)
	// units are split from the number before them.
	units = newWordSet(`am pm a p k m b bn mn mm cm km mi ft in yd kg mg lb lbs oz ml l kb mb gb tb hz khz mhz ghz
		kw mw mph kph x f c h hr hrs min sec ms yr yrs day usd eur`)
	domains    = newWordSet("com org net edu gov mil biz")
	extensions = newWordSet(`ai au ca co de eu fr info io uk csv dll doc docx exe gif htm html jpeg jpg js json mp3 mp4
		pdf php png ppt py txt wpd xls xlsx xml yaml zip`)

	// titles come before a name, so never end a sentence.
	titles = newWordSet(`mr mrs ms dr drs prof messrs st mt ft gen gov sen sens rep reps rev lt col sgt capt cpl pvt maj
		pfc spc lieut adm brig cmdr supt det atty vs v cf eg ie approx attn`)
	abbreviations = newWordSet(`inc corp co cos ltd bros dept assn univ jr sr esq etc ave blvd rd jan feb apr aug sep sept
		oct nov dec tues thur thurs ala ariz calif colo conn fla ga kan ky md mich minn neb nev okla tenn va vt wis wyo esp`)
	// doubtful abbreviations are words or units too, so what follows must show that the sentence goes on.
	doubtful = newWordSet(`no nos vol fig sec art ch pp para ext tel est rs mar jun jul mon tue wed thu fri sat sun
		ark del ill ind la mass miss mo mont ore pa tex wash`)

	// openers, when capitalised, show that an abbreviation has ended a sentence.
	openers = newWordSet(`a an the this that these those there i you he she it we they my your his her its our their but and
		however if when what why how where who in on at as so then please is are do does can`)

	emoticons = []string{":-)", ":-(", ";-)", ":-D", ":-P", ":)", ":(", ";)", ":D", ":P", ":p", "=)", "^_^", "^^", "<3"}
)
