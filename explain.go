package paraphrase

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// An Explanation is a verdict with its reasons. Reasons say in plain words what moved
// this model's score, and Weights in numbers; Links, Fragment and Conflicts describe the pair.
type Explanation struct {
	Result
	// Reasons are a few sentences, the weightiest first. There is at least one, and none
	// speaks against the verdict.
	Reasons []Reason `json:"reasons"`
	// Threshold is the least probability that counts as a paraphrase.
	Threshold float64 `json:"threshold"`
	// Identical is true if the texts have the same tokens, or if [SkipWrapper] overlooks
	// their differences. The probability is then 1 whatever the score.
	Identical bool `json:"identical"`

	// Pair is the analysis of the two texts, which token indexes refer to.
	Pair text.Pair `json:"-"`
	// Links are the aligned words and phrases, in the first text's order.
	Links []Link `json:"links"`
	// Fragment is the material that only one text has, or nil.
	Fragment *Fragment `json:"fragment,omitempty"`
	// Conflicts are the places where the texts disagree.
	Conflicts []Conflict `json:"conflicts"`

	// Score is the model's output, of which Probability is an increasing function.
	// It equals Base plus the shares of all Weights, up to rounding.
	Score float64 `json:"score"`
	Base  float64 `json:"base"`
	// Weights are in order of influence, the strongest first. They leave out
	// what the model's [Skip] rule does.
	Weights []Weight `json:"weights"`
}

// A Span is a stretch of one of the texts.
type Span struct {
	Text string `json:"text"`
	// Start and End are byte offsets into the text as it was given.
	Start int `json:"start"`
	End   int `json:"end"`
	// Tokens are indexes into the text's tokens.
	Tokens []int `json:"tokens"`
}

// A Link joins words of the two texts that say the same.
type Link struct {
	A          Span          `json:"a"`
	B          Span          `json:"b"`
	Match      feature.Match `json:"match"`
	Similarity float64       `json:"similarity"`
}

// A Fragment is a stretch of one text that the other lacks; see [atf.Find].
type Fragment struct {
	Side atf.Side `json:"side"`
	Span
	// Ancillary is true if the fragment seems not to change the meaning, and false
	// if it seems important. The judge is the model's ancillary text classifier or,
	// if it has none, the embedded model's; but the fragment of a paraphrase is ancillary.
	Ancillary bool `json:"ancillary"`
}

// A Conflict is a disagreement between the texts. A side is empty where only the
// other has words to show, as with a negation. Besides package feature's kinds there are
// those of package fact, such as "version".
type Conflict struct {
	Kind feature.ConflictKind `json:"kind"`
	A    []Span               `json:"a"`
	B    []Span               `json:"b"`
}

// A Weight is the part of a score that is due to one feature, or to one of the
// model's other inputs, such as "tree kernel". A positive share speaks for a
// paraphrase.
type Weight struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"` // of the feature or input
	Share float64 `json:"share"`
	// Definition says in one line what the feature or input is.
	Definition string `json:"definition"`
}

// Explain is [Detector.Compare] with the reasons for the verdict.
func (d *Detector) Explain(a, b string) (Explanation, error) {
	p := d.reader.readPairs(context.Background(), []Pair{{a, b}})[0]
	if p.fault != nil {
		return Explanation{}, fmt.Errorf("paraphrase: %w", p.fault)
	}
	return d.ExplainTexts(p.a, p.b)
}

// ExplainTexts is [Detector.Explain] for texts that are already analysed.
func (d *Detector) ExplainTexts(a, b *Text) (Explanation, error) {
	return wrap(d.explain(context.Background(), a, b))
}

func (d *Detector) explain(ctx context.Context, a, b *Text) (Explanation, error) {
	j, err := d.judge(ctx, a, b)
	if err != nil {
		return Explanation{}, err
	}
	e := Explanation{Result: j.Result, Threshold: d.threshold, Identical: j.identical, Score: j.score}
	e.Pair = text.Pair{A: j.a.Sentence(), B: j.b.Sentence()}
	if j.swapped {
		e.Pair.A, e.Pair.B = e.Pair.B, e.Pair.A
	}
	account := part.Explain(d.model.Classifier, j.Pair)
	e.Base, e.Weights = account.Base, weigh(account, j.Pair)
	e.Reasons = narrate(&j, &e, account)
	e.describe(j.view)
	e.Fragment, err = d.fragment(e.Pair, e.firmLinks())
	if e.Fragment != nil && e.Paraphrase {
		e.Fragment.Ancillary = true
	}
	return e, err
}

// fragment finds and judges the material that only one text has. A model with an
// ancillary text classifier gives the fragment that this saw. Any other takes the links
// for aligned words, and asks its judge of fragments or the embedded model's.
func (d *Detector) fragment(p text.Pair, links []text.Link) (*Fragment, error) {
	judged := func(f atf.Fragment, score float64) *Fragment {
		return &Fragment{f.Side, Span{f.Text, f.Start, f.End, f.Tokens}, score > 0}
	}
	for c := range part.All(d.model.Classifier) {
		if own, ok := c.(*part.Fragment); ok {
			f, found := atf.Find(p, own.Classifier().Settings())
			if !found {
				return nil, nil
			}
			return judged(f, own.Classifier().Model().Score(f.Tree)), nil
		}
	}

	f, found := atf.FindLinked(p, links, atf.Settings{})
	if !found {
		return nil, nil
	}
	judge := d.model.Fragments
	if judge == nil {
		embedded, err := Default()
		if err != nil {
			return nil, err
		}
		judge = embedded.model.Fragments
	}
	return judged(f, judge.Score(p, f)), nil
}

// firmLinks joins the tokens of every link that rests on more than word vectors.
func (e *Explanation) firmLinks() []text.Link {
	var links []text.Link
	for _, link := range e.Links {
		if link.Match == feature.MatchSimilar {
			continue
		}
		for _, a := range link.A.Tokens {
			for _, b := range link.B.Tokens {
				links = append(links, text.Link{A: a, B: b, Similarity: link.Similarity})
			}
		}
	}
	return links
}

// weigh lists the shares of a score that are not 0, the strongest first.
func weigh(account part.Account, p *part.Pair) []Weight {
	weights := make([]Weight, 0, len(account.Others)+len(account.Features))
	for _, other := range account.Others {
		weights = append(weights, Weight{Name: other.Name, Definition: other.Definition, Value: other.Value, Share: other.Share})
	}
	names, definitions := p.Extractor().Names(), p.Extractor().Definitions()
	for i, share := range account.Features {
		weights = append(weights, Weight{Name: names[i], Definition: definitions[i], Value: p.Features()[i], Share: share})
	}
	weights = slices.DeleteFunc(weights, func(w Weight) bool { return w.Share == 0 })
	slices.SortStableFunc(weights, func(x, y Weight) int { return cmp.Compare(math.Abs(y.Share), math.Abs(x.Share)) })
	return weights
}

// describe fills in the links and conflicts, in the caller's order of the texts.
func (e *Explanation) describe(v view) {
	aligned := v.alignedWhole()
	inOrder := func(a, b []int) ([]int, []int) {
		if v.swapped {
			return b, a
		}
		return a, b
	}
	e.Links, e.Conflicts = []Link{}, []Conflict{}
	for _, link := range aligned.Links() {
		a, b := inOrder(link.A, link.B)
		e.Links = append(e.Links, Link{newSpan(e.Pair.A, a), newSpan(e.Pair.B, b), link.Match, link.Similarity})
	}
	slices.SortStableFunc(e.Links, func(x, y Link) int { return cmp.Compare(x.A.Tokens[0], y.A.Tokens[0]) })
	for _, conflict := range aligned.Conflicts() {
		a, b := inOrder(conflict.A, conflict.B)
		e.Conflicts = append(e.Conflicts, Conflict{conflict.Kind, newSpans(e.Pair.A, a), newSpans(e.Pair.B, b)})
	}
	for _, conflict := range aligned.Facts().Conflicts {
		a, b := inOrder(conflict.A, conflict.B)
		if conflict.Firm && conflict.Kind != fact.Number {
			e.Conflicts = append(e.Conflicts, Conflict{feature.ConflictKind(conflict.Kind.String()), newSpans(e.Pair.A, a), newSpans(e.Pair.B, b)})
		}
	}
}

// newSpan covers the tokens, of which there is at least one, and any between them.
func newSpan(s text.Sentence, tokens []int) Span {
	tokens = slices.Sorted(slices.Values(tokens))
	s.Tokens = s.Tokens[tokens[0] : tokens[len(tokens)-1]+1]
	return Span{s.String(), s.Tokens[0].Start, s.Tokens[len(s.Tokens)-1].End, tokens}
}

// newSpans gives one span for each run of consecutive tokens.
func newSpans(s text.Sentence, tokens []int) []Span {
	tokens = slices.Compact(slices.Sorted(slices.Values(tokens)))
	spans, first := []Span{}, 0
	for i, token := range tokens {
		if i+1 == len(tokens) || tokens[i+1] != token+1 {
			spans = append(spans, newSpan(s, tokens[first:i+1]))
			first = i + 1
		}
	}
	return spans
}
