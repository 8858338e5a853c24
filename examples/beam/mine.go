package main

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

const maxBlocks = 1000

func init() {
	register.DoFn4x1[context.Context, string, func(string, place), func(fault), error](&readTextsFn{})
	register.DoFn4x1[context.Context, string, func(*place) bool, func(int, member), error](&assignFn{})
	register.DoFn5x1[context.Context, int, func(*member) bool, func(minedPair), func(fault), error](&mineFn{})
	register.Emitter2[string, place]()
	register.Emitter2[int, member]()
	register.Emitter1[minedPair]()
	register.Iter1[place]()
	register.Iter1[member]()
}

// A member is a distinct text in one of its tasks.
type member struct {
	Text   string
	Places []place // Every row that holds it, in order.
	Block  int
	// Encodings are what the detector's pretrained encoders, if any, made of the text.
	Encodings []encoded
	// Home is true in the one task that reports what concerns this block alone:
	// its inner pairs and its bad texts.
	Home bool
}

// A minedPair is a line of the output of mining. A is the earlier row.
type minedPair struct {
	FileA       string  `json:"file_a"`
	A           int     `json:"a"`
	FileB       string  `json:"file_b"`
	B           int     `json:"b"`
	Probability float64 `json:"probability"`
	TextA       string  `json:"text_a"`
	TextB       string  `json:"text_b"`
}

// mine finds the paraphrases among the texts of the files. It hashes each distinct
// text to one of n blocks, and makes a task of every two blocks, so any two texts
// meet in some task. The n(n-1)/2 tasks are independent and each holds 2/n of the
// texts; together they compare about n-1 times as many pairs as one machine would. A
// pretrained encoder runs once on each text, before the tasks.
func (j job) mine(s beam.Scope, files beam.PCollection) (pairs, faults beam.PCollection) {
	s = s.Scope("mine")
	texts, unread := beam.ParDo2(s, &readTextsFn{Columns: j.columns}, files)
	members := beam.ParDo(s, &assignFn{Blocks: j.blocks, Model: j.model}, beam.GroupByKey(s, texts))
	pairs, unmined := beam.ParDo2(s, &mineFn{Model: j.model}, beam.GroupByKey(s, members))
	return pairs, beam.Flatten(s, unread, unmined)
}

type readTextsFn struct{ Columns []string }

func (f *readTextsFn) ProcessElement(ctx context.Context, file string, emit func(string, place), reject func(fault)) error {
	return read(ctx, file, func(r io.Reader) error {
		for row, err := range corpus.ScanTexts(r, readerSettings(ctx, file, f.Columns, reject)) {
			if err != nil {
				return err
			}
			emit(row.Text, place{file, row.Line})
		}
		return nil
	})
}

// assignFn encodes a distinct text, and sends it to each task of its block.
type assignFn struct {
	Blocks   int
	Model    string
	detector *paraphrase.Detector
}

func (f *assignFn) Setup(ctx context.Context) (err error) {
	f.detector, err = loadDetector(ctx, f.Model)
	return err
}

func (f *assignFn) ProcessElement(ctx context.Context, text string, next func(*place) bool, emit func(task int, m member)) error {
	places := collect(next)
	slices.SortFunc(places, comparePlaces)
	encodings := encode(ctx, f.detector, text)

	block := int(crc32.ChecksumIEEE([]byte(text)) % uint32(f.Blocks))
	for step := 1; step < max(f.Blocks, 2); step++ { // A lone block pairs with itself.
		other := (block + step) % f.Blocks
		emit(min(block, other)*f.Blocks+max(block, other), member{text, places, block, encodings, step == 1})
	}
	return ctx.Err()
}

// mineFn runs one task.
type mineFn struct {
	Model    string
	detector *paraphrase.Detector
}

func (f *mineFn) Setup(ctx context.Context) (err error) {
	f.detector, err = loadDetector(ctx, f.Model)
	return err
}

func (f *mineFn) ProcessElement(ctx context.Context, task int, next func(*member) bool, emit func(minedPair), reject func(fault)) error {
	// A shuffle keeps no order, and what mining finds depends a little on it.
	members := collect(next)
	slices.SortFunc(members, func(a, b member) int { return comparePlaces(a.Places[0], b.Places[0]) })
	texts := make([]string, len(members))
	var encodings []encoded
	for i, m := range members {
		texts[i], encodings = m.Text, append(encodings, m.Encodings...)
	}
	ctx = withEncodings(ctx, encodings)

	bad := map[int]error{}
	settings := paraphrase.MineSettings{Skip: func(e *paraphrase.ItemError) { bad[e.Index] = e.Err }}
	report, err := f.detector.Mine(ctx, texts, settings, func(p paraphrase.MinedPair) error {
		if a, b := members[p.A], members[p.B]; a.Block != b.Block || a.Home {
			for _, x := range a.Places {
				for _, y := range b.Places {
					emit(newMinedPair(x, y, a.Text, b.Text, p.Probability))
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if report.CappedTexts > 0 {
		reject(fault{Error: fmt.Sprintf("results may be missing: %d texts of task %d reached the cap on candidates; use more -blocks", report.CappedTexts, task)})
	}
	for i, m := range members {
		if m.Home {
			m.reportRows(bad[i], emit, reject)
		}
	}
	return nil
}

// reportRows pairs the rows that hold m's text or, if it is bad, rejects them.
func (m member) reportRows(bad error, emit func(minedPair), reject func(fault)) {
	for i, x := range m.Places {
		if bad != nil {
			reject(fault{x.File, x.Line, bad.Error()})
			continue
		}
		for _, y := range m.Places[i+1:] {
			emit(newMinedPair(x, y, m.Text, m.Text, 1))
		}
	}
}

func newMinedPair(a, b place, textA, textB string, probability float64) minedPair {
	if comparePlaces(a, b) > 0 {
		a, b, textA, textB = b, a, textB, textA
	}
	return minedPair{a.File, a.Line, b.File, b.Line, probability, textA, textB}
}

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

func collect[T any](next func(*T) bool) []T {
	var all []T
	for item := new(T); next(item); item = new(T) {
		all = append(all, *item)
	}
	return all
}
