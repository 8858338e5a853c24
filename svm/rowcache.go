package svm

import (
	"slices"

	"github.com/paraphrase/paraphrase/internal/hugepage"
)

// rowCache keeps the most recently used kernel rows, all of one width.
type rowCache struct {
	width, capacity int
	arena           []float64 // the rows' memory; if nil, it is allocated as they come
	spare           []float64 // allocated for rows still to come
	slots           []slot
	slotOf          []int // by item: its position in slots plus one, or 0
	clock           uint64
}

type slot struct {
	item int
	used uint64
	row  []float64
}

// get returns the item's row, or nil.
func (c *rowCache) get(item int) []float64 {
	if c.slotOf[item] == 0 {
		return nil
	}
	s := &c.slots[c.slotOf[item]-1]
	c.clock++
	s.used = c.clock
	return s.row
}

// claim returns memory for the item's row. If that displaces another item, it
// is returned as evicted and the memory still holds its row; otherwise evicted
// is −1. The search for the oldest row costs less than filling the new one.
func (c *rowCache) claim(item int) (row []float64, evicted int) {
	at, evicted := len(c.slots), -1
	if at < c.capacity {
		c.slots = append(c.slots, slot{row: c.memory(at)})
	} else {
		at = 0
		for k := range c.slots {
			if c.slots[k].used < c.slots[at].used {
				at = k
			}
		}
		evicted = c.slots[at].item
		c.slotOf[evicted] = 0
	}
	c.slots[at].item, c.slotOf[item] = item, at+1
	return c.get(item), evicted
}

func (c *rowCache) memory(at int) []float64 {
	if c.arena != nil {
		return c.arena[at*c.width:][:c.width]
	}
	if len(c.spare) == 0 {
		// Doubling wastes little on a small problem, and soon reaches whole huge pages.
		const mostAtOnce = 16 * hugepage.Floats
		c.spare = hugepage.Make(max(1, min(at, c.capacity-at, mostAtOnce/c.width)) * c.width)
	}
	row := c.spare[:c.width:c.width]
	c.spare = c.spare[c.width:]
	return row
}

// reset empties the cache and gives it an arena for rows of a new width. The
// arena holds at most size values, but at least two rows.
func (c *rowCache) reset(width int, size int64) {
	clear(c.slotOf)
	need := int(rowsThatFit(size, width)) * width
	if need > cap(c.arena) {
		// Replacing a large arena would hold two for a while, so that gets all it may.
		room := need
		if int64(need) > size/4 {
			room = max(need, int(size))
		}
		c.arena = hugepage.Make(room)[:need]
	}
	c.arena = c.arena[:max(need, len(c.arena))]
	c.width, c.capacity, c.slots = width, len(c.arena)/width, c.slots[:0]
}

// narrow keeps the given columns of the rows of the given items, in place.
// Both lists are in increasing order.
func (c *rowCache) narrow(columns, items []int) {
	old := c.slots
	c.width, c.capacity, c.slots = len(columns), len(c.arena)/len(columns), c.slots[:0]
	for _, s := range old {
		c.slotOf[s.item] = 0
		if _, kept := slices.BinarySearch(items, s.item); kept {
			s.row = gather(c.memory(len(c.slots)), s.row, columns)
			c.slots = append(c.slots, s)
			c.slotOf[s.item] = len(c.slots)
		}
	}
}

// rowsThatFit returns how many rows of a square matrix size values can hold,
// but at least the two that a step needs.
func rowsThatFit(size int64, width int) int64 { return max(2, min(size/int64(width), int64(width))) }

// gather copies the given positions of src to dst, which may be src itself if
// the positions increase.
func gather[E any](dst, src []E, positions []int) []E {
	dst = dst[:len(positions)]
	for k, p := range positions {
		dst[k] = src[p]
	}
	return dst
}
