package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
)

const faqFile, faqQueries = "testdata/faq.csv", "testdata/faq-queries.csv"

func TestSimilarRanksGroupsAndMayFindNone(t *testing.T) {
	const queries = "I forgot my login details.\n\nWho painted the chapel?\n"
	args := []string{"similar", "-group", "intent", "-queries", "-", faqFile}
	got := decode[matchJSON](t, succeed(t, queries, append(args, "-json")...))
	if len(got) != 6 || *got[0].Group != "password" || got[0].Matches != 3 || got[3].Query != 3 || got[0].Relevance <= got[1].Relevance || got[0].Unjudged {
		t.Errorf("got %+v", got)
	}

	args = append(args, "-k", "1", "-min-score", "0.3")
	contains(t, succeed(t, queries, args...), fmt.Sprintf("1\t%d\tpassword\t%.4f\t%s\n3\tnone\n", got[0].Line, got[0].Relevance, got[0].Text))
	contains(t, succeed(t, queries, append(args, "-json")...), `{"query":3,"matches":0}`)
	execute(t, "", []string{"similar", "-min-score", "0.9", faqFile, "chapel"}).expect(t, 0, "no match")
	execute(t, "", []string{"similar", faqFile, "Где моя посылка?"}).expect(t, 0, "multilingual -encoder")
}

func TestSimilarTakesTextsTooLongToJudge(t *testing.T) {
	list := "key,title,body\nT1,Printer jams,\"" + strings.Repeat("at line 7\n", 20) + "\"\nT2,Slow start,\n"
	got := decode[matchJSON](t, succeed(t, list, "similar", "-json", "-max-tokens", "20", "-columns", "title,body", "-id", "key", "jammed printer"))
	if len(got) != 2 || *got[0].ID != "T1" || !got[0].Unjudged || got[1].Unjudged {
		t.Errorf("got %+v", got)
	}
}

func TestIndexAnswersAsItsFileDoes(t *testing.T) {
	path, reading := filepath.Join(t.TempDir(), "faq.index"), []string{"-group", "intent", "-id", "intent", faqFile}
	contains(t, succeed(t, "", append([]string{"index", "-json", "-o", path}, reading...)...), `"entries":9`)
	for _, command := range []string{"search", "similar"} {
		args := []string{command, "-json", "-queries", faqQueries, "-query-columns", "text"}
		o := execute(t, "", append(args, "-index", path))
		if want := succeed(t, "", append(args, reading...)...); o.stdout != want || o.stderr != "" {
			t.Errorf("%s: got %+v, want %s", command, o, want)
		}
	}

	dir, _ := tinyEncoder(t)
	execute(t, "", []string{"similar", "-encoder", dir, "-index", path, "refund"}).expect(t, 0, "encoded again")
	execute(t, "", []string{"similar", "-index", path, "-max-bytes", "100", "refund"}).expect(t, exitBadInput, "-max-bytes")
	execute(t, readFile(t, path), []string{"similar", "-index", "-", "-max-bytes", "100", "refund"}).expect(t, exitBadInput, "-max-bytes")
	execute(t, readFile(t, path)[:200], []string{"similar", "-index", "-", "refund"}).expect(t, exitBadInput, "truncated")
}

func TestIndexOfAProgramIsSearched(t *testing.T) {
	d, err := paraphrase.Default()
	if err != nil {
		t.Fatal(err)
	}
	index, path := d.NewIndex(), filepath.Join(t.TempDir(), "own.index")
	if err := index.Put(t.Context(), paraphrase.Entry{ID: "7", Tenant: "ada", Text: "It rains.", Payload: "wet"}); err != nil {
		t.Fatal(err)
	}
	if err := index.SaveFile(path); err != nil {
		t.Fatal(err)
	}

	args := []string{"search", "-json", "-index", path, "It rains."}
	execute(t, "", args).expect(t, exitBadInput, "-tenant")
	execute(t, "", append(args, "-tenant", "ada", "-group", "intent")).expect(t, exitBadInput, "no groups")
	contains(t, succeed(t, "", append(args, "-tenant", "ada")...), `{"id":"7",`, `"payload":"wet"`)
}

func TestQueriesNeedNotHaveTheTextsLayout(t *testing.T) {
	texts := tempFile(t, "texts", "key;title;body\nT1;Printer;It jams.\nT2;Lift;It is slow, at times.\n")
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	fmt.Fprint(zipper, "\nLift, slow\n")
	zipper.Close()

	for _, queries := range []string{"\nLift, slow; again\n", "body;title\nslow;Lift\n", "\n" + `{"text":"Lift, slow"}`, zipped.String()} {
		out := succeed(t, queries, "similar", "-k", "1", "-columns", "title,body", "-id", "key", "-header", "yes", "-delimiter", ";", "-queries", "-", texts)
		if !strings.HasPrefix(out, "2\t3\tT2\t") || strings.Count(out, "\n") != 1 {
			t.Errorf("%q: got %q", queries, out)
		}
	}
	execute(t, "id,title,description\n1,a b,c d\n", []string{"similar", "-queries", "-", faqFile}).expect(t, exitBadInput, "-query-columns")
}

func TestSearchMetrics(t *testing.T) {
	texts := tempFile(t, "texts", "key,text\nA,The lift is slow.\nB,The printer jams.\n")
	const queries = "%s\tThe lift is slow.\n%[1]s\tThe printer jams again.\ngone\tWho painted it?\n\tSnow is due.\n%[1]s\ta b c d e f g\n"
	for answer, flags := range map[string][]string{"A": {"-id", "key"}, "2": nil} {
		o := execute(t, "right\ttext\n"+fmt.Sprintf(queries, answer),
			append([]string{"search", "-json", "-skip-bad", "-max-tokens", "6", "-metrics", "-min-score", "0", "-answer", "right", "-queries", "-", texts}, flags...))
		o.expect(t, 0, "not among the texts", "line 6")
		m := decode[searchMetricsJSON](t, o.stdout)[0]
		if m.InScope != 2 || m.OutOfScope != 2 || m.Top1 != 0.5 || m.MRR != 0.75 || m.Given.Accuracy != 0.25 || m.Best.Accuracy != 0.75 {
			t.Errorf("got %s", o.stdout)
		}
	}
	contains(t, succeed(t, "", "similar", "-metrics", "-group", "intent", "-queries", faqQueries, faqFile), "Out of scope  2\n", "Top 5         100.0%\n", "-min-score 0.")
}

func TestMistakesWithCollections(t *testing.T) {
	for line, want := range map[string]string{
		"similar -queries q texts query":         "-queries takes the place",
		"similar -index i texts query":           "-index takes the place",
		"similar -queries -":                     "only one file",
		"similar -tenant a query":                "needs -index",
		"similar -query-columns a query":         "needs -queries",
		"similar -metrics query":                 "needs -queries",
		"search -metrics -queries q":             "needs -answer",
		"search -precision 0.9 query":            "need -metrics",
		"index":                                  "needs -o",
		"index -o search.go search.go":           "would overwrite",
		"dedupe -o search.go search.go":          "would overwrite",
		"dedupe -against a -priority b":          "does not apply",
		"dedupe -against-columns a":              "needs -against",
		"dedupe -similarity 0.9 -strict":         "no verdicts",
		"dedupe -against dedupe.go -o dedupe.go": "would overwrite",
	} {
		execute(t, "a\n", strings.Fields(line)).expect(t, exitBadUsage, want)
	}

	many := strings.Repeat("Another line.\n", 10_000)
	for line, want := range map[string]string{
		"dedupe -max-text-bytes 10 " + faqFile:                              "larger than the limit",
		"mine -max-text-bytes 100K":                                         "-max-text-bytes",
		"similar -max-text-bytes 100K query":                                "-max-text-bytes",
		"dedupe -max-text-bytes 100K -against - " + faqFile:                 "-max-text-bytes",
		"similar -group topic " + faqFile + " query":                        `"topic" for -group`,
		"similar -metrics -answer a -queries " + faqQueries + " " + faqFile: `"a" for -answer`,
		"dedupe -priority intent " + faqFile:                                "line 2: the -priority",
	} {
		execute(t, many, strings.Fields(line)).expect(t, exitBadInput, want)
	}
}
