package part

import (
	"fmt"
	"iter"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/stack"
	"github.com/paraphrase/paraphrase/svm"
)

// A Classifier gives a pair a score, which is positive for a paraphrase.
type Classifier = learn.Classifier[*Pair]

// A Learner trains a [Classifier].
type Learner = learn.Learner[*Pair]

// Settings are those that every learner here shares.
type Settings struct {
	// Seed chooses the folds and any random start.
	Seed uint64
	// Workers is the number of goroutines; 0 means every core. The model does not
	// depend on it.
	Workers int
	// CacheBytes bounds the kernel values that one learner keeps; 0 means 1 GiB.
	CacheBytes int64
	// Progress, if not nil, is told how far each stage has come, one call at a time.
	// Leave it nil if you run several fits at once.
	Progress func(stage string, done, total int)
}

// DefaultCacheBytes is the default of [Settings.CacheBytes]. It holds all the kernel
// values of 11,585 pairs.
const DefaultCacheBytes = 1 << 30

func (s Settings) stage(name string) func(done, total int) { return parallel.Stage(s.Progress, name) }

func (s Settings) svm(c float64) svm.Settings {
	return svm.Settings{C: c, CacheBytes: s.CacheBytes, Workers: s.Workers}
}

func (s Settings) kernel(stage string) kernel.Settings {
	if s.CacheBytes == 0 {
		s.CacheBytes = DefaultCacheBytes
	}
	return kernel.Settings{Workers: s.Workers, CacheBytes: s.CacheBytes, Progress: s.stage(stage)}
}

// A Composite is a classifier that is made of others.
type Composite interface {
	Parts() []Classifier
}

// All yields c and then, depth first, every classifier that it is made of.
func All(c Classifier) iter.Seq[Classifier] {
	return func(yield func(Classifier) bool) { walk(c, yield) }
}

func walk(c Classifier, yield func(Classifier) bool) bool {
	c = native(c)
	if !yield(c) {
		return false
	}
	if composite, ok := c.(Composite); ok {
		for _, inner := range composite.Parts() {
			if !walk(inner, yield) {
				return false
			}
		}
	}
	return true
}

// native returns c as a type of this package, if it stands for one.
func native(c Classifier) Classifier {
	switch c := c.(type) {
	case *stack.Model[*Pair]:
		return &Stack{Model: c}
	case *sharedFit:
		if standalone, err := c.standalone(); err == nil {
			return standalone
		}
	}
	return c
}

// Kind names c for people: by its method Kind() string, or else by its type.
func Kind(c Classifier) string {
	c = native(c)
	if named, ok := c.(interface{ Kind() string }); ok {
		return named.Kind()
	}
	return fmt.Sprintf("%T", c)
}

// Work returns what c and its parts need done on each text; see [feature.Settings].
func Work(c Classifier) []feature.Work {
	var work []feature.Work
	for inner := range All(c) {
		if p, ok := inner.(feature.Preparer); ok {
			work = append(work, p.Work()...)
		}
	}
	return work
}
