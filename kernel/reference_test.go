package kernel_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

// A record is a line of a reference table, by column name.
type record map[string]string

func (r record) number(column string) float64 {
	if r[column] == "-" {
		return 0
	}
	return must(strconv.ParseFloat(r[column], 64))
}

func readLines(path string) [][]string {
	var lines [][]string
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		lines = append(lines, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return lines
}

func readTable(path string) []record {
	lines := readLines(path)
	records := make([]record, len(lines)-1)
	for i, fields := range lines[1:] {
		records[i] = record{}
		for c, column := range lines[0] {
			records[i][column] = fields[c]
		}
	}
	return records
}

// A referenceSet is trees and word vectors for which KeLP's values are known.
type referenceSet struct {
	prefix  string
	trees   []*tree.Tree
	places  map[string]int // by id
	vectors *wordvec.Vectors
}

func readReferenceSet(t *testing.T, name string) referenceSet {
	folder := filepath.Join("..", "testdata", "kernel-values")
	if name != "tiny" && name != "synth" {
		if testing.Short() {
			t.Skip("corpus-scale")
		}
		folder = testenv.Data(t, "kernel-values")
	}
	set := referenceSet{prefix: filepath.Join(folder, name), places: map[string]int{}}
	for i, r := range readTable(set.prefix + "-trees.tsv") {
		set.trees, set.places[r["id"]] = append(set.trees, parse(r["tree"])), i
	}
	set.vectors = must(wordvec.ReadFile(set.prefix+"-vectors.txt", wordvec.Settings{}))
	return set
}

// bySettings groups a table's records by their kernel and its parameters. It
// leaves out KeLP's own subtree kernel, which is not the published one.
func (s referenceSet) bySettings(table string) map[string][]record {
	groups := map[string][]record{}
	for _, r := range readTable(s.prefix + table) {
		if r["kernel"] != "st_kelp" {
			key := strings.Join([]string{r["kernel"], r["lambda"], r["mu"], r["terminal"], r["threshold"], r["leaves"], r["maxlen"], r["lexical"]}, " ")
			groups[key] = append(groups[key], r)
		}
	}
	return groups
}

func (s referenceSet) kernel(r record) (k treeKernel, tolerance float64) {
	const singlePrecision = 3e-5
	lambda, mu, terminal, maxLength := r.number("lambda"), r.number("mu"), r.number("terminal"), int(r.number("maxlen"))
	switch r["kernel"] {
	case "st":
		return must(kernel.NewSubtree(kernel.STKSettings{Lambda: lambda, Leaves: r["leaves"] == "1"})), 1e-12
	case "stk":
		return must(kernel.NewSTK(kernel.STKSettings{Lambda: lambda, Leaves: r["leaves"] == "1"})), singlePrecision
	case "ptk":
		return must(kernel.NewPTK(kernel.PTKSettings{Lambda: lambda, Mu: mu, Terminal: terminal, MaxLength: maxLength})), singlePrecision
	}
	rules := map[string]kernel.Lexical{"leaf": kernel.Leaf, "leafpos": kernel.LeafPOS, "tagged": kernel.Tagged}
	return must(kernel.NewSPTK(kernel.SPTKSettings{
		Lambda: lambda, Mu: mu, Terminal: terminal, MaxLength: maxLength,
		Lexical: rules[r["lexical"]], Vectors: s.vectors, Threshold: new(r.number("threshold")),
	})), singlePrecision
}

func compareWithRecord(t *testing.T, r record, tolerance float64, values map[string][2]float64) {
	t.Helper()
	for column, got := range values {
		if want := r.number(column); !near(got[0], want, tolerance) || !near(got[1], want, tolerance) {
			t.Errorf("%s is %v by Eval and %v by the index, in %v", column, got[0], got[1], r)
		}
	}
}

func TestTreeKernelsMatchKeLP(t *testing.T) {
	for name, rows := range map[string]int{"tiny": 98, "synth": 672, "msrp": 1155, "grct": 770, "lct": 308} {
		t.Run(name, func(t *testing.T) {
			set := readReferenceSet(t, name)
			onBothPaths(t, func(t *testing.T) {
				checked := 0
				for _, records := range set.bySettings("-kernels.tsv") {
					k, tolerance := set.kernel(records[0])
					raw, normalized := kernel.NewIndex(k, set.trees), kernel.NewIndex(kernel.Normalize(k), set.trees)
					for _, r := range records {
						i, j := set.places[r["a"]], set.places[r["b"]]
						a, b := set.trees[i], set.trees[j]
						row := rowOf(raw, a)
						compareWithRecord(t, r, tolerance, map[string][2]float64{
							"raw":    {k.Eval(a, b), row[j]},
							"self_a": {k.Eval(a, a), row[i]},
							"self_b": {k.Eval(b, b), raw.Self(j)},
							"norm":   {kernel.Normalize(k).Eval(a, b), rowOf(normalized, a)[j]},
						})
						checked++
					}
				}
				if checked != rows {
					t.Errorf("checked %d rows, want %d", checked, rows)
				}
			})
		})
	}
}

func TestSMKMatchesKeLP(t *testing.T) {
	for name, rows := range map[string]int{"synth": 84, "msrp": 168} {
		t.Run(name, func(t *testing.T) {
			set := readReferenceSet(t, name)
			pair := func(r record, side string) [2]*tree.Tree {
				return [2]*tree.Tree{set.trees[set.places[r[side+"1"]]], set.trees[set.places[r[side+"2"]]]}
			}
			checked := 0
			for _, records := range set.bySettings("-smk.tsv") {
				base, tolerance := set.kernel(records[0])
				k := kernel.SMK(kernel.Normalize(base), kernel.SMKSettings{})
				var pairs [][2]*tree.Tree
				for _, r := range records {
					pairs = append(pairs, pair(r, "b"))
				}
				raw, normalized := kernel.NewIndex(k, pairs), kernel.NewIndex(kernel.Normalize(k), pairs)
				for j, r := range records {
					a, b := pair(r, "a"), pairs[j]
					compareWithRecord(t, r, tolerance, map[string][2]float64{
						"smk":      {k.Eval(a, b), rowOf(raw, a)[j]},
						"smk_norm": {kernel.Normalize(k).Eval(a, b), rowOf(normalized, a)[j]},
					})
					checked++
				}
			}
			if checked != rows {
				t.Errorf("checked %d rows, want %d", checked, rows)
			}
		})
	}
}

// The sums are over the lower triangle for the first trees of 500 pairs. KeLP
// gave the first three, and SVM-Light-TK the others.
func TestGramSumsMatchThePeers(t *testing.T) {
	if testing.Short() {
		t.Skip("corpus-scale")
	}
	pairs, _ := corpusPairs(t, "train")
	var trees []*tree.Tree
	for _, pair := range pairs[:500] {
		trees = append(trees, pair[0])
	}
	sums := map[string]float64{"SPTKLeafPOS": 808569.719, "SPTKLeaf": 1499812.858, "PTK": 656383.092, "PTK5": 656383.028, "STK": 976778.985}
	for _, k := range corpusKernels(t) {
		gram, sum := must(kernel.NewGram(t.Context(), k.treeKernel, trees, kernel.Settings{})), 0.0
		for i := range trees {
			sum += floats.Sum(gram.Row(i)[:i+1])
		}
		if !near(sum, sums[k.name], 1e-6) {
			t.Errorf("%s: the sum is %.3f, want %.3f", k.name, sum, sums[k.name])
		}
	}
}
