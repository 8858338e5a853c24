package paraphrase

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode"

	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/text/english"
)

// roundingMargin is more than a table's rounding takes from a cosine, and arithmeticMargin
// more than float32 takes from that of two equal vectors.
const roundingMargin, arithmeticMargin = 0.005, 1e-6

// readAhead is the fewest texts that a deduper reads at once, so that encoders get full batches.
const readAhead = 1024

// A deduper holds the texts that can stand for others.
type deduper struct {
	DedupeSettings
	detector *Detector
	reader   subjectReader
	cache    *textCache
	// latinOnly is true of the embedded encoder, which knows words in other scripts only by
	// their spelling, and gives all emoji one vector.
	latinOnly bool

	table    neighbor.Table
	kept     []keptText // In step with the table.
	dim      dimension
	outcomes map[string]*textOutcome
}

type keptText struct {
	index  int
	text   string
	vector []float32 // Only where similarity decides.
}

// A textOutcome is what became of the first of some equal texts.
type textOutcome struct {
	Decision
	// index is that text's. It stands for the others if it is in the table.
	index   int
	inTable bool
	fault   error
}

// keepAll puts texts in the table without judging them. A bad one's index is raised by offset.
func (u *deduper) keepAll(ctx context.Context, texts []string, offset int) error {
	finished := parallel.Counter(len(texts), parallel.Stage(u.Progress, "analysing"))
	for rows := range slices.Chunk(indexRange(0, len(texts)), readAhead) {
		firsts := u.firstsOf(texts, rows)
		subjects, err := u.read(ctx, texts, firsts)
		if err != nil {
			return err
		}
		for i, subject := range subjects {
			if subject != nil {
				u.keep(texts[firsts[i]], subject)
			}
		}
		finished(len(rows))
	}
	return u.reportFaults(texts, offset)
}

// firstsOf returns the rows whose texts have not been met before, and gives each an outcome.
func (u *deduper) firstsOf(texts []string, rows []int) []int {
	var firsts []int
	for _, i := range rows {
		if u.outcomes[texts[i]] == nil {
			firsts = append(firsts, i)
			u.outcomes[texts[i]] = &textOutcome{Decision: Decision{Keep: true, DuplicateOf: -1}, index: i}
		}
	}
	return firsts
}

// read returns the subjects of some rows. That of a bad one is nil, and its outcome has the fault.
func (u *deduper) read(ctx context.Context, texts []string, rows []int) ([]*subject, error) {
	inputs := make([]string, len(rows))
	for i, row := range rows {
		inputs[i] = texts[row]
	}
	subjects, faults, err := u.reader.readAll(ctx, inputs, BatchSettings{Workers: u.Workers})
	if err != nil {
		return nil, err
	}

	for i, fault := range faults {
		if fault == nil {
			fault = u.dim.admit(subjects[i].profile)
		}
		outcome := u.outcomes[inputs[i]]
		outcome.fault, outcome.Unjudged = fault, fault != nil || !u.canJudge(inputs[i], subjects[i])
		if fault != nil {
			subjects[i] = nil
		}
	}
	return subjects, nil
}

func (u *deduper) canJudge(text string, s *subject) bool {
	if u.Similarity == 0 {
		return s.text != nil
	}
	return !u.latinOnly || isMostlyLatin(text)
}

// isMostlyLatin reports whether most of a text's letters, digits and pictures are Latin
// letters or digits.
func isMostlyLatin(text string) bool {
	balance := 0
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) || '0' <= r && r <= '9' {
			balance++
		} else if unicode.In(r, unicode.Letter, unicode.Number, unicode.So) {
			balance--
		}
	}
	return balance > 0
}

// reportFaults tells Skip of each bad text, or returns the error for the first.
func (u *deduper) reportFaults(texts []string, offset int) error {
	for i, t := range texts {
		switch fault := u.outcomes[t].fault; {
		case fault == nil:
		case u.Skip == nil:
			return &ItemError{offset + i, fault}
		default:
			u.Skip(&ItemError{offset + i, fault})
		}
	}
	return nil
}

func (u *deduper) keep(text string, s *subject) {
	outcome := u.outcomes[text]
	outcome.inTable = true
	if outcome.Unjudged {
		return // It stands only for equal texts.
	}

	kept := keptText{index: outcome.index, text: text}
	if s.text == nil {
		kept.vector = s.vector
	} else {
		u.cache.put(s.text)
	}
	u.kept = append(u.kept, kept)
	u.table.Add(s.profile)
}

// decide takes the texts in the given order. If within is set, those that are kept stand for
// later ones.
func (u *deduper) decide(ctx context.Context, texts []string, order []int, within bool) ([]Decision, error) {
	var (
		firsts  = u.firstsOf(texts, order)
		waiting []*subject // Those of the batch, and of some items after it.
		begun   int        // The item with which waiting starts.
		settled int        // The slots that there were before the batch.
	)
	err := sweep[float64]{
		begin: func(from, to int) error {
			waiting, begun, settled = waiting[from-begun:], from, len(u.kept)
			if to-from <= len(waiting) {
				return nil
			}
			rows := firsts[from+len(waiting) : min(to+readAhead, len(firsts))]
			subjects, err := u.read(ctx, texts, rows)
			waiting = slices.Concat(waiting, subjects)
			for i := 0; err == nil && u.Skip == nil && i < len(rows); i++ {
				if subjects[i] == nil {
					err = &ItemError{rows[i], u.outcomes[texts[rows[i]]].fault}
				}
			}
			return err
		},
		look: func(item, from int) (float64, error) {
			return u.match(ctx, u.outcomes[texts[firsts[item]]], waiting[item-from], neighbor.Scope{To: settled}, 0)
		},
		settle: func(item, from int, floor float64) error {
			text, subject := texts[firsts[item]], waiting[item-from]
			_, err := u.match(ctx, u.outcomes[text], subject, neighbor.Scope{From: settled, To: len(u.kept)}, floor)
			if within && subject != nil && u.outcomes[text].Keep {
				u.keep(text, subject)
			}
			return err
		},
	}.run(ctx, len(firsts), u.Workers, parallel.Stage(u.Progress, "comparing"))
	if err == nil {
		err = u.reportFaults(texts, 0)
	}
	if err != nil {
		return nil, err
	}

	decisions := make([]Decision, len(texts))
	for i, t := range texts {
		outcome := u.outcomes[t]
		decisions[i] = outcome.Decision
		if outcome.inTable && (!within || outcome.index != i) {
			decisions[i] = Decision{DuplicateOf: outcome.index, Result: u.equalTexts(t)}
		}
	}
	return decisions, nil
}

func (u *deduper) equalTexts(t string) Result {
	if u.Similarity > 0 {
		return Result{Similarity: 1}
	}
	return Result{Paraphrase: true, Probability: 1, Similarity: 1, NotEnglish: english.SeemsForeign(t)}
}

// match drops a text if one of its candidates within scope is a duplicate, unless it is already
// decided. It passes over those that are less relevant than floor, and returns the floor that a
// later call needs for the text to have had the best of both.
func (u *deduper) match(ctx context.Context, outcome *textOutcome, s *subject, scope neighbor.Scope, floor float64) (float64, error) {
	if !outcome.Keep || outcome.Unjudged || scope.From == scope.To {
		return floor, nil
	}
	var candidates []neighbor.Neighbor
	if u.Similarity > 0 {
		candidates = u.table.VectorProbe(s.profile).Within(u.Similarity-roundingMargin, u.Candidates, scope)
	} else {
		candidates = u.table.Probe(s.profile).Near(u.Candidates, scope)
	}

	for _, c := range candidates {
		if c.Relevance < floor {
			break
		}
		kept := u.kept[c.Slot]
		result, same, err := u.compare(ctx, s, kept)
		if err != nil {
			return 0, &ItemError{outcome.index, fmt.Errorf("comparing it with index %d: %w", kept.index, err)}
		}
		if same {
			outcome.Decision = Decision{DuplicateOf: kept.index, Result: result}
			break
		}
	}
	if len(candidates) == u.Candidates {
		floor = candidates[len(candidates)-1].Relevance
	}
	return floor, nil
}

func (u *deduper) compare(ctx context.Context, s *subject, kept keptText) (r Result, same bool, err error) {
	if u.Similarity > 0 {
		r.Similarity = min(1, float64(dot(s.vector, kept.vector)))
		return r, r.Similarity >= min(u.Similarity, 1-arithmeticMargin), nil
	}

	texts, faults := u.cache.analyse(ctx, []string{kept.text})
	if err := cmp.Or(ctx.Err(), faults[0]); err != nil {
		return r, false, err
	}
	r, err = u.detector.compare(ctx, s.text, texts[0])
	return r, r.Paraphrase, err
}
