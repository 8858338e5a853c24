package corpus

import (
	"strings"
	"testing"
)

// labelled returns a pair file with the given labels, where "x*" is a look-ahead of x.
func labelled(labels string) string {
	file := "s1,s2,label\n"
	for label := range strings.FieldsSeq(labels) {
		label, many := strings.CutSuffix(label, "*")
		if many {
			file += strings.Repeat("a,b,"+label+"\n", lookAheadLines)
		}
		file += "a,b," + label + "\n"
	}
	return file
}

func TestMinusOneIsAClassAScoreOrNoLabel(t *testing.T) {
	positive := func(names ...string) Settings { return Settings{Positive: names} }
	for _, c := range []struct {
		file     string
		settings Settings
		want     string // the last labels, or part of the error
	}{
		{sampleFile(t, "hf-glue-qqp-test.jsonl"), Settings{}, "???"},
		{sampleFile(t, "hf-glue-qqp-test.jsonl"), Settings{Labels: RequireLabels, Skip: func(*RowError) {}}, "every label is -1"},
		{sampleFile(t, "hf-glue-stsb-test.csv"), Settings{Cutoff: new(4.0)}, "???"},
		{sampleFile(t, "hf-glue-stsb-test.csv"), Settings{Cutoff: new(4.0), Labels: RequireLabels}, "every label is -1"},
		{sampleFile(t, "hf-snli.jsonl"), positive("0"), "10?0"},
		{sampleFile(t, "hf-snli.jsonl"), Settings{Positive: []string{"0"}, Labels: RequireLabels}, `line 3: the -1 in column "label" means that there is no label`},
		{labelled("-1 0 1"), positive("1"), "?01"},
		{labelled("0 2 -1"), Settings{Positive: []string{"0"}, Negative: []string{"2"}}, "10?"},
		{labelled("4.5 -1 2"), Settings{Cutoff: new(4.0)}, "1?0"},
		{labelled("0* -1"), positive("0"), "1?"},
		{labelled("-1*"), Settings{}, "every label is -1"},
		{"s1,s2,label,idx\n" + strings.Repeat("a,b,-1,0\n", 2*lookAheadLines), Settings{}, "???"},
		{labelled("1 -1* 2"), positive("1"), "-1 may mean no label"},

		{labelled("+1 -1"), Settings{}, "10"},
		{labelled("-1 1"), positive("1"), "01"},
		{labelled("-1 1"), Settings{Cutoff: new(0.5)}, "01"},
		{labelled("-1* +1"), Settings{Labels: RequireLabels}, "01"},
		{labelled("-1 -1"), Settings{Positive: []string{"1"}, Negative: []string{"-1"}}, "00"},
		{labelled("-1 0 1"), Settings{Positive: []string{"1"}, Negative: []string{"0", "-1"}}, "001"},
		{labelled("-1 0.9 -0.2"), Settings{Cutoff: new(0.5)}, "010"},
		{labelled("-1 0 2"), Settings{Cutoff: new(0.0)}, "011"},
	} {
		pairs, err := ReadPairs(strings.NewReader(c.file), c.settings)
		if strings.Contains(c.want, " ") {
			checkError(t, c.file, err, c.want)
			continue
		}

		got := ""
		for _, shown := range show(pairs) {
			got += shown[len(shown)-1:]
		}
		if err != nil || !strings.HasSuffix(got, c.want) {
			t.Errorf("%.100q: got %.20s and error %v, want %s", c.file, got, err, c.want)
		}
	}
}

func TestHeadersAreNotPairs(t *testing.T) {
	const rows = "He bought a car.,He purchased an automobile.\nIt rains.,It is raining.\n"
	want := []string{"He bought a car.|He purchased an automobile.|?", "It rains.|It is raining.|?"}
	checkPairs(t, sampleFile(t, "st-anchor.csv"), Settings{}, want...)
	for _, header := range []string{"query,positive", "question,answer", "Old text,New text", "text,simplified", "query,pos"} {
		checkPairs(t, header+"\n"+rows, Settings{}, want...)
	}

	var notes string
	noting := Settings{Note: func(message string) { notes += message }}
	checkPairs(t, "anchor,positive,negative\na b,c d,e f\n", noting, "a b|c d|?")
	checkPairs(t, "Hi,Hello\n"+rows, noting, append([]string{"Hi|Hello|?"}, want...)...)
	checkPairs(t, "New message,New text\nLog in,Sign in\n", Settings{}, "New message|New text|?", "Log in|Sign in|?")
	for _, note := range []string{`ignoring column "negative"`, "taking line 1 for a pair"} {
		if !strings.Contains(notes, note) {
			t.Errorf("%q is not among the notes: %s", note, notes)
		}
	}
}
