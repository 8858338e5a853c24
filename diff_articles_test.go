package paraphrase_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/testenv"
)

var diffArticles = flag.Int("diffarticles", 8, "measure Diff on the first `N` articles of OneStopEnglish, of 159")

// An article is a news article of OneStopEnglish and a teacher's simpler version of it.
type article struct{ original, rewrite string }

// oneStopArticles leaves out the first 30 articles, on which settings were chosen.
func oneStopArticles(t *testing.T) []article {
	var articles []article
	name := ""
	for _, row := range tableRows(t, testenv.Data(t, "onestop/paragraphs.tsv"))[1:] {
		if row[0] != name {
			articles, name = append(articles, article{}), row[0]
		}
		a := &articles[len(articles)-1]
		a.original, a.rewrite = a.original+row[2]+"\n\n", a.rewrite+row[3]+"\n\n"
	}
	return articles[30:]
}

// likelySentence does not rest on the splitter that is under test.
var likelySentence = regexp.MustCompile(`\S[^\n]{20,}?[.?!][”’")]*\s`)

func TestDiffOnRewrittenArticles(t *testing.T) {
	if testing.Short() {
		t.Skip("measures accuracy")
	}
	d, articles := measuredDetector(t), oneStopArticles(t)
	articles = articles[:min(len(articles), *diffArticles)]

	s, random := scorecard{}, rand.New(rand.NewPCG(4, 4))
	for _, a := range articles {
		entries := checkedDiff(t, d, a.original, a.rewrite)
		s.addEntries(entries)

		sentences := likelySentence.FindAllStringIndex(a.original, -1)
		for _, k := range random.Perm(len(sentences))[:min(len(sentences), 5)] {
			shorter := checkedDiff(t, d, a.original, a.original[:sentences[k][0]]+a.original[sentences[k][1]:])
			s.add("deleted from the article: flagged", slices.ContainsFunc(shorter, changesMeaning))
			s.add("deleted from the article: removed", strings.Contains(kindsOf(shorter), "removed"))
		}

		// Among edited neighbours a deletion has more to hide behind.
		kept := slices.DeleteFunc(entries, func(e paraphrase.DiffEntry) bool {
			return changesMeaning(e) || e.OldPlace.Sentences+e.NewPlace.Sentences > 2
		})
		for _, k := range random.Perm(len(kept))[:min(len(kept), 2)] {
			gone := kept[k]
			shorter := checkedDiff(t, d, a.original, a.rewrite[:gone.NewPlace.Start]+a.rewrite[gone.NewPlace.End:])
			at := slices.IndexFunc(shorter, func(e paraphrase.DiffEntry) bool { return changesMeaning(e) && strings.Contains(e.Old, gone.Old) })
			s.add("deleted from the rewrite: flagged", at >= 0)
			s.add("deleted from the rewrite: removed", at >= 0 && shorter[at].Kind == paraphrase.DiffRemoved)
			if at < 0 {
				t.Logf("not flagged: %s", gone.Old)
			}
		}
	}
	s.require(t, map[string]float64{
		"deleted from the article: flagged": 100, "deleted from the rewrite: flagged": 95, "deleted from the rewrite: removed": 80,
		"entries: same": 15, "entries: reworded": 30,
	})
}

func changesMeaning(e paraphrase.DiffEntry) bool { return !e.Kind.KeepsMeaning() }

func (s scorecard) addEntries(entries []paraphrase.DiffEntry) {
	for _, e := range entries {
		for _, kind := range kindsByGravity {
			s.add("entries: "+string(kind), e.Kind == kind)
		}
		s.add("entries: split or merged", max(e.OldPlace.Sentences, e.NewPlace.Sentences) > 1)
	}
	s.add("articles that keep their meaning", !slices.ContainsFunc(entries, changesMeaning))
}

// BenchmarkDiff compares documents in which one sentence in a hundred was rewritten, and in
// which all were. A case's number keeps the sentences distinct.
func BenchmarkDiff(b *testing.B) {
	d := measuredDetector(b)
	lines := slices.Concat(writtenDomains(b)...)
	for _, size := range []struct{ sentences, differing int }{{2000, 20}, {20_000, 200}, {2000, 2000}} {
		edits := make([]edit, size.sentences)
		for i := range edits {
			line, label := lines[i%len(lines)], fmt.Sprintf("Case %d: ", i)
			edits[i].texts = [2]string{label + line.text, label + line.text}
			if i%(size.sentences/size.differing) == 0 {
				edits[i].texts[1] = label + line.reworded
			}
		}
		versions := compose(edits)

		b.Run(fmt.Sprintf("%d of %d", size.differing, size.sentences), func(b *testing.B) {
			for b.Loop() {
				must(d.Diff(b.Context(), versions[0], versions[1], paraphrase.DiffSettings{Workers: 1}))(b)
			}
		})
	}
}
