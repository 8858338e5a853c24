package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func rewrite(t *testing.T, file string, s Settings, keep func(Text) bool) string {
	t.Helper()
	l, err := ReadList(strings.NewReader(file), s)
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	var out strings.Builder
	if err := l.Write(&out, func(i int) bool { return keep(l.Texts()[i]) }); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestListDropsRecordsAndNothingElse(t *testing.T) {
	// Angle brackets mark the bytes that go with the texts that say "Drop".
	for _, marked := range []string{
		"«Drop.\n»  Café. \n\n«Drop, too.\n»Tea.\n",
		"Export\nid,text,note\n1, \"Café\" ,x\n«2,\"Drop\n\nthis\",\"y\"\n»3,,a bad row\n4,Tea.,\n",
		"sep=;\nid;text\n«1;Drop.\n»2;Café.\n",
		"id\ttext\n1\t\"Café.\n«2\tDrop.\n»3\tTea.\n",
		"{\"text\": \"Caf\\u00e9.\",  \"n\": 1.0}\n«{\"text\":\"Drop.\"}\n»{broken\n",
		"«\"Drop \\\"it\\\".\"\n»\"Café.\"\n",
		`[«{"text":"Drop."}, »«{"text":"Drop."}, »{"text":"Café."}«, {"text":"Drop."}», {"bad":1}«, {"text":"Drop."}»]` + "\n",
		"[\n  \"Café.\"«,\n  \"Drop.\"»\n]\n",
		"[«\"Drop.\", \"Drop.\"»]\n",
		"«{\n  \"text\": \"Drop.\"\n}\n»{\n  \"text\": \"Café.\"\n}\n",
	} {
		file, want := strings.NewReplacer("«", "", "»", "").Replace(marked), ""
		for part := range strings.SplitSeq(marked, "«") {
			_, kept, dropped := strings.Cut(part, "»")
			if !dropped {
				kept = part
			}
			want += kept
		}

		s, wanted := Settings{Skip: func(*RowError) {}}, savedForms(want)
		for form, saved := range savedForms(file) {
			whole := saved
			if form == "gzip" {
				whole, wanted[form] = file, want
			}
			if got := rewrite(t, saved, s, func(Text) bool { return true }); got != whole {
				t.Errorf("%s: keeping all of %q gave %q", form, saved, got)
			}
			if got := rewrite(t, saved, s, func(e Text) bool { return !strings.HasPrefix(e.Text, "Drop") }); got != wanted[form] {
				t.Errorf("%s: got %q, want %q", form, got, wanted[form])
			}
		}
	}
}

func TestEverySubsetOfAJSONArrayIsOne(t *testing.T) {
	const file = "[ \"0\" ,\"1\",\n\"2\"\n, \"3\" ]"
	for subset := range 16 {
		want := []string{}
		out := rewrite(t, file, Settings{}, func(e Text) bool {
			keep := subset>>(e.Text[0]-'0')&1 == 1
			if keep {
				want = append(want, e.Text)
			}
			return keep
		})

		var got []string
		err := json.Unmarshal([]byte(out), &got)
		if err != nil || !cmp.Equal(got, want) {
			t.Errorf("keeping %v gave %q (error %v)", want, out, err)
		}
	}
}

func TestLongListKeepsItsPlaces(t *testing.T) {
	var file, want strings.Builder
	for i := range 30000 {
		fmt.Fprintf(&file, "Café number %d.\r\n", i)
		if i%10 != 7 {
			fmt.Fprintf(&want, "Café number %d.\r\n", i)
		}
	}
	wanted := savedForms(want.String())
	for _, form := range []string{"plain", "UTF-16BE"} {
		if rewrite(t, savedForms(file.String())[form], Settings{}, func(e Text) bool { return !strings.HasSuffix(e.Text, "7.") }) != wanted[form] {
			t.Errorf("%s: the wrong bytes were kept", form)
		}
	}
}

func TestListErrors(t *testing.T) {
	_, err := ReadList(&endless{text: "Another line.\n"}, Settings{MaxListBytes: 1 << 20})
	checkError(t, "endless lines", err, "more than 1048576 bytes of memory; raise Settings.MaxListBytes")

	l, err := ReadList(strings.NewReader("One.\n"), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	r, closed := io.Pipe()
	r.Close()
	if err := l.Write(closed, func(int) bool { return true }); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestColumnsAreJoined(t *testing.T) {
	s := Settings{Columns: []string{"title", "body"}}
	for _, file := range []string{
		"body,title\n\"It fell, hard.\",Crash\n,Slow\nIt hangs.,\n",
		"\n{\"title\":\"Crash\",\"body\":\"It fell, hard.\"}\n{\"title\":\"Slow\"}\n{\"title\":null,\"body\":\"It hangs.\"}\n",
	} {
		texts, err := ReadTexts(strings.NewReader(file), s)
		if diff := cmp.Diff([]string{"2 Crash\n\nIt fell, hard.", "3 Slow", "4 It hangs."}, showTexts(texts)); err != nil || diff != "" {
			t.Errorf("%q: error %v\n%s", file, err, diff)
		}
	}

	_, err := ReadTexts(strings.NewReader("id,title,body\n1,,\n"), s)
	checkError(t, "two blank columns", err, `line 2: there is no text in column "title"`)
	_, err = ReadTexts(strings.NewReader("id,title\n1,a\n"), Settings{Columns: []string{"title", "2"}})
	checkError(t, "one column twice", err, "twice")
	_, err = ReadTexts(strings.NewReader("id,title,description\n1,Crash,It fell.\n"), Settings{})
	checkError(t, "no columns given", err, "Settings.Columns")
}

func FuzzList(f *testing.F) {
	for _, file := range []string{"a\n\"b, c\"\n", "id,text\n1,\"a\nb\"\n", "[{\"text\":\"a\"},\n{\"text\":\"b\"}]", "[\"a\",\"b\"]", "{\n\"text\":\"a\"}{}"} {
		f.Add(file, uint8(1))
	}
	f.Fuzz(func(t *testing.T, file string, subset uint8) {
		l, err := ReadList(strings.NewReader(file), Settings{MaxLineBytes: 200, Encoding: "utf-8", Skip: func(*RowError) {}})
		if err != nil {
			return
		}
		var out strings.Builder
		if err := l.Write(&out, func(i int) bool { return subset>>(i%8)&1 == 1 }); err != nil {
			t.Fatal(err)
		}
		if len(l.Texts()) > 0 && l.isJSON && json.Valid([]byte(file)) && file[0] == '[' && !json.Valid([]byte(out.String())) {
			t.Fatalf("%q became %q", file, out.String())
		}
	})
}
