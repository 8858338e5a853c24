package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestDedupeKeepsTheFilesFormat(t *testing.T) {
	// Angle brackets mark the duplicate.
	for _, marked := range []string{
		"The baker bought a ladder.\n\n«The baker purchased a ladder.\n»=1+1",
		"\ufeffkey;text;note\r\n1;The baker bought a ladder.;\"a\r\nb\"\r\n«2;\"The baker bought a ladder.\";\r\n»3;Snow is due.;=1+1\r\n",
		`{"text": "The baker bought a ladder.", "n": 1.0}` + "\n«" + `{"text":"The baker purchased a ladder."}` + "\n»",
		`["Caf` + "\xe9" + ` is shut."«, "Caf` + "\xe9" + ` is shut."», "Snow is due."]`,
	} {
		before, rest, _ := strings.Cut(marked, "«")
		dropped, after, _ := strings.Cut(rest, "»")
		if got := succeed(t, before+dropped+after, "dedupe"); got != before+after {
			t.Errorf("got %q, want %q", got, before+after)
		}
	}
}

func TestDedupeNamesTheRowThatStays(t *testing.T) {
	output := filepath.Join(t.TempDir(), "clean.csv")
	o := execute(t, tickets, []string{"dedupe", "-json", "-column", "summary", "-id", "key", "-o", output})
	o.expect(t, 0, "kept 2 of 4 rows")
	contains(t, o.stdout, `{"line":2,"id":"T1","keep":true,"duplicate_of":null,`, `{"line":6,"id":"T4","keep":false,"duplicate_of":2,"probability":1,`)
	want, _, _ := strings.Cut(tickets, "T3")
	if got := readFile(t, output); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDedupeByPriority(t *testing.T) {
	for _, c := range [][2]string{{"9", "10"}, {"", "-3"}, {"2024-12-31", "2025-01-01 08:00"}, {"2025-01-01T09:00:00+02:00", "2025-01-01T08:00:00.5Z"}} {
		winner := c[1] + ",It rains!\n"
		if got := succeed(t, "rank,text\n"+c[0]+",It rains.\n"+winner, "dedupe", "-priority", "rank"); got != "rank,text\n"+winner {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestDedupeAgainstAnotherFile(t *testing.T) {
	test := tempFile(t, "test.txt", "\nWhich river did you cross?\n")
	args := []string{"dedupe", "-column", "summary", "-against", test}
	if got, want := succeed(t, tickets, args...), strings.Replace(tickets, "T2,Which river did you cross?\n", "", 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	contains(t, succeed(t, tickets, append(args, "-json")...), `{"line":3,"keep":false,"duplicate_of":2,`)

	long := tempFile(t, "long.txt", "Go.\n"+strings.Repeat("x", 2000)+"\n")
	execute(t, "Stop.\n", []string{"dedupe", "-max-tokens", "10", "-against", long}).expect(t, exitBadInput, "long.txt: line 2")
}

func TestDedupeBySimilarityIgnoresFacts(t *testing.T) {
	const first, second = "Send 5 boxes to Oslo.\n", "Send 50 boxes to Oslo.\n"
	if succeed(t, first+second, "dedupe") != first+second || succeed(t, first+second, "dedupe", "-similarity", "0.8") != first {
		t.Error("only similarity should drop the second")
	}
	o := execute(t, first+second, []string{"dedupe", "-max-tokens", "3"})
	if o.expect(t, 0, "2 rows could not be judged"); o.stdout != first+second {
		t.Errorf("got %q", o.stdout)
	}
}
