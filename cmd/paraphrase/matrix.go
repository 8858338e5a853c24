package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/kernel"
)

// A matrixFormat is a way to write a square matrix.
type matrixFormat struct {
	header    []byte
	appendRow func(out []byte, i int, values []float64) []byte
}

func (in *input) matrixFormat(name string, rows []rowClass) (matrixFormat, error) {
	switch name {
	case "npy":
		return matrixFormat{npyHeader("<f8", len(rows), len(rows)), appendNPYRow}, nil
	case "libsvm":
		classes, err := in.libsvmClasses(rows)
		return matrixFormat{appendRow: func(out []byte, i int, values []float64) []byte {
			return appendLIBSVMRow(out, classes[i], i, values)
		}}, err
	}
	return matrixFormat{appendRow: appendTabbedRow}, nil
}

// writeMatrix formats rows in parallel, which can take longer than computing them.
// It reuses a few buffers, since garbage would grow to the size of the matrix
// before it was collected.
func (s *session) writeMatrix(matrix *kernel.Gram, format matrixFormat, write func([]byte) error) error {
	const rowsForEachWorker = 8
	if err := write(format.header); err != nil {
		return err
	}
	workers := min(cmp.Or(s.workers, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	buffers := make([][]byte, rowsForEachWorker*workers)
	for first := 0; first < matrix.Len(); first += len(buffers) {
		batch := buffers[:min(len(buffers), matrix.Len()-first)]
		err := forEach(s.ctx, len(batch), workers, func(i int) {
			batch[i] = format.appendRow(batch[i][:0], first+i, matrix.Row(first+i))
		})
		s.progress.update("writing", first, matrix.Len())
		for i := 0; err == nil && i < len(batch); i++ {
			err = write(batch[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func appendTabbedRow(out []byte, _ int, values []float64) []byte {
	for _, x := range values {
		out = append(strconv.AppendFloat(out, x, 'g', -1, 64), '\t')
	}
	out[len(out)-1] = '\n'
	return out
}

// appendLIBSVMRow writes a row of a precomputed kernel: the class, the row's number
// at index 0, and every value, zeros included.
func appendLIBSVMRow(out []byte, class string, i int, values []float64) []byte {
	const smallestNormal = 0x1p-1022
	out = fmt.Appendf(out, "%s 0:%d", class, i+1)
	for j, x := range values {
		if math.Abs(x) < smallestNormal {
			x = 0 // LIBSVM refuses a subnormal number as out of range.
		}
		out = strconv.AppendInt(append(out, ' '), int64(j+1), 10)
		out = strconv.AppendFloat(append(out, ':'), x, 'g', -1, 64)
	}
	return append(out, '\n')
}

// libsvmClasses returns each row's class as a number, or all zeros if no row has one.
func (in *input) libsvmClasses(rows []rowClass) ([]string, error) {
	if !slices.ContainsFunc(rows, func(r rowClass) bool { return r.class != "" }) {
		in.note("%s: no tree has a class before it, so every row gets the class 0", in.name)
		return slices.Repeat([]string{"0"}, len(rows)), nil
	}
	classes := make([]string, len(rows))
	for i, r := range rows {
		x, err := anyNumber.parse(r.class)
		if err != nil {
			return nil, in.wrap(fmt.Errorf("line %d: -format libsvm needs a number before each tree or before none, not %.40q", r.line, r.class))
		}
		classes[i] = strconv.FormatFloat(x, 'g', -1, 64)
	}
	return classes, nil
}

// npyHeader starts version 1.0 of NumPy's format, padded to a multiple of 64 bytes.
func npyHeader(element string, rows, columns int) []byte {
	const magic = "\x93NUMPY\x01\x00"
	description := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", element, rows, columns)
	description += strings.Repeat(" ", 63-(len(magic)+2+len(description))%64) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(description))), description...)
}

func appendNPYRow(out []byte, _ int, values []float64) []byte {
	for _, x := range values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(x))
	}
	return out
}
