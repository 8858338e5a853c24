package docalign

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/document"
)

// A bagJudge has no vectors, and accepts runs that have the same words in any order.
type bagJudge [2][]document.Sentence

func (bagJudge) Vectors(_ context.Context, listed [2][]int) ([2][][]float32, float64, error) {
	return [2][][]float32{make([][]float32, len(listed[Old])), make([][]float32, len(listed[New]))}, 0, nil
}

func (j bagJudge) Verdicts(_ context.Context, links []Link) (verdicts []Verdict, _ error) {
	for _, l := range links {
		var bags [2][]string
		for side, run := range l {
			for _, s := range j[side][run.From:run.To] {
				bags[side] = append(bags[side], strings.Fields(s.Key)...)
			}
			slices.Sort(bags[side])
		}
		if slices.Equal(bags[Old], bags[New]) {
			verdicts = append(verdicts, Verdict{true, 1})
		} else {
			verdicts = append(verdicts, Verdict{})
		}
	}
	return verdicts, nil
}

func versionsOf(before, after []string) (versions [2][]document.Sentence) {
	for side, keys := range [][]string{before, after} {
		for _, key := range keys {
			versions[side] = append(versions[side], document.Sentence{Key: key})
		}
	}
	return versions
}

// align returns the steps, having checked that they hold each sentence once.
func align(t *testing.T, before, after []string) []Step {
	t.Helper()
	versions := versionsOf(before, after)
	steps, err := Align(t.Context(), versions, bagJudge(versions), 2)
	if err != nil {
		t.Fatal(err)
	}
	for side := range versions {
		counts := make([]int, len(versions[side]))
		for _, s := range steps {
			for i := s.Link[side].From; i < s.Link[side].To; i++ {
				counts[i]++
			}
		}
		if at := slices.IndexFunc(counts, func(n int) bool { return n != 1 }); at >= 0 {
			t.Fatalf("%q and %q: sentence %d of side %d is in %d steps", before, after, at, side, counts[at])
		}
	}
	return steps
}

func TestAlign(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"replaced", "k1,r1 r2,k2", "k1,n1 n2,k2", "0=0 1= =1 2=2"},
		{"edited and moved", "p1 p2 p3,k1,k2", "k1,k2,p1 p2 p3 p4", "1=0 2=1 0>2"},
		{"merged", "p1 p2,q1 q2,r1 r2", "q2 p1 p2 q1", "01=0 2="},
		{"split and moved", "p1 p2 q1 q2,k1,k2", "k1,k2,p1 p2,q1 q2", "1=0 2=1 0>23"},
		{"deleted beside an edit", "p1 p2 p3 p4,p1 p2 r1", "p4 p3 p2 p1", "0=0 1="},
		{"a repeat deleted", "k1,same,k2,same,k3", "k1,k2,same,k3", "0=0 1= 2=1 3=2 4=3"},
		{"answers swapped", "question1,yes,question2,no", "question1,no,question2,yes", "0=0 1=1 2=2 3=3"},
		{"a weak link in a moved block", "m1,p1 p2,m2,k1,k2,k3,k4", "k1,k2,k3,k4,m1,p1 p3,m2", "3=0 4=1 5=2 6=3 0>4 1>5 2>6"},
	} {
		var got []string
		for _, s := range align(t, strings.Split(c.before, ","), strings.Split(c.after, ",")) {
			var sides [2]string
			for side, run := range s.Link {
				for i := run.From; i < run.To; i++ {
					sides[side] += fmt.Sprint(i)
				}
			}
			got = append(got, sides[Old]+map[bool]string{false: "=", true: ">"}[s.Moved]+sides[New])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.name, strings.Join(got, " "), c.want)
		}
	}
}

func randomKeys(random *rand.Rand, most, words, vocabulary int) []string {
	keys := make([]string, random.IntN(most))
	for i := range keys {
		for range 1 + random.IntN(words) {
			keys[i] += fmt.Sprint(" w", random.IntN(vocabulary))
		}
	}
	return keys
}

func TestStepsFollowBothVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var next [2]int
		for _, s := range align(t, randomKeys(random, 14, 4, 12), randomKeys(random, 14, 4, 12)) {
			for side, run := range s.Link {
				if run.Len() == 0 || side == Old && s.Moved {
					continue
				}
				if run.From < next[side] {
					t.Fatalf("%v comes after sentence %d", s, next[side]-1)
				}
				next[side] = run.To
			}
		}
	}
}

func TestLargeGapsAreAlignedInParts(t *testing.T) {
	var before, after []string
	for i := range 700 {
		before, after = append(before, fmt.Sprintf("p%d q%d", i, i)), append(after, fmt.Sprintf("q%d p%d", i, i))
	}
	for _, s := range align(t, before, after[100:]) {
		if i := s.Link[Old].From; s.Moved || i >= 100 && s.Link != single(i, i-100) {
			t.Fatalf("got %v", s)
		}
	}
}

// The textbook table of longest common subsequences, weighted or not, is the reference.
func TestSubsequencesAreTheBest(t *testing.T) {
	best := func(n, m int, gain func(i, j int) int) int {
		above, row := make([]int, m+1), make([]int, m+1)
		for i := range n {
			for j := range m {
				row[j+1] = max(row[j], above[j+1], above[j]+gain(i, j))
			}
			above, row = row, above
		}
		return above[m]
	}
	check := func(links []Link, n, m int, gain func(i, j int) int) {
		t.Helper()
		total := 0
		for k, l := range links {
			total += gain(l[Old].From, l[New].From)
			if k > 0 && (l[Old].From < links[k-1][Old].To || l[New].From < links[k-1][New].To) {
				t.Fatalf("%v is not in order", links)
			}
		}
		if want := best(n, m, gain); total != want {
			t.Fatalf("%v gains %d, want %d", links, total, want)
		}
	}

	random := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		before, after := randomKeys(random, 20, 1, 3), randomKeys(random, 20, 1, 3)
		a := &aligner{versions: versionsOf(before, after)}
		check(a.commonSubsequence(Link{{0, len(before)}, {0, len(after)}}), len(before), len(after), func(i, j int) int {
			return map[bool]int{true: 1}[before[i] == after[j]]
		})

		a.versions = versionsOf(randomKeys(random, 20, 100, 3), nil)
		places := random.Perm(len(a.versions[Old]))
		var links []Link
		for i, j := range places {
			links = append(links, single(i, j))
		}
		check(a.inOrder(links), len(places), len(places), func(i, j int) int {
			return map[bool]int{true: a.weight(links[i])}[places[i] == j]
		})
	}
}
