package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/tree"
)

// A KeLPExample is a line of a KeLP file, or one side of a pair.
//
// Its blocks are kept by name. A block without a name has its position among
// the example's blocks: "0", "1" and so on.
type KeLPExample struct {
	Classes []string           // the labels without a colon
	Targets map[string]float64 // the labels such as "score:0.5"

	// Trees have their labels as written, such as "SYNT##NP" and "LEX##dog::n".
	Trees  map[string]*tree.Tree
	Sparse map[string]map[string]float64
	Dense  map[string][]float64
	Texts  map[string]string

	Left, Right *KeLPExample // the sides of a pair, or both nil
	Line        int          // counted from 1; not written
}

// maxPairDepth bounds the recursion on pairs of pairs.
const maxPairDepth = 100

// ReadKeLP collects the examples of [ScanKeLP].
func ReadKeLP(r io.Reader, s Settings) ([]KeLPExample, error) { return collect(ScanKeLP(r, s)) }

// ScanKeLP streams a .klp or .klp.gz file, with lines such as
//
//	NUM |BS:text| How far? |ES| |BT:t| (SYNT##root(POS##RB(LEX##far::r))) |ET|
//	1 |<| |BT:t| (NN dog) |ET| |,| |BT:t| (NN cat) |ET| |>| |BDV:f| 0.1 0.2 |EDV|
//
// It passes over sequence and graph blocks, with a note. Unlike KeLP, it reads
// on after a blank line.
func ScanKeLP(r io.Reader, s Settings) iter.Seq2[KeLPExample, error] {
	return scanLines(r, s, func(in *source, l line) (KeLPExample, error) {
		p := kelpParser{source: in, rest: l.text, line: l.number}
		e, err := p.example(0)
		if err == nil && p.rest != "" {
			err = fmt.Errorf("unexpected %s where a block should start", textio.Excerpt(p.rest))
		}
		return e, err
	})
}

type kelpParser struct {
	*source
	rest string
	line int
}

// accept consumes white space, and then the marker if it is next.
func (p *kelpParser) accept(marker string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimSpace(p.rest), marker)
	return ok
}

func (p *kelpParser) example(depth int) (KeLPExample, error) {
	e := KeLPExample{Line: p.line}
	start := strings.IndexByte(p.rest, '|')
	if start < 0 {
		return e, errors.New("the example has no block, such as |BT:name| ... |ET|")
	}
	if err := e.parseLabels(p.rest[:start]); err != nil {
		return e, err
	}
	if p.rest = p.rest[start:]; p.accept("|<|") {
		if depth == maxPairDepth {
			return e, fmt.Errorf("pairs are nested more than %d deep", maxPairDepth)
		}
		var err error
		if e.Left, err = p.side(depth, "|,|"); err != nil {
			return e, err
		}
		if e.Right, err = p.side(depth, "|>|"); err != nil {
			return e, err
		}
	}
	names := map[string]bool{}
	for p.accept("|B") {
		if err := p.block(&e, names); err != nil {
			return e, err
		}
	}
	if len(names) == 0 && e.Left == nil {
		return e, fmt.Errorf("unexpected %s where a block should start", textio.Excerpt(p.rest))
	}
	return e, nil
}

func (p *kelpParser) side(depth int, end string) (*KeLPExample, error) {
	e, err := p.example(depth + 1)
	if err == nil && !p.accept(end) {
		err = fmt.Errorf("the pair needs %s, not %s", end, textio.Excerpt(p.rest))
	}
	return &e, err
}

func (e *KeLPExample) parseLabels(labels string) error {
	for label := range strings.FieldsSeq(labels) {
		if !strings.Contains(label, ":") {
			e.Classes = append(e.Classes, strings.Clone(label))
		} else if err := parseNamedValue(&e.Targets, label); err != nil {
			return err
		}
	}
	return nil
}

// parseNamedValue adds "name:value" to a map. The name may hold colons.
func parseNamedValue(values *map[string]float64, item string) error {
	colon := strings.LastIndexByte(item, ':')
	if colon < 0 {
		return fmt.Errorf("%s is not name:value", textio.Excerpt(item))
	}
	if _, repeated := (*values)[item[:colon]]; repeated {
		return fmt.Errorf("the name %s is repeated", textio.Excerpt(item[:colon]))
	}
	x, err := parseFinite("value", item[colon+1:])
	put(values, item[:colon], x)
	return err
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// block reads a block whose "|B" has been consumed.
func (p *kelpParser) block(e *KeLPExample, names map[string]bool) error {
	opening, rest, opened := strings.Cut(p.rest, "|")
	body, rest, ended := strings.Cut(rest, "|E")
	closing, rest, closed := strings.Cut(rest, "|")
	kind, name, _ := strings.Cut(opening, ":")
	if name == "" {
		name = strconv.Itoa(len(names))
	}
	switch {
	case !opened || !ended || !closed || strings.ContainsAny(closing, " \t"):
		return fmt.Errorf("the block %s is not closed", textio.Excerpt("|B"+p.rest))
	case names[name]:
		return fmt.Errorf("two blocks are named %s", textio.Excerpt(name))
	case kind == "T" && strings.Contains(body, "|BT|"):
		return errors.New("a second |BT| before |ET| belongs to SVM-Light-TK's format, not KeLP's")
	}
	names[name], p.rest = true, rest
	if err := p.body(e, kind, name, strings.TrimSpace(body)); err != nil {
		return fmt.Errorf("block %s: %w", textio.Excerpt(name), err)
	}
	return nil
}

func (p *kelpParser) body(e *KeLPExample, kind, name, body string) error {
	switch kind {
	case "T":
		t, err := p.Trees.Parse(body)
		put(&e.Trees, name, t)
		return err
	case "V":
		values := map[string]float64{}
		for item, rest := cutField(body); item != ""; item, rest = cutField(rest) {
			if err := parseNamedValue(&values, item); err != nil {
				return err
			}
		}
		put(&e.Sparse, name, values)
	case "DV":
		values, err := parseDense(body)
		put(&e.Dense, name, values)
		return err
	case "S":
		put(&e.Texts, name, body)
	case "SQ", "G":
		p.note("passing over sequence and graph blocks, first on line %d", p.line)
	default:
		return fmt.Errorf("the type %s is not T, V, DV, S, SQ or G", textio.Excerpt(kind))
	}
	return nil
}

// parseDense reads numbers with spaces, commas or semicolons between them. A
// mixture is refused: "0,5 0,25" is two numbers with decimal commas, not four.
func parseDense(body string) ([]float64, error) {
	items := strings.Fields(body)
	if at := strings.IndexAny(body, ",;"); at >= 0 {
		items = strings.Split(body, body[at:at+1])
	}
	values := make([]float64, len(items))
	for i, item := range items {
		var err error
		if values[i], err = parseFinite("value", strings.TrimSpace(item)); err != nil {
			return nil, err
		}
	}
	return values, nil
}
