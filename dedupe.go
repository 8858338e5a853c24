package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// DedupeSettings control [Detector.Dedupe] and [Detector.DedupeAgainst].
type DedupeSettings struct {
	// Similarity, if not 0, stands in for the verdict: texts are duplicates if their
	// [Result.Similarity] is at least this. That is quicker, finds looser duplicates, and works
	// in any language that the encoder knows, but it does not notice a changed fact. The
	// embedded encoder cannot read scripts other than Latin, so it leaves such texts unjudged.
	Similarity float64
	// Priority, if not nil, has a number for each text. Of two duplicates the one with the higher
	// is kept. Otherwise, and among equals, the earlier is.
	Priority []float64
	// Candidates is how many of the most relevant kept texts each text is judged against, 10 by
	// default. More finds more, at a cost in proportion.
	Candidates int
	// CacheBytes bounds the analyses that are kept in memory, 2 GiB by default. A sentence takes
	// about 20 KB. Beyond it, texts are analysed again when they are needed.
	CacheBytes int64
	// Skip, if not nil, is told of each bad text, which is then kept. Otherwise the first ends
	// the work.
	Skip func(*ItemError)
	// Workers and Progress are as in [MineSettings].
	Workers  int
	Progress func(stage string, done, total int)
}

const (
	defaultDedupeCandidates = 10
	defaultDedupeCache      = 2 << 30
)

// A Decision says whether to keep a text.
type Decision struct {
	Keep bool
	// DuplicateOf is the index of the text that stands for a dropped one, or -1.
	DuplicateOf int
	// Result is the verdict on those two. If similarity stood in for it, it has only that.
	Result Result
	// Unjudged is true of a text that was kept because it is too long for a verdict, is in a
	// script that the encoder cannot read, or is bad.
	Unjudged bool
}

// Dedupe decides which texts to keep, and returns a decision for each. It makes no chains:
// every dropped text is itself a paraphrase of a kept one, which its decision names.
//
// It takes the texts in order of priority, and judges each against the most relevant of those
// that it has kept. So the cost is close to linear, and a few duplicates can be missed. A text
// of more than [Settings.MaxTokens] tokens has no verdict, and is dropped only for an equal one
// or by similarity.
//
// Each text has several chances of a wrong "yes". Where many texts are alike and a wrong drop is
// costly, use [Detector.WithThreshold] with 0.8 or so.
func (d *Detector) Dedupe(ctx context.Context, texts []string, s DedupeSettings) ([]Decision, error) {
	u, err := d.newDeduper(s, len(texts))
	if err != nil {
		return nil, err
	}

	order := indexRange(0, len(texts))
	if s.Priority != nil {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Priority[b], s.Priority[a]) })
	}
	return u.decide(ctx, texts, order, true)
}

// DedupeAgainst is [Detector.Dedupe] that drops the texts which another collection has, as when
// a training set is cleaned of test items. DuplicateOf is an index into others. Duplicates
// within texts are left alone, and s.Priority plays no part.
//
// In an [ItemError], the indexes of others follow those of texts.
func (d *Detector) DedupeAgainst(ctx context.Context, texts, others []string, s DedupeSettings) ([]Decision, error) {
	u, err := d.newDeduper(s, len(texts))
	if err != nil {
		return nil, err
	}
	if err := u.keepAll(ctx, others, len(texts)); err != nil {
		return nil, err
	}
	return u.decide(ctx, texts, indexRange(0, len(texts)), false)
}

func (d *Detector) newDeduper(s DedupeSettings, texts int) (*deduper, error) {
	var err error
	switch {
	case !(0 <= s.Similarity && s.Similarity <= 1):
		err = fmt.Errorf("the similarity %v is not between 0 and 1", s.Similarity)
	case s.Priority != nil && len(s.Priority) != texts:
		err = fmt.Errorf("there are %d priorities for %d texts", len(s.Priority), texts)
	case slices.ContainsFunc(s.Priority, math.IsNaN):
		err = errors.New("a priority is NaN")
	case s.Candidates < 0 || s.CacheBytes < 0:
		err = errors.New("DedupeSettings.Candidates and CacheBytes must not be negative")
	}

	static, staticErr := embedded.English()
	if err := cmp.Or(err, staticErr); err != nil {
		return wrap[*deduper](nil, err)
	}

	s.Candidates = cmp.Or(s.Candidates, defaultDedupeCandidates)
	var table neighbor.Table
	if s.Similarity > 0 {
		table = neighbor.NewBandedTable()
	}
	return &deduper{
		table:          table,
		latinOnly:      d.reader.space.encoder.Identity() == static.Identity(),
		DedupeSettings: s, detector: d, outcomes: map[string]*textOutcome{},
		reader: subjectReader{reader: d.reader, analyse: s.Similarity == 0, long: true},
		cache:  newTextCache(d.reader, cmp.Or(s.CacheBytes, defaultDedupeCache)),
	}, nil
}
