package english_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

func annotator(t testing.TB) *english.Annotator {
	t.Helper()
	a, err := english.Default()
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func analyze(t testing.TB, input string) []text.Token {
	t.Helper()
	s, err := text.Analyze(annotator(t), input)
	if err != nil {
		t.Fatal(err)
	}
	return s.Tokens
}

// column joins one field of every token.
func column(tokens []text.Token, field func(text.Token) string) string {
	values := make([]string, len(tokens))
	for i, t := range tokens {
		values[i] = field(t)
	}
	return strings.Join(values, " ")
}

func lemma(t text.Token) string { return t.Lemma }
func tag(t text.Token) string   { return t.Tag }
func analysis(t text.Token) string {
	return fmt.Sprintf("%s/%s/%s/%d/%s", t.Lemma, t.Tag, t.Chunk, t.Head, t.Relation)
}

func TestTypographyDoesNotChangeTheAnalysis(t *testing.T) {
	for _, variants := range [][]string{
		{"I can't go", "I can’t go", "I ca n't go", "I can`t go", "I canʼt go", "\ufeffI\u00a0can't\tgo\r\n"},
		{`"We won't sell," he said (twice).`, "“We won’t sell,” he said (twice).", "`` We wo n't sell , '' he said -LRB- twice -RRB- ."},
		{"Zoë's café is fine...", "Zoe\u0308’s cafe\u0301 is ﬁne…"},
		{"It is a well-known co-op -- or was.", "It is a well‑known co-op—or was."},
	} {
		want := column(analyze(t, variants[0]), analysis)
		for _, input := range variants[1:] {
			if got := column(analyze(t, input), analysis); got != want {
				t.Errorf("%q:\n got %s\nwant %s", input, got, want)
			}
		}
	}
	if got := column(analyze(t, "I can’t go"), tag); got != "PRP MD RB VB" {
		t.Errorf("tags are %s", got)
	}
}

func TestLemmas(t *testing.T) {
	for input, want := range map[string]string{
		"She said no.":                        "she say no .",
		"She says no.":                        "she say no .",
		"The university studies the universe": "the university study the universe",
		"I can't, won't and cannot go":        "i can not , will not and can not go",
		"they dont know":                      "they do not know",
		"He's eaten it and she's happy":       "he have eat it and she be happy",
		"The geese and the oxen strode away":  "the goose and the ox stride away",
		"We were hoping that it had stopped":  "we be hope that it have stop",
		"She unfriended him and vlogged it":   "she unfriend he and vlog it",
		"They sold 12,345 cookies":            "they sell 12345 cookie",
		"I saw the saw":                       "i see the saw",
		"The leaves fell as he leaves":        "the leaf fall as he leave",
		"The news is about bigger companies":  "the news be about big company",
	} {
		if got := column(analyze(t, input), lemma); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

// Who did what to whom must survive the loss of capitals and punctuation.
func TestRoles(t *testing.T) {
	for input, arcs := range map[string][]string{
		"The fox followed the hen.":                    {"follow nsubj fox", "follow obj hen"},
		"The hen was followed by the fox.":             {"follow nsubj:pass hen", "follow aux:pass be", "follow obl:agent fox"},
		"Tom gave Mary his bike.":                      {"give nsubj tom", "give iobj mary", "give obj bike", "bike nmod:poss his"},
		"Turn off the lights.":                         {"turn compound:prt off", "turn obj light"},
		"How do I change my address?":                  {"change nsubj i", "change obj address"},
		"Did the bank approve the loan?":               {"approve nsubj bank", "approve obj loan"},
		"Court Rejects Appeal After Long Trial":        {"reject nsubj court", "reject obj appeal"},
		"A woman is slicing an onion.":                 {"slice nsubj woman", "slice obj onion"},
		"The firm said that it would cut 300 jobs.":    {"say ccomp cut", "cut obj job", "job nummod 300"},
		"My parcel hasn't arrived, so I want a refund": {"arrive nsubj parcel", "arrive advmod not", "want obj refund"},
	} {
		for _, variant := range []string{input, strings.ToLower(strings.TrimRight(input, ".?"))} {
			tokens := analyze(t, variant)
			var got []string
			for _, token := range tokens {
				if token.Head > 0 {
					got = append(got, tokens[token.Parent()].Lemma+" "+token.Relation+" "+token.Lemma)
				}
			}
			for _, arc := range arcs {
				if !slices.Contains(got, arc) {
					t.Errorf("%q: no %q in %q", variant, arc, got)
				}
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	a := annotator(t)
	for _, c := range []struct {
		name, input string
		want        error
	}{
		{"empty", "", text.ErrEmpty},
		{"blank", " \n\t", text.ErrEmpty},
		{"invisible", "\u200b\ufeff\x00", text.ErrEmpty},
		{"Latin-1", "caf\xe9", text.ErrInvalidUTF8},
		{"one token over", strings.Repeat("a ", 10_001), text.ErrTooLong},
		{"10 MB of words", strings.Repeat("word ", 2<<20), text.ErrTooLong},
		{"10 MB word", strings.Repeat("a", 10<<20), text.ErrTooLong},
	} {
		_, err := a.Annotate(c.input)
		if !errors.Is(err, c.want) || errors.Is(err, text.ErrTooLong) && !strings.Contains(err.Error(), "MaxTokens") {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
	for _, c := range []struct {
		forms []string
		want  error
	}{
		{nil, text.ErrEmpty},
		{[]string{"a", ""}, text.ErrEmpty},
		{[]string{"a", "\xff"}, text.ErrInvalidUTF8},
		{slices.Repeat([]string{"a"}, 10_001), text.ErrTooLong},
		{[]string{strings.Repeat("a", 10<<20)}, text.ErrTooLong},
	} {
		if _, err := a.AnnotateTokens(c.forms); !errors.Is(err, c.want) {
			t.Errorf("%d tokens: got %v, want %v", len(c.forms), err, c.want)
		}
	}
	if _, err := english.New(english.Settings{MaxTokens: -1}); err == nil {
		t.Error("a negative limit was accepted")
	}
}

func TestTextsAtTheLimit(t *testing.T) {
	for name, input := range longTexts() {
		t.Run(name, func(t *testing.T) { checkAnnotation(t, annotator(t), input) })
	}
	raised, err := english.New(english.Settings{MaxTokens: 10_001})
	if err != nil {
		t.Fatal(err)
	}
	checkAnnotation(t, raised, strings.Repeat("a ", 10_001))
}

// longTexts returns awkward texts that are just within the default limits.
func longTexts() map[string]string {
	return map[string]string{
		"sentences":    strings.Repeat("The dog barked loudly. ", 2000),
		"one sentence": strings.Repeat("and the big dog ", 2500),
		"one word":     strings.Repeat("a", 1_000_000),
		"accents":      "e" + strings.Repeat("\u0301", 499_999),
		"hyphens":      strings.Repeat(strings.Repeat("a", 190)+"-", 5000),
		"dots":         strings.Repeat("a.", 500_000),
		"digits":       strings.Repeat("1-", 499_999),
		"brackets":     "Go." + strings.Repeat(")", 9998),
	}
}

// checkAnnotation checks everything that holds for any text.
func checkAnnotation(t *testing.T, a *english.Annotator, input string) {
	t.Helper()
	sentences, err := a.Annotate(input)
	if err != nil {
		t.Fatal(err)
	}
	end := 0
	checkGap := func(gap string) {
		if strings.ContainsFunc(gap, func(r rune) bool { return !unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf) }) {
			t.Fatalf("%q at %d is in no token", gap, end)
		}
	}
	for _, s := range sentences {
		if err := s.Validate(); err != nil {
			t.Fatal(err)
		}
		roots, previous := 0, "O"
		for _, token := range s.Tokens {
			checkGap(input[end:token.Start])
			end = token.End
			if token.Head == 0 {
				roots++
			}
			if token.Form != input[token.Start:end] || text.Check(token.Form) != nil || text.Check(token.Lemma) != nil ||
				token.Lemma != strings.ToLower(token.Lemma) || token.Tag == "" || (token.Head == 0) != (token.Relation == "root") ||
				token.Chunk[0] == 'I' && token.Chunk[1:] != previous[1:] {
				t.Fatalf("bad token %+v after chunk %s", token, previous)
			}
			previous = token.Chunk
		}
		if roots != 1 {
			t.Fatalf("%d roots in %q", roots, s)
		}
	}
	checkGap(input[end:])
}

// jumble returns a seeded text made of pieces that exercise every rule.
func jumble(random *rand.Rand) string {
	pieces := strings.Fields(`the The dog dogs saw is was n't ’s 's I he it by of to and that not running bigger Mr U.S etc No
		1 20 1999 ,000 . . , ? ! - -- / ' " “ ” ( ) : @ # $ & _ http:// www. .com re e pm -LRB- é 東京 👍🏽 :) dont ʼ …`)
	var b strings.Builder
	for range 1 + random.IntN(25) {
		b.WriteString(pieces[random.IntN(len(pieces))])
		b.WriteString([]string{"", " ", " ", " ", " ", " ", "", "\n"}[random.IntN(8)])
	}
	return b.String()
}

func TestJumbledTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		checkAnnotation(t, annotator(t), jumble(random))
	}
}

// Saved detectors depend on every detail of the output, on every processor. If
// a change to the rules or the model fails this test, it needs a new Identity.
func TestOutputIsFrozen(t *testing.T) {
	random, digest := rand.New(rand.NewPCG(2, 2)), sha256.New()
	for range 1000 {
		fmt.Fprintln(digest, column(analyze(t, jumble(random)), analysis))
	}
	const want = "english-ewt-1 (c4553e1fcb0d) 7e796ad939596941"
	if got := fmt.Sprintf("%v %.8x", annotator(t).Identity(), digest.Sum(nil)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIdentityHasTheModelsHash(t *testing.T) {
	file, err := os.ReadFile("english.model")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := annotator(t).Identity().Hash, fmt.Sprintf("%x", sha256.Sum256(file)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	a, random := annotator(t), rand.New(rand.NewPCG(3, 3))
	var group sync.WaitGroup
	for range 64 {
		input := jumble(random)
		want := analyze(t, input)
		group.Go(func() {
			for range 10 {
				if got, err := text.Analyze(a, input); err != nil || !slices.Equal(got.Tokens, want) {
					t.Errorf("%q: got %v, %v, want %v", input, got.Tokens, err, want)
				}
			}
		})
	}
	group.Wait()
}

func TestModelIsSmall(t *testing.T) {
	info, err := os.Stat("english.model")
	if err != nil {
		t.Fatal(err)
	}
	if info.Size() > 8e6 {
		t.Errorf("the model has %d bytes", info.Size())
	}
}

func FuzzAnnotate(f *testing.F) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 30 {
		f.Add(jumble(random))
	}
	a := annotator(f)
	f.Fuzz(func(t *testing.T, input string) {
		_, err := a.Annotate(input)
		if !errors.Is(err, text.ErrEmpty) && !errors.Is(err, text.ErrInvalidUTF8) && !errors.Is(err, text.ErrTooLong) {
			checkAnnotation(t, a, input)
		}
		if s, err := a.AnnotateTokens(strings.Split(input, " ")); err == nil && (s.Validate() != nil || s.Text != input) {
			t.Errorf("given tokens: %v in %+v", s.Validate(), s)
		}
	})
}
