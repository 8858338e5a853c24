package paraphrase_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// checkedDiff returns a diff, having checked what holds of every one.
func checkedDiff(t *testing.T, d *paraphrase.Detector, before, after string) []paraphrase.DiffEntry {
	t.Helper()
	entries := must(d.Diff(t.Context(), before, after, paraphrase.DiffSettings{}))(t)
	for _, e := range entries {
		if (e.Kind == paraphrase.DiffChanged) != (len(e.Reasons) > 0) ||
			(e.Kind == paraphrase.DiffAdded) != (e.Old == "") || (e.Kind == paraphrase.DiffRemoved) != (e.New == "") {
			t.Errorf("inconsistent entry %+v", e)
		}
		for _, r := range e.Reasons {
			for side, spans := range [][]paraphrase.Span{r.A, r.B} {
				for _, span := range spans {
					if quoted := []string{e.Old, e.New}[side][span.Start:span.End]; quoted != span.Text {
						t.Errorf("the span %q is at %q", span.Text, quoted)
					}
				}
			}
		}
	}
	return entries
}

// kindsOf abbreviates a diff, as in "same reworded2:1 same>", where > marks a move.
func kindsOf(entries []paraphrase.DiffEntry) string {
	var words []string
	for _, e := range entries {
		word := string(e.Kind)
		if max(e.OldPlace.Sentences, e.NewPlace.Sentences) > 1 {
			word += fmt.Sprintf("%d:%d", e.OldPlace.Sentences, e.NewPlace.Sentences)
		}
		if e.Moved {
			word += ">"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

const longClause = "7. The Supplier shall keep records for the term of this Agreement and shall make them available to the Customer on written request."

var diffCases = []struct{ name, before, after, kinds, reason string }{
	{"both empty", "", "\n", "", ""},
	{"from nothing", "", "It rains. We stay in.", "added added", ""},
	{"to nothing", "It rains. We stay in.", " ", "removed removed", ""},
	{"layout", "\ufeff1. It’s *late*, so\r\n   we left.\r\n2. Nobody saw us.", "- It's late, so we left.\n- Nobody saw us.", "same same", ""},
	{"reworded", "He bought a car.", "He purchased an automobile.", "reworded", ""},
	{"changed", "7. Pay within 30 days.", "12. Pay within 60 days.", "changed", "30 days and 60 days"},
	{"denied", "We share the first text.", "We do not share the first text.", "changed", `Only the new text says "not".`},
	{"replaced", "The river floods in spring.", "Invoices are sent by email.", "removed added", ""},
	{"moved", "Dogs must be on a lead. The gate shuts at six. Tickets are sold online.", "The gate shuts at six. Tickets are sold online. Dogs must be on a lead.", "same same same>", ""},
	{"moved and changed", "A ticket costs $5. The gate shuts at six. Dogs are welcome here.", "The gate shuts at six. Dogs are welcome here. A ticket costs $8.", "same same changed>", "$5 and $8"},
	{"merged", "The museum opens at nine. The cafe serves lunch.", "The museum opens at nine and the cafe serves lunch.", "reworded2:1", ""},
	{"split and changed", "The museum opens at 9 and the cafe closes at 4.", "1. The museum opens at 9.\n2. The cafe closes at 5.", "changed1:2", "4 and 5"},
	{"deleted beside a rewording", "The tenant bought a car. The tenant parks in the yard.", "The tenant purchased an automobile.", "reworded removed", ""},
	{"deleted after an abbreviation", "He joined Acme Inc. Sally did too.", "He joined Acme Inc.", "same removed", ""},
	{"a repeat deleted", "Sign here. Rent is due. Sign here.", "Sign here. Rent is due.", "same same removed", ""},
	{"answers swapped", "Are pets allowed? Yes. Is smoking allowed? No.", "Are pets allowed? No. Is smoking allowed? Yes.", "same changed same changed", ""},
	{"a clause dropped", "The plant will close in May, the first text said on Monday.", "The plant will close in May.", "changed", `Only the old text says "the first text said on Monday".`},
	{"a word inserted", "We collect your name, address and usage data to provide the service.", "We collect your name, address, location and usage data to provide the service.", "changed", `Only the new text says "location".`},
	{"a duty waived in a long sentence", longClause, strings.Replace(longClause, "shall keep", "may keep", 1), "changed", `"shall" and "may"`},
	{"a word replaced in a long sentence", longClause, strings.Replace(longClause, "keep", "destroy", 1), "changed", `"destroy"`},
	{"a duty waived beside a synonym", longClause, strings.NewReplacer("keep", "retain", "shall make", "may make").Replace(longClause), "changed", `"shall" and "may"`},
	{"a synonym in a long sentence", longClause, strings.Replace(longClause, "keep", "retain", 1), "reworded", ""},
	{"a near synonym", "The Supplier shall use best efforts to restore the Services.", "The Supplier shall use reasonable efforts to restore the Services.", "changed", `The old text says "best" where the new says "reasonable".`},
	{"footnotes", "It is supported.[^1] Set it to 5.[2][3] Go home.", "It is supported.[^1] Set it to 6.[2][3] Go home.", "same changed same", "5 and 6"},
	{"a value replaced", "| Water | Buyer |", "| Water | Seller |", "changed", `"Buyer"`},
	{"a value reworded", "| Fee | Yearly |", "| Fee | Annual |", "reworded", ""},
	{"a task ticked", "- [ ] Sign the contract", "- [x] Sign the contract", "changed", ""},
	{"not a clause number", "2.5 GB is the limit.", "3.5 GB is the limit.", "changed", "2.5"},
	{"cells swapped", "| Export | yes | no |", "| Export | no | yes |", "changed", ""},
	{"a cell emptied", "| Export | yes |", "| Export | |", "changed", ""},
	{"a cell added", "| Export | yes |", "| Export | yes | soon |", "changed", "was 2 and is 3"},
	{"cells padded", "| Export | yes |", "|Export|   **yes** |", "same", ""},
	{"code", "```\nif ok:\n    buy(car)\n```", "```\nif ok:\nbuy(car)\n```", "same changed", "compared exactly"},
	{"a picture", "![Two cats](data:" + strings.Repeat("A", 210_000) + ")", "![Two black cats](data:x)", "changed", ""},
	{"symbols", "Rating\n\n★★★", "Rating\n\n★", "same removed added", ""},
}

func TestDiff(t *testing.T) {
	d := detector(t, "default")
	for _, c := range diffCases {
		entries := checkedDiff(t, d, c.before, c.after)
		if got := kindsOf(entries); got != c.kinds || !strings.Contains(fmt.Sprint(entries), c.reason) {
			t.Errorf("%s: got %q, want %q and the reason %q: %+v", c.name, got, c.kinds, c.reason, entries)
		}
	}
}

// A recorder is a user's encoder that gives no pieces, and notes what it was given. Like E5,
// it finds any two texts alike.
type recorder struct {
	text.Encoder
	mu   sync.Mutex
	seen []string
	err  error
}

func (r *recorder) Identity() text.Identity { return text.Identity{Name: "recorder", Hash: "1"} }

func (r *recorder) Process(ctx context.Context, inputs []string) ([]text.Encoding, error) {
	r.mu.Lock()
	r.seen = append(r.seen, inputs...)
	r.mu.Unlock()

	encodings, err := r.Encoder.Process(ctx, inputs)
	for i, e := range encodings {
		encodings[i] = text.Encoding{Vector: append(e.Unit(), 2)}
	}
	return encodings, errors.Join(err, r.err)
}

func recordingDetector(t *testing.T) (*paraphrase.Detector, *recorder) {
	r := &recorder{Encoder: must(embedded.English())(t)}
	return must(detector(t, "default").WithEncoder(r))(t), r
}

func TestDiffWithAUsersEncoder(t *testing.T) {
	d, r := recordingDetector(t)
	for _, c := range diffCases {
		if got := kindsOf(checkedDiff(t, d, c.before, c.after)); got != c.kinds {
			t.Errorf("%s: got %q, want %q", c.name, got, c.kinds)
		}
	}

	r.seen = nil
	checkedDiff(t, d, "This one has moved far. It stays. It stays too. He bought a car.", "It stays. It stays too. He purchased a car. This one has moved far.")
	if seen := strings.Join(r.seen, "|"); strings.Contains(seen, "stays") || strings.Contains(seen, "moved") || strings.Count(seen, " a car") != 2 {
		t.Errorf("the encoder was given %s", seen)
	}

	r.err = io.ErrClosedPipe
	_, err := d.Diff(t.Context(), "Same.\n\nIt rains.", "Same. It pours.", paraphrase.DiffSettings{})
	wantError(t, err, "old version, line 3")
	if !errors.Is(err, r.err) {
		t.Errorf("%v does not wrap the encoder's error", err)
	}
}

func TestDiffLosesNothing(t *testing.T) {
	var blocks []string
	for _, c := range diffCases {
		if len(c.before) < 1000 {
			blocks = append(blocks, c.before, c.after)
		}
	}
	random, d := rand.New(rand.NewPCG(1, 1)), detector(t, "default")
	for range 15 {
		var versions [2]string
		for side := range versions {
			for range random.IntN(12) {
				versions[side] += blocks[random.IntN(len(blocks))] + "\n\n"
			}
		}
		entries := checkedDiff(t, d, versions[0], versions[1])

		for side, version := range versions {
			left := []byte(version)
			for _, e := range entries {
				p := []paraphrase.DiffPlace{e.OldPlace, e.NewPlace}[side]
				if got, want := strings.Fields([]string{e.Old, e.New}[side]), strings.Fields(string(left[p.Start:p.End])); !slices.Equal(got, want) {
					t.Fatalf("an entry has %q where the document has %q", got, want)
				}
				clear(left[p.Start:p.End])
			}
			if rest := strings.Trim(string(left), "\x00\ufeff`\r\n "); rest != "" {
				t.Fatalf("no entry has %q", rest)
			}
		}
		alone := must(d.Diff(t.Context(), versions[0], versions[1], paraphrase.DiffSettings{Workers: 1}))(t)
		if difference := cmp.Diff(entries, alone); difference != "" {
			t.Fatalf("one worker gives another result: %s", difference)
		}
	}
}

func TestDiffRefusals(t *testing.T) {
	d := detector(t, "default")
	_, err := d.Diff(t.Context(), "Fine.", "caf\xe9", paraphrase.DiffSettings{})
	wantError(t, err, "new version: invalid UTF-8 at byte 3")
	if !errors.Is(err, text.ErrInvalidUTF8) {
		t.Errorf("%v is not ErrInvalidUTF8", err)
	}
	_, err = d.Diff(t.Context(), "One. Two. Three.", "", paraphrase.DiffSettings{MaxSentences: 2})
	wantError(t, err, "old version: too long: above the limit of 2 sentences (MaxSentences)")
	if !errors.Is(err, text.ErrTooLong) {
		t.Errorf("%v is not ErrTooLong", err)
	}
	_, err = d.Diff(t.Context(), "", "", paraphrase.DiffSettings{MaxSentences: -1})
	wantError(t, err, "must not be negative")

	for _, stage := range []string{"analysing", "comparing"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := d.Diff(ctx, "He bought a car.", "He sold a car.", paraphrase.DiffSettings{Progress: func(now string, _, _ int) {
			if now == stage {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("stopped while %s: %v", stage, err)
		}
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e)+1)), nil
}

func TestReadDocument(t *testing.T) {
	const clean = "# Café\n\nIt’s open.\n"
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(io.WriteString(packer, clean))(t)
	must(0, packer.Close())(t)

	for name, saved := range map[string]string{
		"CRLF and a mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"no last end":     strings.TrimSpace(clean),
		"UTF-16":          must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))(t),
		"Windows-1252":    must(charmap.Windows1252.NewEncoder().String(clean))(t),
		"gzip":            packed.String(),
	} {
		noted := false
		got, err := paraphrase.ReadDocument(strings.NewReader(saved), paraphrase.DocumentSettings{Note: func(string) { noted = true }})
		if got != clean || err != nil || noted != (name == "Windows-1252") {
			t.Errorf("%s: got %q, error %v, a note: %v", name, got, err, noted)
		}
	}

	for _, repeated := range []endless{"a", "a\n", "\n"} {
		if _, err := paraphrase.ReadDocument(repeated, paraphrase.DocumentSettings{MaxDocumentBytes: 1000}); !errors.Is(err, text.ErrTooLong) {
			t.Errorf("%q without end: %v", repeated, err)
		}
	}
	_, err := paraphrase.ReadDocument(strings.NewReader("Some text.\nnot\x00text"), paraphrase.DocumentSettings{})
	wantError(t, err, "line 2: it holds a zero byte")
}
