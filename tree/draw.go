package tree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/text"
)

// Measures of a drawing, in pixels.
const (
	characterWidth = 7.3 // Of a 12-pixel monospaced font.
	labelPadding   = 12.0
	levelHeight    = 40.0
	linkHeight     = 110.0
	margin         = 18.0
)

var errNilDrawing = errors.New("tree: cannot draw a nil tree")

// WriteSVG draws t as an SVG element, which can be a file or part of an HTML page.
// Labels are escaped, and those marked "REL-" are red.
func WriteSVG(w io.Writer, t *Tree) error {
	if t == nil {
		return errNilDrawing
	}
	var c canvas
	l := layOut(t)
	c.tree(l, margin, margin, levelHeight)
	return c.writeTo(w, l.width, l.height())
}

// A Figure shows a pair as Figure 1 of Filice and Moschitti (2016) does: the two
// trees of [MarkedPair], leaf to leaf, with dashed lines between aligned words.
// All numbers are token indexes; those of tokens without a leaf are ignored.
type Figure struct {
	Pair  text.Pair
	Links []text.Link
	// HighlightA and HighlightB are the words to shade, such as a fragment's.
	HighlightA, HighlightB []int
}

// WriteSVG draws the figure as the function [WriteSVG] draws a tree.
func (f Figure) WriteSVG(w io.Writer) error {
	a, b := MarkedPair(f.Pair.A, f.Pair.B)
	upper, lower := layOut(a), layOut(b)
	width, height := max(upper.width, lower.width), upper.height()+linkHeight+lower.height()
	leftA, leftB := margin+(width-upper.width)/2, margin+(width-lower.width)/2
	rowA := margin + upper.height()
	rowB := rowA + linkHeight
	wordsA, wordsB := upper.leavesByToken(f.Pair.A), lower.leavesByToken(f.Pair.B)

	var c canvas
	c.shade(wordsA, f.HighlightA, leftA, rowA)
	c.shade(wordsB, f.HighlightB, leftB, rowB)
	for _, link := range f.Links {
		from, hasFrom := wordsA[link.A]
		to, hasTo := wordsB[link.B]
		if hasFrom && hasTo {
			c.line(leftA+from.x, rowA+9, leftB+to.x, rowB-9, `stroke="#1f6fb2" stroke-dasharray="4 3"`)
		}
	}
	c.tree(upper, leftA, margin, levelHeight)
	c.tree(lower, leftB, margin+height, -levelHeight)
	return c.writeTo(w, width, height)
}

// A placed node has its centre at x, and owns a strip of the given width.
type placed struct {
	node          *Tree
	x, width      float64
	depth, parent int
}

type layout struct {
	nodes []placed // In pre-order.
	width float64
	depth int
}

func (l *layout) height() float64 { return float64(l.depth) * levelHeight }

// layOut gives each node a strip as wide as its label or as its children's strips.
func layOut(t *Tree) *layout {
	l := &layout{}
	var measure func(node *Tree, depth, parent int) float64
	measure = func(node *Tree, depth, parent int) float64 {
		at := len(l.nodes)
		l.nodes = append(l.nodes, placed{node: node, depth: depth, parent: parent})
		l.depth = max(l.depth, depth)
		var offset float64
		children := make([]int, node.NumChildren())
		for i := range children {
			children[i] = len(l.nodes)
			width := measure(node.Child(i), depth+1, at)
			l.nodes[children[i]].x = offset + width/2
			offset += width
		}
		for _, child := range children {
			l.nodes[child].x -= offset / 2 // Relative to the parent's centre, for now.
		}
		l.nodes[at].width = max(offset, textWidth(node.Label()))
		return l.nodes[at].width
	}
	l.width = measure(t, 0, -1)
	l.nodes[0].x = l.width / 2
	for i := 1; i < len(l.nodes); i++ {
		l.nodes[i].x += l.nodes[l.nodes[i].parent].x
	}
	return l
}

// leavesByToken pairs the leaves of s's shallow tree with the tokens they show.
func (l *layout) leavesByToken(s text.Sentence) map[int]placed {
	leaves, token := map[int]placed{}, 0
	for _, p := range l.nodes[1:] {
		if p.node.NumChildren() == 0 {
			for s.Tokens[token].IsPunctuation() {
				token++
			}
			leaves[token] = p
			token++
		}
	}
	return leaves
}

type canvas struct{ bytes.Buffer }

func (c *canvas) line(x1, y1, x2, y2 float64, style string) {
	fmt.Fprintf(c, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" %s/>`+"\n", x1, y1, x2, y2, style)
}

func (c *canvas) shade(words map[int]placed, tokens []int, left, y float64) {
	for _, token := range tokens {
		if p, ok := words[token]; ok {
			fmt.Fprintf(c, `<rect x="%.1f" y="%.1f" width="%.1f" height="20" rx="4" fill="#ffe08a"/>`+"\n", left+p.x-p.width/2, y-10, p.width)
		}
	}
}

// tree draws l with its root at height top. A negative step makes it grow upwards.
func (c *canvas) tree(l *layout, left, top, step float64) {
	gap := step / 4
	for _, p := range l.nodes {
		y := top + float64(p.depth)*step
		if p.parent >= 0 {
			c.line(left+l.nodes[p.parent].x, y-step+gap, left+p.x, y-gap, `stroke="#999"`)
		}
		style := `fill="#555"`
		if isMarked(p.node.Label()) {
			style = `fill="#c0392b"`
		} else if p.node.NumChildren() == 0 {
			style = `fill="#000" font-weight="bold"`
		}
		c.text(left+p.x, y, style, p.node.Label())
	}
}

// text writes s with its middle at height y.
func (c *canvas) text(x, y float64, style, s string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" %s>`, x, y+4, style)
	_ = xml.EscapeText(c, []byte(s)) // A buffer cannot fail.
	c.WriteString("</text>\n")
}

func (c *canvas) writeTo(w io.Writer, width, height float64) error {
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`font-family="monospace" font-size="12" text-anchor="middle">`+"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%[3]s</svg>\n",
		width+2*margin, height+2*margin, c.Bytes())
	return err
}
