package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

// An Example is one item for a kernel machine to learn from or to judge: its
// labels, and its trees, vectors and texts by name. It may be a pair of examples.
//
// In a KeLP file, a block without a name has its position among the example's
// blocks: "0", "1" and so on. In the other formats the trees are "0", "1" and so
// on, the vectors "v0", "v1" and so on, and a text is "text".
type Example struct {
	Classes []string           // as written; in a KeLP file, the labels without a colon
	Targets map[string]float64 // KeLP's labels such as "score:0.5"
	Query   string             // names the examples that are ranked together

	// Trees have their labels as written, such as "SYNT##NP" and "LEX##dog::n".
	// An empty slot of an SVM-Light-TK file is a nil tree.
	Trees map[string]*tree.Tree
	// Sparse vectors have named components, and Vectors numbered ones. The
	// numbers are those in the file, whether they start at 0 or at 1.
	Sparse  map[string]map[string]float64
	Vectors map[string]sparse.Vector
	Dense   map[string][]float64
	Texts   map[string]string

	Left, Right *Example // the sides of a pair, or both nil
	Line        int      // counted from 1; not written
}

const (
	firstTree = "0"
	onlyText  = "text"
)

// An ExampleFormat is a kind of file that [ScanExamples] reads.
type ExampleFormat int

// The formats of examples.
const (
	DetectFormat   ExampleFormat = iota // decide from the first lines
	KeLPFormat                          // as for ScanKeLP
	SVMLightFormat                      // as for ScanSVMLightTK, of which LIBSVM's is a part
	PennFormat                          // as for ScanTrees; two trees are a pair, and a qid item may follow the class
	TextFormat                          // a table of labels and texts, or a text on each line
)

// ExampleSettings control [ScanExamples].
type ExampleSettings struct {
	// Settings are those of the other readers. For a table, Columns gives one
	// text or the two of a pair. Labels may be any classes or numbers, so Positive,
	// Negative and Cutoff do not apply.
	Settings
	Format ExampleFormat
	// QueryColumn gives the column of a table that names each row's query. The
	// default is a column called qid or query_id.
	QueryColumn string
}

// ReadExamples collects the examples of [ScanExamples].
func ReadExamples(r io.Reader, s ExampleSettings) ([]Example, error) {
	return collect(ScanExamples(r, s))
}

// ScanExamples streams a file in the format of KeLP, SVM-Light-TK or LIBSVM, of
// trees in Penn brackets, or of labelled texts.
//
// Texts come as a tab-separated, CSV or JSON Lines table, with or without a
// header, that has one or two columns of texts and one of labels. Lines that start
// with a label as in fastText's or TREC's files, "__label__news" or "LOC:city", are
// read too; TREC's give their coarse class unless LabelColumn is "fine". Any other
// file has a text on each line.
//
// The format is decided from the first 1,000 lines or 1 MiB, which are read before
// the first example is returned.
func ScanExamples(r io.Reader, s ExampleSettings) iter.Seq2[Example, error] {
	return scan(r, s.Settings, func(in *source) (func() (Example, error), error) {
		if len(in.Columns) > 2 {
			return nil, fmt.Errorf("Settings.Columns gives %d columns, not one text or the two of a pair", len(in.Columns))
		}
		t, err := openTable(in, true)
		if err != nil {
			return nil, err
		}
		format := s.Format
		if format == DetectFormat {
			format = detectFormat(t)
		}

		switch format {
		case KeLPFormat:
			return eachExample(in, func() line { return nextFilled(t.queue) }, parseKeLP), nil
		case SVMLightFormat:
			return eachExample(in, func() line { return nextFilled(t.queue) }, parseNumbered), checkNotPrecomputed(t)
		case PennFormat:
			return eachExample(in, func() line { return nextBracketed(t.queue, in.MaxLineBytes) }, parseBracketed), nil
		case TextFormat:
			texts := &labeledReader{table: t, queryColumn: s.QueryColumn, label: -1, query: -1}
			return texts.next, texts.findLayout()
		}
		return nil, fmt.Errorf("ExampleSettings.Format has the unknown value %d", format)
	})
}

// eachExample returns a function that parses the next record that is no comment.
func eachExample(in *source, next func() line, parse func(*source, line) (Example, error)) func() (Example, error) {
	return func() (Example, error) {
		for {
			l := next()
			if l.err != nil {
				return Example{}, l.err
			}
			e, err := parse(in, l)
			if err == nil && in.Labels == RequireLabels && len(e.Classes)+len(e.Targets) == 0 {
				err = errors.New("the example has no label")
			}
			if err == nil {
				return e, nil
			}
			if !errors.Is(err, errComment) {
				return Example{}, &RowError{l.number, err}
			}
		}
	}
}

// parseNumbered reads a line of an SVM-Light-TK or LIBSVM file.
func parseNumbered(in *source, l line) (Example, error) {
	read, err := parseSVMLightTK(in, l, 0)
	if err != nil {
		return Example{}, err
	}
	target, _ := cutField(l.text)
	e := Example{Classes: []string{strings.Clone(target)}, Query: read.Query, Line: l.number}
	for i, t := range read.Trees {
		put(&e.Trees, strconv.Itoa(i), t)
	}
	if len(read.Vectors) == 0 && len(read.Trees) == 0 {
		read.Vectors = make([]sparse.Vector, 1) // A target alone has a vector of zeros.
	}
	for i, v := range read.Vectors {
		put(&e.Vectors, "v"+strconv.Itoa(i), v)
	}
	return e, nil
}

// formatSample is the number of lines that decide the format. Several vote, so that
// a bad first line is reported as such.
const formatSample = 20

var (
	blockMarker   = regexp.MustCompile(`\|(B(T|V|DV|S|SQ|G)[|:]|E[TV]\||<\|)`)
	numberedItems = regexp.MustCompile(`^\s*\S+(\s+(qid|\d+):\S+)+\s*(#.*)?$`)
	firstItem     = regexp.MustCompile(`^\s*[-+.\deE]+ +(qid|\d+):`)
)

// sampleLines returns the first lines that can start a record.
func sampleLines(t *table) (sample []line) {
	for _, l := range t.queue.lines {
		continues := len(sample) > 0 && indent(l.text) > indent(sample[0].text)
		if l.err == nil && !l.blank() && !continues && !strings.HasPrefix(l.text, "#") && len(sample) < formatSample {
			sample = append(sample, l)
		}
	}
	return sample
}

func detectFormat(t *table) ExampleFormat {
	if len(t.Columns) > 0 || t.document != nil {
		return TextFormat
	}
	var votes [TextFormat + 1]int
	quiet := &source{Settings: Settings{Trees: t.Trees}}
	for _, l := range sampleLines(t) {
		trimmed := strings.TrimSpace(l.text)
		_, start := cutClass(trimmed)
		_, brackets := cutQuery(trimmed[start:])
		switch {
		case blockMarker.MatchString(l.text):
			for _, format := range formatsOfBlocks(quiet, l) {
				votes[format]++
			}
		case strings.HasPrefix(strings.TrimSpace(brackets), "(") && (strings.HasSuffix(trimmed, ")") || unclosed(trimmed) > 0):
			votes[PennFormat]++
		case numberedItems.MatchString(l.text) || firstItem.MatchString(l.text):
			votes[SVMLightFormat]++
		case !isNumber(trimmed): // A target alone says nothing.
			votes[TextFormat]++
		}
	}
	best := SVMLightFormat
	for _, format := range []ExampleFormat{KeLPFormat, PennFormat, TextFormat} {
		if votes[format] > votes[best] {
			best = format
		}
	}
	return best
}

// formatsOfBlocks returns those of the two formats with markers that can read a
// line. If neither can, it guesses.
func formatsOfBlocks(in *source, l line) (formats []ExampleFormat) {
	if _, err := parseKeLP(in, l); err == nil {
		formats = append(formats, KeLPFormat)
	}
	if _, err := parseNumbered(in, l); err == nil {
		formats = append(formats, SVMLightFormat)
	}
	if formats != nil {
		return formats
	}
	target, _ := cutField(l.text)
	if isNumber(target) && !strings.ContainsAny(blockMarker.FindString(l.text), ":<") {
		return []ExampleFormat{SVMLightFormat}
	}
	return []ExampleFormat{KeLPFormat}
}

// checkNotPrecomputed refuses LIBSVM's kernel matrices, whose rows start with their
// number at index 0 and would pass for vectors.
func checkNotPrecomputed(t *table) error {
	const enough = 3
	sample := sampleLines(t)
	for i, l := range sample {
		_, rest := cutField(l.text)
		if !strings.HasPrefix(strings.TrimSpace(rest), fmt.Sprintf("0:%d 1:", i+1)) {
			return nil
		}
	}
	if len(sample) < enough {
		return nil
	}
	return errors.New("this is a precomputed kernel matrix; give the trees or vectors that it was computed from")
}
