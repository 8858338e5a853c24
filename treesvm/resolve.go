package treesvm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/tree"
)

// The defaults of the options, as the settings document them.
const (
	defaultDecay     = 0.4
	defaultThreshold = 0.01
	defaultDegree    = 3
)

// defaultTextTree returns the tree of raw text for a kernel. On TREC's training
// questions, SPTK cross-validates four points better on lct than on grct. But nearly
// every production of lct holds a word, so few of them would match.
func defaultTextTree(kernel string) string {
	if kernel == "st" || kernel == "stk" {
		return "grct"
	}
	return "lct"
}

// A resolver spells out what an expression leaves to the defaults and to the
// examples, by looking at the first of them.
type resolver struct {
	KernelSettings
	parsed []string // the parts that must be built from text
}

// defaultExpression is ptk if there are trees or texts to parse, and else linear.
func defaultExpression(e *corpus.Example) *expression {
	for ; e != nil; e = e.Left {
		if len(e.Trees) > 0 || isRawText(e) && len(vectorNames(e)) == 0 {
			return &expression{op: "ptk"}
		}
	}
	return &expression{op: "linear"}
}

// resolve returns x for examples like e. Within is the operation around x.
func (r *resolver) resolve(x *expression, e *corpus.Example, within string) (*expression, error) {
	if x.isTerm() {
		return r.resolveTerm(x, e, within)
	}
	if sides := wrappers[x.op]; len(sides) > 0 {
		var err error
		if e, err = sides[0].of(e); err != nil {
			return nil, err
		}
	}
	resolved := &expression{op: x.op, number: x.number}
	for _, operand := range x.operands {
		o, err := r.resolve(operand, e, x.op)
		if err != nil {
			return nil, err
		}
		resolved.operands = append(resolved.operands, o)
	}
	return resolved, nil
}

func (r *resolver) resolveTerm(x *expression, e *corpus.Example, within string) (*expression, error) {
	onTrees := terms[x.op].onTrees
	noun, present, wanted := "vector", vectorNames(e), x.part
	if onTrees {
		noun, present, wanted = "tree", slices.Sorted(maps.Keys(e.Trees)), cmp.Or(x.part, r.Tree)
	}

	var names []string
	switch {
	case slices.Contains(present, wanted):
		names = []string{wanted}
	case wanted == "" && (len(present) == 1 || len(present) > 1 && allNumbered(present)):
		names = present
	case wanted == "" && len(present) > 1 && onTrees:
		return nil, fmt.Errorf("the example has the trees %s; choose one with KernelSettings.Tree", quoteAll(present))
	case wanted == "" && len(present) > 1:
		return nil, fmt.Errorf("the example has the vectors %s; choose one, as in %s(%.40q)", quoteAll(present), x.op, present[0])
	case e.Left != nil:
		return r.resolve(wrap(opSMK, wrap(opNorm, x)), e, within)
	case isRawText(e):
		name, err := r.fromText(x.op, wanted)
		if err != nil {
			return nil, err
		}
		names = []string{name}
	default:
		return nil, missingPart(noun, wanted, present)
	}

	sum := wrap(opSum)
	for _, name := range names {
		term := &expression{op: x.op, part: name, options: r.options(x, e, name)}
		if r.Normalize && x.op != "rbf" && (within != opNorm || len(names) > 1) {
			term = wrap(opNorm, term)
		}
		sum.operands = append(sum.operands, term)
	}
	if len(names) == 1 {
		return sum.operands[0], nil
	}
	return sum, nil
}

// fromText records that a part is to be built from text, and returns its name.
func (r *resolver) fromText(kernel, name string) (string, error) {
	isTree := terms[kernel].onTrees
	switch {
	case isTree && name == "":
		name = defaultTextTree(kernel)
	case isTree && builders[name] == nil:
		return "", fmt.Errorf("there is no tree %q for raw text; the trees are %s", name, strings.Join(TreeNames(), ", "))
	case !isTree && cmp.Or(name, bagOfWords) != bagOfWords:
		return "", fmt.Errorf("there is no vector %q for raw text; its only vector is %s", name, bagOfWords)
	case !isTree:
		name = bagOfWords
	}
	if !slices.Contains(r.parsed, name) {
		r.parsed = append(r.parsed, name)
	}
	return name, nil
}

// options returns all the options of a term on the named part, but for a gamma
// that depends on every example.
func (r *resolver) options(x *expression, e *corpus.Example, part string) map[string]string {
	orDefault := func(p *float64, fallback float64) string { return formatNumber(*cmp.Or(p, &fallback)) }
	lexical := "leafpos"
	if hasClassedWords(e.Trees[part]) || isRawText(e) && part != "shallow" {
		lexical = "tagged"
	}
	defaults := map[string]string{
		"lambda":    formatNumber(cmp.Or(r.Lambda, defaultDecay)),
		"mu":        formatNumber(cmp.Or(r.Mu, defaultDecay)),
		"terminal":  formatNumber(cmp.Or(r.Terminal, 1)),
		"maxlen":    strconv.Itoa(r.MaxLength),
		"leaves":    strconv.FormatBool(r.Leaves),
		"threshold": orDefault(r.Threshold, defaultThreshold),
		"lexical":   cmp.Or(r.Lexical, lexical),
		"compose":   cmp.Or(r.Compose, "sum"),
		"degree":    strconv.Itoa(cmp.Or(r.Degree, defaultDegree)),
		"gamma":     formatNumber(cmp.Or(r.Gamma, 1)),
		"offset":    orDefault(r.Offset, 1),
	}
	options := map[string]string{}
	for _, name := range terms[x.op].options {
		options[name] = cmp.Or(x.options[name], defaults[name])
	}
	if x.op == "rbf" && x.options["gamma"] == "" && r.Gamma == 0 {
		delete(options, "gamma")
	}
	return options
}

func hasClassedWords(t *tree.Tree) bool {
	_, _, found := tree.SplitWord(t.Label())
	for i := 0; !found && i < t.NumChildren(); i++ {
		found = hasClassedWords(t.Child(i))
	}
	return found
}

func vectorNames(e *corpus.Example) []string {
	names := slices.Collect(maps.Keys(e.Vectors))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(e.Sparse)), maps.Keys(e.Dense))
	slices.Sort(names)
	return names
}

// allNumbered reports whether the names are only positions, such as 0 or v1.
func allNumbered(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		_, err := strconv.Atoi(strings.TrimPrefix(name, "v"))
		return err != nil
	})
}

func missingPart(noun, name string, present []string) error {
	if len(present) == 0 {
		return errors.New("the kernel needs a " + noun + ", and the example has none")
	}
	return fmt.Errorf("the kernel needs the %s %q, and the example has only %s", noun, name, quoteAll(present))
}

// quoteAll lists the first few names.
func quoteAll(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}
