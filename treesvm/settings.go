package treesvm

import (
	"cmp"
	"fmt"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A Task is what a model predicts.
type Task int

// The tasks. Their numbers are part of the file format.
const (
	Classify Task = iota // one of two or more classes
	Regress              // a number
	Rank                 // a score that orders the examples of a query
)

// String returns the task's name in lower case.
func (t Task) String() string {
	if t < Classify || t > Rank {
		return fmt.Sprintf("Task(%d)", int(t))
	}
	return [...]string{"classify", "regress", "rank"}[t]
}

// KernelSettings describe a kernel. All but Expression are defaults for the terms
// that do not give their own.
type KernelSettings struct {
	// Expression is the kernel, as the package comment describes. The default is
	// ptk, or linear for examples that have only vectors.
	Expression string
	// Tree names the tree for tree kernels. By default that is an example's only
	// tree; the sum over all, if they are numbered as in SVM-Light-TK; and for raw
	// text lct, or grct under st and stk.
	Tree string
	// Normalize normalises each tree kernel and vector kernel, before they are
	// combined, as SVM-Light-TK does by default.
	Normalize bool

	// Lambda, Mu, Terminal, MaxLength, Leaves and Threshold are those of package
	// kernel, with its defaults.
	Lambda, Mu, Terminal float64
	MaxLength            int
	Leaves               bool
	Threshold            *float64
	// Lexical is SPTK's rule for words: "leaf", "leafpos" or "tagged". The default is
	// tagged if the first example's tree has a label word::class, and else leafpos.
	Lexical string
	// Compose is how SPTK compares compositional nodes: "sum", which is the default,
	// "product", "dilation" or "none".
	Compose string

	// Degree, Gamma and Offset are those of kernel.Polynomial, and default to 3, 1
	// and 1, as in SVM-Light-TK. Gamma is also that of kernel.RBF, where the default
	// is 1 over the number of components, as in LIBSVM.
	Degree int
	Gamma  float64
	Offset *float64
}

// Settings control [Fit]. [Gram] uses those that are not about labels or training.
type Settings struct {
	Kernel KernelSettings
	Task   Task

	// Positive, if it is not empty, lists the classes to tell from all others. The
	// model's classes are then "+1" and "-1", and an example may have several.
	Positive []string
	// Target names the number to predict, where KeLP's examples have several.
	Target string

	// C lists the costs of an error to try. The default is 1. Among several,
	// cross-validation chooses the one with the highest accuracy, the least squared
	// error or the highest MAP, and of equals the first.
	C []float64
	// Folds asks for cross-validation in so many parts. With several C it defaults
	// to 5. Classes are shared out evenly, and a query is never divided.
	Folds int
	// Seed chooses the folds.
	Seed uint64

	// Balanced, ClassWeights, Epsilon, Tolerance and MaxPreferences are those of
	// svm.Settings.
	Balanced       bool
	ClassWeights   map[string]float64
	Epsilon        *float64
	Tolerance      float64
	MaxPreferences int

	// Annotator parses raw text, and Vectors serve SPTK. A model records the identity
	// of those that it uses, and VectorsPath to help find them again.
	Annotator   text.Annotator
	Vectors     *wordvec.Vectors
	VectorsPath string

	// CacheBytes limits the memory of training, 1 GiB by default. Kernel values get
	// what the examples and their indexes leave, but at least a quarter. If their
	// matrix fits, all classes, folds and costs share it, and no value is computed
	// twice. In Gram it limits the matrix alone.
	CacheBytes int64
	// MaxExamples limits the examples, a million by default, and MaxBytes the
	// estimated size of the trees and vectors that the kernel reads, 1 GiB by default.
	MaxExamples int
	MaxBytes    int64
	// MaxClasses limits the classes, each of which needs a fit. The default is 1,000.
	MaxClasses int

	// Workers is the number of goroutines; 0 means every core. It does not change
	// the model.
	Workers int
	// Progress, if not nil, is told how far each stage has come. A total of 0 is
	// unknown. It is never called concurrently.
	Progress func(stage string, done, total int)
	// Note, if not nil, is told in a sentence of anything that a user may want to check.
	Note func(message string)
	// Skip, if not nil, is told of each example that cannot be used, which is then
	// left out. It is still an error if the kernel does not suit the first example.
	Skip func(*corpus.RowError)
}

const (
	defaultFolds       = 5
	defaultCacheBytes  = 1 << 30
	defaultMaxExamples = 1_000_000
	defaultMaxBytes    = 1 << 30
	defaultMaxClasses  = 1000
)

// withDefaults checks the settings that no other package will.
func (s Settings) withDefaults() (Settings, error) {
	switch {
	case s.Task < Classify || s.Task > Rank:
		return s, fmt.Errorf("treesvm: Task has the unknown value %d", s.Task)
	case s.Folds < 0 || s.Folds == 1:
		return s, fmt.Errorf("treesvm: Folds is %d; it must be at least 2, or 0 for none", s.Folds)
	case s.CacheBytes < 0 || s.MaxExamples < 0 || s.MaxBytes < 0 || s.MaxClasses < 0:
		return s, fmt.Errorf("treesvm: a limit is negative: CacheBytes %d, MaxExamples %d, MaxBytes %d, MaxClasses %d",
			s.CacheBytes, s.MaxExamples, s.MaxBytes, s.MaxClasses)
	}
	for _, c := range s.C {
		if !(c > 0) || !finite(c) {
			return s, fmt.Errorf("treesvm: C has the value %v; each must be positive and finite", c)
		}
	}

	if len(s.C) == 0 {
		s.C = []float64{1}
	}
	if len(s.C) > 1 {
		s.Folds = cmp.Or(s.Folds, defaultFolds)
	}
	s.CacheBytes, s.MaxBytes = cmp.Or(s.CacheBytes, defaultCacheBytes), cmp.Or(s.MaxBytes, defaultMaxBytes)
	s.MaxExamples, s.MaxClasses = cmp.Or(s.MaxExamples, defaultMaxExamples), cmp.Or(s.MaxClasses, defaultMaxClasses)
	return s, nil
}

func (s Settings) note(format string, args ...any) {
	if s.Note != nil {
		s.Note(fmt.Sprintf(format, args...))
	}
}
