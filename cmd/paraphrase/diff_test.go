package main

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"

	"github.com/paraphrase/paraphrase"
)

const oldLease, newLease = "testdata/lease-old.md", "testdata/lease-new.md"

func TestDiff(t *testing.T) {
	brief := succeed(t, "", "diff", oldLease, newLease)
	contains(t, brief, "changed (old line 8, new line 7)\n  < 3. The deposit", "  ! The amounts differ: 30 days and 60 days.\n",
		"reworded, merged (", "removed (old line 16)\n", "added (new line 14)\n")
	if strings.Contains(brief, "one cat") || strings.Contains(brief, "\x1b") {
		t.Errorf("an unchanged sentence or a colour is in:\n%s", brief)
	}
	contains(t, succeed(t, "", "diff", "-all", oldLease, newLease), "same (old line 12, new line 11)\n    4. The tenant may keep one cat.\n")

	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "xterm")
	contains(t, execute(t, "", []string{"diff", oldLease, newLease}, onTerminal).stdout, "within \x1b[32;4m60 days\x1b[0m after")

	lines := succeed(t, "", "diff", "-json", oldLease, newLease)
	contains(t, lines, `{"kind":"added","old":"","new":"7. Guests may stay for up to two weeks.","new_place":{"line":14,"sentences":1}`)
	if n := len(decode[paraphrase.DiffEntry](t, lines)); n != 15 {
		t.Errorf("-json printed %d entries, want 15", n)
	}

	windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(readFile(t, oldLease), "\n", "\r\n"))
	if err != nil || succeed(t, windows, "diff", "-json", "-", newLease) != lines {
		t.Errorf("UTF-16 with CRLF gives another result (error %v)", err)
	}
}

func TestDiffExitCode(t *testing.T) {
	before := tempFile(t, "old.txt", "He bought a car. The roads were icy that day.")
	for after, status := range map[string]int{
		"He bought a car.\nThe roads were icy that day.":   0,
		"The roads were icy that day. He purchased a car.": 0,
		"He bought two cars. The roads were icy that day.": 1,
		"He bought a car.": 1,
		"He bought a car. The roads were icy that day. Tea time.": 1,
		"": 1,
	} {
		o := execute(t, after, []string{"diff", "-exit-code", before, "-"})
		o.expect(t, status)
		if o.stdout != succeed(t, after, "diff", before, "-") {
			t.Errorf("-exit-code changed the output for %q", after)
		}
	}
	contains(t, succeed(t, "", "diff", "-exit-code", tempFile(t, "empty", ""), "-"), "both documents are empty")
}

func TestDiffRefusals(t *testing.T) {
	for _, c := range []struct {
		line    string
		status  int
		message string
	}{
		{oldLease, exitBadUsage, "diff takes OLD NEW"},
		{"- -", exitBadUsage, "only one file"},
		{"-html " + newLease + " - " + newLease, exitBadUsage, "would overwrite the input"},
		{"missing.md -", exitBadInput, "missing.md: no such file"},
		{"-max-document-bytes 100 - " + newLease, exitBadInput, newLease + ": the document: too long: above the limit of 100 bytes (-max-document-bytes)"},
		{"-max-sentences 5 - " + newLease, exitBadInput, "new version: too long: above the limit of 5 sentences (-max-sentences)"},
	} {
		execute(t, "", strings.Fields("diff "+c.line)).expect(t, c.status, c.message)
	}
}

func TestDiffKeepsTextAsText(t *testing.T) {
	const markup = `<script>alert(1)</script><img src=x onerror="go()">`
	same := strings.Repeat("Nothing happens here. ", 10)
	before := tempFile(t, "<b>old.md", same+"Type \x1b[2J and "+markup+" 5 times.\n\n```\n"+markup+"\n```")
	after := same + "Type \x1b[2J and " + markup + " 6 times."
	path := filepath.Join(t.TempDir(), "page.html")
	if printed := succeed(t, after, "diff", "-html", path, before, "-"); strings.Contains(printed, "\x1b") || !strings.Contains(printed, "<U+001B>") {
		t.Errorf("the escape was not spelt out: %q", printed)
	}

	page, err := html.Parse(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	var shown strings.Builder
	for node := range page.Descendants() {
		if node.Type == html.TextNode {
			shown.WriteString(node.Data)
		} else if node.Data == "script" || node.Data == "img" || node.Data == "b" {
			t.Errorf("the page has the element %s", node.Data)
		}
	}
	contains(t, shown.String(), markup+" 5 times.", markup+" 6 times.", "<b>old.md", "8 sentences are the same")
	if n := strings.Count(shown.String(), "Nothing happens here."); n != 20 {
		t.Errorf("the page shows the repeated sentence %d times, want 20", n)
	}
}

func TestMarkDifferences(t *testing.T) {
	before, after := markDifferences(paraphrase.DiffEntry{
		Old: "Zoë pays $1,200 each month.", New: "Zoë must now pay $1,300 each month.",
		Reasons: []paraphrase.Reason{{A: []paraphrase.Span{{Start: 10, End: 16}}}},
	})
	var got strings.Builder
	for _, part := range append(before, after...) {
		got.WriteString(map[role]string{"": part.Text, roleDiffers: "[" + part.Text + "]", roleConflict: "{" + part.Text + "}"}[part.Role])
	}
	if want := "Zoë [pays] {$1,200} each month.Zoë [must now pay] $[1,300] each month."; got.String() != want {
		t.Errorf("got %s, want %s", got.String(), want)
	}
}
