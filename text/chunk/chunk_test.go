package chunk

import (
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
)

func TestLabel(t *testing.T) {
	var chunker Chunker
	// A token is written lemma/tag/head/relation.
	for parse, want := range map[string]string{
		"the/DT/2/det firm/NN/6/nmod:poss 's/POS/2/case very/RB/5/advmod old/JJ/6/amod car/NN/7/nsubj stop/VBD/0/root ././7/punct": "B-NP I-NP B-NP I-NP I-NP I-NP B-VP O",
		"he/PRP/4/nsubj may/MD/4/aux not/RB/4/advmod want/VB/0/root to/TO/6/mark give/VB/4/xcomp up/RP/6/compound:prt":             "B-NP B-VP I-VP I-VP I-VP I-VP B-PRT",
		"it/PRP/5/nsubj be/VBZ/5/cop not/RB/5/advmod too/RB/5/advmod big/JJ/0/root":                                                "B-NP B-VP O B-ADJP I-ADJP",
		"say/VB/0/root that/IN/4/mark it/PRP/4/nsubj fall/VBD/1/ccomp sharply/RB/4/advmod":                                         "B-VP B-SBAR B-NP B-VP B-ADVP",
		"because/IN/4/case of/IN/1/fixed about/RB/4/advmod $/$/0/root 5/CD/6/compound million/CD/4/nummod":                         "B-PP I-PP B-NP I-NP I-NP I-NP",
		"win/VB/0/root by/IN/3/mark sell/VBG/1/advcl stock/NNS/3/obj and/CC/6/cc bond/NNS/4/conj":                                  "B-VP B-PP B-VP B-NP I-NP I-NP",
		"at/IN/2/case least/JJS/3/nmod 5/CD/4/nummod day/NNS/0/root from/IN/7/case june/NNP/7/nmod:unmarked 10/CD/4/nmod":          "B-NP I-NP I-NP I-NP B-PP B-NP I-NP",
		"give/VB/0/root ann/NNP/1/iobj lee/NNP/2/flat the/DT/5/det book/NN/1/obj":                                                  "B-VP B-NP I-NP B-NP I-NP",
	} {
		var tokens []text.Token
		for token := range strings.FieldsSeq(parse) {
			fields := strings.Split(token, "/")
			head, err := strconv.Atoi(fields[2])
			if err != nil {
				t.Fatal(err)
			}
			tokens = append(tokens, text.Token{Lemma: fields[0], Tag: fields[1], Head: head, Relation: fields[3]})
		}
		chunker.Label(tokens)
		var got []string
		for _, token := range tokens {
			got = append(got, token.Chunk)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s:\n got %s\nwant %s", parse, got, want)
		}
	}
}
