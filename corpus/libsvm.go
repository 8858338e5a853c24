package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/sparse"
)

// A LIBSVMExample is a line of a LIBSVM, LIBLINEAR or SVM-Light file.
type LIBSVMExample struct {
	Target   float64       // a class or a value to predict
	Features sparse.Vector // index 1 in the file is index 0 here
	Query    string        // what follows "qid:", if the line has that
	Line     int           // counted from 1; not written
}

// ReadLIBSVM collects the examples of [ScanLIBSVM].
func ReadLIBSVM(r io.Reader, s Settings) ([]LIBSVMExample, error) { return collect(ScanLIBSVM(r, s)) }

// ScanLIBSVM streams lines such as "+1 3:0.5 7:1". It passes over comments,
// which start at a #. SVM-Light's qid item may follow the target.
func ScanLIBSVM(r io.Reader, s Settings) iter.Seq2[LIBSVMExample, error] {
	return scanLines(r, s, func(in *source, l line) (e LIBSVMExample, err error) {
		content, _, _ := strings.Cut(l.text, "#")
		target, rest := cutField(content)
		if target == "" {
			return e, errComment
		}
		e.Query, rest = cutQuery(rest)
		if e.Target, err = parseFinite("target", target); err != nil {
			return e, err
		}
		e.Line = l.number
		if in.ZeroBased {
			e.Features, err = parseSparse(rest, 0)
		} else if e.Features, err = parseSparse(rest, 1); errors.Is(err, errIndexZero) {
			err = fmt.Errorf("%w; if this file's start at 0, set Settings.ZeroBased", err)
		}
		return e, err
	})
}

// WriteLIBSVM writes a line for each example, at full precision. A subnormal
// number, which LIBSVM refuses as out of range, is written as 0.
func WriteLIBSVM(w io.Writer, examples ...LIBSVMExample) error {
	return writeRecords(w, examples, func(out []byte, _ int, e LIBSVMExample) ([]byte, error) {
		out, err := appendTarget(out, e.Target, e.Query)
		if err != nil {
			return nil, err
		}
		return appendSparse(out, e.Features)
	})
}

const (
	queryTarget = "qid"
	queryPrefix = queryTarget + ":"
)

// cutQuery takes an item such as "qid:7" off the start of s, if there is one.
func cutQuery(s string) (query, rest string) {
	field, after := cutField(s)
	query, ok := strings.CutPrefix(field, queryPrefix)
	if !ok || query == "" {
		return "", s
	}
	return strings.Clone(query), after
}

func appendTarget(out []byte, target float64, query string) ([]byte, error) {
	out, err := appendFinite(out, flushSubnormal(target))
	if query == "" || err != nil {
		return out, err
	}
	return append(out, " "+queryPrefix+query...), checkFree("query", query, " ", "\t", "\n", "\r", "#", "|", "\x00")
}

func flushSubnormal(x float64) float64 {
	const smallestNormal = 0x1p-1022
	if math.Abs(x) < smallestNormal {
		return 0
	}
	return x
}

// cutField returns the first field of s, and what follows it.
func cutField(s string) (field, rest string) {
	s = strings.TrimLeft(s, " \t")
	for i := range len(s) {
		if s[i] == ' ' || s[i] == '\t' {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

func parseFinite(what, s string) (float64, error) {
	x, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("the %s %s is not a finite number", what, textio.Excerpt(s))
	}
	return x, nil
}

func appendFinite(out []byte, x float64) ([]byte, error) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil, fmt.Errorf("%v is not a finite number", x)
	}
	return strconv.AppendFloat(out, x, 'g', -1, 64), nil
}

var errIndexZero = errors.New("indexes start at 1")

// parseSparse reads "index:value" items whose indexes count from base.
func parseSparse(s string, base int64) (v sparse.Vector, err error) {
	if n := strings.Count(s, ":"); n > 0 {
		v = sparse.Vector{Indexes: make([]int32, 0, n), Values: make([]float64, 0, n)}
	}
	previous := base - 1
	for item, rest := cutField(s); item != ""; item, rest = cutField(rest) {
		key, value, ok := strings.Cut(item, ":")
		index, err := strconv.ParseInt(key, 10, 32)
		switch {
		case !ok || err != nil || index < 0 || index-base >= math.MaxInt32:
			return v, fmt.Errorf("%s is not index:value with an index up to %d", textio.Excerpt(item), math.MaxInt32-1+base)
		case index < base:
			return v, errIndexZero
		case index <= previous:
			return v, fmt.Errorf("index %d follows index %d; they must increase", index, previous)
		}
		x, err := parseFinite("value", value)
		if err != nil {
			return v, err
		}
		v.Indexes, v.Values, previous = append(v.Indexes, int32(index-base)), append(v.Values, x), index
	}
	return v, nil
}

// appendSparse writes each item after a space, with indexes from 1.
func appendSparse(out []byte, v sparse.Vector) ([]byte, error) {
	if err := v.Validate(); err != nil {
		return nil, err
	}
	for k, index := range v.Indexes {
		if index == math.MaxInt32 {
			return nil, fmt.Errorf("index %d is too large for the format", index)
		}
		out = strconv.AppendInt(append(out, ' '), int64(index)+1, 10)
		out = strconv.AppendFloat(append(out, ':'), flushSubnormal(v.Values[k]), 'g', -1, 64)
	}
	return out, nil
}
