package feature_test

import (
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

// compare analyses two texts and aligns them.
func compare(groups []feature.Group, a, b string) (*feature.Extractor, *feature.Pair) {
	annotator, err := english.Default()
	if err != nil {
		log.Fatal(err)
	}
	vectors, err := embedded.English()
	if err != nil {
		log.Fatal(err)
	}
	e, err := feature.New(feature.Settings{Groups: groups, Vectors: vectors})
	if err != nil {
		log.Fatal(err)
	}
	var texts [2]*feature.Text
	for i, input := range []string{a, b} {
		s, err := text.Analyze(annotator, input)
		if err != nil {
			log.Fatal(err)
		}
		texts[i] = e.Prepare(s)
	}
	return e, e.Pair(texts[0], texts[1])
}

// quote returns the tokens with the given indexes, as written.
func quote(t *feature.Text, tokens []int) []string {
	var forms []string
	for _, i := range tokens {
		forms = append(forms, t.Sentence().Tokens[i].Form)
	}
	return forms
}

func Example() {
	numbers, _ := feature.Lookup("number")
	e, p := compare([]feature.Group{numbers}, "Send 5 boxes by 9:00.", "Send 50 boxes by nine.")
	row := e.Append(nil, p)
	for i, name := range e.Names() {
		fmt.Println(name, row[i])
	}
	// Output:
	// number.missing_min 1
	// number.missing_max 1
	// number.shared 1
	// number.conflict 1
	// number.far_conflict 1
	// number.replaced 1
	// number.far_replaced 1
}

func ExamplePair_Links() {
	_, p := compare(nil, "They called off three games.", "They cancelled 3 games.")
	for _, l := range p.Links() {
		fmt.Println(quote(p.A(), l.A), quote(p.B(), l.B), l.Match)
	}
	// Output:
	// [They] [They] same
	// [called off] [cancelled] synonym
	// [three] [3] number
	// [games] [games] same
}

func ExamplePair_Conflicts() {
	_, p := compare(nil, "The bank refunded 20 dollars.", "The bank never refunded 200 dollars.")
	for _, c := range p.Conflicts() {
		fmt.Println(c.Kind, quote(p.A(), c.A), quote(p.B(), c.B))
	}
	// Output:
	// negation [] [never]
	// number [20] [200]
}

// conflictCount is a group with one feature.
type conflictCount struct{}

func (conflictCount) Name() string       { return "conflicts" }
func (conflictCount) Features() []string { return []string{"count"} }

func (conflictCount) Append(dst []float64, p *feature.Pair) []float64 {
	return append(dst, float64(len(p.Conflicts())))
}

func ExampleGroup() {
	e, p := compare(append(feature.Standard(), conflictCount{}), "Prices rose in Oslo.", "Prices fell in Bergen.")
	row := e.Append(nil, p)
	last := len(row) - 1
	fmt.Println(e.Names()[last], row[last])
	// Output: conflicts.count 2
}

func ExampleExtractor_Definitions() {
	length, _ := feature.Lookup("length")
	e, err := feature.New(feature.Settings{Groups: []feature.Group{length}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Names()[2]+":", e.Definitions()[2])
	// Output: length.difference: how many more words the longer text has
}
