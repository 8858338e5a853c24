package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

var dedupeCommand = command{
	name: "dedupe", arguments: "[TEXTS]", most: 1,
	summary: "print a file without the rows that repeat another's meaning",
	details: `
Dedupe prints the file as it was, in its own format and with all its columns,
but without its duplicates. Every dropped row is a paraphrase of a kept one;
-json prints instead, for each row, whether it is kept and else which line
stands for it. Earlier rows win, unless there is a -priority.

  paraphrase dedupe -column summary -o clean.csv export.csv
  paraphrase dedupe -against test.jsonl train.jsonl > clean.jsonl
  paraphrase dedupe -similarity 0.85 -columns title,body -json tickets.csv`,
	define: func(s *session, f *flags) func([]string) error {
		var o dedupeOptions
		f.StringVar(&o.output, "o", "", "write the rows that are kept to `FILE`, not to standard output")
		f.number(&o.library.Similarity, "similarity", "", aboveZeroTo1, "drop a row for one whose similarity is `X` or more, whatever the verdict")
		f.StringVar(&o.priority, "priority", "", "of two duplicates, keep the one with the higher number or later date in this `COLUMN`")
		f.integer(&o.library.Candidates, "candidates", "10", 1, "judge each row against the `N` most relevant kept ones")
		o.against.flags(f, "against", "against-columns", "drop only the rows that `FILE` has, or has a paraphrase of")
		f.size(&o.cacheBytes, "cache-bytes", "", "keep at most `SIZE` of analyses, and make the others again (default 2G)")
		f.place(limitSection, "candidates", "cache-bytes")
		s.verdictFlags(f)
		s.collectionFlags(f)
		return func(args []string) error { return s.dedupe(fileArgument(args), o) }
	},
}

type dedupeOptions struct {
	library          paraphrase.DedupeSettings
	output, priority string
	against          companion
	cacheBytes       int
}

func (s *session) checkDedupeFlags(file string, o dedupeOptions) error {
	switch {
	case o.against.file == "" && len(o.against.columns) > 0:
		return usageError("-against-columns needs -against")
	case o.against.file != "" && o.priority != "":
		return usageError("-priority does not apply to -against, whose file always wins")
	case o.library.Similarity > 0 && (s.strict || s.threshold != nil):
		return usageError("-similarity gives no verdicts, so it cannot go with -strict or -threshold")
	}
	return s.checkOutput("-o", o.output, file, o.against.file, s.modelFile)
}

// A deduping is one run of the command.
type deduping struct {
	dedupeOptions
	collection
	// others is the input of -against, if any, and standIns are the rows that can stand for a
	// dropped one.
	others   *input
	standIns []corpus.Text
}

func (s *session) dedupe(file string, o dedupeOptions) (err error) {
	if o.output == "-" {
		o.output = ""
	}
	if err := s.checkDedupeFlags(file, o); err != nil {
		return err
	}
	job := deduping{dedupeOptions: o}
	if o.against.file != "" {
		if job.others, err = s.open(o.against.file); err != nil {
			return err
		}
		defer job.others.Close()
	}
	d, c, err := s.detectorAndCollection(file, column{"-priority", o.priority})
	if err != nil {
		return err
	}

	job.collection = c
	decisions, err := job.decide(d)
	if bad, ok := errors.AsType[*paraphrase.ItemError](err); ok {
		return cmp.Or(job.rejectItem(bad), err)
	}
	if err != nil {
		return err
	}
	return job.report(decisions)
}

func (j *deduping) decide(d *paraphrase.Detector) (decisions []paraphrase.Decision, err error) {
	settings := j.library
	settings.CacheBytes, settings.Workers, settings.Progress = int64(j.cacheBytes), j.workers, j.progress.update
	if j.skipBad {
		settings.Skip = func(bad *paraphrase.ItemError) { _ = j.rejectItem(bad) } // It fails only when interrupted.
	}
	if j.priority != "" {
		if settings.Priority, err = j.priorities(); err != nil {
			return nil, err
		}
	}
	if j.others == nil {
		j.standIns = j.Texts()
		return d.Dedupe(j.ctx, textsOf(j.Texts()), settings)
	}

	if j.standIns, err = collectTexts(j.others, j.against.texts(j.others)); err != nil {
		return nil, err
	}
	return d.DedupeAgainst(j.ctx, textsOf(j.Texts()), textsOf(j.standIns), settings)
}

// rejectItem rejects a row of either file.
func (j *deduping) rejectItem(bad *paraphrase.ItemError) error {
	if n := len(j.Texts()); bad.Index >= n {
		return j.others.reject(j.standIns[bad.Index-n].Line, bad.Err)
	}
	return j.reject(j.Texts()[bad.Index].Line, bad.Err)
}

func (j *deduping) priorities() ([]float64, error) {
	priorities := make([]float64, len(j.Texts()))
	for i, t := range j.Texts() {
		value, ok := t.Extra[len(t.Extra)-1], false
		if priorities[i], ok = parsePriority(value); !ok {
			cause := fmt.Errorf("the -priority %.40q is not a number such as 2.5, or a date such as 2024-12-31", value)
			return nil, j.wrap(&corpus.RowError{Line: t.Line, Err: cause})
		}
	}
	return priorities, nil
}

// parsePriority reads a number or a date of ISO 8601. A blank is lower than any.
func parsePriority(value string) (float64, bool) {
	if value == "" {
		return math.Inf(-1), true
	}
	if x, err := strconv.ParseFloat(value, 64); err == nil {
		return x, !math.IsNaN(x)
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if t, err := time.Parse(layout, strings.Replace(value, " ", "T", 1)); err == nil {
			return float64(t.UnixMicro()), true
		}
	}
	return 0, false
}

type decisionJSON struct {
	origin
	Keep        bool     `json:"keep"`
	DuplicateOf *int     `json:"duplicate_of"`
	Probability *float64 `json:"probability,omitempty"`
	Similarity  *float64 `json:"similarity,omitempty"`
	Unjudged    bool     `json:"unjudged,omitempty"`
	Text        string   `json:"text"`
}

func (j *deduping) report(decisions []paraphrase.Decision) (err error) {
	writeRows := func(w io.Writer) error { return j.Write(w, func(i int) bool { return decisions[i].Keep }) }
	if j.output != "" {
		err = j.writeFile(j.output, writeRows)
	} else if !j.json {
		err = j.printRows(writeRows)
	}

	for i := 0; err == nil && j.json && i < len(decisions); i++ {
		err = cmp.Or(j.ctx.Err(), writeJSON(j.session, j.describeDecision(j.Texts()[i], decisions[i])))
	}
	if err = cmp.Or(err, j.out.Flush()); err == nil {
		j.summarise(decisions)
	}
	return err
}

// sureProbability is that below which a drop is pointed out. Among many similar rows, most of
// the wrong drops are below it; see docs/dedupe.md.
const sureProbability = 0.8

func (j *deduping) summarise(decisions []paraphrase.Decision) {
	var kept, unsure, unjudged int
	for i, d := range decisions {
		if d.Keep {
			kept++
		}
		if !d.Keep || d.Unjudged {
			j.noteLanguage(j.Texts()[i].Text)
		}
		if d.Result.Paraphrase && d.Result.Probability < sureProbability {
			unsure++
		}
		if d.Unjudged {
			unjudged++
		}
	}

	j.note("kept %d of %s", kept, count(len(decisions), "row"))
	if unsure > 0 && j.threshold == nil {
		j.note("dropped %s at a probability below %v; -json shows them, and -threshold %[2]v is more careful", count(unsure, "row"), sureProbability)
	}
	if unjudged > 0 && j.library.Similarity == 0 {
		j.note("%s could not be judged, and stayed; raise -max-tokens, or use -similarity for long texts", count(unjudged, "row"))
	}
	if unjudged > 0 && j.library.Similarity > 0 {
		j.note("%s could not be read by the encoder, and stayed", count(unjudged, "row"))
	}
	if j.skipped > 0 {
		j.note("bad rows are not dropped")
	}
}

// printRows prints the file's own bytes, unless a terminal might obey them.
func (j *deduping) printRows(writeRows func(io.Writer) error) error {
	if !j.terminal {
		return writeRows(interruptibleWriter{j.ctx, j.out})
	}
	var rows strings.Builder
	if err := writeRows(&rows); err != nil {
		return err
	}
	return j.write([]byte(escapeControls(strings.ReplaceAll(rows.String(), "\r\n", "\n"), "\n\t", "<%U>")))
}

func (j *deduping) describeDecision(t corpus.Text, d paraphrase.Decision) decisionJSON {
	record := decisionJSON{origin: origin{t.Line, j.idOf(t)}, Keep: d.Keep, Unjudged: d.Unjudged, Text: t.Text}
	if d.Keep {
		return record
	}
	record.DuplicateOf, record.Similarity = &j.standIns[d.DuplicateOf].Line, &d.Result.Similarity
	if d.Result.Paraphrase {
		record.Probability = &d.Result.Probability
	}
	return record
}
