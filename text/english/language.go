package english

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Each word is evidence for or against English, in the rough manner of a log
// likelihood ratio. The weights were chosen on sentences from Tatoeba in 25
// languages, against English questions, tickets and prose.
const (
	weightGrammar  = -3.0 // an English function word that other languages lack
	weightCommon   = -1.0 // another common English word
	weightRare     = 0.25 // a rare word of the lexicon, which also holds some foreign ones
	weightUnknown  = 0.75 // an unknown word that is spelt like English: jargon or a typo
	weightAlien    = 1.75 // an unknown word that is not
	weightAccented = 2.5  // an unknown word with a letter that English lacks, or a word of another script
	weightForeign  = 2.5  // a common word of another language
	weightShared   = 0.5  // a common word of English and of another language
	// nameDiscount scales the evidence of a capitalised word, which may be a name.
	nameDiscount = 0.2
	// openerDiscount does so at the start of a sentence, where a capital says less.
	openerDiscount = 0.5

	// foreignThreshold is the evidence that flags a text: more than one word can give.
	foreignThreshold = 2.6
	// leastMeanWeight keeps the jargon of a long log from adding up to that.
	leastMeanWeight = 0.3
)

const (
	// commonWords is how many words of the lexicon, which starts with the treebank's
	// and goes on by falling frequency, are taken as surely English.
	commonWords = 18_000
	// alienSurprise is the mean surprise of a word's letters, in bits, above which it is not spelt like English.
	alienSurprise = 4.3
	// maxJudgedBytes is how much of a text is read. More would not change the answer.
	maxJudgedBytes = 4096
	maxWordBytes   = 48
	// mostUnspacedWords caps the evidence of one run without spaces, which may be a quotation.
	mostUnspacedWords = 2
)

// SeemsForeign reports whether a text seems to be in a language other than
// English, in which case an analysis of it means little.
//
// It recognises other scripts, and languages in the Latin script from about four
// words on. Names, code, addresses and quotations count for little or nothing,
// so English that mentions foreign words is not flagged. When in doubt, as on
// most texts of one or two words, it says no. It reads at most 4 KB of the text.
func SeemsForeign(input string) bool {
	l := loadLanguage()
	if l == nil {
		return false
	}
	input = input[:min(len(input), maxJudgedBytes)]

	var outside, quoted evidence
	isQuoted, opens := false, true
	for field := range strings.FieldsSeq(input) {
		first, _ := utf8.DecodeRuneInString(field)
		isQuoted = isQuoted || strings.ContainsRune(`"“„«'‘(`, first)

		e := &outside
		if isQuoted {
			e = &quoted
		}
		l.weighField(e, field, opens)

		if isQuoted && (len(field) > 1 || e.words > 0) {
			last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(field, ".,;:?!"))
			isQuoted = !strings.ContainsRune(`"”“»'’)`, last)
		}
		opens = strings.IndexByte(".?!", field[len(field)-1]) >= 0
	}

	// A quotation is judged only if nothing around it is English.
	if outside.english == 0 {
		outside.weight += quoted.weight
		outside.otherScript += quoted.otherScript
		outside.words += quoted.words
	}
	return outside.weight > max(foreignThreshold, leastMeanWeight*float64(outside.words)) || outside.otherScript > 0 && outside.otherScript == outside.words
}

// evidence sums what the words of a text say of its language.
type evidence struct {
	weight                      float64 // positive against English
	words, english, otherScript int

	inName    bool    // The last word may belong to a name.
	particles float64 // the weight of the last words, if they are particles that follow a name
}

// weighField adds the evidence of a run of text between spaces.
func (l *language) weighField(e *evidence, field string, opens bool) {
	if field[0] >= utf8.RuneSelf && (strings.HasPrefix(field, "¿") || strings.HasPrefix(field, "¡")) {
		e.weight += weightForeign
	}

	var buffer [maxWordBytes]byte
	word, shape := spell(buffer[:0], field)
	switch {
	case shape.otherScript > 0:
		// Chinese, Japanese and Thai have no spaces. A word of theirs has about two characters.
		e.words++
		e.otherScript++
		e.weight += weightAccented * float64(min(max(shape.unspaced/2, 1), mostUnspacedWords))
		return
	case shape.isCode || len(word) == 0:
		return
	}

	weight := l.weigh(word, shape.isAccented)
	if shape.isCapitalized && (!opens || weight < weightForeign) && weight != weightGrammar {
		discount := nameDiscount
		if opens {
			discount = openerDiscount
		}
		weight *= discount
	}

	// The "de la" of "García de la Cruz" turns out to be part of a name.
	if shape.isCapitalized {
		e.weight, e.particles = e.weight-e.particles, 0
	}
	if (shape.isCapitalized || e.inName) && nameParticles[string(word)] {
		e.particles, e.inName = e.particles+weight, true
	} else {
		e.particles, e.inName = 0, shape.isCapitalized && weight < weightForeign
	}

	e.words++
	e.weight += weight
	if weight < 0 {
		e.english++
	}
}

// A shape describes the characters of a word.
type shape struct {
	isCapitalized, isAccented bool
	isCode                    bool // It has digits or signs within it, or is an abbreviation.
	otherScript, unspaced     int  // letters
}

// spell appends a field in lower case to dst, less the punctuation around it, as far as dst has room.
func spell(dst []byte, field string) ([]byte, shape) {
	var s shape
	capitals, ended := 0, false
	for _, c := range field {
		switch {
		case 'a' <= c && c <= 'z':
		case c == '\'' || c == '’' || c == '-':
			if len(dst) == 0 || ended {
				s.isCode = s.isCode || c == '-'
				continue
			}
			if c != '-' {
				c = '\''
			}
		case !unicode.IsLetter(c):
			s.isCode = s.isCode || c < utf8.RuneSelf && !strings.ContainsRune(`.,;:?!"()*`, c)
			ended = len(dst) > 0 && !unicode.IsMark(c)
			continue
		case c > unicode.MaxLatin1 && !unicode.Is(unicode.Latin, c):
			s.otherScript++
			if unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
				s.unspaced++
			}
		case unicode.IsUpper(c):
			s.isCapitalized = s.isCapitalized || len(dst) == 0
			capitals++
			c = unicode.ToLower(c)
		}

		s.isCode = s.isCode || ended
		s.isAccented = s.isAccented || c >= utf8.RuneSelf
		if len(dst)+utf8.UTFMax <= cap(dst) {
			dst = utf8.AppendRune(dst, c)
		}
	}

	// A lone Greek letter is a symbol.
	if first, _ := utf8.DecodeRune(dst); s.otherScript == 1 && unicode.Is(unicode.Greek, first) {
		s.otherScript, s.isCode = 0, true
	}
	isMixed := capitals > 0 && capitals < utf8.RuneCount(dst) && (capitals > 1 || !s.isCapitalized)
	s.isCode = s.isCode || isMixed && !strings.ContainsAny(field, "'’-")
	return bytes.TrimRight(dst, "'-"), s
}

// weigh returns the evidence of a word in lower case.
func (l *language) weigh(word []byte, isAccented bool) float64 {
	if weight, ok := l.listed[string(word)]; ok {
		return weight
	}

	// The first part of "don't", "l'homme" or "est-ce" speaks for the whole.
	if joint := bytes.IndexAny(word, "'-"); joint > 0 {
		if weight, ok := l.listed[string(word[:joint+1])]; ok && !bytes.Equal(word[joint:], []byte("'s")) {
			return weight
		}
		if bytes.HasSuffix(word, []byte("n't")) {
			return weightGrammar
		}
		word = word[:joint]
		if weight, ok := l.listed[string(word)]; ok && weight < 0 {
			return weight
		}
	}

	const shortestTelling = 3
	switch rank := l.lexicon.Find(word); {
	case isAccented && rank < 0:
		return weightAccented
	case isAccented:
		return weightUnknown
	case len(word) < shortestTelling:
		return 0
	case rank >= commonWords:
		return weightRare
	case rank >= 0 && len(word) == shortestTelling:
		return weightCommon / 2
	case rank >= 0:
		return weightCommon
	case l.surprise(word) > alienSurprise:
		return weightAlien
	}
	return weightUnknown
}
