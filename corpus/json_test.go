package corpus

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

func sampleFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// showTexts gives each text after its line number.
func showTexts(texts []Text) (shown []string) {
	for _, entry := range texts {
		shown = append(shown, fmt.Sprint(entry.Line, " ", entry.Text))
	}
	return shown
}

func TestJSONListsOfTexts(t *testing.T) {
	for _, c := range []struct {
		file string
		want []string
	}{
		{sampleFile(t, "array-brace.json"), []string{"1 He bought a car.", "3 He purchased an automobile.", "5 It rains."}},
		{sampleFile(t, "strings.jsonl"), []string{"1 He doesn’t like the café.", "2 He does not like the café.", "3 It rains.\nIt pours."}},
		{`["Café.", "Say \"two\"."]` + "\n", []string{"1 Café.", `2 Say "two".`}},
		{"[\n  \"One.\",\n\n  \"Café.\"\n]\n", []string{"2 One.", "4 Café."}},
		{"[\"One.\",\n \"Two.\"]\n", []string{"1 One.", "2 Two."}},
		{"[\"One.\"]\n[\"Two.\"]\n", []string{"1 One.", "2 Two."}},
		{`[{"text":"One."},{"text":"Two."}]` + "\n" + `[{"text":"Three."}]` + "\n", []string{"1 One.", "2 Two.", "3 Three."}},
		{"{\n  \"text\": \"One.\"\n}\n{\n  \"text\": \"Two.\"\n}\n", []string{"1 One.", "4 Two."}},
		{"[[\"id\", \"text\"],\n [7, \"One.\"]]\n", []string{"2 One."}},
		{"```json\n[{\"text\": \"One.\"}]\n```\n", []string{"2 One."}},
		{"// May\n[\"One.\", \"Two.\"]\n", []string{"2 One.", "3 Two."}},
		{"[]\n", nil},

		// These only look like JSON.
		{"[1]\n[2]\n", []string{"1 [1]", "2 [2]"}},
		{"[\"Yes\", \"No\"] are the choices.\n", []string{`1 ["Yes", "No"] are the choices.`}},
		{"[[Main Page]] has moved.\n", []string{"1 [[Main Page]] has moved."}},
		{"\"C:\\Users\"\n\"C:\\new\"\n", []string{`1 C:\Users`, `2 C:\new`}},
		{"\"text\"\n\"C:\\new\"\n", []string{`2 C:\new`}},
	} {
		for form, file := range savedForms(c.file) {
			texts, err := ReadTexts(iotest.OneByteReader(strings.NewReader(file)), Settings{})
			for i := range texts {
				if form == "blank lines" {
					texts[i].Line -= 2
				}
			}
			if diff := cmp.Diff(c.want, showTexts(texts)); err != nil || diff != "" {
				t.Errorf("%q, %s: error %v\n%s", c.file, form, err, diff)
			}
		}
	}
}

func TestJSONStringsBeyondTheLookAhead(t *testing.T) {
	texts, err := ReadTexts(strings.NewReader(strings.Repeat("\"Tea.\"\n", lookAheadLines)+`"Caf\u00e9."`), Settings{})
	if err != nil || texts[lookAheadLines].Text != "Café." {
		t.Errorf("got %v, error %v", texts[min(len(texts), lookAheadLines):], err)
	}
}

func TestJSONPairs(t *testing.T) {
	const car = "He bought a car.|He purchased an automobile."
	checkPairs(t, sampleFile(t, "array.json"), Settings{}, car+"|?")
	checkPairs(t, sampleFile(t, "array-label-first.jsonl"), Settings{}, car+"|1", "It rains.|A dog barks.|0")
	checkPairs(t, `["a b", "c d"]`, Settings{}, "a b|c d|?")
	checkPairs(t, `[["a b", "c d", 1], ["e f", "g h", 0]]`, Settings{}, "a b|c d|1", "e f|g h|0")
	checkPairs(t, "[\"s1\", \"s2\"]\n[\"a b\", \"c d\"]\n", Settings{}, "a b|c d|?")

	var skipped []int
	skip := Settings{MaxLineBytes: 40, Skip: func(e *RowError) { skipped = append(skipped, e.Line) }}
	checkPairs(t, `[{"s1":"a","s2":"b"}, 7, {"s1":"`+strings.Repeat("long ", 9)+`"}, {"s1":"c","s2":"d"}]`, skip, "a|b|?", "c|d|?")
	if fmt.Sprint(skipped) != "[2 3]" {
		t.Errorf("skipped %v", skipped)
	}
}

func TestJSONArrayMayBeLongerThanALine(t *testing.T) {
	records := make([]map[string]string, 30000)
	for i := range records {
		records[i] = map[string]string{"sentence1": fmt.Sprint("Text ", i), "sentence2": "Another <text>."}
	}
	file, err := json.Marshal(records)
	if err != nil || len(file) < 1<<20 {
		t.Fatal(len(file), err)
	}

	pairs, err := ReadPairs(strings.NewReader(string(file)), Settings{})
	if err != nil || len(pairs) != len(records) {
		t.Fatal(len(pairs), err)
	}
	for i, p := range pairs {
		if p.A != records[i]["sentence1"] || p.B != records[i]["sentence2"] || p.Line != i+1 {
			t.Fatalf("record %d is %+v", i+1, p)
		}
	}
}

func TestBadJSONDocuments(t *testing.T) {
	const start = "[\n{\"text\": \"a\"},\n{\"text\": \"b\"}"
	for file, want := range map[string]string{
		start:                       "line 3: the JSON is cut short after 2 records",
		start + ",\n{\"text\": \"c": "line 4: the JSON is cut short",
		start + ",\n]":              "line 4: the JSON is malformed after 2 records",
		start + "\n{}]":             "line 4: the JSON is malformed",
		start + "]\nThe end.":       "line 4: the JSON is malformed",
		`["a", "b",]`:               "line 1: the JSON is malformed",
		`[{"text": "a"},]`:          "line 1: the JSON is malformed",
		start + "]\n7":              "line 4: a value stands outside",
		"{\n\"data\": [\"a\"]\n}":   "one JSON object",
	} {
		_, err := ReadTexts(strings.NewReader(file), Settings{Skip: func(*RowError) {}})
		checkError(t, file, err, want)
	}

	_, err := ReadTexts(io.MultiReader(strings.NewReader(start+",\n{\"text\": \""), &endless{text: "more words "}), Settings{})
	checkError(t, "an endless record", err, "longer than 1048576 bytes")
}
