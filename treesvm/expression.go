package treesvm

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An expression is a kernel as it is written.
type expression struct {
	op       string // opSum, opProduct, opNumber, or a key of wrappers or of terms
	number   float64
	operands []*expression

	// A term is a kernel on one tree or vector.
	part    string
	options map[string]string

	// slot is the place in a layout of a term's part, or of the first side that a
	// wrapper reads.
	slot int
}

const (
	opSum     = "+"
	opProduct = "*"
	opNumber  = "number"

	opNorm       = "norm"
	opLeft       = "left"
	opRight      = "right"
	opSMK        = "smk"
	opPreference = "pref"
)

// wrappers are the functions of a kernel, each with the sides of a pair that it reads.
var wrappers = map[string][]side{
	opNorm: nil, opLeft: {leftSide}, opRight: {rightSide}, opSMK: {leftSide, rightSide}, opPreference: {leftSide, rightSide},
}

// terms are the kernels on one part, each with its options in the order of writing.
var terms = map[string]struct {
	onTrees bool
	options []string
}{
	"st":     {true, []string{"lambda", "leaves"}},
	"stk":    {true, []string{"lambda", "leaves"}},
	"ptk":    {true, []string{"lambda", "mu", "terminal", "maxlen"}},
	"sptk":   {true, []string{"lambda", "mu", "terminal", "maxlen", "threshold", "lexical", "compose"}},
	"linear": {false, nil},
	"poly":   {false, []string{"degree", "gamma", "offset"}},
	"rbf":    {false, []string{"gamma"}},
}

func (e *expression) isTerm() bool {
	_, ok := terms[e.op]
	return ok
}

func wrap(op string, operands ...*expression) *expression {
	return &expression{op: op, operands: operands}
}

// has reports whether any part of the expression is the given operation.
func (e *expression) has(op string) bool {
	return e.op == op || slices.ContainsFunc(e.operands, func(o *expression) bool { return o.has(op) })
}

// String writes the expression so that parseExpression reads it back.
func (e *expression) String() string {
	var written []string
	for _, operand := range e.operands {
		s := operand.String()
		if operand.op == opSum && e.op == opProduct || operand.op == e.op && (e.op == opSum || e.op == opProduct) {
			s = "(" + s + ")"
		}
		written = append(written, s)
	}
	switch {
	case e.op == opNumber:
		return formatNumber(e.number)
	case e.op == opSum:
		return strings.Join(written, " + ")
	case e.op == opProduct:
		return strings.Join(written, "*")
	case e.isTerm() && e.part != "" && bareName.FindString(e.part) == e.part:
		written = append(written, e.part)
	case e.isTerm() && e.part != "":
		written = append(written, strconv.Quote(e.part))
	}
	for _, name := range terms[e.op].options {
		if value, ok := e.options[name]; ok {
			written = append(written, name+"="+value)
		}
	}
	return e.op + "(" + strings.Join(written, ", ") + ")"
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// ErrBadKernel is wrapped by the error for a kernel that cannot be understood,
// whatever the examples.
var ErrBadKernel = errors.New("the kernel is not valid")

// maxNesting bounds the parser's recursion.
const maxNesting = 100

var (
	bareName    = regexp.MustCompile(`^[^\s(),="\pC]+`)
	bareNumber  = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	bareKeyword = regexp.MustCompile(`^[A-Za-z]+`)
)

// An expressionParser reads this grammar, and keeps its first error:
//
//	sum     = product { "+" product }
//	product = factor { "*" factor }
//	factor  = number | "(" sum ")" | wrapper "(" sum ")" | term [ "(" [ items ] ")" ]
//	items   = item { "," item }
//	item    = name | option "=" value
type expressionParser struct {
	rest  string
	depth int
	err   error
}

func parseExpression(s string) (*expression, error) {
	p := expressionParser{rest: s}
	e := p.sum()
	if strings.TrimSpace(p.rest) != "" {
		p.expected("+ or *")
	}
	if p.err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadKernel, p.err)
	}
	return e, nil
}

func (p *expressionParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err, p.rest = fmt.Errorf(format, args...), ""
	}
}

func (p *expressionParser) expected(what string) {
	if p.rest == "" {
		p.fail("it ends where %s should come", what)
	}
	p.fail("%.20q stands where %s should", p.rest, what)
}

// accept consumes white space, and then the mark if it is next.
func (p *expressionParser) accept(mark string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimSpace(p.rest), mark)
	return ok
}

func (p *expressionParser) require(mark string) {
	if !p.accept(mark) {
		p.expected(strconv.Quote(mark))
	}
}

// take consumes white space, and then what matches the pattern.
func (p *expressionParser) take(pattern *regexp.Regexp) string {
	p.rest = strings.TrimSpace(p.rest)
	token := pattern.FindString(p.rest)
	p.rest = p.rest[len(token):]
	return token
}

func (p *expressionParser) sum() *expression {
	p.depth++
	if p.depth > maxNesting {
		p.fail("it has brackets more than %d deep", maxNesting)
	}
	e := p.list(opSum, func() *expression { return p.list(opProduct, p.factor) })
	p.depth--
	return e
}

func (p *expressionParser) list(op string, operand func() *expression) *expression {
	e := wrap(op, operand())
	for p.accept(op) {
		e.operands = append(e.operands, operand())
	}
	if len(e.operands) == 1 {
		return e.operands[0]
	}
	return e
}

func (p *expressionParser) factor() *expression {
	if p.accept("(") {
		e := p.sum()
		p.require(")")
		return e
	}
	digits := p.take(bareNumber)
	if digits != "" {
		x, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			p.fail("the number %.20s is out of range", digits)
		}
		return &expression{op: opNumber, number: x}
	}

	e := &expression{op: strings.ToLower(p.take(bareKeyword))}
	_, isWrapper := wrappers[e.op]
	switch {
	case isWrapper:
		p.require("(")
		e.operands = []*expression{p.sum()}
		p.require(")")
	case e.isTerm():
		p.items(e)
	case e.op == "":
		p.expected("a kernel or a number")
	default:
		p.fail("there is no kernel %.20q; the kernels are %s, and these take a kernel: %s", e.op,
			strings.Join(slices.Sorted(maps.Keys(terms)), ", "), strings.Join(slices.Sorted(maps.Keys(wrappers)), ", "))
	}
	return e
}

// items reads the brackets after a term, if there are any.
func (p *expressionParser) items(e *expression) {
	e.options = map[string]string{}
	if !p.accept("(") || p.accept(")") {
		return
	}
	for more := true; more; more = p.accept(",") {
		name := p.name()
		isOption := p.accept("=")
		switch known := terms[e.op].options; {
		case !isOption && e.part == "":
			e.part = name
		case !isOption:
			p.fail("%s takes one name, not %.20q and %.20q; an option is written name=value", e.op, e.part, name)
		case !slices.Contains(known, name):
			p.fail("%s has no option %.20q; its options are [%s]", e.op, name, strings.Join(known, ", "))
		case e.options[name] != "":
			p.fail("%s is given %s twice", e.op, name)
		default:
			e.options[name] = p.take(bareName)
			if e.options[name] == "" {
				p.expected("a value")
			}
		}
	}
	p.require(")")
}

// name reads a word, or any text in Go's double quotes.
func (p *expressionParser) name() string {
	name := p.take(bareName)
	if name == "" && strings.HasPrefix(p.rest, `"`) {
		quoted, _ := strconv.QuotedPrefix(p.rest) // An error leaves both empty.
		name, _ = strconv.Unquote(quoted)
		p.rest = p.rest[len(quoted):]
	}
	if name == "" {
		p.expected("a name")
	}
	return name
}
