package tree

// Distance returns the edit distance between two ordered trees: the least number
// of nodes to insert, delete or relabel that turns a into b.
//
// It is the algorithm of Zhang and Shasha (1989). For trees of n and m nodes it
// takes 8nm bytes, and time nm times, for each tree, the smaller of its depth and
// its number of leaves.
func Distance(a, b *Tree) int {
	ids := make(map[string]int32, a.Size())
	x, y := inPostorder(a, ids), inPostorder(b, ids)
	n, m := len(x.labels), len(y.labels)
	trees := make([]int32, n*m) // Distances between subtrees.
	forests := make([]int32, (n+1)*(m+1))
	for _, i := range x.keyRoots {
		for _, j := range y.keyRoots {
			fillForests(x, y, i, j, trees, forests)
		}
	}
	return int(trees[n*m-1])
}

// postorder is a tree with its nodes numbered in post-order.
type postorder struct {
	labels   []int32
	leftmost []int // Each node's first leaf.
	keyRoots []int // The root and every node with a sibling to its left, ascending.
}

func inPostorder(t *Tree, ids map[string]int32) *postorder {
	p := &postorder{labels: make([]int32, 0, t.Size()), leftmost: make([]int, 0, t.Size())}
	var visit func(node *Tree, isKeyRoot bool)
	visit = func(node *Tree, isKeyRoot bool) {
		first := len(p.labels)
		for i := range node.NumChildren() {
			visit(node.Child(i), i > 0)
		}
		id, known := ids[node.Label()]
		if !known {
			id = int32(len(ids))
			ids[node.Label()] = id
		}
		if isKeyRoot {
			p.keyRoots = append(p.keyRoots, len(p.labels))
		}
		p.labels, p.leftmost = append(p.labels, id), append(p.leftmost, first)
	}
	visit(t, true)
	return p
}

// fillForests computes the distances between all prefixes of the subtrees at i
// and j, and records in trees those where both prefixes are whole subtrees.
func fillForests(x, y *postorder, i, j int, trees, forests []int32) {
	firstX, firstY := x.leftmost[i], y.leftmost[j]
	width := j - firstY + 2
	for column := range width {
		forests[column] = int32(column)
	}
	for u := firstX; u <= i; u++ {
		r := u - firstX + 1
		above, row := forests[(r-1)*width:r*width], forests[r*width:(r+1)*width]
		before, subtrees := forests[(x.leftmost[u]-firstX)*width:], trees[u*len(y.labels):]
		row[0] = int32(r)
		for v := firstY; v <= j; v++ {
			c := v - firstY + 1
			best := min(above[c], row[c-1]) + 1
			if x.leftmost[u] == firstX && y.leftmost[v] == firstY {
				relabel := above[c-1]
				if x.labels[u] != y.labels[v] {
					relabel++
				}
				row[c] = min(best, relabel)
				subtrees[v] = row[c]
			} else {
				row[c] = min(best, before[y.leftmost[v]-firstY]+subtrees[v])
			}
		}
	}
}
