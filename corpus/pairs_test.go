package corpus

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase/text"
)

// show gives a pair as "A|B|1", with ? for no label.
func show(pairs []Pair) (shown []string) {
	for _, p := range pairs {
		label := "?"
		if p.Labeled {
			label = map[bool]string{true: "1", false: "0"}[p.Label]
		}
		shown = append(shown, strings.Join(append([]string{p.A, p.B, label}, p.Extra...), "|"))
	}
	return shown
}

func checkPairs(t *testing.T, file string, s Settings, want ...string) {
	t.Helper()
	pairs, err := ReadPairs(iotest.HalfReader(strings.NewReader(file)), s)
	if diff := cmp.Diff(want, show(pairs)); err != nil || diff != "" {
		t.Errorf("%.200q: error %v\n%s", file, err, diff)
	}
}

func checkError(t *testing.T, file string, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "corpus: ") || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q:\ngot  %v\nwant %s", file, err, want)
	}
}

func gzipped(s string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, s)
	w.Close()
	return out.String()
}

func inUTF16(s string, order binary.ByteOrder) string {
	out, _ := binary.Append(nil, order, utf16.Encode([]rune(s)))
	return string(out)
}

// savedForms returns the ways to save a file whose only accented letter is é.
func savedForms(file string) map[string]string {
	crlf := strings.ReplaceAll(file, "\n", "\r\n")
	return map[string]string{
		"plain":             file,
		"no final line end": strings.TrimRight(file, "\n"),
		"CRLF":              crlf,
		"CR":                strings.ReplaceAll(file, "\n", "\r"),
		"CR CR LF":          strings.ReplaceAll(file, "\n", "\r\r\n"),
		"end-of-file mark":  crlf + "\x1a",
		"byte-order mark":   "\ufeff" + file,
		"UTF-16LE":          inUTF16("\ufeff"+crlf, binary.LittleEndian),
		"UTF-16BE":          inUTF16("\ufeff"+file, binary.BigEndian),
		"unmarked UTF-16":   inUTF16(file, binary.LittleEndian),
		"Windows-1252":      strings.ReplaceAll(crlf, "é", "\xe9"),
		"gzip":              gzipped(file),
		"blank lines":       "\n \n" + file + "\n\n",
	}
}

func TestPairLayouts(t *testing.T) {
	const (
		a1, b1 = "Yes, the café is shut.", "The café has closed."
		a2, b2 = "He left.", "He stayed; she left."
	)
	fill := strings.NewReplacer("A1", a1, "B1", b1, "A2", a2, "B2", b2, "→", "\t")
	for name, layout := range map[string]string{
		"plain":                "sentence1→sentence2→label\nA1→B1→1\nA2→B2→0\n",
		"reordered":            "Label→id→Sentence 2→SENTENCE_1\n1→7→B1→A1\n0→8→B2→A2\n",
		"MSRP":                 "Quality→#1 ID→#2 ID→#1 String→#2 String\n1→5→6→A1→B1\n0→7→8→A2→B2\n",
		"Quora":                "id,qid1,qid2,question1,question2,is_duplicate\n0,1,2,\"A1\",B1,1.0\n1,3,4,A2,B2,0.0\n",
		"semicolons":           "text_a;text_b;label\nA1;B1;1,0\nA2;\"B2\";0,0\n",
		"bars":                 "a | b | y\nA1 | B1 | yes\nA2 | B2 | No\n",
		"typed with spaces":    "text1, text2, label\n\"A1\", \"B1\", +1\nA2, B2, -1\n",
		"sep line":             "sep=^\ns1^s2^label\nA1^B1^TRUE\nA2^B2^FALSE\n",
		"Excel tabs":           "sentence1→sentence2→label\n\"A1\"→B1→WAHR\nA2→B2→FALSCH\n",
		"R":                    "\"s1\"→\"s2\"→\"label\"\n\"1\"→\"A1\"→\"B1\"→1\n\"2\"→\"A2\"→\"B2\"→0\n",
		"title":                "Pairs, checked in May,,\n,,\nsentence1,sentence2,label\n\"A1\",B1,1\n,,\nA2,B2,0\n",
		"spare columns":        "→sentence1→sentence2→label→→\n→A1→B1→1→→\n→A2→B2→0\n",
		"joined files":         "sentence1→sentence2→label\nA1→B1→1\nsentence1→sentence2→label\nA2→B2→0\n",
		"unknown names":        "Satz→Umschreibung→gleich\nA1→B1→1\nA2→B2→0\n",
		"no header":            "A1→B1→1\nA2→B2→0\n",
		"label first":          "true→A1→B1\nfalse→A2→B2\n",
		"no header, ids":       "x17,\"A1\",B1,1\nx18,A2,B2,0\n",
		"JSON Lines":           "{\"sentence1\":\"A1\",\"sentence2\":\"B1\",\"label\":true,\"meta\":{}}\n{\"label\":\"0\",\"Sentence2\":\"B2\",\"sentence1\":\"A2\"}\n",
		"Markdown":             "```tsv\nA1→B1→1\nA2→B2→0\n```\n",
		"JSON after a comment": "// May\n{\"q1\":\"A1\",\"q2\":\"B1\",\"y\":1}\n{\"q1\":\"A2\",\"q2\":\"B2\",\"y\":0}\n",
		"JSON arrays":          "[\"A1\",\"B1\",1]\n[\"A2\",\"B2\",0]\n",
	} {
		for form, file := range savedForms(fill.Replace(layout)) {
			t.Run(name+"/"+form, func(t *testing.T) {
				checkPairs(t, file, Settings{Labels: RequireLabels}, a1+"|"+b1+"|1", a2+"|"+b2+"|0")
			})
		}
	}
}

func TestQuotesInTabSeparatedFiles(t *testing.T) {
	const header = "sentence1\tsentence2\tlabel\n"
	for _, c := range []struct {
		rows string
		want []string
	}{
		{"\"Stop, he said.\tHe said stop.\t1\nGo.\tStay.\t0\n", []string{`"Stop, he said.|He said stop.|1`, "Go.|Stay.|0"}},
		{"\"Stop.\tHalt.\t1\nGo.\"\tStay.\t0\n", []string{`"Stop.|Halt.|1`, `Go."|Stay.|0`}},
		{"\"Stop.\tHalt.\"\t1\n", []string{`"Stop.|Halt."|1`}},
		{"\"Stop,\" he said.\t\"Halt.\"\t1\n", []string{`"Stop," he said.|"Halt."|1`}},
		{"\"Say \"\"hi\"\".\"\tGreet.\t1\n", []string{`Say "hi".|Greet.|1`}},
		{"\"One\ttwo.\"\tCount.\t1\n", []string{"One\ttwo.|Count.|1"}},
		{"\"One.\n\nTwo.\"\tCount.\t1\nGo.\tStay.\t0\n", []string{"One.\n\nTwo.|Count.|1", "Go.|Stay.|0"}},
	} {
		checkPairs(t, header+c.rows, Settings{}, c.want...)
		checkPairs(t, c.rows+"Up.\tDown.\t0\n", Settings{}, append(c.want, "Up.|Down.|0")...)

		// The same rows must be read alike where the look-ahead does not reach.
		late, err := ReadPairs(strings.NewReader(header+strings.Repeat("a b\tc d\t1\n", lookAheadLines)+c.rows), Settings{})
		if diff := cmp.Diff(c.want, show(late[min(len(late), lookAheadLines):])); err != nil || diff != "" {
			t.Errorf("late %q: error %v\n%s", c.rows, err, diff)
		}
	}
	checkPairs(t, header+"\"Say \"\"hi\"\".\"\tGreet.\t1\n", Settings{Quoting: NoQuoting}, `"Say ""hi""."|Greet.|1`)
	checkPairs(t, header+"\"Hi.\"\tGreet.\t1\nGo.\tStay.\t0\n", Settings{}, `"Hi."|Greet.|1`, "Go.|Stay.|0")
	checkPairs(t, header+"\"Hi.\"\tGreet.\t1\nGo.\tStay.\t0\n", Settings{Quoting: CSVQuoting}, `Hi.|Greet.|1`, "Go.|Stay.|0")
}

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"word", "word", " ", ",", ";", `"`, `"`, "\t", "\n", "é"}
	randomText := func() string {
		var s strings.Builder
		for range random.IntN(6) {
			s.WriteString(pieces[random.IntN(len(pieces))])
		}
		return "x" + s.String() + "."
	}
	for trial := range 600 {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma = rune(",;\t"[trial%3])
		records, want := [][]string{{"sentence1", "sentence2", "label"}}, []string{}
		for range 1 + random.IntN(5) {
			record := []string{randomText(), randomText(), fmt.Sprint(random.IntN(2))}
			records, want = append(records, record), append(want, strings.Join(record, "|"))
		}
		if err := w.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		checkPairs(t, file.String(), Settings{}, want...)
	}
}

func TestPairSettings(t *testing.T) {
	const graded = "id\tleft one\tright one\tgrade\tkind\n7\ta b\tc d\t4,5\tSame\n8\te f\tg h\t3.9\tother\n9\ti j\tk l\t\t-\n"
	columns := []string{"Left_One", "3"}
	checkPairs(t, graded, Settings{Columns: columns, LabelColumn: "grade", Cutoff: new(4.5), ExtraColumns: []string{"id"}},
		"a b|c d|1|7", "e f|g h|0|8", "i j|k l|?|9")
	checkPairs(t, graded, Settings{Columns: columns, LabelColumn: "5", Positive: []string{"same"}}, "a b|c d|1", "e f|g h|0", "i j|k l|?")
	checkPairs(t, "s1\ts2\tscore\na\tb\t2.5\nc\td\t0.5\n", Settings{Labels: IgnoreLabels}, "a|b|?", "c|d|?")
	checkPairs(t, "a b\tc d\t0.0\ne f\tg h\t2\n", Settings{Positive: []string{"0"}, Negative: []string{"1", "2"}}, "a b|c d|1", "e f|g h|0")
	checkPairs(t, "a\tb\t1\nc\td\t0\n", Settings{}, "a|b|1", "c|d|0")
	checkPairs(t, "x\tz\na\tb\n", Settings{}, "x|z|?", "a|b|?")
	checkPairs(t, "a\tb\nc\td\n", Settings{Header: new(false)}, "a|b|?", "c|d|?")
	checkPairs(t, "old\tnew\nc\td\n", Settings{Header: new(true)}, "c|d|?")
	checkPairs(t, "a, b:c, d\n", Settings{Delimiter: ':'}, "a, b|c, d|?")
	checkPairs(t, "0\ta b\tc d\n1\te f\tg h\n2\ti j\tk l\n", Settings{}, "a b|c d|?", "e f|g h|?", "i j|k l|?")
	checkPairs(t, "caf\xc3\xa9\tb\n", Settings{Encoding: "Windows-1252"}, "cafÃ©|b|?")
	checkPairs(t, "a b\tc d\t１\ne f\tg h\t−1\n", Settings{}, "a b|c d|1", "e f|g h|0")
	checkPairs(t, "s1\ts2\tlabel\na\tb\nc\td\t1\n", Settings{}, "a|b|?", "c|d|1")
	checkPairs(t, "a b\tc d\t0\ns1\ts2\tlabel\ne f\tg h\t1\n", Settings{Skip: func(*RowError) {}}, "a b|c d|0", "e f|g h|1")
	checkPairs(t, "", Settings{})
	checkPairs(t, "sentence1,sentence2,label\n", Settings{Labels: RequireLabels})
}

// Skipping rows must not hide these: each is a fault of the whole file.
func TestAmbiguousPairFiles(t *testing.T) {
	for _, c := range []struct {
		file     string
		settings Settings
		want     string
	}{
		{"s1\ts2\tscore\na\tb\t1\nc\td\t4.5\ne\tf\t3\n", Settings{}, `line 3: column "score" holds graded scores or more than two classes ("1", "4.5", "3"); set Settings.Cutoff`},
		{"s1\ts2\tlabel\na\tb\tneutral\nc\td\tentailment\n", Settings{}, "Settings.Positive"},
		{"s1\ts2\tlabel\na\tb\tneutral\nc\td\tentailment\n", Settings{Cutoff: new(1.0)}, "Settings.LabelColumn"},
		{"s1\ts2\tlabel\na\tb\tneutral\nc\td\tentailment\n", Settings{Positive: []string{"entails"}}, "check the spelling"},
		{"s1\ts2\tlabel\na\tb\t0\nc\td\t-1\n", Settings{}, "line 3: the labels include both 0 and -1"},
		{"index\t#1 String\t#2 String\n0\ta\tb\n1\tc\td\n", Settings{Labels: RequireLabels}, `no labels: the columns are "index", "#1 String", "#2 String"`},
		{"a b\tc d\te f\t1\n", Settings{}, "Settings.Columns"},
		{"kind,sentence1,label\nnews,a b,1\nchat,c d,0\n", Settings{}, `the columns are "kind", "sentence1", "label"`},
		{"T-1\ta b\t1\nT-2\tc d\t0\n", Settings{}, "cannot find the two columns"},
		{"title1,title2,text1,text2\na,b,c,d\n", Settings{}, "Settings.Columns"},
		{"s1,s2,label,Label\na,b,1,0\n", Settings{}, "columns 3 and 4 are both named"},
		{"s1,s2\na,b\n", Settings{Columns: []string{"s1", "s3"}}, `no column "s3"`},
		{"s1,s2\na,b\n", Settings{Columns: []string{"1", "3"}}, "numbered from 1 to 2"},
		{"s1,s2\na,b\n", Settings{Columns: []string{"1", "1"}}, "twice"},
		{"Just a text.\nAnd another.\n", Settings{}, "Settings.Delimiter"},
		{"{\"data\": [{\"s1\": \"a\", \"s2\": \"b\"}]}\n", Settings{}, "one JSON object"},
		{"PK\x03\x04\x14\x00", Settings{}, "save it as CSV"},
		{gzipped(strings.Repeat("a b\tc d\n", 99))[:25], Settings{}, "gzip"},
		{"a\tb\n", Settings{Encoding: "ebcdic"}, "unknown encoding"},
		{"a\tb\n", Settings{Cutoff: new(1.0), Positive: []string{"x"}}, "not both"},
	} {
		c.settings.Skip = func(*RowError) {}
		_, err := ReadPairs(strings.NewReader(c.file), c.settings)
		checkError(t, c.file, err, c.want)
	}
}

func TestBadRowsAreReportedOrSkipped(t *testing.T) {
	for bad, want := range map[string]string{
		"only one":                         "has 1 field, not 3",
		"a b,1":                            "has 2 fields, not 3",
		"a, b,c,1":                         `a text that holds "," must be in quotes`,
		" ,b,1":                            `no text in column "s1"`,
		"a,b,":                             "no label",
		"a,b,maybe":                        `the label "maybe"`,
		`"a,b,1`:                           "a quote is not closed",
		`"a" b,c,1`:                        "Settings.Quoting",
		"a\xff,b,1":                        "invalid UTF-8 at byte 2 (0xFF)",
		"caf\xe9,b,1":                      "invalid UTF-8",
		"a\x00,b,1":                        "zero byte",
		strings.Repeat("long ", 1e5) + "x": "Settings.MaxLineBytes",
	} {
		file := "s1,s2,label\ncafé,b,1\n\n" + bad + "\nc,d,0\n"
		s := Settings{Labels: RequireLabels, MaxLineBytes: 100}
		_, err := ReadPairs(strings.NewReader(file), s)
		checkError(t, file, err, want)
		if row, ok := errors.AsType[*RowError](err); !ok || row.Line != 4 {
			t.Errorf("%.20q: got %v, want a RowError for line 4", bad, err)
		}
		var skipped []int
		s.Skip = func(e *RowError) { skipped = append(skipped, e.Line) }
		checkPairs(t, file, s, "café|b|1", "c|d|0")
		if len(skipped) != 1 || skipped[0] != 4 {
			t.Errorf("%.20q: skipped lines %v, want 4", bad, skipped)
		}
	}
}

func TestInferencesAreNoted(t *testing.T) {
	var notes []string
	checkPairs(t, "Report\ns1,s2\ncaf\xe9,b\ns1,s2\n", Settings{Note: func(m string) { notes = append(notes, m) }}, "café|b|?")
	for i, want := range []string{"Windows-1252", `title above it: "Report"`, "repeated"} {
		if len(notes) != 3 || !strings.Contains(notes[i], want) {
			t.Errorf("got %q, want one with %q", notes, want)
		}
	}
}

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestPairsStreamInFlatMemory(t *testing.T) {
	var heap []uint64
	rows := 0
	for _, err := range ScanPairs(&endless{text: "The first text.\tThe second text.\t1\n"}, Settings{}) {
		if rows++; err != nil {
			t.Fatal(err)
		}
		if rows%100_000 == 2000 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			if heap = append(heap, stats.HeapAlloc); len(heap) == 2 {
				break
			}
		}
	}
	if heap[1] > heap[0]+200_000 {
		t.Errorf("the heap grew from %d to %d bytes", heap[0], heap[1])
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := ReadPairs(&endless{text: "word "}, Settings{})
	checkError(t, "an endless line", err, "line 1: it is longer than 1048576 bytes")
	_, err = ReadPairs(io.MultiReader(strings.NewReader("s1,s2\n\"a\n"), &endless{text: "some more words\n"}), Settings{})
	checkError(t, "an endless field", err, "line 2: a quote is not closed within Settings.MaxLineBytes")
}

func TestReadErrorIsNotTakenForTheEnd(t *testing.T) {
	broken := errors.New("broken")
	for _, rows := range []int{0, 3, 2 * lookAheadLines} {
		r := io.MultiReader(strings.NewReader(strings.Repeat("a b\tc d\n", rows)+"a b\tc"), iotest.ErrReader(broken))
		if _, err := ReadPairs(r, Settings{Skip: func(*RowError) {}}); !errors.Is(err, broken) {
			t.Errorf("after %d rows: got %v", rows, err)
		}
	}
}

func FuzzPairs(f *testing.F) {
	for _, file := range []string{
		"Title\nsentence1,sentence2,label\n\"a,\"\"\nb\",c,1\n", "\"a\tb\t1\nc\td\"\t0\n", "sep=;\nx;y;z\na b;c d;1,0\n",
		"{\"text1\":\"a\",\"text2\":\"b\",\"label\":1}\n", "[\"a\",\"b\"]\n", "\xff\xfea\x00\t\x00b\x00",
	} {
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
			s.Columns, s.LabelColumn, s.ExtraColumns = []string{"1", "y"}, "3", []string{"2"}
		}
		previous := 0
		for p, err := range ScanPairs(strings.NewReader(file), s) {
			if err == nil && (text.Check(p.A) != nil || text.Check(p.B) != nil || p.Line <= previous) {
				t.Fatalf("got %+v after line %d", p, previous)
			}
			previous = p.Line
		}
	})
}

func BenchmarkScanPairs(b *testing.B) {
	file := "sentence1\tsentence2\tlabel\n" + strings.Repeat("The company said its profit rose by a tenth last year.\tProfit was up 10%, the firm \"said\".\t1\n", 50_000)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		for _, err := range ScanPairs(strings.NewReader(file), Settings{}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
