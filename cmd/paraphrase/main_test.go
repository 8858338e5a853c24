package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestBadUsage(t *testing.T) {
	for line, want := range map[string]string{
		"":                                  "Usage: paraphrase COMMAND",
		"frobnicate":                        `no command "frobnicate"`,
		"help frobnicate":                   `no command "frobnicate"`,
		"-json compare a b":                 "must come before flags",
		"compare a":                         "was given 1 argument",
		"compare a b c":                     "put quotes around each text",
		"compare a b -jsno":                 "no flag -jsno",
		"compare -nope a b":                 "no flag -nope",
		"compare -threshold 2 a b":          "from 0 to 1",
		"compare -vectors v a b":            "-vectors needs a -model",
		"score -workers -1":                 "0 or more",
		"score -columns a":                  "two columns",
		"score -quoting maybe":              "auto, csv or none",
		"score -max-line-bytes 1T":          "a size such as",
		"eval -cutoff 4 -positive yes":      "not both",
		"train":                             "needs -o FILE",
		"train -o m -recipe magic":          "smk+lk",
		"calibrate -o m -precision 95":      "at most 1",
		"fragments -tau -1":                 "0 or more",
		"mine -groups -max-pairs 3":         "does not apply",
		"search":                            "takes [TEXTS] QUERY",
		"search main_test.go":               "needs a query",
		"search -k 0 q":                     "1 or more",
		"annotate -format xml":              "conllu or tree",
		"gram -lambda 0":                    "above 0",
		"gram -mu NaN":                      "above 0",
		"score -conllu - -":                 "only one file can be standard input",
		"gram -o main_test.go main_test.go": "would overwrite the input",
	} {
		t.Run(line, func(t *testing.T) {
			o := execute(t, "", strings.Fields(line))
			if o.expect(t, exitBadUsage, want, "paraphrase help"); o.stdout != "" {
				t.Errorf("printed %q", o.stdout)
			}
		})
	}
	execute(t, "", []string{"compare", "-5 is cold", "b"}).expect(t, exitBadUsage, "put -- before")
}

func TestBadInputNamesThePlaceAndTheFlag(t *testing.T) {
	model := toyModel(t)
	cut := tempFile(t, "cut.model", readFile(t, model)[:200])
	out := filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		stdin string
		args  []string
		want  []string
	}{
		{"", []string{"compare", " ", "b"}, []string{"first text: empty"}},
		{"", []string{"compare", "a", "b\xff"}, []string{"second text: invalid UTF-8"}},
		{"", []string{"compare", "-max-tokens", "2", "a b c", "b"}, []string{"-max-tokens"}},
		{"", []string{"compare", "-model", cut, "a", "b"}, []string{"cut.model", "truncated"}},
		{"", []string{"compare", "-model", model, "-max-bytes", "10", "a", "b"}, []string{"-max-bytes"}},
		{"", []string{"score", "missing.tsv"}, []string{"missing.tsv"}},
		{"", []string{"score"}, []string{"standard input: there are no pairs"}},
		{pairHeader + "a\tb\t1\nc\n", []string{"score"}, []string{"standard input: line 3", "-skip-bad"}},
		{pairHeader + "a\tb\t1\nc d e\tf\t0\n", []string{"score", "-max-tokens", "2"}, []string{"line 3", "-max-tokens"}},
		{pairHeader + "a\tb\t1\n", []string{"score", "-max-line-bytes", "9"}, []string{"line 1", "-max-line-bytes"}},
		{pairHeader + "a\tb\t4.5\nc\td\t2\n", []string{"eval"}, []string{"-cutoff", "-positive"}},
		{"index\ts1\ts2\n0\ta\tb\n", []string{"eval"}, []string{"no labels", "-label"}},
		{"a b\tc d\te f\n", []string{"eval"}, []string{"-columns"}},
		{"s1,s2\n\"a,b\n", []string{"score"}, []string{"line 2", "-quoting"}},
		{"\xcf\xf0\xe8\xe2\xe5\xf2\n", []string{"annotate"}, []string{"line 1", "-encoding"}},
		{pairHeader + "a\tb\t1\n", []string{"mine"}, []string{"in -column\n"}},
		{"a\nb c d\n", []string{"mine", "-max-tokens", "2"}, []string{"line 2", "-max-tokens"}},
		{"a\nb c d\n", []string{"search", "-max-tokens", "2", "a"}, []string{"line 2", "-max-tokens"}},
		{pairHeader + "a\tb\t1\nc\td\t1\n", []string{"train", "-o", out}, []string{"negative"}},
		{pairHeader + toyRows, []string{"train", "-o", filepath.Join(out, "m")}, []string{"cannot write in its folder"}},
		{"(S a)\n(S (X a)\n", []string{"gram"}, []string{"line 2", "missing ')'"}},
		{"(S a b)\n", []string{"gram", "-max-nodes", "2"}, []string{"-max-nodes"}},
		{"(S (X a))\n", []string{"gram", "-max-depth", "2"}, []string{"-max-depth"}},
		{"(S a)\n(S b)\n", []string{"gram", "-cache-bytes", "31"}, []string{"-cache-bytes"}},
		{"(S a)\n(S" + strings.Repeat(" (A a)", 1100) + ")\n", []string{"gram", "-kernel", "stk", "-lambda", "1"}, []string{"line 2", "overflows", "-lambda"}},
		{"NUM (S a)\n", []string{"gram", "-format", "libsvm"}, []string{"line 1", `"NUM"`}},
		{"(S a)\n", []string{"gram", "-kernel", "sptk", "-vectors", tempFile(t, "v", "99999999999 300\n")}, []string{"-max-bytes", "-vector-words"}},
	} {
		t.Run(strings.Join(c.want, " "), func(t *testing.T) {
			o := execute(t, c.stdin, c.args)
			o.expect(t, exitBadInput, c.want...)
			if strings.Count(o.stderr, "paraphrase: ") != 1 || strings.Contains(o.stderr, "Settings") || strings.Contains(o.stderr, "corpus:") {
				t.Errorf("the library's words show through: %s", o.stderr)
			}
		})
	}
}

func TestHelpAndManualCoverEveryFlag(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	var manual string
	for _, page := range pages {
		manual += readFile(t, page)
	}
	defined := map[string]bool{}
	for _, c := range commands {
		var s *session
		o := execute(t, "", []string{"help", c.name}, func(started *session) { s = started })
		if o.status != 0 || o.stderr != "" || o.stdout != succeed(t, "", c.name, "-h") {
			t.Errorf("%s: %+v", c.name, o)
		}
		contains(t, succeed(t, "", "help"), c.summary)
		contains(t, manual, "## "+c.name+"\n")
		s.flags.VisitAll(func(f *flag.Flag) {
			defined["-"+f.Name] = true
			contains(t, o.stdout, "  -"+f.Name+" ")
			if !strings.Contains(manual, "`-"+f.Name+" ") && !strings.Contains(manual, "`-"+f.Name+"`") {
				t.Errorf("the manual lacks %s -%s", c.name, f.Name)
			}
		})
		for line := range strings.Lines(o.stdout) {
			if len(line) > 81 {
				t.Errorf("too wide: %s", line)
			}
		}
	}
	for setting, name := range flagFor {
		if !defined[name] {
			t.Errorf("%s is said to be set by %s, which is no flag", setting, name)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestWriteErrorsAreReported(t *testing.T) {
	for stdin, args := range map[string][]string{
		"":                           {"compare", "a", "b"},
		toyRows:                      {"eval"},
		strings.Repeat(toyRows, 20):  {"score", "-json"},
		"(S a)\n":                    {"gram"},
		"It rains.\nIt rains.\n":     {"mine"},
		strings.Repeat("Go.\n", 999): {"annotate"},
		"It pours.\n":                {"dedupe"},
		"Refund.\n":                  {"similar", "-queries", "-", faqFile},
	} {
		execute(t, stdin, args, func(s *session) { s.out = bufio.NewWriter(labeledWriter{fullDisk{}}) }).
			expect(t, exitBadInput, "cannot write the results: no space left")
	}
}

// interrupter ends the context when it is first read or written, and then
// blocks reads as an idle terminal does.
type interrupter struct {
	cancel context.CancelFunc
	done   <-chan struct{}
}

func (i interrupter) Read([]byte) (int, error) {
	i.cancel()
	<-i.done
	return 0, io.EOF
}

func (i interrupter) Write(p []byte) (int, error) {
	i.cancel()
	return len(p), nil
}

func TestInterruptionLeavesFilesIntact(t *testing.T) {
	existing := tempFile(t, "old", "precious")
	for line, stdin := range map[string]string{
		"train -o": toyRows, "calibrate -o": toyRows, "eval -html": toyRows, "gram -o": strings.Repeat("(S a)\n", 9),
		"index -o": "It rains.\nIt pours.\n", "dedupe -o": "It rains.\nIt pours.\n",
	} {
		for _, whileReading := range []bool{true, false} {
			ctx, cancel := context.WithCancel(t.Context())
			execute(t, stdin, append(strings.Fields(line), existing), func(s *session) {
				if s.ctx = ctx; whileReading {
					s.stdin = interrupter{cancel, t.Context().Done()}
				} else {
					s.progress.terminal = interrupter{cancel: cancel} // at the first sign of progress
				}
			}).expect(t, exitInterrupted, "interrupted")
			cancel()
			if left, _ := os.ReadDir(filepath.Dir(existing)); len(left) != 1 || readFile(t, existing) != "precious" {
				t.Fatalf("%s left %v", line, left)
			}
		}
	}
}

func TestProgressAndColourNeedATerminal(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	compare, eval := []string{"compare", "-explain", "It works.", "It does not work."}, []string{"eval"}
	if o := execute(t, toyRows, eval); o.stderr != "" {
		t.Errorf("progress without a terminal: %q", o.stderr)
	}
	contains(t, execute(t, toyRows, eval, onTerminal).stderr, "\r", "scoring")
	contains(t, execute(t, "", compare, onTerminal).stdout, "\x1b[")
	plain := succeed(t, "", compare...)
	t.Setenv("NO_COLOR", "1")
	if o := execute(t, "", compare, onTerminal); o.stdout != plain || strings.Contains(plain, "\x1b") {
		t.Errorf("got %q under NO_COLOR and %q without a terminal", o.stdout, plain)
	}
}

func TestUsersTextCannotControlTheTerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	const hostile = "The \x1b[2Jdog \u009b31m barked\a \u202eloudly\x7f at strange men near old barns."
	list, pairs := hostile+"\n"+hostile+"\n", pairHeader+hostile+"\tIt barked.\t1\n"
	for _, c := range []struct {
		stdin string
		args  []string
	}{
		{"", []string{"compare", "-explain", hostile, "It barked."}},
		{"", []string{"compare", "-explain", "-json", hostile, "It barked."}},
		{pairs, []string{"score", "-id", "1"}},
		{pairs, []string{"fragments"}},
		{pairs, []string{"fragments", "-json"}},
		{list, []string{"mine"}},
		{list, []string{"mine", "-groups"}},
		{list, []string{"search", "dog"}},
		{pairs, []string{"similar", "-column", "sentence2", "-group", "sentence1", "dog"}},
		{list, []string{"dedupe"}},
		{list, []string{"dedupe", "-json"}},
		{list, []string{"annotate"}},
		{list, []string{"annotate", "-format", "tree"}},
		{"", []string{"score", hostile}},
	} {
		o := execute(t, c.stdin, c.args, func(s *session) { s.setTerminals(false, true, false) })
		all := o.stdout + o.stderr
		if !strings.Contains(all, "strange") || strings.ContainsAny(all, "\x1b\u009b\a\u202e\x7f") {
			t.Errorf("%q printed %q", c.args, all)
		}
	}
	if got := decode[matchJSON](t, succeed(t, list, "search", "-json", "dog")); got[0].Text != hostile {
		t.Errorf("JSON changed the text to %q", got[0].Text)
	}
}

func TestSizeFlag(t *testing.T) {
	for value, want := range map[string]int{"4096": 4096, "3k": 3 << 10, "512MB": 512 << 20, "1GiB": 1 << 30, "0": 0, "M": 0, "1.5G": 0, strconv.Itoa(1<<30) + "0000G": 0} {
		f, got := newFlags("test"), 0
		f.size(&got, "size", "", "")
		if err := f.Set("size", value); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s: got %d, %v; want %d", value, got, err, want)
		}
	}
}
