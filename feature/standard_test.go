package feature_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

func standard(t testing.TB) *feature.Extractor {
	t.Helper()
	vectors, err := embedded.English()
	if err != nil {
		t.Fatal(err)
	}
	return extractor(t, feature.Settings{Vectors: vectors})
}

func extractor(t testing.TB, s feature.Settings) *feature.Extractor {
	t.Helper()
	e, err := feature.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func analyze(t testing.TB, input string) text.Sentence {
	t.Helper()
	annotator, err := english.Default()
	if err != nil {
		t.Fatal(err)
	}
	s, err := text.Analyze(annotator, input)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func pairOf(t testing.TB, e *feature.Extractor, a, b string) *feature.Pair {
	t.Helper()
	return e.Pair(e.Prepare(analyze(t, a)), e.Prepare(analyze(t, b)))
}

func forms(t *feature.Text, tokens []int) string {
	var list []string
	for _, i := range tokens {
		list = append(list, t.Sentence().Tokens[i].Form)
	}
	return strings.Join(list, " ")
}

func TestLinksSayHowWordsMatch(t *testing.T) {
	e := standard(t)
	for _, c := range []struct{ a, b, want string }{
		{"She said no.", "She says no.", "said=says same"},
		{"She said no.", "She says no.", "no=no same"},
		{"I can’t go.", "I cannot go.", "n’t=not same"},
		{"He bought a car.", "He purchased an automobile.", "car=automobile synonym"},
		{"I have three brothers.", "I have 3 brothers.", "three=3 number"},
		{"It cost 1.5 million.", "It cost 1,500,000.", "1.5 million=1,500,000 number"},
		{"It cost $2m.", "It cost two million dollars.", "$=dollars same"},
		{"We sold two hundred and twenty-five copies.", "We sold 225 copies.", "two hundred and twenty - five=225 number"},
		{"She came third.", "She came 3rd.", "third=3rd number"},
		{"We start at 9:00.", "We start at nine.", "9:00=nine number"},
		{"Sales rose 10%.", "Sales rose ten per cent.", "%=per cent same"},
		{"They called off the match.", "They cancelled the match.", "called off=cancelled synonym"},
		{"They called the match off.", "They cancelled the match.", "called off=cancelled synonym"},
		{"He has high blood pressure.", "He has hypertension.", "high blood pressure=hypertension synonym"},
		{"We have a lot of books.", "We have many books.", "a lot of=many same"},
		{"Ask the Office of Rail Safety.", "Ask the ORS.", "Office of Rail Safety=ORS spelling"},
		{"Open the web site.", "Open the website.", "web site=website spelling"},
		{"Reset my pasword.", "Reset my password.", "pasword=password spelling"},
		{"Zo\u00eb left.", "Zoe\u0308 left.", "Zo\u00eb=Zoe\u0308 same"},
		{"We decided quickly.", "Our decision was quick.", "decided=decision related"},
		{"The road is not safe.", "The road is dangerous.", "not safe=dangerous negated antonym"},
	} {
		p := pairOf(t, e, c.a, c.b)
		var got []string
		for _, l := range p.Links() {
			got = append(got, fmt.Sprintf("%s=%s %s", forms(p.A(), l.A), forms(p.B(), l.B), l.Match))
		}
		if !slices.Contains(got, c.want) {
			t.Errorf("%q and %q: links %q lack %q", c.a, c.b, got, c.want)
		}
	}
}

func TestSharedStemIsNoMatch(t *testing.T) {
	p := pairOf(t, standard(t), "The university is large.", "The universe is large.")
	for _, l := range p.Links() {
		if forms(p.A(), l.A) == "university" && l.Match != feature.MatchSimilar {
			t.Errorf("university and universe match as %q", l.Match)
		}
	}
}

func TestConflicts(t *testing.T) {
	e := standard(t)
	for _, c := range []struct{ a, b, want string }{
		{"The refund was approved.", "The refund wasn’t approved.", "negation: /n’t"},
		{"There is no milk.", "There is milk.", "negation: no/"},
		{"I take it with sugar.", "I take it without sugar.", "negation: /without"},
		{"Send 5 boxes to Oslo.", "Send 50 boxes to Oslo.", "number: 5/50"},
		{"It is -5 outside.", "It is 5 outside.", "number: -5/5"},
		{"Order 12345678901234567890 is late.", "Order 12345678901234567891 is late.", "number: 12345678901234567890/12345678901234567891"},
		{"Take it once a day.", "Take it twice a day.", "number: once/twice"},
		{"Send 5 boxes to Oslo.", "Send 5 boxes to Bergen.", "name: Oslo/Bergen"},
		{"Take vitamin A daily.", "Take vitamin D daily.", "name: A/D"},
		{"Profits rose in May.", "Profits fell in May.", "antonym: rose/fell"},
		{"Call me before lunch.", "Call me after lunch.", "antonym: before/after"},
		{"The dog bit the man.", "The man bit the dog.", "role: dog man/man dog"},
		{"The dog chased the cat.", "The dog was chased by the cat.", "role: dog cat/dog cat"},
		{"We flew from Rome to Paris.", "We flew from Paris to Rome.", "role: Rome Paris/Paris Rome"},

		{"Send 5 boxes to Oslo.", "Ship five boxes to Oslo.", ""},
		{"The dog chased the cat.", "The cat was chased by the dog.", ""},
		{"We flew from Rome to Paris.", "We flew to Paris from Rome.", ""},
		{"I like cats and dogs.", "I like dogs and cats.", ""},
		{"Oslo is the capital.", "The capital is Oslo.", ""},
		{"She doesn't eat meat.", "She does not eat meat.", ""},
		{"I am unable to swim.", "I can't swim.", ""},
		{"It is not only cheap but fast.", "It is cheap and fast.", ""},
		{"The road is not safe.", "The road is unsafe.", ""},
		{"Anna is taller than Ben.", "Ben is shorter than Anna.", ""},
		{"Ada Lovelace wrote it.", "Lovelace wrote it.", ""},
	} {
		p := pairOf(t, e, c.a, c.b)
		var got []string
		for _, k := range p.Conflicts() {
			got = append(got, fmt.Sprintf("%s: %s/%s", k.Kind, forms(p.A(), k.A), forms(p.B(), k.B)))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q and %q: conflicts %q, want %q", c.a, c.b, got, c.want)
		}
	}
}

// The values were worked out by hand.
func TestFeatureValues(t *testing.T) {
	e := standard(t)
	for _, c := range []struct {
		a, b string
		want map[string]float64
	}{
		{"The cat sat on the mat.", "The cat sat.", map[string]float64{
			"length.difference": 3, "mt.1gram_min": 0.5, "mt.1gram_max": 1, "mt.2gram_min": 0.4, "mt.4gram_max": 0,
			"mt.wer": 0.5, "mt.subsequence_min": 0.5, "char.3gram_min": 9.0 / 20, "char.3gram_max": 1,
			"unaligned.nouns_max": 1, "unaligned.prepositions_max": 1, "fragment.size_max": 1, "fragment.trailing_max": 1,
		}},
		{"The dog chased the cat.", "The cat chased the dog.", map[string]float64{
			"mt.1gram_min": 1, "order.inversions": 1, "order.moved": 2, "order.exchanges": 1, "role.agent_patient_swaps": 1,
		}},
		{"We sell cats and dogs.", "We sell dogs and cats.", map[string]float64{
			"order.exchanges": 0, "order.coordinated_exchanges": 1, "role.swaps": 0,
		}},
		{"About 100 people came in 2019.", "About 102 people came in 2019.", map[string]float64{
			"number.shared": 1, "number.conflict": 1, "number.far_conflict": 0, "number.replaced": 1,
		}},
		{"The task is easy.", "The task is not easy.", map[string]float64{"negation.polarity": 1, "negation.one_side": 1}},
		{"The task is difficult.", "The task is not easy.", map[string]float64{"negation.polarity": 0, "negation.cancelled": 1}},
	} {
		row := e.Append(nil, pairOf(t, e, c.a, c.b))
		for name, want := range c.want {
			if got := row[slices.Index(e.Names(), name)]; math.Abs(got-want) > 1e-12 {
				t.Errorf("%q and %q: %s = %v, want %v", c.a, c.b, name, got, want)
			}
		}
	}
}

// checkPair checks what holds for any two texts.
func checkPair(t *testing.T, e *feature.Extractor, a, b text.Sentence) {
	t.Helper()
	x, y := e.Prepare(a), e.Prepare(b)
	p, reversed := e.Pair(x, y), e.Pair(y, x)
	row, other := e.Append(nil, p), e.Append(nil, reversed)
	for i, name := range e.Names() {
		if row[i] != other[i] || math.IsInf(row[i], 0) {
			t.Fatalf("%q and %q: %s is %v one way and %v the other", a, b, name, row[i], other[i])
		}
	}
	for _, l := range p.Links() {
		if forms(x, l.A) == "" || forms(y, l.B) == "" || l.Match == "" || !(l.Similarity > 0 && l.Similarity <= 1) {
			t.Fatalf("%q and %q: bad link %+v", a, b, l)
		}
	}
	for _, c := range p.Conflicts() {
		if forms(x, c.A)+forms(y, c.B) == "" {
			t.Fatalf("%q and %q: empty conflict %+v", a, b, c)
		}
	}
}

// Random words, tags and trees stand for the output of any annotator.
func TestAnyPairIsSymmetricAndFinite(t *testing.T) {
	own, err := wordvec.New([]string{"dog", "cat", "Oslo", "safe"}, [][]float32{{1, 0}, {0.9, 0.1}, {0, 1}, {0, 0}})
	if err != nil {
		t.Fatal(err)
	}
	words := strings.Fields("dog cat dog Oslo safe unsafe not no cannot 5 five 5kg 1.5 million twenty - and , . by from to a lot of " +
		"call off cancel is said UN united nations 東京 😀 $ % before after per cent am")
	tags := strings.Fields("NN NNP VBD VBN JJ RB CD IN DT , PRP MD RP TO $ X")
	relations := strings.Fields("nsubj nsubj:pass obj obl case conj compound compound:prt cop aux:pass flat root")
	random := rand.New(rand.NewPCG(1, 2))
	sentence := func() text.Sentence {
		var s text.Sentence
		order := random.Perm(1 + random.IntN(14))
		s.Tokens = make([]text.Token, len(order))
		for n, i := range order {
			form := words[random.IntN(len(words))]
			token := text.Token{Form: form, Tag: tags[random.IntN(len(tags))], Relation: relations[random.IntN(len(relations))]}
			if random.IntN(8) > 0 && n > 0 {
				token.Lemma, token.Head = strings.ToLower(form), 1+order[random.IntN(n)]
			}
			s.Tokens[i] = token
		}
		return s
	}
	for _, e := range []*feature.Extractor{standard(t), extractor(t, feature.Settings{}), extractor(t, feature.Settings{Vectors: own})} {
		for range 2000 {
			checkPair(t, e, sentence(), sentence())
		}
	}
}

func FuzzPair(f *testing.F) {
	f.Add(newsA, newsB)
	f.Add("...", "1e999 0/0 9:99 -,5 twenty- 3.")
	f.Add("a hundred trillion trillion and", "U.S. can't")
	e := standard(f)
	f.Fuzz(func(t *testing.T, a, b string) {
		annotator, err := english.Default()
		if err != nil {
			t.Fatal(err)
		}
		x, errA := text.Analyze(annotator, a)
		y, errB := text.Analyze(annotator, b)
		if errA == nil && errB == nil {
			checkPair(t, e, x, y)
		}
	})
}

func TestLongRepetitiveTextAlignsWithItself(t *testing.T) {
	long := strings.Repeat("no no yes ", 300)
	p := pairOf(t, standard(t), long, long)
	links := p.Links()
	if len(links) != 900 || slices.ContainsFunc(links, func(l feature.Link) bool { return l.A[0] != l.B[0] }) {
		t.Errorf("%d links, or some off the diagonal; want all 900 on it", len(links))
	}
}

func TestOwnVectorsLinkWords(t *testing.T) {
	own, err := wordvec.New([]string{"frobnicator", "widgetizer"}, [][]float32{{1, 0.1}, {1, 0}})
	if err != nil {
		t.Fatal(err)
	}
	similar := func(e *feature.Extractor) bool {
		return slices.ContainsFunc(pairOf(t, e, "The frobnicator broke.", "The widgetizer broke.").Links(),
			func(l feature.Link) bool { return l.Match == feature.MatchSimilar })
	}
	if !similar(extractor(t, feature.Settings{Vectors: own})) || similar(standard(t)) {
		t.Error("the two words should be linked with the user's vectors, and only with them")
	}
}

func TestConcurrentUse(t *testing.T) {
	e := standard(t)
	p := pairOf(t, e, newsA, newsB)
	want := e.Append(nil, p)
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			if !slices.Equal(e.Append(nil, p), want) || !slices.Equal(e.Append(nil, e.Pair(p.B(), p.A())), want) {
				t.Error("the features changed")
			}
		})
	}
	group.Wait()
}

func TestGroupsAreFoundByName(t *testing.T) {
	for _, g := range feature.Standard() {
		if found, ok := feature.Lookup(g.Name()); !ok || found != g {
			t.Errorf("Lookup(%q) = %v, %v", g.Name(), found, ok)
		}
	}
	if _, ok := feature.Lookup("nonesuch"); ok {
		t.Error("an unknown name was found")
	}
}

func TestBadGroupsAreRefused(t *testing.T) {
	g := feature.Standard()[0]
	for _, groups := range [][]feature.Group{{g, g}, {nil}} {
		if _, err := feature.New(feature.Settings{Groups: groups}); err == nil {
			t.Errorf("New accepted %v", groups)
		}
	}
}
