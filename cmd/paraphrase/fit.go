package main

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/treesvm"
)

var fitCommand = command{
	name: "fit", arguments: "[EXAMPLES]", most: 1,
	summary: "train a kernel machine on trees, vectors or labelled text",
	details: `
Fit trains a support vector machine on a file of KeLP, SVM-Light-TK or LIBSVM,
of trees in Penn brackets with a label before each, or of labelled texts, which
it parses. The model holds its kernel, so predict needs no flags. Several values
of -c are compared by cross-validation.

Kernels can be added, multiplied and weighted. Each takes the name of a tree or
a vector, and options named like the flags. norm(K) normalises a kernel, and on
pairs there are left(K), right(K), smk(K) and pref(K). See docs/trees.md.

  paraphrase fit -kernel stk -normalize -o qc.model train.dat
  paraphrase fit -kernel sptk -tree lct -normalize -c 1,3,10 -o qc.model qc.tsv
  paraphrase fit -kernel 'ptk(grct, mu=0.3) + 0.5*linear(bow)' -folds 5 qc.klp`,
	define: func(s *session, f *flags) func([]string) error {
		var o fitOptions
		o.kernel.declare(s, f)
		o.examples.declareAll(s, f)
		o.declare(f)
		s.jsonFlag(f)
		return func(args []string) error { return s.fit(fileArgument(args), o) }
	},
}

type fitOptions struct {
	kernel       kernelOptions
	examples     exampleOptions
	output, task string
	seed         int
	training     treesvm.Settings // only the fields that declare sets
}

var tasks = map[string]treesvm.Task{"classify": treesvm.Classify, "regress": treesvm.Regress, "rank": treesvm.Rank}

// tasksOfFlag gives the only tasks that each of these flags applies to.
var tasksOfFlag = map[string][]string{
	"balanced": {"classify", "rank"}, "weights": {"classify"}, "positive": {"classify"}, "epsilon": {"regress"}, "query": {"rank"},
}

func (o *fitOptions) declare(f *flags) {
	t := &o.training
	f.StringVar(&o.output, "o", "", "write the model to `FILE`")
	f.choice(&o.task, "task", "classify", []string{"classify", "regress", "rank"}, "the `TASK`")
	f.checked("c", "1", "the cost `X` of an error, or several to choose from, with commas between them", func(value string) (err error) {
		t.C, err = parseCosts(value)
		return err
	})
	f.integer(&t.Folds, "folds", "", 2, "cross-validate in `N` parts (default 5 with several -c, and else not at all)")
	f.integer(&o.seed, "seed", "0", 0, "the `N` that chooses the folds")
	f.optionalNumber(&t.Epsilon, "epsilon", bounds{0, anyNumber.high, "a number, 0 or more"}, "regress: charge nothing for an error up to `X` (default 0.1)")
	f.BoolVar(&t.Balanced, "balanced", false, "give a rare class as much weight as the others together, as KeLP does; rank: give all queries one weight")
	f.Func("weights", "classify: multiply C for some classes, as in `A=2,B=0.5`", func(value string) (err error) {
		t.ClassWeights, err = parseWeights(value)
		return err
	})
	f.list(&t.Positive, "positive", "classify: tell these `CLASSES` from all the others")
	f.number(&t.Tolerance, "tolerance", "", aboveZero, "stop within `X` of the optimum (default 0.001, and 0.0001 for regress)")

	f.size(&o.kernel.cacheBytes, "cache-bytes", "1G", "train in about `SIZE` of memory, of which kernel values get at least a quarter")
	f.integer(&t.MaxExamples, "max-examples", "1000000", 1, "refuse more than `N` examples")
	f.integer(&t.MaxClasses, "max-classes", "1000", 2, "refuse more than `N` classes")
	f.integer(&t.MaxPreferences, "max-preferences", "20000000", 1, "rank: refuse more than `N` pairs of a better and a worse example")
	f.place(limitSection, "cache-bytes", "max-examples", "max-classes", "max-preferences")
}

func parseCosts(value string) (costs []float64, err error) {
	for item := range strings.SplitSeq(value, ",") {
		c, err := aboveZero.parse(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		costs = append(costs, c)
	}
	return costs, nil
}

func parseWeights(value string) (map[string]float64, error) {
	weights := map[string]float64{}
	for item := range strings.SplitSeq(value, ",") {
		equals := strings.LastIndexByte(item, '=')
		weight, err := aboveZero.parse(strings.TrimSpace(item[equals+1:]))
		if equals < 1 || err != nil {
			return nil, errors.New("want classes and weights above 0, as in +1=2,-1=0.5")
		}
		weights[strings.TrimSpace(item[:equals])] = weight
	}
	return weights, nil
}

func (s *session) fit(file string, o fitOptions) error {
	if o.output == "" && o.training.Folds == 0 && len(o.training.C) == 1 {
		return usageError("fit needs -o FILE, the model to write, or -folds N, to measure one")
	}
	for _, name := range slices.Sorted(maps.Keys(tasksOfFlag)) {
		if s.flags.isSet(name) && !slices.Contains(tasksOfFlag[name], o.task) {
			return usagef("-%s needs -task %s", name, strings.Join(tasksOfFlag[name], " or "))
		}
	}
	if err := s.checkOutput("-o", o.output, file); err != nil {
		return err
	}
	in, err := s.open(file)
	if err != nil {
		return err
	}
	defer in.Close()

	model, err := in.fitModel(o)
	if err != nil {
		return err
	}
	if o.output != "" {
		if err := s.writeFile(o.output, model.Save); err != nil {
			return err
		}
	}
	return s.reportFit(model, o.output)
}

func (in *input) fitModel(o fitOptions) (model *treesvm.Model, err error) {
	formerLimit := debug.SetMemoryLimit(-1)
	defer debug.SetMemoryLimit(formerLimit)
	err = o.examples.withExamples(in, corpus.RequireLabels, func(_ corpus.Example, all iter.Seq2[corpus.Example, error]) error {
		settings, err := o.settings(in)
		if err != nil {
			return err
		}
		model, err = treesvm.FitScan(in.ctx, func(yield func(corpus.Example, error) bool) {
			withFewCollections(func() { all(yield) })
			debug.SetMemoryLimit(min(formerLimit, trainingMemory(o.kernel.cacheBytes)))
		}, settings)
		return explainFailure(in.name, err)
	})
	runtime.GC() // Saving can then reuse the memory of the kernel values.
	return model, err
}

func (o fitOptions) settings(in *input) (treesvm.Settings, error) {
	s, err := o.kernel.settings(in)
	t := o.training
	s.Task, s.Positive, s.Target = tasks[o.task], t.Positive, in.reading.LabelColumn
	s.C, s.Folds, s.Seed = t.C, t.Folds, uint64(o.seed)
	s.Balanced, s.ClassWeights, s.Epsilon, s.Tolerance = t.Balanced, t.ClassWeights, t.Epsilon, t.Tolerance
	s.MaxExamples, s.MaxClasses, s.MaxPreferences = t.MaxExamples, t.MaxClasses, t.MaxPreferences
	return s, err
}

// withFewCollections spares work that builds many trees the collector's first cycles,
// which on a small heap take a fifth of the time. The collector paces itself by the
// live heap, and counts the ballast, which is never touched and so takes no memory.
func withFewCollections(work func()) {
	ballast := make([]byte, 16<<20)
	work()
	runtime.KeepAlive(ballast)
}

// trainingMemory returns the memory at which the collector should run, once the
// examples have been read. Left alone, it would let garbage grow to the size of the
// cache. That is the limit itself, unless it leaves too little beside the quarter
// that kernel values always get.
func trainingMemory(cacheBytes int) int64 {
	const headroom, programBytes = 64 << 20, 24 << 20 // The collector does not count the program.
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return max(int64(cacheBytes)-programBytes, int64(cacheBytes)/4+2*int64(memory.HeapAlloc)+headroom)
}

type modelJSON struct {
	Task     string   `json:"task"`
	Kernel   string   `json:"kernel"`
	C        float64  `json:"c"`
	Classes  []string `json:"classes,omitempty"`
	Examples int      `json:"examples"`
	Support  int      `json:"support"`
}

func describeModel(m *treesvm.Model) modelJSON {
	examples, support := m.Size()
	return modelJSON{m.Task().String(), m.Kernel(), m.C(), m.Classes(), examples, support}
}

func (m modelJSON) String() string {
	task := m.Task
	if len(m.Classes) == 2 {
		task += fmt.Sprintf(" %s against %s", m.Classes[1], m.Classes[0])
	} else if len(m.Classes) > 2 {
		task += fmt.Sprintf(" among %d classes", len(m.Classes))
	}
	return fmt.Sprintf("%s, C %g, %s, %s", task, m.C, count(m.Examples, "example"), count(m.Support, "support vector"))
}

type trialJSON struct {
	C float64 `json:"c"`
	metricsJSON
}

type fitJSON struct {
	modelJSON
	Skipped int         `json:"skipped"`
	Trials  []trialJSON `json:"trials,omitempty"`
}

func (s *session) reportFit(model *treesvm.Model, output string) error {
	report := fitJSON{modelJSON: describeModel(model), Skipped: s.skipped}
	for _, trial := range model.Trials() {
		report.Trials = append(report.Trials, trialJSON{trial.C, describeMetrics(trial.Metrics, defaultDepths)})
	}
	if s.json {
		return writeJSON(s, report)
	}

	lines := []string{"kernel " + report.Kernel}
	for _, trial := range report.Trials {
		lines = append(lines, fmt.Sprintf("cross-validated at C %g: %v", trial.C, trial.metricsJSON))
	}
	if output != "" {
		lines = append(lines, fmt.Sprintf("wrote %s: %v", output, report.modelJSON))
	}
	return s.writeLines(lines)
}

// writeLines prints lines for people, which may hold users' text.
func (s *session) writeLines(lines []string) error {
	for _, line := range lines {
		if err := s.write([]byte(printable(line) + "\n")); err != nil {
			return err
		}
	}
	return nil
}
