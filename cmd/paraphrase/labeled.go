package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
)

// A labeling says how a command reads its labelled examples: as pairs or, if there is a
// column of groups, as texts from which pairs are drawn.
type labeling struct {
	group    string
	pairs    int
	seed     uint64
	maxBytes int
}

// The defaults of -max-text-bytes. Analysed pairs take about a hundred times their texts'
// size, but of a list only a sample is analysed.
const (
	defaultPairBytes = 16 << 20
	defaultListBytes = 256 << 20
)

// flags declares those of the input too.
func (l *labeling) flags(s *session, f *flags) {
	s.listFlags(f)
	s.labelFlags(f)
	f.Lookup("columns").Usage = "the columns `A,B` of a pair's texts, by name or by number from 1; with -group, those to join as one text"
	f.Lookup("column").Usage = "with -group, the `COLUMN` of the texts"
	f.StringVar(&l.group, "group", "", "read single texts, which mean the same if they have the same value in this `COLUMN`")
	f.integer(&l.pairs, "pairs", "", 2, "with -group, draw at most `N` pairs (default 3000)")
	textLimitFlag(f, &l.maxBytes, "with -group, refuse more than `SIZE` of text (default 256M)")
}

func textLimitFlag(f *flags, size *int, usage string) {
	f.size(size, "max-text-bytes", "", usage)
	f.place(limitSection, "max-text-bytes")
}

func seedFlag(f *flags, seed *uint64, usage string) {
	f.checked("seed", "0", usage, func(value string) (err error) {
		if *seed, err = strconv.ParseUint(value, 10, 64); err != nil {
			return errors.New("want a whole number, 0 or more")
		}
		return nil
	})
}

// openLabeled checks the flags of a labeling, and opens its file.
func (s *session) openLabeled(args []string, l labeling) (*input, error) {
	if l.group == "" {
		if s.flags.isSet("column") || s.flags.isSet("pairs") {
			return nil, usageError("-column and -pairs need -group")
		}
		return s.openPairs(args)
	}
	if slices.ContainsFunc([]string{"label", "cutoff", "positive", "negative"}, s.flags.isSet) {
		return nil, usageError("-group takes the place of -label, -cutoff, -positive and -negative")
	}
	return s.open(fileArgument(args))
}

// collectWithin is collect under the limit of -max-text-bytes.
func collectWithin[T any](in *input, rows iter.Seq2[row[T], error], limit int, size func(T) int) ([]T, error) {
	const bytesPerRow = 64 // what a row costs beside its text
	var records []T
	left := limit
	for r, err := range rows {
		if err != nil {
			return nil, err
		}
		if left -= size(r.record) + bytesPerRow; left < 0 {
			return nil, in.wrap(fmt.Errorf("it holds more than the limit of %d bytes of text (-max-text-bytes)", limit))
		}
		records = append(records, r.record)
	}
	return records, nil
}

func pairSize(p corpus.Pair) int { return len(p.A) + len(p.B) }

func textSize(t corpus.Text) int {
	size := len(t.Text)
	for _, value := range t.Extra {
		size += len(value)
	}
	return size
}

// checker returns a function that finds, at little cost, the texts which a detector with the
// given Input would refuse.
func (s *session) checker(input paraphrase.Input) (func(text string) error, error) {
	annotator, err := s.annotator()
	if err != nil {
		return nil, err
	}
	d, err := paraphrase.New(paraphrase.Model{
		Input:      paraphrase.Input{Normalize: input.Normalize && s.conlluFile == ""},
		Classifier: learn.ClassifierFunc[*part.Pair](func(*part.Pair) float64 { return 0 }),
	}, paraphrase.Settings{Annotator: annotator, MaxTokens: s.maxTokens})
	return func(text string) error {
		_, err := d.Analyze(text)
		return err
	}, err
}

// usable returns the records whose texts a detector with the given Input can read, and
// rejects the others.
func usable[T any](in *input, records []T, input paraphrase.Input, parts func(T) (line int, texts []string)) ([]T, error) {
	check, err := in.checker(input)
	if err != nil {
		return nil, err
	}
	checkAll := func(record T) (line int, err error) {
		line, texts := parts(record)
		for _, text := range texts {
			err = cmp.Or(err, check(text))
		}
		return line, err
	}

	var kept []T
	err = convertRows(in.session, replay(records), checkAll, func(r row[T], line int, err error) error {
		in.progress.update("checking", r.number, len(records))
		if err != nil {
			return in.reject(line, err)
		}
		kept = append(kept, r.record)
		return nil
	})
	return kept, err
}

func pairParts(p corpus.Pair) (int, []string) { return p.Line, []string{p.A, p.B} }
func textParts(t corpus.Text) (int, []string) { return t.Line, []string{t.Text} }

// labeledTexts are the usable rows of a file of texts and their groups.
type labeledTexts struct {
	rows          []corpus.Text
	texts, groups []string
}

func (in *input) readGroups(l labeling, input paraphrase.Input) (t labeledTexts, err error) {
	settings := in.settings(corpus.IgnoreLabels)
	settings.ExtraColumns = []string{l.group}
	rows := numbered(in, "texts", corpus.ScanTexts(in, settings))
	if t.rows, err = collectWithin(in, rows, cmp.Or(l.maxBytes, defaultListBytes), textSize); err != nil {
		return t, err
	}
	t.rows, err = usable(in, t.rows, input, textParts)
	for _, r := range t.rows {
		t.texts, t.groups = append(t.texts, r.Text), append(t.groups, r.Extra[0])
	}
	in.checkGroupNames(t.groups)
	return t, err
}

// atTextLine turns an error about the text at some index into one about its line.
func (in *input) atTextLine(err error, rows []corpus.Text) error {
	if bad, ok := errors.AsType[*paraphrase.ItemError](err); ok {
		return in.wrap(&corpus.RowError{Line: rows[bad.Index].Line, Err: bad.Err})
	}
	return in.wrap(err)
}

// labeledPairs streams the file's pairs, or those drawn from its groups. A drawn pair has the
// line of its first text.
func (in *input) labeledPairs(l labeling, input paraphrase.Input) (iter.Seq2[pairRow, error], error) {
	if l.group == "" {
		return in.pairs(corpus.RequireLabels), nil
	}
	t, err := in.readGroups(l, input)
	if err != nil {
		return nil, err
	}
	pairs, labels, err := paraphrase.GroupPairs(in.ctx, t.texts, t.groups, paraphrase.GroupPairSettings{Pairs: l.pairs, Seed: l.seed})
	if err != nil {
		return nil, in.wrap(err)
	}

	lines := make(map[string]int, len(t.rows))
	for _, r := range slices.Backward(t.rows) {
		lines[r.Text] = r.Line
	}
	rows := make([]corpus.Pair, len(pairs))
	for i, p := range pairs {
		rows[i] = corpus.Pair{A: p.A, B: p.B, Label: labels[i], Labeled: true, Line: lines[p.A]}
	}
	return replay(rows), nil
}

// rawPairs collects the usable rows of a stream of labelled pairs, with their texts and labels.
func (in *input) rawPairs(stream iter.Seq2[pairRow, error], input paraphrase.Input) (rows []corpus.Pair, pairs []paraphrase.Pair, labels []bool, err error) {
	if rows, err = collect(stream); err != nil {
		return nil, nil, nil, err
	}
	if rows, err = usable(in, rows, input, pairParts); err != nil {
		return nil, nil, nil, err
	}
	pairs, labels, err = paraphrase.Labeled(rows)
	return rows, pairs, labels, err
}
