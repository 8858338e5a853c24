package tree

import (
	"io"
	"unicode/utf8"
)

// A Gallery is a drawing of small trees in rows, such as the fragments that a
// model has learned for each class.
type Gallery []GalleryRow

// A GalleryRow is some trees side by side, under a title.
type GalleryRow struct {
	Title string
	Trees []Captioned
}

// Captioned is a tree with a short text to stand above it.
type Captioned struct {
	Tree    *Tree
	Caption string
}

// Measures of a gallery, in pixels.
const (
	galleryWidth = 960.0 // A row that is wider goes on below.
	galleryGap   = 24.0
	lineHeight   = 22.0
)

// WriteSVG draws the gallery as the function [WriteSVG] draws a tree.
func (g Gallery) WriteSVG(w io.Writer) error {
	var c canvas
	var width, top float64
	for _, row := range g {
		c.text(margin, margin+top, `text-anchor="start" font-weight="bold" fill="#1f6fb2"`, row.Title)
		width = max(width, textWidth(row.Title))
		top += lineHeight

		var left, height float64
		for _, item := range row.Trees {
			if item.Tree == nil {
				return errNilDrawing
			}
			l := layOut(item.Tree)
			room := max(l.width, textWidth(item.Caption))
			if left > 0 && left+room > galleryWidth {
				left, top, height = 0, top+height, 0
			}
			c.text(margin+left+room/2, margin+top, `fill="#1f6fb2"`, item.Caption)
			c.tree(l, margin+left+(room-l.width)/2, margin+top+lineHeight, levelHeight)
			width, height = max(width, left+room), max(height, l.height()+2*lineHeight+galleryGap/2)
			left += room + galleryGap
		}
		top += height
	}
	return c.writeTo(w, width, max(0, top-lineHeight))
}

func textWidth(s string) float64 {
	return float64(utf8.RuneCountInString(s))*characterWidth + labelPadding
}
