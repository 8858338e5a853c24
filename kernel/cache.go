package kernel

import (
	"container/list"
	"context"
	"sync"

	"github.com/paraphrase/paraphrase/internal/parallel"
)

var _ Indexer[int] = (*Cache)(nil)

// A Cache is a [Kernel] over item numbers for sets whose [Gram] matrix is too
// large. Its indexes compute whole rows on demand and share the most recently
// used. It is safe for concurrent use. Unlike a Gram matrix it passes on values
// that are not finite, and is symmetric only up to rounding.
type Cache struct {
	eval     func(i, j int) float64
	self     func(i int) float64
	fill     func(row []float64, i int)
	capacity int

	mu     sync.Mutex
	recent list.List       // of *cachedRow, the latest first
	places []*list.Element // by item number
}

type cachedRow struct {
	owner int // the item that places maps here; guarded by Cache.mu

	mu     sync.Mutex
	holds  int // the item whose values these are, or -1
	values []float64
}

// NewCache returns an empty cache of k's values on items, which must not change
// while it is in use. It fails if CacheBytes holds fewer than two rows.
func NewCache[T any](k Kernel[T], items []T, settings Settings) (*Cache, error) {
	const minPart = 1024 // a shorter part of a row is not worth a goroutine
	if isNil(k) {
		return nil, errNoKernel
	}
	n := len(items)
	if need := min(n, 2); settings.rowsThatFit(n) < need {
		return nil, settings.limitError(need, n)
	}
	index := NewIndex(k, items)
	parts := max(1, min(parallel.Workers(settings.Workers), n/minPart))
	return &Cache{
		eval: func(i, j int) float64 { return k.Eval(items[i], items[j]) },
		self: index.Self,
		fill: func(row []float64, i int) {
			// Neither the context nor a job can fail.
			_ = parallel.For(context.Background(), parts, parts, func(_, part int) error {
				from, to := part*n/parts, (part+1)*n/parts
				index.Row(row[from:to], items[i], from)
				return nil
			})
		},
		capacity: settings.rowsThatFit(n),
		places:   make([]*list.Element, n),
	}, nil
}

// Len returns the number of items.
func (c *Cache) Len() int { return len(c.places) }

// Eval returns the kernel value of items i and j. It computes that one value
// and leaves the stored rows alone; use an index for many.
func (c *Cache) Eval(i, j int) float64 {
	if i == j {
		return c.self(i)
	}
	return c.eval(i, j)
}

// Index returns an index of the items with the given numbers.
func (c *Cache) Index(numbers []int) Index[int] { return cacheIndex{c, numbers} }

// claim returns the place for row i, taking the least recently used if need be.
func (c *Cache) claim(i int) *cachedRow {
	c.mu.Lock()
	defer c.mu.Unlock()
	place := c.places[i]
	switch {
	case place != nil:
	case c.recent.Len() < c.capacity:
		place = c.recent.PushFront(&cachedRow{holds: -1})
	default:
		place = c.recent.Back()
		c.places[place.Value.(*cachedRow).owner] = nil
	}
	c.recent.MoveToFront(place)
	row := place.Value.(*cachedRow)
	row.owner, c.places[i] = i, place
	return row
}

type cacheIndex struct {
	cache   *Cache
	numbers []int
}

func (x cacheIndex) Len() int { return len(x.numbers) }

func (x cacheIndex) Self(i int) float64 { return x.cache.self(x.numbers[i]) }

func (x cacheIndex) Row(dst []float64, query, from int) {
	checkRange(from, len(dst), len(x.numbers))
	row := x.cache.claim(query)
	row.mu.Lock()
	defer row.mu.Unlock()
	if row.holds != query {
		if row.values == nil {
			row.values = make([]float64, x.cache.Len())
		}
		row.holds = -1 // in case the kernel panics
		x.cache.fill(row.values, query)
		row.holds = query
	}
	gather(dst, row.values, x.numbers[from:])
}
