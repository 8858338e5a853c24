package factorize

import (
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
)

var format = wire.Format{Kind: "factorization", Version: 1}

// Save writes m for [Load], losing nothing. The size is that of the non-zero
// entries of the basis, counting parallel columns once; see [Model.Compact].
func (m *Model) Save(w io.Writer) error {
	var e wire.Encoder
	m.encode(&e)
	if err := format.Write(w, &e); err != nil {
		return fmt.Errorf("factorize: %w", err)
	}
	return nil
}

func (m *Model) encode(e *wire.Encoder) {
	e.Int(m.report.Iterations)
	e.Int(int(m.report.Stop))
	e.Float(m.report.RelativeError)
	e.Floats(m.singularValues)
	e.Int(len(m.group))
	for j, g := range m.group {
		e.Int(int(g))
		e.Float(m.share[j])
	}
	encodeTable(e, m.table)
}

// encodeTable writes a bit for each entry and then those that are not zero, in
// single precision if that is exact.
func encodeTable(e *wire.Encoder, table block) {
	present := make([]byte, (table.rows*table.columns+7)/8)
	var values []float64
	for i := range table.rows {
		for t, v := range table.row(i)[:table.columns] {
			if at := i*table.columns + t; v != 0 {
				present[at/8] |= 1 << (at % 8)
				values = append(values, v)
			}
		}
	}
	e.Int(table.rows)
	e.Int(table.columns)
	e.Bytes(present)
	double := slices.ContainsFunc(values, func(v float64) bool { return float64(float32(v)) != v })
	e.Bool(double)
	if double {
		e.Floats(values)
		return
	}
	singles := make([]float32, len(values))
	for i, v := range values {
		singles[i] = float32(v)
	}
	e.Float32s(singles)
}

// Load reads a model that [Model.Save] wrote.
func Load(r io.Reader) (*Model, error) {
	d, err := format.Read(r)
	if err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	m := decode(d)
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	return m, nil
}

func decode(d *wire.Decoder) *Model {
	report := Report{Iterations: d.Int(), Stop: learn.Stop(d.Int()), RelativeError: d.Float()}
	d.Check(0 <= report.Stop && report.Stop <= learn.IterationLimit, "unknown stop reason")
	singularValues := d.Floats()
	n := d.Count(9)
	columns := columnMap{make([]int32, n), make([]float64, n)}
	for j := range n {
		g := d.Int()
		columns.group[j], columns.share[j] = int32(g), d.Float()
		d.Check(-1 <= g && g < min(n, math.MaxInt32) && math.Abs(columns.share[j]) <= 1, "a column is out of range")
	}
	table := decodeTable(d, n)
	if d.Err() != nil || !d.Check(int(slices.Max(columns.group)) < table.rows, "a column is outside the basis") {
		return nil
	}
	if len(singularValues) == 0 {
		d.Check(slices.Min(table.data) >= 0 && slices.Min(columns.share) >= 0, "a non-negative basis has a negative entry")
		return newNonNegative(columns, table, report)
	}
	d.Check(len(singularValues) == table.columns, "the singular values do not match the basis")
	return &Model{columnMap: columns, table: table, singularValues: singularValues, report: report}
}

func decodeTable(d *wire.Decoder, maxRows int) block {
	rows, k, present := d.Int(), d.Int(), d.Bytes()
	var values []float64
	if d.Bool() {
		values = d.Floats()
	} else {
		singles := d.Float32s()
		values = make([]float64, len(singles))
		for i, v := range singles {
			values[i] = float64(v)
		}
	}
	count := 0
	for _, b := range present {
		count += bits.OnesCount8(b)
	}
	if !d.Check(1 <= k && k <= rows && rows <= maxRows, "the basis has an impossible shape") ||
		!d.Check(int64(len(present)) == (int64(rows)*int64(k)+7)/8 && count == len(values), "the basis does not match its shape") {
		return block{}
	}
	table := newBlock(rows, k)
	for i := range rows {
		row := table.row(i)
		for t := range k {
			if at := i*k + t; present[at/8]&(1<<(at%8)) != 0 {
				row[t], values = values[0], values[1:]
			}
		}
	}
	d.Check(len(values) == 0, "the basis has entries beyond its end")
	d.Fail(checkTable(table))
	return table
}
