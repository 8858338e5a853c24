package paraphrase

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/internal/docalign"
	"github.com/paraphrase/paraphrase/internal/document"
	"github.com/paraphrase/paraphrase/internal/parallel"
)

// A diffJudge gives the aligner of two documents a detector's vectors and verdicts.
type diffJudge struct {
	detector *Detector
	versions [2][]document.Sentence
	settings DiffSettings

	// analysed keeps some of the analyses that gave the vectors, for the verdicts.
	analysed map[string]*Text
	// judged has the kind, probability and reasons of each link that was asked about.
	judged map[docalign.Link]DiffEntry
}

var _ docalign.Judge = (*diffJudge)(nil)

// mostKeptBytes is how much text has its analysis kept. With a transformer's pieces, an
// analysis takes some 500 times the size of its text, so the rest is analysed twice instead.
const mostKeptBytes = 256 << 10

func newDiffJudge(d *Detector, versions [2][]document.Sentence, s DiffSettings) *diffJudge {
	return &diffJudge{d, versions, s, map[string]*Text{}, map[docalign.Link]DiffEntry{}}
}

func (j *diffJudge) sentences(l docalign.Link) (before, after []document.Sentence) {
	o, n := l[docalign.Old], l[docalign.New]
	return j.versions[docalign.Old][o.From:o.To], j.versions[docalign.New][n.From:n.To]
}

// unrelatedSentences show what cosine an encoder gives to texts with nothing in common: about
// 0 for MiniLM, and 0.7 for E5. The documents cannot, when only two sentences differ.
var unrelatedSentences = []string{
	"The violin was tuned before the concert.",
	"Please send the invoice by Friday.",
	"Glaciers carve deep valleys.",
	"How do I reset the router?",
	"She scored twice in the second half.",
	"Simmer the lentils until they are soft.",
}

// Vectors analyses the listed sentences that are not verbatim.
func (j *diffJudge) Vectors(ctx context.Context, listed [2][]int) (vectors [2][][]float32, baseline float64, err error) {
	type job struct {
		side, index int
		vector      *[]float32
	}
	var jobs []job
	for side, indexes := range listed {
		vectors[side] = make([][]float32, len(indexes))
		for k, i := range indexes {
			if j.versions[side][i].Kind != document.Verbatim {
				jobs = append(jobs, job{side, i, &vectors[side][k]})
			}
		}
	}
	if len(jobs) == 0 {
		return vectors, 0, nil
	}

	inputs, kept, bytes := make([]string, len(jobs)), make([]*Text, len(jobs)), 0
	for k, job := range jobs {
		inputs[k] = j.versions[job.side][job.index].Body()
		bytes += len(inputs[k])
		if bytes > mostKeptBytes {
			kept = kept[:min(k, len(kept))]
		}
	}
	batch := BatchSettings{j.settings.Workers, parallel.Stage(j.settings.Progress, "analysing")}
	err = forBatches(ctx, len(jobs), stepBatch, batch, func(from, to int) error {
		texts, faults := isolate(ctx, inputs[from:to], j.detector.reader.read)
		for k := from; k < to; k++ {
			if faults[k-from] != nil {
				return j.fault(jobs[k].side, jobs[k].index, faults[k-from])
			}
			*jobs[k].vector = texts[k-from].vector
		}
		copy(kept[min(from, len(kept)):], texts)
		return nil
	})
	if err != nil {
		return vectors, 0, err
	}

	for _, t := range kept {
		j.analysed[t.given] = t
	}
	baseline, err = j.baseline(ctx)
	return vectors, baseline, err
}

// baseline returns the mean cosine of the unrelated sentences.
func (j *diffJudge) baseline(ctx context.Context) (float64, error) {
	vectors, err := j.detector.reader.space.vectors(ctx, unrelatedSentences)
	if err != nil {
		return 0, err
	}

	var sum, pairs float64
	for i, v := range vectors {
		for _, other := range vectors[:i] {
			if len(other) == len(v) {
				sum, pairs = sum+float64(dot(v, other)), pairs+1
			}
		}
	}
	return sum / max(pairs, 1), nil
}

// fault says at which sentence the work failed.
func (j *diffJudge) fault(side, index int, err error) error {
	return &textError{fmt.Sprintf("%s version, line %d", sideNames[side], j.versions[side][index].Line), err}
}

// Verdicts judges each link once, however often it is asked.
func (j *diffJudge) Verdicts(ctx context.Context, links []docalign.Link) ([]docalign.Verdict, error) {
	var fresh []docalign.Link
	for _, l := range links {
		if _, asked := j.judged[l]; !asked {
			fresh, j.judged[l] = append(fresh, l), DiffEntry{}
		}
	}
	entries := make([]DiffEntry, len(fresh))
	finished := parallel.Counter(len(fresh), parallel.Stage(j.settings.Progress, "comparing"))
	err := parallel.For(ctx, len(fresh), j.settings.Workers, func(_, k int) (err error) {
		if entries[k], err = j.judge(ctx, fresh[k]); err != nil {
			return j.fault(docalign.Old, fresh[k][docalign.Old].From, err)
		}
		finished(1)
		return nil
	})
	if err != nil {
		return nil, err
	}

	for k, l := range fresh {
		j.judged[l] = entries[k]
	}
	verdicts := make([]docalign.Verdict, len(links))
	for k, l := range links {
		verdicts[k] = docalign.Verdict{Same: j.judged[l].Kind.KeepsMeaning(), Probability: j.judged[l].Probability}
	}
	return verdicts, nil
}
