package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/treesvm"
)

// This file has what gram, fit, predict and inspect share.

func init() {
	maps.Copy(flagFor, map[string]string{
		"Tree": "-tree", "Lambda": "-lambda", "Mu": "-mu", "Terminal": "-terminal", "Task": "-task", "Target": "-label",
		"ClassWeights": "-weights", "QueryColumn": "-query", "MaxExamples": "-max-examples", "MaxClasses": "-max-classes",
		"MaxPreferences": "-max-preferences", "MaxCandidates": "-max-candidates",
	})
}

// kernelOptions are the flags that describe a kernel.
type kernelOptions struct {
	treesvm.KernelSettings
	cacheBytes int
}

func (k *kernelOptions) declare(s *session, f *flags) {
	f.StringVar(&k.Expression, "kernel", "", "the `KERNEL`: st, stk, ptk, sptk, linear, poly, rbf, or an expression over them (default ptk, or linear for vectors)")
	f.StringVar(&k.Tree, "tree", "", "use the tree called `NAME` of each example; for raw text, one of "+strings.Join(treesvm.TreeNames(), ", ")+" (default the only one, or all if they are numbered; for raw text lct, or grct under st and stk)")
	f.BoolVar(&k.Normalize, "normalize", false, "divide each tree or vector kernel K(a,b) by sqrt(K(a,a) K(b,b))")
	f.number(&k.Lambda, "lambda", "0.4", aboveZeroTo1, "the decay `X` for each production (st, stk) or skipped child (ptk, sptk)")
	f.number(&k.Mu, "mu", "0.4", aboveZeroTo1, "ptk, sptk: the decay `X` for each node")
	f.number(&k.Terminal, "terminal", "1", aboveZero, "ptk, sptk: the factor `X` on matches of leaves")
	f.integer(&k.MaxLength, "maxlen", "", 0, "ptk, sptk: keep at most `N` children of a node in a fragment (default no limit)")
	f.BoolVar(&k.Leaves, "leaves", false, "st, stk: also count matching leaves")
	f.optionalNumber(&k.Threshold, "threshold", zeroToOne, "sptk: count word similarities below `X` as 0 (default 0.01)")
	f.choice(&k.Lexical, "lexical", "", []string{"leaf", "leafpos", "tagged"}, "sptk: the `RULE` for which nodes are words, by default tagged for labels like dog::n and else leafpos")
	f.choice(&k.Compose, "compose", "sum", []string{"sum", "product", "dilation", "none"}, "sptk: `HOW` a compositional node joins its words' vectors")
	f.integer(&k.Degree, "degree", "3", 1, "poly: the power `N` in (gamma a.b + offset)^N")
	f.number(&k.Gamma, "gamma", "", aboveZero, "poly, rbf: the factor `X` (default 1, and for rbf 1 over the number of components)")
	f.optionalNumber(&k.Offset, "offset", anyNumber, "poly: the offset `X` (default 1)")
	s.vectorFlags(f, "sptk: use the word vectors or KeLP word space in `FILE`, not the embedded vectors")
	f.Lookup("max-bytes").Usage = "refuse examples or vectors that take more memory than `SIZE` (default 1G and 4G)"
	f.place(ownSection, "vectors", "vector-words")
}

// kernelsOfFlag lists the kernels that each flag affects.
var kernelsOfFlag = map[string]string{
	"lambda": "st stk ptk sptk", "tree": "st stk ptk sptk", "leaves": "st stk", "mu": "ptk sptk", "terminal": "ptk sptk", "maxlen": "ptk sptk",
	"threshold": "sptk", "lexical": "sptk", "compose": "sptk", "vectors": "sptk", "degree": "poly", "offset": "poly", "gamma": "poly rbf",
}

var keyword = regexp.MustCompile(`[a-z]+`)

// settings returns what the flags ask for, with the resources that the kernel needs.
func (k *kernelOptions) settings(in *input) (treesvm.Settings, error) {
	written := cmp.Or(k.Expression, "ptk")
	named := keyword.FindAllString(strings.ToLower(written), -1)
	for _, name := range slices.Sorted(maps.Keys(kernelsOfFlag)) {
		affected := func(kernel string) bool { return slices.Contains(named, kernel) }
		if in.flags.isSet(name) && !slices.ContainsFunc(strings.Fields(kernelsOfFlag[name]), affected) {
			in.note("-%s has no effect on -kernel %s", name, written)
		}
	}

	s := treesvm.Settings{
		Kernel: k.KernelSettings, Annotator: in.lazyAnnotator(),
		CacheBytes: int64(k.cacheBytes), MaxBytes: int64(in.maxBytes), Workers: in.workers, Progress: in.progress.update,
		Note: func(message string) { in.note("%s", in.inFlags(message)) },
	}
	if in.skipBad {
		s.Skip = func(bad *corpus.RowError) {
			_ = in.reject(bad.Line, bad.Err) // It fails only when interrupted, and then so does the work.
		}
	}
	if !slices.Contains(named, "sptk") {
		return s, nil
	}

	var err error
	if in.vectorsFile != "" && in.vectorsFile != "-" {
		if s.VectorsPath, err = filepath.Abs(in.vectorsFile); err != nil {
			return s, err
		}
	}
	s.Vectors, err = in.wordSpace(in.vectorsFile, in.vectorWords)
	return s, err
}

// wordSpace reads the first words of a file of vectors, or all if that is 0. With no
// file it returns the embedded ones.
func (s *session) wordSpace(file string, words int) (*wordvec.Vectors, error) {
	if file == "" && words > 0 {
		return nil, usageError("-vector-words needs -vectors")
	}
	if file == "" {
		return embedded.English()
	}
	in, err := s.open(file)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	in.stage = "reading vectors"
	v, err := corpus.ReadWordSpace(in, wordvec.Settings{
		Name: filepath.Base(in.name), First: words, MaxDim: s.maxDim, MaxBytes: int64(s.maxBytes), MaxLineBytes: s.reading.MaxLineBytes,
	})
	if err != nil {
		return nil, in.wrap(err)
	}
	return v, nil
}

// A lazyAnnotator loads the embedded annotator only if there is text to parse.
type lazyAnnotator func() (*english.Annotator, error)

func (s *session) lazyAnnotator() lazyAnnotator {
	return sync.OnceValues(func() (*english.Annotator, error) { return english.New(english.Settings{MaxTokens: s.maxTokens}) })
}

func (load lazyAnnotator) Annotate(input string) ([]text.Sentence, error) {
	a, err := load()
	if err != nil {
		return nil, err
	}
	return a.Annotate(input)
}

func (load lazyAnnotator) Identity() text.Identity {
	a, err := load()
	if err != nil {
		return text.Identity{Name: err.Error()}
	}
	return a.Identity()
}

// exampleOptions are the flags for reading a file of examples.
type exampleOptions struct{ format, query string }

var exampleFormats = map[string]corpus.ExampleFormat{
	"kelp": corpus.KeLPFormat, "svmlight": corpus.SVMLightFormat, "libsvm": corpus.SVMLightFormat, "penn": corpus.PennFormat, "text": corpus.TextFormat,
}

// declare adds to the flags of a table, which the command must have.
func (o *exampleOptions) declare(s *session, f *flags) {
	f.choice(&o.format, "input", "", slices.Sorted(maps.Keys(exampleFormats)), "the `FORMAT` of the examples")
	f.StringVar(&s.reading.LabelColumn, "label", "", "the `COLUMN` of the labels, by name or number, or the name of a KeLP target")
	f.StringVar(&o.query, "query", "", "the `COLUMN` that names each row's query")
	f.integer(&s.reading.Trees.MaxNodes, "max-nodes", "10000", 1, "refuse a tree of more than `N` nodes")
	f.integer(&s.reading.Trees.MaxDepth, "max-depth", "1000", 1, "refuse a tree of more than `N` levels")
	f.place(inputSection, "input", "label", "query")
	f.place(limitSection, "max-nodes", "max-depth")
}

// declareAll declares every flag for reading examples.
func (o *exampleOptions) declareAll(s *session, f *flags) {
	s.listFlags(f)
	f.Lookup("columns").Usage = "the columns `A,B` of a pair of texts, by name or by number from 1"
	s.tokenFlag(f, "2000")
	o.declare(s, f)
}

func (o exampleOptions) scan(in *input, labels corpus.LabelUse) iter.Seq2[row[corpus.Example], error] {
	s := corpus.ExampleSettings{Settings: in.settings(labels), Format: exampleFormats[o.format], QueryColumn: o.query}
	return numbered(in, "examples", corpus.ScanExamples(in, s))
}

// A readError already names its file.
type readError struct{ error }

func (e readError) Unwrap() error { return e.error }

// withExamples reads the first example, so that a bad file fails before any slow
// loading, and then calls work with all of them.
func (o exampleOptions) withExamples(in *input, labels corpus.LabelUse, work func(first corpus.Example, all iter.Seq2[corpus.Example, error]) error) error {
	next, stop := iter.Pull2(o.scan(in, labels))
	defer stop()
	r, err, more := next()
	if err != nil {
		return err
	}
	return work(r.record, func(yield func(corpus.Example, error) bool) {
		for more && yield(r.record, err) {
			if r, err, more = next(); err != nil {
				err = readError{err}
			}
		}
	})
}

var machinePrefix = regexp.MustCompile(`(^| )((treesvm|svm): )+`)

// explainFailure words an error of package treesvm about the named file.
func explainFailure(name string, err error) error {
	if _, named := errors.AsType[readError](err); err == nil || named {
		return err
	}
	message := machinePrefix.ReplaceAllString(err.Error(), "$1")
	if errors.Is(err, treesvm.ErrBadKernel) {
		return usageError(message)
	}
	return fmt.Errorf("%s: %s", name, message)
}
