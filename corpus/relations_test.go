package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
)

func readSentences(t *testing.T, file string) []text.Sentence {
	t.Helper()
	sentences, err := ReadCoNLLU(strings.NewReader(file), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

// showParse gives each token as form/head/relation.
func showParse(s text.Sentence) string {
	var shown []string
	for _, token := range s.Tokens {
		shown = append(shown, fmt.Sprintf("%s/%d/%s", token.Form, token.Head, token.Relation))
	}
	return strings.Join(shown, " ")
}

// The parses on the right follow the guidelines of Universal Dependencies 2.
func TestOtherSchemesBecomeUniversal(t *testing.T) {
	for from, want := range map[string]string{
		"Bo/NNP/2/nsubj gave/VBD/0/ROOT it/PRP/2/dobj to/IN/2/dative Al/NNP/4/pobj": "Bo/2/nsubj gave/0/root it/2/obj to/5/case Al/2/obl",
		"roofs/NNS/0/ROOT of/IN/1/prep Bo/NNP/5/poss 's/POS/3/case barn/NN/2/pobj":  "roofs/0/root of/5/case Bo/5/nmod:poss 's/3/case barn/1/nmod",
		"ran/VBD/0/ROOT out/IN/1/prep of/IN/2/prep town/NN/3/pobj":                  "ran/0/root out/4/case of/4/case town/1/obl",
		"won/VBD/0/ROOT by/IN/1/prep trying/VBG/2/pcomp to/TO/5/aux win/VB/3/xcomp": "won/0/root by/3/mark trying/1/advcl to/5/mark win/3/xcomp",
		"it/PRP/2/nsubj be/VBZ/0/ROOT not/RB/2/neg safe/JJ/2/acomp":                 "it/4/nsubj be/4/cop not/4/advmod safe/0/root",
		"it/PRP/2/nsubj be/VBZ/0/ROOT in/IN/2/prep Oslo/NNP/3/pobj":                 "it/4/nsubj be/4/cop in/4/case Oslo/0/root",
		"there/EX/2/expl be/VBZ/0/ROOT milk/NN/2/attr":                              "there/2/expl be/0/root milk/2/nsubj",
		"a/NN/0/ROOT b/NN/1/conj and/CC/2/cc c/NN/2/conj":                           "a/0/root b/1/conj and/4/cc c/1/conj",
		"no/DT/2/neg dog/NN/3/nsubjpass fed/VBN/0/root at/IN/5/case noon/NN/3/nmod": "no/2/det dog/3/nsubj:pass fed/0/root at/5/case noon/3/obl",
	} {
		file := ""
		for i, token := range strings.Fields(from) {
			f := strings.Split(token, "/")
			file += conllu(fmt.Sprint(i+1, " ", f[0], " _ _ ", f[1], " _ ", f[2], " ", f[3], " _ _"))
		}
		if got := showParse(readSentences(t, file)[0]); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", from, got, want)
		}
	}

	const passive = "The/2/det cat/4/nsubj:pass was/4/aux:pass chased/0/root by/7/case the/7/det dog/4/obl:agent ./4/punct"
	if got := showParse(readSentences(t, sampleFile(t, "spacy.conllu"))[3]); got != passive {
		t.Errorf("got %s", got)
	}
}

func TestConversionKeepsAnyTreeATree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	relations := strings.Fields("prep pobj pcomp agent dative attr acomp expl conj conj cc dobj ROOT")
	for range 5000 {
		order := random.Perm(1 + random.IntN(8))
		s := text.Sentence{Tokens: make([]text.Token, len(order))}
		for n, i := range order {
			s.Tokens[i] = text.Token{Form: "be", Lemma: "be", Tag: []string{"VB", "NN"}[random.IntN(2)], Relation: relations[random.IntN(len(relations))]}
			if n > 0 {
				s.Tokens[i].Head = 1 + order[random.IntN(n)]
			}
		}

		before := showParse(s)
		toUniversal(s.Tokens)
		if after := showParse(s); s.Validate() != nil || strings.Count(after, "/0/") != 1 {
			t.Fatalf("%s became %s", before, after)
		}
	}
}

func TestOtherTagSetsGiveWayToUPOS(t *testing.T) {
	for file, want := range map[string]string{
		sampleFile(t, "lines-xpos.conllu"): "DT NN VBZ .",
		// In the British National Corpus's tag set, PRP is a preposition.
		conllu("1 can can AUX VM0 Mood=Ind _ _ _ _", "2 to to PART TO _ _ _ _ _", "3 in in ADP PRP _ _ _ _ _"): "MD TO IN",
		conllu("1 own own X MINE _ _ _ _ _", "2 up up ADP RP _ _ _ _ _"):                                       "MINE RP",
	} {
		var tags []string
		for _, token := range readSentences(t, file)[0].Tokens {
			tags = append(tags, token.Tag)
		}
		if got := strings.Join(tags, " "); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestWhiteSpaceIsNoWord(t *testing.T) {
	space := func(id int, form string, head int, relation string) string {
		return fmt.Sprintf("%d\t%s\t%[2]s\tSPACE\t_SP\t_\t%d\t%s\t_\tSpaceAfter=No\n", id, form, head, relation)
	}
	for file, want := range map[string]string{
		sampleFile(t, "spacy-space.conllu"): "It/2/nsubj rains/0/root ./2/punct",
		space(1, "\t", 3, "dep") + conllu("2 We we PRON PRP _ 1 nsubj _ _", "3 go go VERB VBP _ 0 ROOT _ _"): "We/2/nsubj go/0/root",
		space(1, "\u00a0", 0, "ROOT") + conllu("2 Go go VERB VB _ 1 dep _ _"):                                "Go/0/root",
		space(1, " ", 0, "ROOT") + "\n" + conllu("1 Go go VERB VB _ 0 root _ _"):                             "Go/0/root",
	} {
		s := readSentences(t, file)[0]
		if got := showParse(s); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
		for _, token := range s.Tokens {
			if s.Text[token.Start:token.End] != token.Form {
				t.Errorf("%q is not at %d to %d of %q", token.Form, token.Start, token.End, s.Text)
			}
		}
	}
}
