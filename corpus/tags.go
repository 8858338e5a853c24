package corpus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// byPenn gives the usual universal part of speech of each Penn tag.
var byPenn = func() map[string]string {
	table := map[string]string{}
	for universal, tags := range map[string]string{
		"ADJ": "JJ JJR JJS AFX", "ADP": "IN RP", "ADV": "RB RBR RBS WRB", "AUX": "MD", "CCONJ": "CC",
		"DET": "DT PDT WDT", "INTJ": "UH", "NOUN": "NN NNS", "NUM": "CD LS", "PART": "TO POS",
		"PRON": "PRP PRP$ WP WP$ EX", "PROPN": "NNP NNPS ADD", "SYM": "$ # SYM",
		"PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP", "VERB": "VB VBD VBG VBN VBP VBZ", "X": "FW GW XX",
	} {
		for tag := range strings.FieldsSeq(tags) {
			table[tag] = universal
		}
	}
	return table
}()

// universalTag derives a token's universal part of speech, or "" if it has no
// tag. The relation settles what the Penn tag leaves open.
func universalTag(token text.Token) string {
	if token.Tag == "" {
		return ""
	}
	relation, _, _ := strings.Cut(token.Relation, ":")
	universal := cmp.Or(byPenn[token.Tag], "X")
	switch {
	case relation == "punct":
		return "PUNCT"
	case universal == "VERB" && (relation == "aux" || relation == "cop"):
		return "AUX"
	case token.Tag == "IN" && relation == "mark":
		return "SCONJ"
	case token.Tag == "TO" && relation == "case":
		return "ADP"
	case token.Tag == "RB" && token.Lemma == "not":
		return "PART"
	case universal == "DET" && relation != "det" && relation != "" && isPronoun[token.Lemma]:
		return "PRON"
	case token.Tag == "NN" && isPronoun[token.Lemma]:
		return "PRON"
	}
	return universal
}

// isPronoun holds the pronouns that Penn tags as determiners or nouns.
var isPronoun = func() map[string]bool {
	words := map[string]bool{"this": true, "that": true, "these": true, "those": true, "which": true, "nothing": true, "nobody": true, "none": true}
	for _, start := range []string{"some", "any", "every"} {
		for _, end := range []string{"thing", "one", "body"} {
			words[start+end] = true
		}
	}
	return words
}()

// pennRules give a Penn tag to the first universal tag and feature that match.
// An empty feature matches any word.
var pennRules = map[string][]struct{ feature, tag string }{
	"NOUN":  {{"Number=Plur", "NNS"}, {"", "NN"}},
	"PROPN": {{"Number=Plur", "NNPS"}, {"", "NNP"}},
	"ADJ":   {{"Degree=Cmp", "JJR"}, {"Degree=Sup", "JJS"}, {"", "JJ"}},
	"ADV":   {{"Degree=Cmp", "RBR"}, {"Degree=Sup", "RBS"}, {"PronType=Int", "WRB"}, {"PronType=Rel", "WRB"}, {"", "RB"}},
	"PRON":  {{"Poss=Yes", "PRP$"}, {"PronType=Int", "WP"}, {"PronType=Rel", "WDT"}, {"PronType=Dem", "DT"}, {"", "PRP"}},
	"DET":   {{"Poss=Yes", "PRP$"}, {"PronType=Int", "WDT"}, {"", "DT"}},
	"ADP":   {{"", "IN"}}, "SCONJ": {{"", "IN"}}, "CCONJ": {{"", "CC"}}, "NUM": {{"", "CD"}},
	"INTJ": {{"", "UH"}}, "SYM": {{"", "SYM"}}, "X": {{"", "FW"}},
}

var modals = strings.Fields("can ca could may might must shall should will wo would 'll")

// pennTag returns the Penn tag nearest to a universal one, or "" for none.
func pennTag(universal, features, form string) string {
	has := func(feature string) bool { return strings.Contains(features, feature) }
	form = strings.ToLower(form)
	switch universal {
	case "AUX", "VERB":
		switch {
		case universal == "AUX" && (features == "VerbForm=Fin" || slices.Contains(modals, form)):
			return "MD"
		case has("VerbForm=Ger"), has("VerbForm=Part") && has("Tense=Pres"):
			return "VBG"
		case has("VerbForm=Part"):
			return "VBN"
		case has("Tense=Past"):
			return "VBD"
		case has("Tense=Pres") && has("Person=3") && has("Number=Sing"):
			return "VBZ"
		case has("Tense=Pres"):
			return "VBP"
		}
		return "VB"
	case "PART":
		return cmp.Or(map[string]string{"to": "TO", "'s": "POS", "’s": "POS", "'": "POS", "’": "POS"}[form], "RB")
	case "PUNCT":
		return cmp.Or(map[string]string{".": ".", "?": ".", "!": ".", ",": ",", "(": "-LRB-", ")": "-RRB-", "-": "HYPH", "“": "``", "”": "''", `"`: "''"}[form], ":")
	}
	for _, rule := range pennRules[universal] {
		if has(rule.feature) {
			return rule.tag
		}
	}
	return ""
}
