package svm

import (
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
)

var (
	modelFormat         = wire.Format{Kind: "kernel SVM", Version: 1}
	oneAgainstAllFormat = wire.Format{Kind: "one-against-all SVM", Version: 1}
	denseFormat         = wire.Format{Kind: "dense linear SVM", Version: 1}
	sparseFormat        = wire.Format{Kind: "sparse linear SVM", Version: 1}
)

// Save writes the model, with its support vectors encoded by codec. The kernel
// is not saved.
func (m *Model[T]) Save(w io.Writer, codec Codec[T]) error {
	return save(w, modelFormat, func(e *wire.Encoder) error {
		err := m.support.encode(e, codec)
		encodeSolution(e, solution{m.coefficients, m.bias, m.report})
		return err
	})
}

// LoadModel reads what [Model.Save] wrote, and no further. The kernel must be
// the one that the model was trained with. The file holds a few of that kernel's
// values, and it is an error if k does not reproduce them.
func LoadModel[T any](r io.Reader, k kernel.Kernel[T], codec Codec[T]) (*Model[T], error) {
	if k == nil {
		return nil, errNoKernel
	}
	return load(r, modelFormat, func(d *wire.Decoder) *Model[T] {
		support := decodeSupportSet(d, k, codec)
		model := decodeSolution(d, len(support.items))
		return &Model[T]{support, model.coefficients, model.bias, model.report}
	})
}

// Save writes the model, with its support vectors encoded by codec. The kernel
// is not saved.
func (m *OneAgainstAll[T]) Save(w io.Writer, codec Codec[T]) error {
	return save(w, oneAgainstAllFormat, func(e *wire.Encoder) error {
		err := m.support.encode(e, codec)
		e.Strings(m.classes)
		for _, model := range m.models {
			encodeSolution(e, model)
		}
		return err
	})
}

// LoadOneAgainstAll reads what [OneAgainstAll.Save] wrote, and no further. The
// kernel must be the one that the model was trained with, as for [LoadModel].
func LoadOneAgainstAll[T any](r io.Reader, k kernel.Kernel[T], codec Codec[T]) (*OneAgainstAll[T], error) {
	if k == nil {
		return nil, errNoKernel
	}
	return load(r, oneAgainstAllFormat, func(d *wire.Decoder) *OneAgainstAll[T] {
		m := &OneAgainstAll[T]{support: decodeSupportSet(d, k, codec), classes: d.Strings()}
		d.Check(len(m.classes) >= 2, "it has fewer than two classes")
		for c, class := range m.classes {
			if !d.Check(c == 0 || m.classes[c-1] < class, "its classes are out of order") {
				break
			}
			m.models = append(m.models, decodeSolution(d, len(m.support.items)))
		}
		return m
	})
}

// Save writes the model.
func (m *Linear[R]) Save(w io.Writer) error {
	return save(w, linearFormat[R](), func(e *wire.Encoder) error {
		encodeRow(e, m.Weights())
		e.Float(m.bias)
		encodeReport(e, m.report)
		return nil
	})
}

// LoadLinear reads what [Linear.Save] wrote for the same type of row, and no
// further.
func LoadLinear[R Row](r io.Reader) (*Linear[R], error) {
	return load(r, linearFormat[R](), func(d *wire.Decoder) *Linear[R] {
		m, err := NewLinear(decodeRow[R](d), d.Float())
		if d.Fail(err); err == nil {
			m.report = decodeReport(d)
		}
		return m
	})
}

func linearFormat[R Row]() wire.Format {
	if _, ok := any((*R)(nil)).(*sparse.Vector); ok {
		return sparseFormat
	}
	return denseFormat
}

func save(w io.Writer, format wire.Format, encode func(*wire.Encoder) error) error {
	var e wire.Encoder
	err := encode(&e)
	if err == nil {
		err = format.Write(w, &e)
	}
	if err != nil {
		return fmt.Errorf("svm: saving: %w", err)
	}
	return nil
}

func load[M any](r io.Reader, format wire.Format, decode func(*wire.Decoder) *M) (*M, error) {
	d, err := format.Read(r)
	if err == nil {
		m := decode(d)
		if err = d.Finish(); err == nil {
			return m, nil
		}
	}
	return nil, fmt.Errorf("svm: loading: %w", err)
}

func encodeSolution(e *wire.Encoder, m solution) {
	e.Floats(m.coefficients)
	e.Float(m.bias)
	encodeReport(e, m.report)
}

func decodeSolution(d *wire.Decoder, items int) solution {
	m := solution{d.Floats(), d.Float(), decodeReport(d)}
	d.Check(len(m.coefficients) == items, "its coefficients and support vectors differ in number")
	return m
}

func encodeReport(e *wire.Encoder, r Report) {
	e.Int(int(r.Stop))
	e.Int(r.Iterations)
	e.Float(r.Objective)
}

func decodeReport(d *wire.Decoder) Report {
	return Report{Stop: learn.Stop(d.Int()), Iterations: d.Int(), Objective: d.Float()}
}
