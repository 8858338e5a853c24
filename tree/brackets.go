package tree

import (
	"cmp"
	"errors"
	"fmt"
)

const (
	defaultMaxNodes = 10_000
	defaultMaxDepth = 1_000
)

// A Codec reads and writes trees in Penn brackets, within limits. The zero
// value is ready to use. The limits protect the tree kernels, whose time can
// grow with the product of two trees' sizes.
type Codec struct {
	// MaxNodes is the most nodes in a tree, leaves included. 0 means 10,000.
	MaxNodes int
	// MaxDepth is the most nodes on a path from the root to a leaf. 0 means 1,000.
	MaxDepth int
}

// Parse reads one tree in Penn brackets, such as "(NP (DT the) (NN dog))",
// within the default limits of [Codec].
//
// A leaf is a bare token or a label alone in brackets. A node with no label,
// like the outer brackets of a treebank, has the empty label. The escapes of
// [Tree.String] are undone, and nothing else in a label is interpreted: -LRB-
// stays -LRB-. An error gives the byte offset of the fault.
func Parse(s string) (*Tree, error) { return Codec{}.Parse(s) }

// Parse is like the function [Parse], within the codec's limits.
func (c Codec) Parse(s string) (*Tree, error) {
	p := parser{input: s, limits: c}
	t, err := p.parse()
	if err != nil {
		return nil, fmt.Errorf("tree: offset %d: %w", p.offset, err)
	}
	return t, nil
}

// Unmarshal reads a tree that [Codec.Marshal] wrote.
func (c Codec) Unmarshal(data []byte) (*Tree, error) { return c.Parse(string(data)) }

// Marshal writes t as [Tree.String] does. It refuses a tree beyond the codec's
// limits, so the same codec can always read the result.
func (c Codec) Marshal(t *Tree) ([]byte, error) {
	if t == nil {
		return nil, errors.New("tree: cannot marshal a nil tree")
	}
	if err := c.check(t.Size(), 1); err != nil {
		return nil, fmt.Errorf("tree: %w", err)
	}
	data, depth := t.brackets()
	if err := c.check(t.Size(), depth); err != nil {
		return nil, fmt.Errorf("tree: %w", err)
	}
	return data, nil
}

func (c Codec) check(nodes, depth int) error {
	if limit := cmp.Or(c.MaxNodes, defaultMaxNodes); nodes > limit {
		return fmt.Errorf("more than %d nodes (the limit MaxNodes)", limit)
	}
	if limit := cmp.Or(c.MaxDepth, defaultMaxDepth); depth > limit {
		return fmt.Errorf("more than %d levels (the limit MaxDepth)", limit)
	}
	return nil
}

// String returns the tree in Penn brackets, on one line. Brackets and ASCII
// white space in a label are written as \x and two hexadecimal digits, as is a
// backslash before an x: the leaf ":)" becomes `:\x29`. An empty label is left
// out where that is unambiguous, and is otherwise a bare \x.
func (t *Tree) String() string {
	if t == nil {
		return "<nil>"
	}
	data, _ := t.brackets()
	return string(data)
}

// brackets returns the written form of t, and its depth.
func (t *Tree) brackets() (data []byte, depth int) {
	var unwritten [][]*Tree // for each open bracket, the children still to come
	open := func(node *Tree) {
		data = append(data, '(')
		if node.label != "" || len(node.children) == 0 || len(node.children[0].children) == 0 {
			data = append(data, escapeLabel(node.label)...)
		}
		unwritten = append(unwritten, node.children)
	}
	depth = 1
	for open(t); len(unwritten) > 0; {
		top := len(unwritten) - 1
		if len(unwritten[top]) == 0 {
			data = append(data, ')')
			unwritten = unwritten[:top]
			continue
		}
		child := unwritten[top][0]
		unwritten[top] = unwritten[top][1:]
		depth = max(depth, len(unwritten)+1)
		data = append(data, ' ')
		if len(child.children) == 0 {
			data = append(data, escapeLabel(child.label)...)
		} else {
			open(child)
		}
	}
	return data, depth
}

// A parser reads one tree. After an error, offset is the place of the fault.
type parser struct {
	input    string
	limits   Codec
	offset   int
	nodes    int
	open     []openNode
	finished []*Tree // the children so far of every open node
}

type openNode struct {
	token      string
	offset     int
	firstChild int // in parser.finished
}

func (p *parser) parse() (*Tree, error) {
	if !p.skipSpace() {
		return nil, errors.New("no tree: the input is empty")
	}
	if p.input[p.offset] != '(' {
		return nil, fmt.Errorf("a tree starts with '(', not %.20q", p.input[p.offset:])
	}
	for {
		if err := p.step(); err != nil {
			return nil, err
		}
		more := p.skipSpace()
		switch {
		case len(p.open) == 0 && more:
			return nil, fmt.Errorf("unexpected %.20q after the end of the tree", p.input[p.offset:])
		case len(p.open) == 0:
			return p.finished[0], nil
		case !more:
			return nil, fmt.Errorf("missing ')' for the '(' at offset %d", p.open[len(p.open)-1].offset)
		}
	}
}

// step reads an opening bracket with its label, a bare leaf or a closing bracket.
func (p *parser) step() error {
	if p.input[p.offset] == ')' {
		return p.closeNode()
	}
	p.nodes++
	if err := p.limits.check(p.nodes, len(p.open)+1); err != nil {
		return err
	}
	if p.input[p.offset] != '(' {
		p.finished = append(p.finished, New(unescapeLabel(p.token())))
		return nil
	}
	start := p.offset
	p.offset++
	p.skipSpace()
	p.open = append(p.open, openNode{p.token(), start, len(p.finished)})
	return nil
}

func (p *parser) closeNode() error {
	node := p.open[len(p.open)-1]
	children := p.finished[node.firstChild:]
	if node.token == "" && len(children) == 0 {
		p.offset = node.offset
		return errors.New("empty brackets")
	}
	p.finished = append(p.finished[:node.firstChild], New(unescapeLabel(node.token), children...))
	p.open = p.open[:len(p.open)-1]
	p.offset++
	return nil
}

// skipSpace reports whether any input is left after the white space.
func (p *parser) skipSpace() bool {
	for p.offset < len(p.input) && isSpace(p.input[p.offset]) {
		p.offset++
	}
	return p.offset < len(p.input)
}

func (p *parser) token() string {
	start := p.offset
	for p.offset < len(p.input) && !isDelimiter(p.input[p.offset]) {
		p.offset++
	}
	return p.input[start:p.offset]
}
