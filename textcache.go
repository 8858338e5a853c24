package paraphrase

import (
	"container/list"
	"context"
	"errors"
	"sync"

	"github.com/paraphrase/paraphrase/text"
)

// An analysed text takes about so much memory, and so much more for each token. They were
// measured with a sentence encoder; the embedded detector takes a third less.
const textBytes, tokenBytes = 4000, 1200

// A textCache keeps the analyses that were used last, up to a size. It is safe for
// concurrent use.
type textCache struct {
	reader *reader
	limit  int64

	mu     sync.Mutex
	size   int64
	recent list.List // Of *Text, the latest first.
	byText map[string]*list.Element
}

func newTextCache(r *reader, limit int64) *textCache {
	return &textCache{reader: r, limit: limit, byText: map[string]*list.Element{}}
}

func memoryOf(t *Text) int64 { return textBytes + tokenBytes*int64(len(t.sentence.Tokens)) }

// analyse returns each text's analysis or fault. One that is too long has neither. Those
// that the cache lacks are analysed together.
func (c *textCache) analyse(ctx context.Context, inputs []string) ([]*Text, []error) {
	texts, faults := make([]*Text, len(inputs)), make([]error, len(inputs))
	var missing []string
	var places []int
	for i, input := range inputs {
		texts[i] = c.get(input)
		if texts[i] == nil {
			missing, places = append(missing, input), append(places, i)
		}
	}

	for from := 0; from < len(missing); from += stepBatch {
		made, failures := isolate(ctx, missing[from:min(from+stepBatch, len(missing))], c.reader.read)
		for i, place := range places[from:][:len(made)] {
			if failures[i] == nil {
				texts[place] = made[i]
				c.put(made[i])
			} else if !errors.Is(failures[i], text.ErrTooLong) {
				faults[place] = failures[i]
			}
		}
	}
	return texts, faults
}

func (c *textCache) get(input string) *Text {
	c.mu.Lock()
	defer c.mu.Unlock()

	element := c.byText[input]
	if element == nil {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(*Text)
}

func (c *textCache) put(t *Text) {
	c.mu.Lock()
	defer c.mu.Unlock()

	c.drop(t.given)
	c.byText[t.given], c.size = c.recent.PushFront(t), c.size+memoryOf(t)
	for c.size > c.limit {
		c.drop(c.recent.Back().Value.(*Text).given)
	}
}

func (c *textCache) forget(input string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drop(input)
}

func (c *textCache) drop(input string) {
	if element := c.byText[input]; element != nil {
		c.size -= memoryOf(c.recent.Remove(element).(*Text))
		delete(c.byText, input)
	}
}
