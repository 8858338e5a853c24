package fact_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

// literals lists the literal facts of a sentence as "written=value".
func literals(s text.Sentence) string {
	var found []string
	for _, f := range fact.Read(s).Facts() {
		if f.Kind.IsLiteral() {
			found = append(found, s.Text[f.Start:f.End]+"="+f.Value)
		}
	}
	return strings.Join(found, "; ")
}

func TestValues(t *testing.T) {
	for raw, want := range map[string]string{
		"Pay $1,200.50 or 3k euros":          "$1,200.50=1200.5 USD; 3k euros=3000 EUR",
		"Run 26.2 miles in 3h 5min":          "26.2 miles=42164.8128 m; 3h 5min=11100 s",
		"It was -40°F":                       "-40°F=233.15 K",
		"Send 2 MB, not 2 Mb":                "2 MB=16000000 bit; 2 Mb=2000000 bit",
		"Due Mar 3 or 4/5/26, at 5:30pm PT":  "Mar 3=XXXX-03-03; 4/5/26=2026/04/05; 5:30pm=17:30; PT=utc-8",
		"Logged 2025-06-09T10:00:05Z":        "2025-06-09=2025-06-09; 10:00:05=10:00:05; Z=utc+0",
		"Sell 1 200 000 units":               "1 200 000=1200000",
		"Try HTTPS://Www.A.org/B/ (v2.10.0)": "HTTPS://Www.A.org/B/=a.org/B; v2.10.0=2.10",
		"I may march on, no one sat down":    "",
	} {
		if got := literals(analyze(t, raw)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", raw, got, want)
		}
	}
}

// A spelt number is checked against a speller that shares no code with the reader.
func TestSpeltNumbers(t *testing.T) {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens := strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
	var spell func(n int) string
	spell = func(n int) string {
		for _, scale := range []struct {
			size        int
			name, joint string
		}{{1e6, " million", " "}, {1e3, " thousand", " "}, {100, " hundred", " and "}} {
			if n >= scale.size {
				return strings.TrimSuffix(spell(n/scale.size)+scale.name+scale.joint+spell(n%scale.size), scale.joint+"zero")
			}
		}
		if n < len(small) {
			return small[n]
		}
		return strings.TrimSuffix(tens[n/10]+"-"+small[n%10], "-zero")
	}

	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		n := random.IntN(10 << random.IntN(26))
		if got, want := literals(analyze(t, "We have "+spell(n)+" pens")), fmt.Sprint(spell(n), "=", n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSentencesThatWereLeftOutAreNotRead(t *testing.T) {
	s := analyze(t, "Take 5. Wait 7 days. Pills are 9 mg.")
	skipped := strings.Index(s.Text, "Wait")
	s.Tokens = slices.DeleteFunc(s.Tokens, func(token text.Token) bool {
		return skipped <= token.Start && token.Start < strings.Index(s.Text, "Pills")
	})
	if got, want := literals(s), "5=5; 9 mg=0.009 g"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTokensWithoutOffsetsOrTags(t *testing.T) {
	s := text.Sentence{Tokens: []text.Token{{Form: "Pay"}, {Form: "$"}, {Form: "25"}}}
	want := []fact.Fact{{Kind: fact.Money, Value: "25 USD", FirstToken: 1, EndToken: 3, Start: 4, End: 8}}
	if got := fact.Read(s).Facts(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := fact.Read(text.Sentence{}).Facts(); len(got) > 0 {
		t.Errorf("an empty sentence has the facts %v", got)
	}
}

// checkPair checks what must hold of any two texts.
func checkPair(t *testing.T, a, b string) {
	t.Helper()
	annotator, err := english.Default()
	if err != nil {
		t.Fatal(err)
	}

	var texts [2]*fact.Text
	for i, raw := range []string{a, b} {
		s, err := text.Analyze(annotator, raw)
		if err != nil {
			s = text.Sentence{Tokens: []text.Token{{Form: raw}}} // Read must take this too.
		}
		texts[i] = fact.Read(s)
		for _, f := range texts[i].Facts() {
			if f.Start >= f.End || f.End > len(raw) || f.FirstToken >= f.EndToken || f.EndToken > len(s.Tokens) ||
				utf8.ValidString(raw) && !utf8.ValidString(raw[f.Start:f.End]) {
				t.Fatalf("%q has the fact %+v", raw, f)
			}
		}
		if c := fact.Compare(texts[i], texts[i]); len(c.Conflicts) > 0 {
			t.Fatalf("%q conflicts with itself: %v", raw, c.Conflicts)
		}
	}
	if a != b {
		checkSymmetry(t, texts[0], texts[1])
	}
}

// Shuffled words put every rule next to every other, and at the ends of a text.
func TestShuffledWords(t *testing.T) {
	var words []string
	for _, row := range cases(t) {
		words = append(words, strings.Fields(row[1]+" "+row[2])...)
	}
	slices.Sort(words)
	words = slices.Compact(words)

	random := rand.New(rand.NewPCG(3, 4))
	shuffled := func() string {
		var s strings.Builder
		for range 1 + random.IntN(6) {
			s.WriteString(strings.TrimRight(words[random.IntN(len(words))], ".?"))
			s.WriteString([]string{" ", " ", " ", " ", "", "-", ", "}[random.IntN(7)])
		}
		return strings.TrimSpace(s.String())
	}
	for range 500 {
		start := shuffled()
		checkPair(t, start+" "+shuffled(), start+" "+shuffled())
	}
}

func FuzzCompare(f *testing.F) {
	for _, row := range cases(f) {
		f.Add(row[1], row[2])
	}
	f.Fuzz(checkPair)
}

// BenchmarkLongTexts reports bytes a second, which must not fall much as the size grows.
func BenchmarkLongTexts(b *testing.B) {
	for _, repeats := range []int{2_000, 20_000} {
		var pairs []text.Pair
		size := 0
		for _, unit := range []string{"%d ", "%d kg to ", "a%d-", "a-", "'a %d ", "AB than ", "1,", "one ", "⭐", "un%cdo ", "/", "x.y/"} {
			var sides [2]text.Sentence
			for side := range sides {
				var s strings.Builder
				for i := range repeats {
					s.WriteString(strings.NewReplacer("%d", fmt.Sprint(2*i+side), "%c", string(rune('a'+side))).Replace(unit))
				}
				sides[side] = text.Sentence{Tokens: []text.Token{{Form: s.String()}}}
				size += s.Len()
			}
			pairs = append(pairs, text.Pair{A: sides[0], B: sides[1]})
		}

		b.Run(fmt.Sprint(repeats), func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, p := range pairs {
					fact.Compare(fact.Read(p.A), fact.Read(p.B))
				}
			}
		})
	}
}
