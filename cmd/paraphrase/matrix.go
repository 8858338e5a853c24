package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
)

// A matrixFormat is a way to write a square matrix.
type matrixFormat struct {
	header []byte
	row    func(i int, values []float64) []byte
}

func (in *input) matrixFormat(name string, examples []corpus.TreeExample) (matrixFormat, error) {
	switch name {
	case "npy":
		return matrixFormat{npyHeader(len(examples)), npyRow}, nil
	case "libsvm":
		classes, err := in.libsvmClasses(examples)
		return matrixFormat{row: func(i int, values []float64) []byte { return libsvmRow(classes[i], i, values) }}, err
	}
	return matrixFormat{row: tabbedRow}, nil
}

// writeMatrix formats rows in parallel, which can take longer than computing them.
func (s *session) writeMatrix(matrix *kernel.Gram, format matrixFormat, write func([]byte) error) error {
	if err := write(format.header); err != nil {
		return err
	}
	numbers := make([]int, matrix.Len())
	for i := range numbers {
		numbers[i] = i
	}
	convert := func(i int) ([]byte, error) { return format.row(i, matrix.Row(i)), nil }
	return convertRows(s, replay(numbers), convert, func(r row[int], line []byte, _ error) error {
		s.progress.update("writing", r.number, len(numbers))
		return write(line)
	})
}

// valueBytes is room for a value at full precision, with its index.
const valueBytes = 28

func tabbedRow(_ int, values []float64) []byte {
	out := make([]byte, 0, valueBytes*len(values))
	for _, x := range values {
		out = append(strconv.AppendFloat(out, x, 'g', -1, 64), '\t')
	}
	out[len(out)-1] = '\n'
	return out
}

// libsvmRow writes a row of a precomputed kernel: the class, the row's number
// at index 0, and every value, zeros included.
func libsvmRow(class string, i int, values []float64) []byte {
	out := fmt.Appendf(make([]byte, 0, valueBytes*(len(values)+1)), "%s 0:%d", class, i+1)
	for j, x := range values {
		if x < 0x1p-1022 {
			x = 0 // LIBSVM refuses a subnormal number as out of range.
		}
		out = strconv.AppendInt(append(out, ' '), int64(j+1), 10)
		out = strconv.AppendFloat(append(out, ':'), x, 'g', -1, 64)
	}
	return append(out, '\n')
}

// libsvmClasses returns each tree's class as a number, or all zeros if no tree has one.
func (in *input) libsvmClasses(examples []corpus.TreeExample) ([]string, error) {
	if !slices.ContainsFunc(examples, func(e corpus.TreeExample) bool { return e.Class != "" }) {
		in.note("%s: no tree has a class before it, so every row gets the class 0", in.name)
		return slices.Repeat([]string{"0"}, len(examples)), nil
	}
	classes := make([]string, len(examples))
	for i, e := range examples {
		x, err := anyNumber.parse(e.Class)
		if err != nil {
			return nil, in.wrap(fmt.Errorf("line %d: -format libsvm needs a number before each tree or before none, not %.40q", e.Line, e.Class))
		}
		classes[i] = strconv.FormatFloat(x, 'g', -1, 64)
	}
	return classes, nil
}

// npyHeader starts version 1.0 of NumPy's format, padded to a multiple of 64 bytes.
func npyHeader(n int) []byte {
	const magic = "\x93NUMPY\x01\x00"
	description := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %[1]d), }", n)
	description += strings.Repeat(" ", 63-(len(magic)+2+len(description))%64) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(description))), description...)
}

func npyRow(_ int, values []float64) []byte {
	out := make([]byte, 0, 8*len(values))
	for _, x := range values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(x))
	}
	return out
}
