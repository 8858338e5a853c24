package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
	"github.com/paraphrase/paraphrase/treesvm"
)

var annotateCommand = command{
	name: "annotate", arguments: "[TEXTS]", most: 1,
	summary: "tag and parse each line of a file, as CoNLL-U or trees",
	details: `
Annotate prints CoNLL-U for each sentence of each line: tokens, lemmas, tags,
dependencies and chunks. Sentence 2 of line 7 has the sent_id 7-2. With -format
tree it prints a tree for each line, which gram reads; -tree chooses its kind.

With -format kelp or svmlight it reads labelled texts as fit does, and writes a
file for KeLP or SVM-Light-TK. With -rel it reads pairs, of texts or of trees of
any kind, and marks with REL- what the two trees of each pair have in common.

  echo "The dog barked." | paraphrase annotate -tree lct
  paraphrase annotate -format kelp -tree grct,lct questions.tsv
  paraphrase annotate -rel pairs.tsv`,
	define: func(s *session, f *flags) func([]string) error {
		var o annotateOptions
		f.choice(&o.format, "format", "conllu", []string{"kelp", "svmlight", "conllu", "tree"}, "the `NAME` of the format (tree, if -tree or -rel is given)")
		f.list(&o.trees, "tree", "build the trees with these `NAMES`: "+strings.Join(treesvm.TreeNames(), ", ")+" (default shallow)")
		f.BoolVar(&o.rel, "rel", false, "read pairs, and mark what their trees share")
		s.tokenFlag(f, "10000")
		s.listFlags(f)
		o.examples.declare(s, f)
		return func(args []string) error { return s.annotate(fileArgument(args), o) }
	},
}

type annotateOptions struct {
	format   string
	trees    []string
	rel      bool
	examples exampleOptions
}

func (s *session) annotate(file string, o annotateOptions) error {
	if o.format == "conllu" && (o.trees != nil || o.rel) {
		if s.flags.isSet("format") {
			return usageError("-format conllu has no trees for -tree or -rel")
		}
		o.format = "tree"
	}
	for _, name := range o.trees {
		if !slices.Contains(treesvm.TreeNames(), name) {
			return usagef("there is no tree %.40q; the trees are %s", name, strings.Join(treesvm.TreeNames(), ", "))
		}
	}
	in, err := s.open(file)
	if err != nil {
		return err
	}
	defer in.Close()
	annotator, err := s.annotator()
	if err != nil {
		return err
	}

	if o.rel || o.format == "kelp" || o.format == "svmlight" {
		convert := func(e corpus.Example) ([]byte, error) { return o.annotateExample(annotator, e) }
		return convertRows(s, o.examples.scan(in, corpus.OptionalLabels), convert, func(r row[corpus.Example], lines []byte, err error) error {
			return in.writeAnnotation(r.record.Line, lines, err)
		})
	}
	convert := func(t corpus.Text) ([]byte, error) {
		if o.format == "conllu" {
			return annotateCoNLLU(annotator, t)
		}
		return o.annotateExample(annotator, corpus.Example{Texts: map[string]string{"text": t.Text}})
	}
	return convertRows(s, in.texts(), convert, func(r textRow, lines []byte, err error) error {
		return in.writeAnnotation(r.record.Line, lines, err)
	})
}

func (in *input) writeAnnotation(line int, lines []byte, err error) error {
	if bad, ok := errors.AsType[*corpus.RowError](err); ok {
		err = bad.Err
	}
	if err != nil {
		return in.reject(line, err)
	}
	in.advance("annotating")
	if in.terminal {
		lines = []byte(escapeControls(string(lines), "\t\n", "<%U>"))
	}
	return in.write(lines)
}

func annotateCoNLLU(annotator text.Annotator, t corpus.Text) ([]byte, error) {
	sentences, err := annotator.Annotate(norm.NFC.String(t.Text)) // CoNLL-U requires this form
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = corpus.WriteCoNLLU(&out, strconv.Itoa(t.Line), sentences...)
	return out.Bytes(), err
}

// annotateExample builds the trees of an example that has none, and writes it.
func (o annotateOptions) annotateExample(annotator text.Annotator, e corpus.Example) (line []byte, err error) {
	names := o.trees
	if names == nil && hasOnlyText(e) {
		names = []string{"shallow"}
	}
	if names != nil {
		if e, err = treesvm.Parse(annotator, e, names...); err != nil {
			return nil, err
		}
	}
	if o.rel {
		if e, err = treesvm.MarkShared(e); err != nil {
			return nil, err
		}
	}

	var out bytes.Buffer
	switch o.format {
	case "kelp":
		err = corpus.WriteKeLP(&out, e)
	case "svmlight":
		err = writeSVMLight(&out, e, names)
	default:
		err = writeBrackets(&out, e, names)
	}
	return out.Bytes(), err
}

// inOrder returns the values of the named parts, or if names is nil those of all, with
// numbered ones in their order.
func inOrder[V any](parts map[string]V, names []string) (values []V) {
	if names == nil {
		names = slices.SortedFunc(maps.Keys(parts), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	for _, name := range names {
		if value, ok := parts[name]; ok {
			values = append(values, value)
		}
	}
	return values
}

// treesOf lists an example's trees, or those of its left and then its right side.
func treesOf(e corpus.Example, names []string) []*tree.Tree {
	if e.Left != nil {
		return slices.Concat(treesOf(*e.Left, names), treesOf(*e.Right, names))
	}
	return inOrder(e.Trees, names)
}

func writeBrackets(out *bytes.Buffer, e corpus.Example, names []string) error {
	var fields []string
	label := labelOf(e)
	if strings.ContainsAny(label, " \t()") || strings.ContainsAny(e.Query, " \t()") {
		return errors.New("a label or query with a space or a bracket cannot stand before a tree")
	}
	if label != "" && e.Query != "" {
		label += " qid:" + e.Query
	}
	if label != "" {
		fields = append(fields, label)
	}
	for _, t := range treesOf(e, names) {
		if t == nil {
			return errors.New("an empty slot needs -format svmlight")
		}
		fields = append(fields, t.String())
	}
	_, err := fmt.Fprintln(out, strings.Join(fields, "\t"))
	return err
}

// writeSVMLight gives an example without a label the target 0, as SVM-Light does.
func writeSVMLight(out *bytes.Buffer, e corpus.Example, names []string) error {
	target, err := anyNumber.parse(cmp.Or(labelOf(e), "0"))
	switch {
	case err != nil:
		return fmt.Errorf("-format svmlight needs a number for a label, not %.40q", labelOf(e))
	case len(e.Sparse)+len(e.Dense) > 0:
		return errors.New("KeLP's vectors need -format kelp")
	}

	// An Example has the numbers of its file, and the writer adds 1.
	written := corpus.SVMLightTKExample{Target: target, Query: e.Query, Trees: treesOf(e, names)}
	for _, v := range inOrder(e.Vectors, nil) {
		v.Indexes = slices.Clone(v.Indexes)
		for i := range v.Indexes {
			v.Indexes[i]--
		}
		written.Vectors = append(written.Vectors, v)
	}
	return corpus.WriteSVMLightTK(out, written)
}
