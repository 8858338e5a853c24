package corpus

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

func TestTextLists(t *testing.T) {
	for _, c := range []struct {
		file     string
		settings Settings
		want     []string // each text after its line number
	}{
		{"One, two.\n\n  Café; tea. \n", Settings{}, []string{"1 One, two.", "3 Café; tea."}},
		{"\"Stop, he said.\nShe said go.\"\n", Settings{}, []string{`1 "Stop, he said.`, `2 She said go."`}},
		{"\"Stop.\"\nGo, then.\n", Settings{}, []string{`1 "Stop."`, "2 Go, then."}},
		{"Question, please\nWhy not?\nWho knows?\n", Settings{}, []string{"1 Question, please", "2 Why not?", "3 Who knows?"}},
		{"\"One, two.\"\nThree.\n\"Say \"\"four\"\".\"\n", Settings{}, []string{"1 One, two.", "2 Three.", `3 Say "four".`}},
		{"Text\n\"One.\nTwo.\"\nThree.\n", Settings{}, []string{"2 One.\nTwo.", "4 Three."}},
		{"key,text\n", Settings{}, nil},
		{"Text\nThree.\n", Settings{Header: new(false)}, []string{"1 Text", "2 Three."}},
		{"Tickets\nThree.\n", Settings{Header: new(true)}, []string{"2 Three."}},
		{"Export\nid,Question,answer\n7,\"Why, though?\",Because.\n8,How?,So.\n", Settings{}, []string{"3 Why, though?", "4 How?"}},
		{"id;summary\n7;One, two.\n", Settings{Columns: []string{"summary"}}, []string{"2 One, two."}},
		{"summary\nOne, two.\nThree, four.\n", Settings{Columns: []string{"summary"}}, []string{"2 One, two.", "3 Three, four."}},
		{"7\tOne.\n8\tTwo.\n", Settings{Columns: []string{"2"}}, []string{"1 One.", "2 Two."}},
		{"{\"id\":7,\"text\":\"One.\"}\n{\"id\":8,\"text\":\"Two.\"}\n", Settings{}, []string{"1 One.", "2 Two."}},
		{"[urgent] Help.\n{name} has left.\n", Settings{}, []string{"1 [urgent] Help.", "2 {name} has left."}},
	} {
		for form, file := range savedForms(c.file) {
			texts, err := ReadTexts(strings.NewReader(file), c.settings)
			var got []string
			for _, entry := range texts {
				if form == "blank lines" {
					entry.Line -= 2
				}
				got = append(got, fmt.Sprint(entry.Line, " ", entry.Text))
			}
			if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
				t.Errorf("%q, %s: error %v\n%s", c.file, form, err, diff)
			}
		}
	}
}

func TestBadTextLists(t *testing.T) {
	for file, want := range map[string]string{
		"sentence1\tsentence2\na b\tc d\n":    "Settings.Columns",
		"{\"id\":1,\"summary\":\"a\"}\n":      `the columns are "id", "summary"`,
		"{\"text\":\"a\"}\n{\"text\":[1]}\n":  `line 2: the value in column "text" is not text`,
		"{\"text\":\"a\"}\n{\"text\":\"b\n":   "line 2: not a JSON object",
		"\xcf\xf0\xe8\xe2\xe5\xf2\n":          "line 1: invalid UTF-8",
		"caf\xe9\ncaf\xc3\xa9\n":              "line 2: earlier lines are in Windows-1252",
		"It\xe2\x80\x99s cut short: \xe2\x80": "line 1: invalid UTF-8 at byte 19",
	} {
		_, err := ReadTexts(strings.NewReader(file), Settings{})
		checkError(t, file, err, want)
	}
}

func TestTreeFiles(t *testing.T) {
	for form, file := range savedForms("(S (A café))\n\n-1\t(T b)\n") {
		trees, err := ReadTrees(strings.NewReader(strings.TrimPrefix(file, "\n \n")), Settings{})
		if err != nil || fmt.Sprint(trees) != "[{(S (A café))  1} {(T b) -1 3}]" {
			t.Errorf("%s: got %v, %v", form, trees, err)
		}
	}
	for file, want := range map[string]string{
		"(S a)\n(S (X a)\n":            "line 2: tree: offset",
		"S (A a))\n":                   "offset 7",
		"S (A a) (B b)\n":              "after the end",
		"a sentence (with brackets)\n": "starts with '('",
		"(S a b c)\n":                  "MaxNodes",
		"1 |BT| (S a) |ET|\n":          "KeLP",
	} {
		_, err := ReadTrees(strings.NewReader(file), Settings{Trees: tree.Codec{MaxNodes: 3}})
		checkError(t, file, err, want)
	}
}

func FuzzTexts(f *testing.F) {
	for _, file := range []string{"a\n\"b, c\"\n", "id,text\n1,\"a\nb\"\n", "{\"text\":\"a\"}\n", "text\r\"a\rb\"\r"} {
		f.Add(file, uint8(0))
	}
	f.Fuzz(func(t *testing.T, file string, options uint8) {
		s := Settings{Quoting: Quoting(options % 3), MaxLineBytes: 200}
		if options&4 != 0 {
			s.Skip = func(*RowError) {}
		}
		if options&8 != 0 {
			s.Header = new(options&16 != 0)
		}
		if options&32 != 0 {
			s.Columns = []string{"2"}
		}
		for entry, err := range ScanTexts(strings.NewReader(file), s) {
			if err == nil && text.Check(entry.Text) != nil {
				t.Fatalf("got %+v", entry)
			}
		}
	})
}
