package paraphrase_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/pretrained"
)

var diffModel = flag.String("diffmodel", "default", "measure Diff with the detector `NAME`: default, semantic or deep")

// measuredDetector returns the detector of -diffmodel.
func measuredDetector(t testing.TB) *paraphrase.Detector {
	switch *diffModel {
	case "semantic":
		return must(pretrained.Semantic(t.Context(), pretrained.Settings{}))(t)
	case "deep":
		return must(pretrained.Deep(t.Context(), pretrained.Settings{}))(t)
	case "default":
		return detector(t, "default")
	}
	t.Fatalf("there is no detector %q", *diffModel)
	return nil
}

// tableRows returns the rows of a raw TSV file, with its header.
func tableRows(t testing.TB, path string) (rows [][]string) {
	for line := range strings.Lines(string(must(os.ReadFile(path))(t))) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows
}

type writtenLine struct{ text, reworded, sameEdit, changedEdit string }

// writtenDomains returns the lines of written.tsv whose number is a multiple of 20, by domain.
// No detector is trained on a multiple of 10, and Diff's settings were chosen on the others.
func writtenDomains(t testing.TB) (domains [][]writtenLine) {
	asSentence := func(s string) string {
		if !strings.ContainsAny(s[len(s)-1:], ".?!") {
			s += "."
		}
		r := []rune(s)
		return string(unicode.ToUpper(r[0])) + string(r[1:])
	}
	domain := ""
	for i, row := range tableRows(t, "internal/training/data/written.tsv") {
		if (i+1)%20 != 0 {
			continue
		}
		if row[0] != domain {
			domains, domain = append(domains, nil), row[0]
		}
		last := &domains[len(domains)-1]
		*last = append(*last, writtenLine{asSentence(row[1]), asSentence(row[2]), asSentence(row[4]), asSentence(row[5])})
	}
	return domains
}

// An edit is what was done to a line, and what Diff should make of it.
type edit struct {
	name  string
	want  paraphrase.DiffKind
	texts [2]string
	moved bool
	// places are the offsets of the texts in the two documents.
	places [2]int
}

func editsOf(l writtenLine) []edit {
	return []edit{
		{name: "same", want: paraphrase.DiffSame, texts: [2]string{l.text, l.text}},
		{name: "reworded lightly", want: paraphrase.DiffReworded, texts: [2]string{l.reworded, l.sameEdit}},
		{name: "reworded freely", want: paraphrase.DiffReworded, texts: [2]string{l.text, l.reworded}},
		{name: "changed lightly", want: paraphrase.DiffChanged, texts: [2]string{l.reworded, l.changedEdit}},
		{name: "changed freely", want: paraphrase.DiffChanged, texts: [2]string{l.text, l.changedEdit}},
		{name: "added", want: paraphrase.DiffAdded, texts: [2]string{"", l.text}},
		{name: "removed", want: paraphrase.DiffRemoved, texts: [2]string{l.text, ""}},
	}
}

// editedDocuments makes seven documents of each domain's lines, in which each line has each
// of its edits once. A tenth of the lines are also moved.
func editedDocuments(domains [][]writtenLine) (documents [][]edit) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, lines := range domains {
		for turn := range editsOf(writtenLine{}) {
			var edits []edit
			for _, i := range random.Perm(len(lines)) {
				all := editsOf(lines[i])
				e := all[(i+turn)%len(all)]
				e.moved = random.IntN(10) == 0 && e.texts[0] != "" && e.texts[1] != ""
				edits = append(edits, e)
			}
			documents = append(documents, edits)
		}
	}
	return documents
}

// conjoin makes one sentence of two.
func conjoin(a, b string) string {
	r := []rune(b)
	if len(r) > 1 && unicode.IsLower(r[1]) {
		r[0] = unicode.ToLower(r[0])
	}
	return a[:len(a)-1] + ", and " + string(r)
}

// mergedDocuments makes documents in which two lines in six are one sentence in one version,
// and a removed or added sentence stands beside each merge and each plain rewording.
func mergedDocuments(domains [][]writtenLine) (documents [][]edit) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, lines := range domains {
		for turn := range 4 {
			var edits []edit
			for some := range slices.Chunk(random.Perm(len(lines)), 6) {
				if len(some) < 6 {
					break
				}
				a, b := lines[some[0]], lines[some[1]]
				merge := edit{name: "merged lightly", want: paraphrase.DiffReworded, texts: [2]string{a.reworded + " " + b.reworded, conjoin(a.sameEdit, b.sameEdit)}}
				if turn >= 2 {
					merge.name, merge.texts[0] = "merged freely", a.text+" "+b.text
				}
				removed := func(k int) edit {
					return edit{name: "beside a rewording", want: paraphrase.DiffRemoved, texts: [2]string{lines[some[k]].text, ""}}
				}
				edits = append(edits, merge, removed(2), editsOf(lines[some[3]])[2], removed(4), editsOf(lines[some[5]])[0])
			}
			for i := 0; turn%2 == 1 && i < len(edits); i++ { // A split is a merge backwards.
				slices.Reverse(edits[i].texts[:])
				if edits[i].want == paraphrase.DiffRemoved {
					edits[i].want = paraphrase.DiffAdded
				}
			}
			documents = append(documents, edits)
		}
	}
	return documents
}

// replacedDocuments makes documents in which every other sentence gives way to one of the
// same domain that has nothing to do with it.
func replacedDocuments(domains [][]writtenLine) (documents [][]edit) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, lines := range slices.Concat(domains, domains) {
		var edits []edit
		for k, i := range random.Perm(len(lines)) {
			e := editsOf(lines[i])[[]int{0, 5, 6}[k%3]]
			if e.want != paraphrase.DiffSame {
				e.name = "replaced"
			}
			edits = append(edits, e)
		}
		documents = append(documents, edits)
	}
	return documents
}

// compose writes both versions in paragraphs of five lines, and sets the edits' places.
func compose(edits []edit) (versions [2]string) {
	random := rand.New(rand.NewPCG(3, uint64(len(edits))))
	for side := range versions {
		order := make([]*edit, len(edits))
		for i := range edits {
			order[i] = &edits[i]
		}
		for i := range edits {
			if e := &edits[i]; side == 1 && e.moved {
				order = slices.DeleteFunc(order, func(other *edit) bool { return other == e })
				order = slices.Insert(order, random.IntN(len(order)+1), e)
			}
		}
		for k, e := range order {
			e.places[side] = len(versions[side])
			versions[side] += e.texts[side] + map[bool]string{true: "\n\n", false: " "}[k%5 == 4]
		}
	}
	return versions
}

var kindsByGravity = []paraphrase.DiffKind{paraphrase.DiffChanged, paraphrase.DiffRemoved, paraphrase.DiffAdded, paraphrase.DiffReworded, paraphrase.DiffSame}

// outcomeOf returns what the entries make of an edit, and whether they hold nothing else. A
// line of two sentences is changed if either is, and else reworded if either is.
func outcomeOf(e edit, entries []paraphrase.DiffEntry) (kind paraphrase.DiffKind, aligned bool) {
	var kinds []paraphrase.DiffKind
	aligned = true
	for _, entry := range entries {
		touches, within := false, true
		for side, p := range []paraphrase.DiffPlace{entry.OldPlace, entry.NewPlace} {
			from, to := e.places[side], e.places[side]+len(e.texts[side])
			touches = touches || max(from, p.Start) < min(to, p.End)
			within = within && (p.Sentences == 0 || from <= p.Start && p.End <= to)
		}
		if touches {
			kinds, aligned = append(kinds, entry.Kind), aligned && within
		}
	}
	for _, kind := range kindsByGravity {
		if slices.Contains(kinds, kind) {
			return kind, aligned
		}
	}
	return "", false
}

// A scorecard counts, for each heading, the cases and those that were right.
type scorecard map[string][2]int

func (s scorecard) add(heading string, right bool) {
	counts := s[heading]
	counts[1]++
	if right {
		counts[0]++
	}
	s[heading] = counts
}

func (s scorecard) percent(heading string) float64 {
	return 100 * float64(s[heading][0]) / float64(s[heading][1])
}

func (s scorecard) String() string {
	var lines []string
	for heading, counts := range s {
		lines = append(lines, fmt.Sprintf("\n%-44s %5.1f%% (%d of %d)", heading, s.percent(heading), counts[0], counts[1]))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func (s scorecard) require(t *testing.T, floors map[string]float64) {
	t.Helper()
	t.Log(s)
	for heading, floor := range floors {
		if !(s.percent(heading) >= floor) {
			t.Errorf("%s: %.1f%%, want at least %.0f%%", heading, s.percent(heading), floor)
		}
	}
}

func scoreEdits(t testing.TB, d *paraphrase.Detector, documents [][]edit) scorecard {
	s := scorecard{}
	for _, edits := range documents {
		versions := compose(edits)
		entries := must(d.Diff(t.Context(), versions[0], versions[1], paraphrase.DiffSettings{}))(t)
		for _, e := range edits {
			kind, aligned := outcomeOf(e, entries)
			right := aligned && kind == e.want
			s.add("kind: "+string(e.want), right)
			s.add("precision: "+string(kind), right)
			s.add("edit: "+e.name, right)
			if e.texts[0] != "" && e.texts[1] != "" {
				paired := aligned && kind != paraphrase.DiffAdded && kind != paraphrase.DiffRemoved
				s.add("paired: "+e.name, paired)
				if e.moved {
					s.add("paired: moved", paired)
				}
			}
			if !e.want.KeepsMeaning() {
				s.add("flagged: "+string(e.want), !kind.KeepsMeaning())
			}
		}
	}
	return s
}

func TestDiffOnEditedDocuments(t *testing.T) {
	if testing.Short() {
		t.Skip("measures accuracy")
	}
	d := measuredDetector(t)
	domains := writtenDomains(t)

	// The floors are those of the default, which the others pass too.
	scoreEdits(t, d, editedDocuments(domains)).require(t, map[string]float64{
		"kind: same": 99, "kind: reworded": 55, "kind: changed": 75, "kind: added": 90, "kind: removed": 90,
		"paired: reworded freely": 85, "paired: moved": 80, "flagged: removed": 99,
	})
	scoreEdits(t, d, mergedDocuments(domains)).require(t, map[string]float64{
		"paired: merged lightly": 88, "paired: merged freely": 80, "edit: beside a rewording": 95, "flagged: removed": 100,
	})
	scoreEdits(t, d, replacedDocuments(domains)).require(t, map[string]float64{"edit: replaced": 85})
}
