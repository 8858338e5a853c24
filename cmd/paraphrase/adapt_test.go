package main

import (
	"encoding/csv"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const intentsFile = "testdata/intents.csv"

func TestAdaptToLabeledTexts(t *testing.T) {
	model := filepath.Join(t.TempDir(), "shop.model")
	contains(t, succeed(t, "", "adapt", "-group", "intent", "-o", model, intentsFile), "before", "after", "95% interval", "adapted verdicts and similarity")
	report := decode[adaptJSON](t, succeed(t, "", "adapt", "-json", "-group", "intent", "-o", model, intentsFile))[0]

	type accuracy struct{ Accuracy float64 }
	evaluate := func(model string) float64 {
		return decode[accuracy](t, succeed(t, "", "eval", "-json", "-model", model, "-group", "intent", intentsFile))[0].Accuracy
	}
	if before, after := evaluate("default"), evaluate(model); !report.Adapted || before != report.Before || after <= before {
		t.Errorf("report %+v, but eval gives %v and %v", report, before, after)
	}
	contains(t, succeed(t, "", "train", "-recipe", "lk", "-pairs", "20", "-group", "intent", "-o", model, intentsFile), "20 pairs")
}

func TestAdaptKeepsTheOriginalIfItCannotDoBetter(t *testing.T) {
	model := filepath.Join(t.TempDir(), "same.model")
	execute(t, pairHeader+toyRows, []string{"adapt", "-o", model}).expect(t, 0, "did not help")
	if succeed(t, toyRows, "score", "-json", "-model", model) != succeed(t, toyRows, "score", "-json") {
		t.Error("the model that was written is not the original")
	}
}

func TestPickThenAdapt(t *testing.T) {
	records, err := csv.NewReader(strings.NewReader(readFile(t, intentsFile))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	intents := map[string]string{}
	for _, r := range records {
		intents[r[0]] = r[1]
	}

	model, table := filepath.Join(t.TempDir(), "m"), filepath.Join(t.TempDir(), "picks.csv")
	succeed(t, "", "pick", "-pairs", "24", "-column", "text", "-o", table, intentsFile)
	execute(t, "", []string{"adapt", "-o", model, table}).expect(t, exitBadInput, "no pair has a label")

	rows, err := csv.NewReader(strings.NewReader(readFile(t, table))).ReadAll()
	if err != nil || len(rows) != 25 {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	for _, row := range rows[1:23] {
		row[2] = "0"
		if intents[row[0]] == intents[row[1]] {
			row[2] = "1"
		}
	}
	var filled strings.Builder
	if err := csv.NewWriter(&filled).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	o := execute(t, filled.String(), []string{"adapt", "-o", model})
	o.expect(t, 0, "left out 2 pairs")
	contains(t, o.stdout, "22 pairs")
}

func TestPickedTextsStayText(t *testing.T) {
	table := succeed(t, "=HYPERLINK(1)\nred \x1b[31m link\n", "pick")
	if !strings.Contains(table, "'=HYPERLINK") || strings.Contains(table, "\x1b") {
		t.Errorf("got %q", table)
	}
	if p := decode[pickedJSON](t, succeed(t, "\n=A1\nB2\n", "pick", "-json"))[0]; p.A != 2 || p.B != 3 || p.Sentence1 != "=A1" {
		t.Errorf("got %+v", p)
	}
}

func TestAdaptAndPickNameTheFault(t *testing.T) {
	model, intents := filepath.Join(t.TempDir(), "m"), readFile(t, intentsFile)
	long := strings.Repeat("word ", 30) + ",login\n"
	for _, c := range []struct {
		stdin, line string
		status      int
		want        string
	}{
		{pairHeader + "a\tb\t1\nc\td\t0\n", "adapt", exitBadInput, "at least 16"},
		{pairHeader + strings.ReplaceAll(toyRows, "\t0\n", "\t1\n"), "adapt", exitBadInput, "both positive and negative"},
		{pairHeader + toyRows, "adapt -max-text-bytes 1K", exitBadInput, "-max-text-bytes"},
		{intents, "adapt -group intent -max-text-bytes 1K", exitBadInput, "-max-text-bytes"},
		{intents, "pick -max-text-bytes 1K", exitBadInput, "-max-text-bytes"},
		{intents, "adapt -group topic", exitBadInput, "topic"},
		{intents + long, "adapt -group intent -max-tokens 20", exitBadInput, "line 62"},
		{intents + long, "adapt -group intent -max-tokens 20 -skip-bad", 0, "line 62"},
		{intents + long, "pick -column text -max-tokens 20", exitBadInput, "line 62"},
		{intents + "Let me in.,Login\n", "adapt -group intent", 0, `"login" and "Login" are taken for different groups`},
		{intents + "Hello.,NA\n", "adapt -group intent", 0, `the group "NA"`},
		{intents, "adapt -pairs 20", exitBadUsage, "need -group"},
		{intents, "train -group intent -label 2", exitBadUsage, "takes the place"},
		{intents, "train -entailment folder", exitBadUsage, "-recipe deep"},
	} {
		t.Run(c.line, func(t *testing.T) {
			execute(t, c.stdin, append(strings.Fields(c.line), "-o", model)).expect(t, c.status, c.want)
		})
	}
}

func TestGroupsMayHaveEitherUnicodeForm(t *testing.T) {
	composed := strings.ReplaceAll(readFile(t, intentsFile), ",login", ",caf\u00e9")
	mixed := strings.Replace(composed, "\u00e9", "e\u0301", 3)
	if got, want := succeed(t, mixed, "eval", "-group", "intent"), succeed(t, composed, "eval", "-group", "intent"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAdaptWarnsOfRareParaphrases(t *testing.T) {
	var rows strings.Builder
	for i, row := range slices.Collect(strings.Lines(toyRows)) {
		if i%4 == 2 { // A passive is no longer the same.
			row = strings.Replace(row, "\t1\n", "\t0\n", 1)
		}
		if i > 0 {
			rows.WriteString(row)
		}
	}
	o := execute(t, pairHeader+rows.String(), []string{"adapt", "-forget", "-o", filepath.Join(t.TempDir(), "m")})
	o.expect(t, 0, "-threshold 0.23")
}
