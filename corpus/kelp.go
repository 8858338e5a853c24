package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// A KeLPExample is a line of a KeLP file, or one side of a pair. KeLP's format can
// hold any [Example].
type KeLPExample = Example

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
// on after a blank line. As in KeLP, a name that a sparse vector repeats takes its
// last value. A label such as qid:7 gives the query, which KeLP does not have.
func ScanKeLP(r io.Reader, s Settings) iter.Seq2[KeLPExample, error] {
	return scanLines(r, s, parseKeLP)
}

func parseKeLP(in *source, l line) (Example, error) {
	p := kelpParser{source: in, rest: l.text, line: l.number}
	e, err := p.example(0)
	if err == nil && p.rest != "" {
		err = fmt.Errorf("unexpected %s where a block should start", textio.Excerpt(p.rest))
	}
	return e, err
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
	p.rest = p.rest[start:]

	if p.accept("|<|") {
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

func (e *Example) parseLabels(labels string) error {
	for label := range strings.FieldsSeq(labels) {
		if !strings.Contains(label, ":") {
			e.Classes = append(e.Classes, strings.Clone(label))
			continue
		}
		query, isQuery := strings.CutPrefix(label, queryPrefix)
		if isQuery {
			e.Query = strings.Clone(query)
		}
		name, x, err := parseNamedValue(label)
		_, repeated := e.Targets[name]
		switch {
		case isQuery && err != nil: // KeLP itself takes a numbered query for a target.
		case err != nil:
			return err
		case repeated:
			return fmt.Errorf("the name %s is repeated", textio.Excerpt(name))
		default:
			put(&e.Targets, name, x)
		}
	}
	return nil
}

// parseNamedValue reads "name:value". The name may hold colons.
func parseNamedValue(item string) (name string, x float64, err error) {
	colon := strings.LastIndexByte(item, ':')
	if colon < 0 {
		return "", 0, fmt.Errorf("%s is not name:value", textio.Excerpt(item))
	}
	x, err = parseFinite("value", item[colon+1:])
	return item[:colon], x, err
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
			feature, x, err := parseNamedValue(item)
			if err != nil {
				return err
			}
			if _, repeated := values[feature]; repeated {
				p.note("a vector repeats the name %s, first on line %d; as in KeLP, the last value counts", textio.Excerpt(feature), p.line)
			}
			values[feature] = x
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

// parseDense reads numbers with spaces, commas or semicolons between them, and
// perhaps after the last. A mixture is refused: "0,5 0,25" is two numbers with
// decimal commas, not four.
func parseDense(body string) ([]float64, error) {
	items := strings.Fields(body)
	if at := strings.IndexAny(body, ",;"); at >= 0 {
		items = strings.Split(strings.TrimRight(body, body[at:at+1]), body[at:at+1])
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
