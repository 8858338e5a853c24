package document_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase/internal/document"
)

func split(t testing.TB, content string) []document.Sentence {
	t.Helper()
	sentences, err := document.Split(t.Context(), content, 100_000)
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

func keys(sentences []document.Sentence) (keys []string) {
	for _, s := range sentences {
		keys = append(keys, s.Key)
	}
	return keys
}

func TestSplit(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"empty", " \n\u200b\n---\n", ""},
		{"abbreviations", "Dr. Lee paid $3.50 at 5 p.m. on Jan. 4, e.g. by card. See Art. 7 of the U.S. Code. Done!",
			"Dr. Lee paid $3.50 at 5 p.m. on Jan. 4, e.g. by card.¦See Art. 7 of the U.S. Code.¦Done!"},
		{"abbreviations that end a sentence", "Store it at 5°C. Keep it dry. We open at 9 a.m. Dogs are not let in. Ask for J. Smith at Acme Inc. London.",
			"Store it at 5°C.¦Keep it dry.¦We open at 9 a.m.¦Dogs are not let in.¦Ask for J. Smith at Acme Inc. London."},
		{"wrapped", "The tenant is a well-\nknown writer who will pay\nMr. Okafor. He agreed.", "The tenant is a well-known writer who will pay Mr. Okafor.¦He agreed."},
		{"title", "Payment terms\nThe tenant shall pay the rent every month.", "Payment terms¦The tenant shall pay the rent every month."},
		{"a sentence a line", "It rains.\nis there a gym\nThe shop is shut.\nWho are you?\nhotel has pool\nBye.", "It rains.¦is there a gym¦The shop is shut.¦Who are you?¦hotel has pool¦Bye."},
		{"a clause a line", "If it rains,\nwe stay at home.\nIf it snows,\nwe go out.\nThat is all.", "If it rains, we stay at home.¦If it snows, we go out.¦That is all."},
		{"headings", "# One\nText here\n## 2. Two ##\nThree\n=====\nFour\n~~~~\nMore.", "One¦Text here¦Two¦Three¦Four¦More."},
		{"bullets", "You need\n- flour and\n  some eggs\n- milk\n  * cold\n+ salt", "You need¦flour and some eggs¦milk¦cold¦salt"},
		{"numbers", "1. Pay rent\n2. Keep quiet\n(a) by day; and\n(b) by night\n\n2.1 No pets.\n2.2 No fires.\n\nSection 3. Be kind.", "Pay rent¦Keep quiet¦by day; and¦by night¦No pets.¦No fires.¦Be kind."},
		{"every item is 1", "1. one thing\n1. two things\n1. three things", "one thing¦two things¦three things"},
		{"numerals", "i. First thing\nii. Second thing\n\nA. Third thing\nB. Fourth thing", "First thing¦Second thing¦Third thing¦Fourth thing"},
		{"numbers that mark nothing", "2.5 GB is the limit.\n\n3.5 million came.\n\nJ. Smith agreed.\n\n1999. That was the year.", "2.5 GB is the limit.¦3.5 million came.¦J. Smith agreed.¦1999. That was the year."},
		{"a wrapped reference", "4.1 Rent is due.\n4.2 Fees are set out in clause\n4.1. They are fixed.", "Rent is due.¦Fees are set out in clause 4.1.¦They are fixed."},
		{"a wrapped dash", "The price of the ticket\n- ten pounds - is fair.", "The price of the ticket - ten pounds - is fair."},
		{"quotation", "He said:\n> It is late. We\n> should go.\n\n> 5 is too many.", "He said:¦It is late.¦We should go.¦> 5 is too many."},
		{"emphasis", "**Term.** It is *one year. No more.* See [the rules](a.md). End.", "Term.¦It is one year.¦No more.¦See the rules (a.md).¦End."},
		{"tables", "a | b\n--|:-:\n1 | Yes. No.\n\n|  c | d \\| e |\n|| f |", "a | b¦1 | Yes. No.¦c | d \\| e¦ | f"},
		{"fenced code", "Run:\n```sh\n# a. B\nif x:\n\n    > *y*\n~~~\n```\nDone.", "Run:¦# a. B¦if x:¦    > *y*¦~~~¦Done."},
		{"indented code", "Run:\n\n    ls -l\n    x = 1\n\n    The tenant pays\n    $5 a day.", "Run:¦ls -l¦x = 1¦The tenant pays $5 a day."},
		{"link targets", "[a]: http://a.example\n[b]: http://b.example", "[a]: http://a.example¦[b]: http://b.example"},
		{"typography", "\ufeff#\u00a0It’s  “fine”.", `It's "fine".`},
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			if got := strings.Join(keys(split(t, strings.ReplaceAll(c.content, "\n", end))), "¦"); got != c.want {
				t.Errorf("%s, with %q:\n got %q\nwant %q", c.name, end, got, c.want)
			}
		}
	}
}

func TestPlaces(t *testing.T) {
	const content = "# Title\r\n\r\n> 3) One is here. **Two** is\r\n>    there.\r\n"
	var got []string
	for _, s := range split(t, content) {
		got = append(got, fmt.Sprintf("%d %q %q", s.Line, content[s.Start:s.End], s.Body()))
	}
	want := []string{`1 "# Title" "Title"`, `3 "3) One is here." "One is here."`, `3 "**Two** is\r\n>    there." "**Two** is there."`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func wrap(text string, width int) string {
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+1+len(word) > width {
			out.WriteByte('\n')
			column = 0
		} else if column > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}

func TestWrappingChangesNothing(t *testing.T) {
	const paragraph = `The Supplier shall deliver to Acme Ltd. the goods named in clause 4.2. Payment - in full - is due by 30. ` +
		`If it is late, Mr. J. Smith may (a) charge 2.5 per cent on each late sum for every month or part of a month, whether or not he has sent a reminder or a demand, or (b) end this Agreement under Section 12. Notices go to London, ` +
		`where 3 * 4 > 5 holds. Nothing else binds the Supplier.`
	want := keys(split(t, paragraph))
	for width := 24; width <= 120; width++ {
		if diff := cmp.Diff(want, keys(split(t, wrap(paragraph, width)))); diff != "" {
			t.Errorf("at width %d: %s", width, diff)
		}
	}
}

func TestLongParagraphs(t *testing.T) {
	var want, words []string
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		want = append(want, fmt.Sprintf("Zoë counted %d sheep.", i))
		words = append(words, fmt.Sprintf("w%d x%d", random.IntN(500), random.IntN(500)))
	}
	if diff := cmp.Diff(want, keys(split(t, strings.Join(want, " ")))); diff != "" {
		t.Error(diff)
	}

	// Text with no stops is cut, and an edit near its start leaves the later cuts where they were.
	before, after := keys(split(t, strings.Join(words, " "))), keys(split(t, strings.Join(words[20:], " ")))
	if len(before) < 6 || !slices.Equal(before[len(before)-4:], after[len(after)-4:]) {
		t.Errorf("the cuts differ:\n%.30q\n%.30q", before, after)
	}
	for _, key := range append(before, keys(split(t, strings.Repeat("é", 9000)))...) {
		if len(key) > document.MostBytes || !utf8.ValidString(key) {
			t.Errorf("a piece has %d bytes: %.30q", len(key), key)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, content := range []string{strings.Repeat("Go on. ", 4), strings.Repeat("- a\n", 4), strings.Repeat("the\n", 100)} {
		if _, err := document.Split(t.Context(), content, 3); !errors.Is(err, document.ErrTooMany) {
			t.Errorf("%.20q: %v", content, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := document.Split(ctx, "Stop.", 3); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
}

func TestReconcile(t *testing.T) {
	for _, c := range []struct{ a, b, wantA, wantB string }{
		{"He joined Acme Inc. Sally did too.", "He joined Acme Inc.", "He joined Acme Inc.¦Sally did too.", "He joined Acme Inc."},
		{"has it a gym\nWe open late.\nWe shut.", "has it a gym\nWe shut.", "has it a gym¦We open late.¦We shut.", "has it a gym¦We shut."},
		{"Ask Acme Inc. Sally.\n\nSally.", "Sally.", "Ask Acme Inc. Sally.¦Sally.", "Sally."},
	} {
		a, b := document.Reconcile(split(t, c.a), split(t, c.b))
		if gotA, gotB := strings.Join(keys(a), "¦"), strings.Join(keys(b), "¦"); gotA != c.wantA || gotB != c.wantB {
			t.Errorf("got %q and %q, want %q and %q", gotA, gotB, c.wantA, c.wantB)
		}
	}
}

// FuzzSplit checks that the sentences are in order, and that no word lies outside them but
// the name of a language after a fence.
func FuzzSplit(f *testing.F) {
	pieces := []string{"\n", "\n\n", " ", "  ", ". ", "It ", "is", "1. ", "(a) ", "- ", "# ", "> ", "|", "|-|", "```", "**", "[", "](x)", "<p>", "<!--", "-->", "é", "\u200b", "\t", "&nbsp;", "{", `"`, "-"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var seed strings.Builder
		for range random.IntN(30) {
			seed.WriteString(pieces[random.IntN(len(pieces))])
		}
		f.Add(seed.String())
	}

	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) {
			return
		}
		sentences, _ := document.Reconcile(split(t, content), split(t, content[strings.IndexByte(content, ' ')+1:]))
		var outside strings.Builder
		end := 0
		for _, s := range sentences {
			if s.Start < end || s.End <= s.Start || s.Marker > len(s.Text) || s.Text[0] != content[s.Start] || !utf8.ValidString(s.Text) {
				t.Fatalf("%q is at %d to %d, after %d", s.Text, s.Start, s.End, end)
			}
			outside.WriteString(content[end:s.Start] + "\n")
			end = s.End
		}
		for line := range strings.Lines(strings.ReplaceAll(outside.String()+content[end:], "\r", "\n")) {
			if document.HasWord(line) && !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
				t.Errorf("%q is in no sentence", line)
			}
		}
	})
}
