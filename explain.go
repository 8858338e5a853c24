package paraphrase

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/recipe"
	"github.com/paraphrase/paraphrase/text"
)

// An Explanation is a verdict with its reasons. Links, Fragment and Conflicts
// describe the pair; Weights say what moved this model's score.
type Explanation struct {
	Result
	// Threshold is the least probability that counts as a paraphrase.
	Threshold float64 `json:"threshold"`
	// Identical is true if the texts have the same tokens. The probability
	// is then 1 whatever the score.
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
	// Weights are in order of influence, the strongest first. The embedded model's
	// features leave out the sentences that both texts have.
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
	// if it has none, the embedded model's.
	Ancillary bool `json:"ancillary"`
}

// A Conflict is a disagreement between the texts. A side is empty where only the
// other has words to show, as with a negation.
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
}

// Explain is [Detector.Compare] with the reasons for the verdict.
func (d *Detector) Explain(a, b string) (Explanation, error) {
	x, y, err := d.analyzePair(Pair{a, b})
	if err != nil {
		return Explanation{}, fmt.Errorf("paraphrase: %w", err)
	}
	return d.ExplainTexts(x, y)
}

// ExplainTexts is [Detector.Explain] for texts that are already analysed.
func (d *Detector) ExplainTexts(a, b *Text) (Explanation, error) {
	e, err := d.explain(a, b)
	if err != nil {
		return Explanation{}, fmt.Errorf("paraphrase: %w", err)
	}
	return e, nil
}

func (d *Detector) explain(a, b *Text) (Explanation, error) {
	err := checkTexts(a, b)
	if err != nil {
		return Explanation{}, err
	}
	p := d.model.Pair(a.prepared, b.prepared)
	e := Explanation{Threshold: d.model.Threshold, Identical: a.prepared.Identical(b.prepared), Pair: text.Pair{A: a.Sentence(), B: b.Sentence()}}
	if e.Score, err = d.score(p); err != nil {
		return Explanation{}, err
	}
	if e.Result = d.verdict(d.model.Calibration.Probability(e.Score)); e.Identical {
		e.Result = d.verdict(1)
	}
	e.Base, e.Weights = d.weigh(p)
	e.describe(p)
	f, score, found, err := d.model.Fragment(e.Pair, e.firmLinks())
	if found {
		e.Fragment = &Fragment{f.Side, Span{f.Text, f.Start, f.End, f.Tokens}, score > 0}
	}
	return e, err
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

func (d *Detector) weigh(p *recipe.Pair) (float64, []Weight) {
	base, shares := d.model.Weigh(p)
	weights := make([]Weight, 0, len(shares))
	for _, share := range shares {
		if share.Share != 0 {
			weights = append(weights, Weight(share))
		}
	}
	slices.SortStableFunc(weights, func(x, y Weight) int { return cmp.Compare(math.Abs(y.Share), math.Abs(x.Share)) })
	return base, weights
}

// describe fills in the links and conflicts, in the caller's order of the texts.
func (e *Explanation) describe(p *recipe.Pair) {
	inOrder := func(a, b []int) ([]int, []int) {
		if p.Swapped {
			return b, a
		}
		return a, b
	}
	e.Links, e.Conflicts = []Link{}, []Conflict{}
	for _, link := range p.Aligned().Links() {
		a, b := inOrder(link.A, link.B)
		e.Links = append(e.Links, Link{newSpan(e.Pair.A, a), newSpan(e.Pair.B, b), link.Match, link.Similarity})
	}
	slices.SortStableFunc(e.Links, func(x, y Link) int { return cmp.Compare(x.A.Tokens[0], y.A.Tokens[0]) })
	for _, conflict := range p.Aligned().Conflicts() {
		a, b := inOrder(conflict.A, conflict.B)
		e.Conflicts = append(e.Conflicts, Conflict{conflict.Kind, newSpans(e.Pair.A, a), newSpans(e.Pair.B, b)})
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
