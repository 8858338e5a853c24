package corpus

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

// WriteKeLP writes a line for each example, with its blocks in order of type
// and name. Tree labels are escaped as by [tree.Tree.String]. Anything else
// that KeLP would misread, such as a text that holds "|E", is an error.
func WriteKeLP(w io.Writer, examples ...KeLPExample) error {
	return writeRecords(w, examples, func(out []byte, _ int, e Example) ([]byte, error) {
		k := kelpWriter{out: out}
		k.example(&e, 0)
		return k.out, k.err
	})
}

// A kelpWriter keeps its first error.
type kelpWriter struct {
	out []byte
	err error
}

func (k *kelpWriter) check(err error) {
	if k.err == nil {
		k.err = err
	}
}

func (k *kelpWriter) write(parts ...string) {
	for _, part := range parts {
		k.out = append(k.out, part...)
	}
}

func (k *kelpWriter) number(x float64) {
	var err error
	k.out, err = appendFinite(k.out, x)
	k.check(err)
}

// word checks a class or a name, which ends at white space.
func (k *kelpWriter) word(what, value string, markers ...string) string {
	if value == "" || strings.ContainsFunc(value, unicode.IsSpace) {
		k.check(fmt.Errorf("the %s %s is empty or holds a space", what, textio.Excerpt(value)))
	}
	k.check(checkFree(what, value, markers...))
	k.check(checkKeLPBody(what, value))
	return value
}

func (k *kelpWriter) example(e *Example, depth int) {
	for _, class := range e.Classes {
		k.write(k.word("class", class, "|", ":"), " ")
	}
	targets := e.Targets
	if e.Query != "" {
		targets = maps.Clone(targets)
		delete(targets, queryTarget)
	}
	k.namedValues(targets, "|")
	if e.Query != "" {
		k.write(queryPrefix, k.word("query", e.Query, "|"), " ")
	}
	switch {
	case (e.Left == nil) != (e.Right == nil):
		k.check(errors.New("a pair needs both sides"))
	case e.Left != nil && depth == maxPairDepth:
		k.check(fmt.Errorf("pairs are nested more than %d deep", maxPairDepth))
	case e.Left != nil && k.err == nil:
		k.write("|<| ")
		k.example(e.Left, depth+1)
		k.write("|,| ")
		k.example(e.Right, depth+1)
		k.write("|>| ")
	}
	names := map[string]bool{}
	writeBlocks(k, "T", e.Trees, names, k.tree)
	writeBlocks(k, "V", e.Sparse, names, func(values map[string]float64) { k.namedValues(values) })
	writeBlocks(k, "V", e.Vectors, names, k.numberedValues)
	writeBlocks(k, "DV", e.Dense, names, func(values []float64) {
		for _, x := range values {
			k.number(x)
			k.write(" ")
		}
	})
	writeBlocks(k, "S", e.Texts, names, func(text string) {
		k.check(checkKeLPBody("text", text))
		k.check(checkFree("text", text, "\n", "\r"))
		k.write(text, " ")
	})
	if len(names) == 0 && e.Left == nil {
		k.check(errors.New("the example has no block"))
	}
}

func writeBlocks[V any](k *kelpWriter, kind string, blocks map[string]V, names map[string]bool, body func(V)) {
	for _, name := range slices.Sorted(maps.Keys(blocks)) {
		if names[name] {
			k.check(fmt.Errorf("two blocks are named %s", textio.Excerpt(name)))
		}
		names[name] = true
		k.write("|B", kind, ":", k.word("block name", name, "|"), "| ")
		body(blocks[name])
		k.write("|E", kind, "| ")
	}
}

func (k *kelpWriter) namedValues(values map[string]float64, markers ...string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		k.write(k.word("name", name, markers...), ":")
		k.number(values[name])
		k.write(" ")
	}
}

func (k *kelpWriter) numberedValues(v sparse.Vector) {
	k.check(v.Validate())
	for i := 0; k.err == nil && i < len(v.Indexes); i++ {
		k.write(strconv.Itoa(int(v.Indexes[i])), ":")
		k.number(v.Values[i])
		k.write(" ")
	}
}

func (k *kelpWriter) tree(t *tree.Tree) {
	if t == nil {
		k.check(errors.New("a tree is nil"))
		return
	}
	var err error
	k.out, err = appendBrackets(k.out, t, "", checkKeLPLabel)
	k.check(err)
	k.write(" ")
}

func checkKeLPBody(what, value string) error {
	return checkFree(what, value, "|E", "|BT|", "|<|", "|,|", "|>|", "\x00")
}

func checkKeLPLabel(label string) error {
	if kind, _, typed := strings.Cut(label, "##"); typed && !slices.Contains([]string{"SYNT", "POS", "LEX", "COMP", "NOTYPE"}, kind) {
		return fmt.Errorf("KeLP would take the label %s for one of an unknown kind; put NOTYPE## before it", textio.Excerpt(label))
	}
	return checkKeLPBody("label", label)
}
