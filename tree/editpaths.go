package tree

import (
	"context"
	"slices"
)

// An editCost can hold the sum of the two trees' sizes.
type editCost interface{ uint16 | uint32 }

// An editor computes the distance δ between every subtree of f and every subtree
// of g. With v and w the last roots of two forests F and G, and T(v) the subtree
// at v, all its loops apply one recurrence:
//
//	δ(F, G) = min( δ(F−v, G) + 1,  δ(F, G−w) + 1,  δ(F−T(v), G−T(w)) + δ(T(v), T(w)) )
//
// If F and G are the trees T(v) and T(w) themselves, the last term is instead
// δ(F−v, G−w), plus 1 if the labels of v and w differ.
type editor[C editCost] struct {
	ctx   context.Context
	f, g  numberedTree
	paths []pathKind // by id in f
	trees []C        // δ(T(v), T(w)), by the ids of v and w

	// The rows of δ(F, ·), by the number of nodes in F. Rows whose lives do not
	// overlap share memory.
	rows    [][]C
	spare   [][]C
	lastUse []int

	forests []C // for heavy paths; see compareHeavy
}

func editDistance[C editCost](ctx context.Context, f, g numberedTree, paths []pathKind) (int, error) {
	n, m := len(f[leftPath]), len(g[leftPath])
	e := editor[C]{ctx: ctx, f: f, g: g, paths: paths, trees: make([]C, n*m)}
	e.compare(int32(n - 1))
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	return int(e.trees[n*m-1]), nil
}

// distancesFrom returns δ(T(v), T(w)) by the id of w.
func (e *editor[C]) distancesFrom(v numberedNode) []C {
	m := len(e.g[leftPath])
	return e.trees[int(v.id)*m:][:m]
}

// compare fills in the distances of every subtree at or below root: first those
// that hang off its path, and then those on it.
func (e *editor[C]) compare(root int32) {
	kind := e.paths[root]
	for id := root; id >= 0 && e.ctx.Err() == nil; {
		next := e.f.follow(id, kind)
		for child := range e.f.children(id) {
			if child != next {
				e.compare(child)
			}
		}
		id = next
	}

	if kind == heavyPath {
		e.compareHeavy(root)
		return
	}
	if kind == rightPath {
		root = e.f[leftPath][root].mirrored
	}
	f, g := subtree(e.f[kind], int(root)), e.g[kind]
	e.planRows(f)
	for j, w := range g {
		if w.keyRoot && (len(f) == 1 || e.ctx.Err() == nil) {
			e.comparePrefixes(f, subtree(g, j))
		}
	}
}

func subtree(nodes []numberedNode, root int) []numberedNode {
	return nodes[root+1-int(nodes[root].size) : root+1]
}

// planRows finds memory for a row for each prefix of the forest f. Row r is read
// for row r+1, and for the last row of each subtree that starts after r nodes.
func (e *editor[C]) planRows(f []numberedNode) {
	e.lastUse = slices.Grow(e.lastUse[:0], len(f))[:len(f)]
	for r, v := range f {
		e.lastUse[r] = r
		e.lastUse[r+1-int(v.size)] = r
	}

	take := func() []C {
		if len(e.spare) == 0 {
			return make([]C, len(e.g[leftPath])+1)
		}
		row := e.spare[len(e.spare)-1]
		e.spare = e.spare[:len(e.spare)-1]
		return row
	}
	e.rows = append(e.rows[:0], take())
	for r, v := range f {
		e.rows = append(e.rows, take())
		if e.lastUse[r] == r {
			e.spare = append(e.spare, e.rows[r])
		}
		start := r + 1 - int(v.size)
		if start < r && e.lastUse[start] == r {
			e.spare = append(e.spare, e.rows[start])
		}
	}
	e.spare = append(e.spare, e.rows[len(f)]) // Nothing is taken before the next plan.
}

// comparePrefixes is the inner loop of Zhang and Shasha. It computes δ for all
// prefixes of the trees f and g, and records it where both are whole subtrees.
func (e *editor[C]) comparePrefixes(f, g []numberedNode) {
	for c := range len(g) + 1 {
		e.rows[0][c] = C(c)
	}
	for r, v := range f {
		above, row, before := e.rows[r], e.rows[r+1], e.rows[r+1-int(v.size)]
		trees, whole := e.distancesFrom(v), int(v.size) == r+1
		cost := C(r + 1)
		row[0] = cost
		for c := range g {
			w := &g[c]
			cost = min(above[c+1], cost) + 1
			if whole && int(w.size) == c+1 {
				cost = min(cost, above[c]+relabel[C](v, *w))
				trees[w.id] = cost
			} else {
				cost = min(cost, before[c+1-int(w.size)]+trees[w.id])
			}
			row[c+1] = cost
		}
	}
}

func relabel[C editCost](v, w numberedNode) C {
	if v.label == w.label {
		return 0
	}
	return 1
}

// compareHeavy fills in the distances of the subtrees on the heavy path from
// root. It grows a forest F from the path's leaf: the siblings on one side,
// those on the other, their parent, and so on up.
//
// Since F grows at both ends, it keeps δ(F, G) for every forest G that deleting
// first and last roots can leave of g. Cell b of line a of the table is for the
// nodes that are among the first b in one order and the first a in the other.
// Transposing the table swaps the orders, so one loop serves both sides.
func (e *editor[C]) compareHeavy(root int32) {
	var path []int32
	for id := root; id >= 0; id = e.f.follow(id, heavyPath) {
		path = append(path, id)
	}
	e.startForests()

	order, child := leftPath, int32(-1)
	for _, id := range slices.Backward(path) {
		if e.ctx.Err() != nil {
			return
		}
		for _, side := range [...]pathKind{order, leftPath + rightPath - order} {
			siblings := e.f.between(child, id, side)
			if len(siblings) == 0 {
				continue
			}
			if side != order {
				transpose(e.forests, len(e.g[side])+1)
				order = side
			}
			e.addSiblings(siblings, order)
		}
		e.addParent(e.f[leftPath][id], order)
		child = id
	}
}

// between returns the forest of a child's later siblings, in one of the orders.
func (t numberedTree) between(child, parent int32, order pathKind) []numberedNode {
	switch {
	case child < 0:
		return nil
	case order == rightPath:
		child, parent = t[leftPath][child].mirrored, t[leftPath][parent].mirrored
	}
	return t[order][child+1 : parent]
}

// startForests fills the table for an empty F, where δ is the size of G.
func (e *editor[C]) startForests() {
	g := e.g[leftPath]
	width := len(g) + 1
	if e.forests == nil {
		e.forests = make([]C, width*width)
	}
	for a := range width {
		line := e.forests[a*width:][:width]
		line[0] = 0
		for b, w := range g {
			line[b+1] = line[b]
			if int(w.mirrored) < a {
				line[b+1]++
			}
		}
	}
}

// line returns line a of the table, and the number of nodes before the first
// that its forests can have. All the cells up to that one are for an empty G.
func (e *editor[C]) line(a int, order pathKind) (line []C, skip int) {
	width := len(e.g[order]) + 1
	line = e.forests[a*width:][:width]
	if a == 0 {
		return line, width - 1
	}
	newest := e.g[leftPath+rightPath-order][a-1]
	return line, int(newest.mirrored + 1 - newest.size)
}

// addSiblings appends the forest f to F.
func (e *editor[C]) addSiblings(f []numberedNode, order pathKind) {
	e.planRows(f)
	for a := range len(e.g[order]) + 1 {
		if e.ctx.Err() != nil {
			return
		}
		line, skip := e.line(a, order)
		g, cells := e.g[order][skip:], line[skip:]
		copy(e.rows[0], cells)
		for r, v := range f {
			above, row, before := e.rows[r], e.rows[r+1], e.rows[r+1-int(v.size)]
			trees, cost := e.distancesFrom(v), above[0]+1
			row[0] = cost
			for c := range g {
				w := &g[c]
				if int(w.mirrored) < a {
					cost = min(cost+1, min(above[c+1]+1, before[c+1-int(w.size)]+trees[w.id]))
				}
				row[c+1] = cost
			}
		}
		copy(cells, e.rows[len(f)])
		fill(line[:skip], cells[0])
	}
}

// addParent puts F under v, and records the distances of T(v). A subtree of g
// is first whole in the line that adds its root, and is known in later ones.
func (e *editor[C]) addParent(v numberedNode, order pathKind) {
	trees := e.distancesFrom(v)
	for a := range len(e.g[order]) + 1 {
		line, skip := e.line(a, order)
		g, cells := e.g[order][skip:], line[skip+1:]
		previous := line[skip] // δ(F, G−w)
		cost, size := previous+1, C(0)
		fill(line[:skip+1], cost)
		for c := range g {
			w, without := &g[c], cells[c]
			switch {
			case int(w.mirrored) < a-1:
				size++
				cost = min(cost+1, min(without+1, trees[w.id]+size-C(w.size)))
			case int(w.mirrored) == a-1:
				size++
				cost = min(cost+1, without+1, previous+relabel[C](v, *w))
				trees[w.id] = cost
			}
			cells[c], previous = cost, without
		}
	}
}

func fill[C editCost](cells []C, value C) {
	for i := range cells {
		cells[i] = value
	}
}

// transpose works in place on a square table, in tiles that fit the cache.
func transpose[C editCost](table []C, width int) {
	const tile = 32
	for top := 0; top < width; top += tile {
		for left := top; left < width; left += tile {
			for i := top; i < min(top+tile, width); i++ {
				for j := max(left, i+1); j < min(left+tile, width); j++ {
					table[i*width+j], table[j*width+i] = table[j*width+i], table[i*width+j]
				}
			}
		}
	}
}
