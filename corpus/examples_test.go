package corpus

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

func ExampleScanExamples() {
	file := "+1 qid:3 |BT| (NP (NN dog)) |ET| 1:0.5 |EV| # the right answer\n"
	for e, err := range ScanExamples(strings.NewReader(file), ExampleSettings{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(e.Classes, e.Query, e.Trees["0"], e.Vectors["v0"].At(1))
	}
	// Output: [+1] 3 (NP (NN dog)) 0.5
}

// inKeLP shows what a file holds, a line number and KeLP's form for each example.
func inKeLP(file string, s ExampleSettings) string {
	var out strings.Builder
	for e, err := range ScanExamples(strings.NewReader(file), s) {
		if err == nil {
			fmt.Fprint(&out, e.Line, " ")
			err = WriteKeLP(&out, e)
		}
		if err != nil {
			return out.String() + err.Error()
		}
	}
	return strings.ReplaceAll(out.String(), " \n", "\n")
}

func TestExamplesInEveryFormat(t *testing.T) {
	const who, where = "HUM |BS:text| Who won, then? |ES|\n", "LOC |BS:text| Where is it? |ES|\n"
	const pair = "|<| |BS:text| It rains. |ES| |,| |BS:text| It is wet. |ES| |>|\n"
	for file, want := range map[string]string{
		"A |BT:t| (S(a)) |ET|\n":                            "1 A |BT:t| (S(a)) |ET|\n",
		"1 |BT| (S a) |ET| |BT| (S b) |ET|\n":               "1 1 |BT:0| (S(a)) |ET| |BT:1| (S(b)) |ET|\n",
		"1 qid:q7 |BV:bow| the:1 dog:1 the:3 |EV|\n":        "1 1 qid:q7 |BV:bow| dog:1 the:3 |EV|\n",
		"1 qid:7 |BDV:f| 0.1,0.2, |EDV|\n":                  "1 1 qid:7 |BDV:f| 0.1 0.2 |EDV|\n",
		"+1 |BT| (S (# #)) |ET| 1:1 |EV| # q1 a1\n":         "1 +1 |BT:0| (S(#(#))) |ET| |BV:v0| 1:1 |EV|\n",
		"-1 |BT| (S a b) |BT| (S c) |ET| qid:2 # no vector": "1 -1 qid:2 |BT:0| (S(a\\x20b)) |ET| |BT:1| (S(c)) |ET|\n",
		"# made by a program\n0.5 qid:1 0:2 7:1\n3\n":       "2 0.5 qid:1 |BV:v0| 0:2 7:1 |EV|\n3 3 |BV:v0| |EV|\n",
		"(S a)\nB (S\n  (X b)\n)\n":                         "1 |BT:0| (S(a)) |ET|\n2 B |BT:0| (S(X(b))) |ET|\n",
		"1 qid:4\t(S a)\t(S b)\n":                           "1 1 qid:4 |<| |BT:0| (S(a)) |ET| |,| |BT:0| (S(b)) |ET| |>|\n",

		"HUM\tWho won, then?\nLOC\tWhere is it?\n":                     "1 " + who + "2 " + where,
		"Who won, then?\tHUM\nWhere is it?\tLOC\n":                     "1 " + who + "2 " + where,
		"HUM,\"Who won, then?\"\nLOC,Where is it?\n":                   "1 " + who + "2 " + where,
		"id;text;category\n1;Who won, then?;HUM\n2;Where is it?;LOC\n": "2 " + who + "3 " + where,
		"topic\tasked\nHUM\tWho won, then?\nLOC\tWhere is it?\n":       "2 " + who + "3 " + where,
		`{"text": "Who won, then?", "label": "HUM"}`:                   "1 " + who,
		"HUM:ind Who won, then?\nLOC:other Where is it?\n":             "1 " + who + "2 " + where,
		"__label__HUM Who won, then?\n__label__LOC Where is it?\n":     "1 " + who + "2 " + where,
		"question\tWho won\nquestion\tWhy not\n":                       "1 question |BS:text| Who won |ES|\n2 question |BS:text| Why not |ES|\n",
		"Well, who won?\n(Reuters) Oh, it rains.\n":                    "1 |BS:text| Well, who won? |ES|\n2 |BS:text| (Reuters) Oh, it rains. |ES|\n",
		"sentence1\tsentence2\tscore\nIt rains.\tIt is wet.\t3.5\n":    "2 3.5 " + pair,
		"qtext,label,atext,query_id\nIt rains.,1,It is wet.,q1\n":      "2 1 qid:q1 " + pair,
		"news\t2012\t0001\t3.500\tIt rains.\tIt is wet.\n":             "1 3.500 " + pair,
		"1\t10:30 is too late\n-1\t11:00 is fine\n":                    "1 1 |BS:text| 10:30 is too late |ES|\n2 -1 |BS:text| 11:00 is fine |ES|\n",
	} {
		for form, saved := range savedForms(file) {
			if got := inKeLP(strings.TrimPrefix(saved, "\n \n"), ExampleSettings{}); got != want {
				t.Errorf("%q, %s:\n got %s\nwant %s", file, form, got, want)
			}
		}
	}
}

func TestExampleSettingsChooseColumns(t *testing.T) {
	s := ExampleSettings{Settings: Settings{Columns: []string{"b"}, LabelColumn: "grade"}, QueryColumn: "a"}
	if got := inKeLP("a,b,grade,label\nx,It rains.,2,no\n", s); got != "2 2 qid:x |BS:text| It rains. |ES|\n" {
		t.Errorf("got %s", got)
	}
	required := ExampleSettings{Settings: Settings{Labels: RequireLabels, LabelColumn: "fine"}}
	examples, err := ReadExamples(strings.NewReader("LOC:city Where is it?\n"), required)
	if err != nil || examples[0].Classes[0] != "LOC:city" {
		t.Errorf("got %+v, %v", examples, err)
	}
	required.LabelColumn = ""
	examples, err = ReadExamples(strings.NewReader("good news\tWe won it\ngood news\tAll is well\n"), required)
	if err != nil || examples[1].Classes[0] != "good news" || examples[1].Texts["text"] != "All is well" {
		t.Errorf("got %+v, %v", examples, err)
	}
}

func TestBadExamplesNameTheirLine(t *testing.T) {
	for file, want := range map[string]string{
		"+1 |BT| (S a\n-1 |BT| (S b) |ET|\n":             "line 1: no |ET|",
		"A |BT:t| (S a) |ET|\nB |BT:t| (S b |ET|\n":      `line 2: block "t"`,
		"A |BT:t| (S a) |ET|\n|BT:t| (S b) |ET|\n":       "line 2: the example has no label",
		"A |BT:t| (S a) |ET|\nsome words\n":              "line 2: ",
		"1 1:1\n-1 2:x\n":                                "line 2: vector 1",
		"1 1:1 cost:2\n":                                 "line 1: vector 1",
		"A (S a)\nB (S (X b)\nC (S c)\n":                 "line 2: tree: offset 10: missing ')'",
		"A (S a) (S b) (S c)\n":                          "line 1: the second tree",
		"Who won?\nWhere is it?\n":                       "line 1: it is no tree or vector",
		"text\tlabel\nWho won?\tHUM\nWhere is it?\t\n":   "line 3: the text has no label",
		"1 0:1 1:9 2:3\n1 0:2 1:3 2:9\n-1 0:3 1:1 2:1\n": "precomputed",
	} {
		_, err := ReadExamples(strings.NewReader(file), ExampleSettings{Settings: Settings{Labels: RequireLabels}})
		checkError(t, file, err, want)
	}
}

func TestTreesOnSeveralLines(t *testing.T) {
	const treebank = "\n( (S \n    (NP-SBJ (DT The) (NN dog) )\n    (VP (VBD barked) )\n    (. .) ))\n"
	const nltk = "(ROOT\n  (S\n    (NP (NN cats))\n\n    (VP (VBD slept))))\n"
	const berkeley = "(())\n(S (X broken)\n( (S (NN a)) )\n"
	var got []string
	skip := func(bad *RowError) { got = append(got, bad.Error()) }
	for e, err := range ScanTrees(strings.NewReader(treebank+nltk+berkeley), Settings{Skip: skip}) {
		got = append(got, fmt.Sprint(e.Line, e.Tree, err))
	}
	want := []string{
		"2 ( (S (NP-SBJ (DT The) (NN dog)) (VP (VBD barked)) (. .))) <nil>",
		"6 (ROOT (S (NP (NN cats)) (VP (VBD slept)))) <nil>",
		"corpus: line 11: (()) is no tree, but the mark of a sentence that the parser failed on",
		"corpus: line 12: tree: offset 13: missing ')' for the '(' at offset 0",
		"13 ( (S (NN a))) <nil>",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	_, err := ReadTrees(strings.NewReader("(S\n"+strings.Repeat(" a\n", 100)), Settings{MaxLineBytes: 50})
	checkError(t, "a long tree", err, "line 1: the tree is longer than 50 bytes")
}

func TestSubnormalNumbersAreWrittenAsZero(t *testing.T) {
	examples, err := ReadLIBSVM(strings.NewReader("1e-320 1:1e-310 2:-4e-324 3:2.3e-308\n"), Settings{})
	var out strings.Builder
	if err == nil {
		err = WriteLIBSVM(&out, examples...)
	}
	if err != nil || out.String() != "0 1:0 2:0 3:2.3e-308\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}

func TestWordSpaces(t *testing.T) {
	for _, file := range []string{"2 2 0 0\r\ndog::n\t10\t0\t3,4\r\ncat::n\t7\t0\t0.0,2.0,\r\n", "dog::n 3 4\ncat::n 0 2\n"} {
		v, err := ReadWordSpace(strings.NewReader(file), wordvec.Settings{})
		if err != nil || v.Len() != 2 || v.Word(1) != "cat::n" || float32(v.Cosine(0, 1)) != 0.8 {
			t.Errorf("%q: error %v", file, err)
		}
	}
	for _, bad := range []string{"b::n\t1\t1,2", "b::n\t1\t0\t1,x", "b::n\t1\t0\t1"} {
		_, err := ReadWordSpace(strings.NewReader("header\na::n\t1\t0\t1,2\n"+bad), wordvec.Settings{})
		checkError(t, bad, err, "line 3: ")
	}
}

func TestPublishedExamplesNeedNoSettings(t *testing.T) {
	for name, want := range map[string]string{
		"trec-qa/test.csv":               "1517 1 true",
		"sick/SICK_trial.txt":            "500 3.6 true",
		"stsb/sts-test.csv":              "1379 2.500 true",
		"msrp/msr_paraphrase_test.txt":   "1725 1 true",
		"msrp-trees/msrp-trees-test.tsv": "1725 1 true",
		"trec-qc/TREC_10.coarse.klp.gz":  "500 NUM false",
	} {
		file, err := os.Open(testenv.Data(t, name))
		if err != nil {
			t.Fatal(err)
		}
		examples, err := ReadExamples(file, ExampleSettings{Settings: Settings{Labels: RequireLabels}})
		file.Close()
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := fmt.Sprint(len(examples), " ", examples[0].Classes[0], " ", examples[0].Left != nil); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func FuzzExamples(f *testing.F) {
	for _, file := range []string{kelpFile, svmLightFile, libsvmFile, "A (S\n a) (S b)\n", "text,label\nIt rains.,1\n", "__label__a b c\n"} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		for e, err := range ScanExamples(strings.NewReader(file), ExampleSettings{Settings: Settings{Skip: func(*RowError) {}}}) {
			if err == nil && (e.Line < 1 || (e.Left == nil) != (e.Right == nil)) {
				t.Errorf("got %+v", e)
			}
		}
	})
}
