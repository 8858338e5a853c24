package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestFlagsMayComeAnywhere(t *testing.T) {
	for _, c := range []struct {
		line, id  string
		json      bool
		arguments []string
	}{
		{"a b -json", "", true, []string{"a", "b"}},
		{"a --id key b", "key", false, []string{"a", "b"}},
		{"- -id=key -json", "key", true, []string{"-"}},
		{"a -id -json", "-json", false, []string{"a"}},
		{"-id -- a -json", "--", true, []string{"a"}},
		{"a -5", "", false, []string{"a", "-5"}},
		{"a --", "", false, []string{"a", "--"}},
		{"-- a -json", "", false, []string{"a", "-json"}},
		{"a -json -- -id", "", true, []string{"a", "-id"}},
	} {
		var o options
		f := newFlags("test")
		o.jsonFlag(f)
		o.idFlag(f)
		err := f.parse(strings.Fields(c.line))
		if err != nil || o.json != c.json || o.idColumn != c.id || !slices.Equal(f.Args(), c.arguments) {
			t.Errorf("%s: -json %v, -id %q, arguments %q, error %v", c.line, o.json, o.idColumn, f.Args(), err)
		}
	}

	if succeed(t, "", "compare", "It rains.", "It pours.", "-explain") != succeed(t, "", "compare", "-explain", "It rains.", "It pours.") {
		t.Error("-explain does something else after the texts")
	}
	contains(t, succeed(t, "", "score", "pairs.tsv", "-h"), "Usage: paraphrase score")
	execute(t, "", []string{"compare", "a", "b", "-threshold"}).expect(t, exitBadUsage, "needs an argument")
}

func TestCellsAreNeverFormulas(t *testing.T) {
	for _, formula := range []string{"=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", " =1", `"=1"`, "＝1"} {
		if got := cell(formula); got != "'"+formula {
			t.Errorf("%q became %q", formula, got)
		}
	}
	for _, plain := range []string{"", "-0.25", "+1", "-1e-3", "1+1=2", `"Stop."`} {
		if got := cell(plain); got != plain {
			t.Errorf("%q became %q", plain, got)
		}
	}

	const formula = `=HYPERLINK("x")`
	list := "id\ttext\n@1\t" + formula + "\n@2\t" + formula + "\n"
	for _, args := range [][]string{{"mine"}, {"mine", "-groups"}, {"search", "link"}, {"similar", "-group", "id", "link"}} {
		contains(t, succeed(t, list, append(args, "-id", "id")...), "\t'@1\t", "\t'"+formula+"\n")
	}
	if got := decode[matchJSON](t, succeed(t, list, "search", "-json", "link")); got[0].Text != formula {
		t.Errorf("JSON changed the text to %q", got[0].Text)
	}
}

func TestReadOnlyOutputIsRefusedBeforeTheWork(t *testing.T) {
	path := tempFile(t, "old", "precious")
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	execute(t, "not even trees", []string{"gram", "-o", path}).expect(t, exitBadInput, "-o "+path, "read-only")
}
