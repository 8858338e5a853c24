package treesvm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// builders make the trees of raw text. A saved model names those that it needs, so
// what a name builds must never change.
var builders = map[string]func(text.Sentence) *tree.Tree{
	"shallow": tree.Shallow,
	"grct":    tree.GRCT,
	"lct":     tree.LCT,
	"loct":    tree.LOCT,
	"cgrct":   tree.CompositionalGRCT,
	"clct":    tree.CompositionalLCT,
}

// bagOfWords names the vector of raw text.
const bagOfWords = "bow"

// TreeNames returns the names of the trees that can be built from raw text: cgrct,
// clct, grct, lct, loct and shallow. Package tree describes them.
func TreeNames() []string { return slices.Sorted(maps.Keys(builders)) }

// textOf returns an example's only text.
func textOf(e *corpus.Example) (string, bool) {
	for _, s := range e.Texts {
		return s, len(e.Texts) == 1
	}
	return "", false
}

func isRawText(e *corpus.Example) bool {
	_, ok := textOf(e)
	return ok && len(e.Trees) == 0 && e.Left == nil
}

var errNoText = errors.New("a text is needed to parse, and the example has none, or several")

// Parse returns e with the named parts built from its text, or from those of its
// sides. The names are from [TreeNames], or bow for the vector of lemmas' counts.
func Parse(a text.Annotator, e corpus.Example, names ...string) (corpus.Example, error) {
	if a == nil {
		return e, errors.New("treesvm: raw text needs an Annotator, such as that of package text/english")
	}
	for _, name := range names {
		if builders[name] == nil && name != bagOfWords {
			return e, fmt.Errorf("treesvm: there is no tree %.40q; the trees are %s", name, strings.Join(TreeNames(), ", "))
		}
	}
	parsed, err := parse(a, &e, names)
	if err != nil {
		return e, atLine(e, err)
	}
	return *parsed, nil
}

func parse(a text.Annotator, e *corpus.Example, names []string) (*corpus.Example, error) {
	parsed := withOwnTrees(e)
	if e.Left != nil && e.Right != nil {
		var err error
		if parsed.Left, err = parse(a, e.Left, names); err != nil {
			return nil, err
		}
		parsed.Right, err = parse(a, e.Right, names)
		return parsed, err
	}

	input, ok := textOf(e)
	if !ok {
		return nil, errNoText
	}
	sentence, err := text.Analyze(a, input)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if name != bagOfWords {
			parsed.Trees[name] = builders[name](sentence)
			continue
		}
		counts := map[string]float64{}
		for _, token := range sentence.Tokens {
			counts[strings.ToLower(cmp.Or(token.Lemma, token.Form))]++
		}
		parsed.Sparse = map[string]map[string]float64{}
		maps.Copy(parsed.Sparse, e.Sparse)
		parsed.Sparse[name] = counts
	}
	return parsed, nil
}

// A parser builds the parts that a kernel takes from raw text, if there are any.
type parser struct {
	annotator text.Annotator
	names     []string
}

func (p parser) apply(e corpus.Example) (corpus.Example, error) {
	if len(p.names) == 0 {
		return e, nil
	}
	e, err := Parse(p.annotator, e, p.names...)
	if err != nil || e.Left == nil || len(e.Left.Trees) == 0 {
		return e, err
	}
	return MarkShared(e)
}
