package treesvm

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

// Errors that loading a model wraps.
var (
	// ErrDamaged means that the file is truncated, altered or of another format.
	ErrDamaged = wire.ErrDamaged
	// ErrNewer means that the file's format is newer than this release.
	ErrNewer = wire.ErrNewer
	// ErrWrongAnnotator means that the model parses text with an annotator that
	// it was not given.
	ErrWrongAnnotator = errors.New("the model needs another annotator")
	// ErrWrongVectors means the same of word vectors.
	ErrWrongVectors = errors.New("the model needs other word vectors")
)

var modelFormat = wire.Format{Kind: "tree kernel model", Version: 1}

// A VectorsSource is what a model records of its word vectors.
type VectorsSource struct {
	Identity text.Identity
	Words    int    // how many the set has
	Path     string // Settings.VectorsPath
}

// LoadSettings control [Load]. A model ignores the resources that it does not use.
type LoadSettings struct {
	Annotator text.Annotator
	Vectors   *wordvec.Vectors
	// FindVectors, if Vectors is nil, is asked for those that the model needs.
	FindVectors func(VectorsSource) (*wordvec.Vectors, error)
	// MaxBytes limits the file. The default is 1 GiB.
	MaxBytes int64
}

// Save writes the model: its task, kernel, classes and support vectors, and the
// identities of its annotator and word vectors. Support vectors are training
// examples, so the file holds training text.
func (m *Model) Save(w io.Writer) error {
	if m.kernel == nil {
		return errZeroModel
	}
	var e wire.Encoder
	e.Int(int(m.labeling.task))
	e.Strings(m.labeling.positive)
	e.String(m.labeling.target)
	e.Strings(m.machine.classes)
	e.Float(m.c)
	e.Int(m.examples)
	e.Float(m.irrelevant)

	e.String(m.Kernel())
	e.Strings(m.parser.names)
	for _, s := range []string{m.annotatorID.Name, m.annotatorID.Hash, m.vectorsSource.Identity.Name, m.vectorsSource.Identity.Hash, m.vectorsSource.Path} {
		e.String(s)
	}
	e.Int(m.vectorsSource.Words)
	for _, part := range m.layout.allVectors() {
		part.encode(&e)
	}

	var err error
	if m.machine.several != nil {
		err = m.machine.several.Save(&e, itemCodec{m.layout})
	} else {
		err = m.machine.single.Save(&e, itemCodec{m.layout})
	}
	if err == nil {
		err = modelFormat.Write(w, &e)
	}
	if err != nil {
		return fmt.Errorf("treesvm: saving: %w", err)
	}
	return nil
}

// Load reads what [Model.Save] wrote, and no further.
func Load(r io.Reader, s LoadSettings) (*Model, error) {
	format := modelFormat
	format.MaxBytes = cmp.Or(s.MaxBytes, defaultMaxBytes)
	d, err := format.Read(r)
	if err != nil {
		return nil, fmt.Errorf("treesvm: %w", err)
	}
	m := decodeDescription(d)
	if d.Err() == nil {
		d.Fail(m.findResources(s))
	}
	if d.Err() == nil {
		d.Fail(m.decodeMachine(d))
	}
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("treesvm: %w", err)
	}
	return m, nil
}

// decodeDescription reads all but the support vectors and their coefficients.
func decodeDescription(d *wire.Decoder) *Model {
	m := &Model{labeling: labeling{task: Task(d.Int()), positive: d.Strings(), target: d.String()}}
	classes := d.Strings()
	m.c, m.examples, m.irrelevant = d.Float(), d.Int(), d.Float()
	d.Check(m.Task() == Classify && len(classes) >= 2 || (m.Task() == Regress || m.Task() == Rank) && len(classes) == 0, "its task and classes do not agree")
	if len(classes) > 0 {
		m.machine.classes = classes
	}

	written := d.String()
	m.parser.names = d.Strings()
	m.annotatorID = text.Identity{Name: d.String(), Hash: d.String()}
	m.vectorsSource = VectorsSource{Identity: text.Identity{Name: d.String(), Hash: d.String()}, Path: d.String(), Words: d.Int()}
	if d.Err() != nil {
		return nil
	}

	// The checksum is right, so a name that is not known here is a later release's.
	var err error
	if m.expression, err = parseExpression(written); err != nil {
		d.Fail(fmt.Errorf("%w: %w", ErrNewer, err))
		return nil
	}
	for _, name := range m.parser.names {
		if builders[name] == nil && name != bagOfWords {
			d.Fail(fmt.Errorf("%w: it builds the tree %.40q", ErrNewer, name))
		}
	}
	m.layout = new(layout)
	m.layout.add(m.expression)
	for _, part := range m.layout.allVectors() {
		part.decode(d)
	}
	return m
}

func (m *Model) findResources(s LoadSettings) error {
	if len(m.parser.names) > 0 {
		if s.Annotator == nil {
			return fmt.Errorf("%w: it was trained with %v, and LoadSettings.Annotator is nil", ErrWrongAnnotator, m.annotatorID)
		}
		given := text.Annotation(s.Annotator).Identity()
		if given.Hash != m.annotatorID.Hash || given.Hash == "" && given.Name != m.annotatorID.Name {
			return fmt.Errorf("%w: it was trained with %v, not %v", ErrWrongAnnotator, m.annotatorID, given)
		}
		m.parser.annotator = s.Annotator
	}
	if !m.expression.has("sptk") {
		return nil
	}

	m.vectors = s.Vectors
	needed := m.vectorsSource.Identity
	if m.vectors == nil && s.FindVectors != nil {
		var err error
		if m.vectors, err = s.FindVectors(m.vectorsSource); err != nil {
			return fmt.Errorf("%w: it was trained with %v: %w", ErrWrongVectors, needed, err)
		}
	}
	switch {
	case m.vectors == nil:
		return fmt.Errorf("%w: it was trained with %v, and LoadSettings.Vectors is nil", ErrWrongVectors, needed)
	case m.vectors.Identity().Hash != needed.Hash:
		return fmt.Errorf("%w: it was trained with %v, not %v", ErrWrongVectors, needed, m.vectors.Identity())
	}
	return nil
}

func (m *Model) decodeMachine(d *wire.Decoder) (err error) {
	if m.kernel, err = buildKernel(m.expression, m.layout, m.vectors); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if len(m.machine.classes) <= 2 {
		m.machine.single, err = svm.LoadModel(d, m.kernel, itemCodec{m.layout})
		return err
	}
	if m.machine.several, err = svm.LoadOneAgainstAll(d, m.kernel, itemCodec{m.layout}); err == nil {
		d.Check(slices.Equal(m.machine.classes, m.machine.several.Classes()), "its lists of classes differ")
	}
	return err
}

func (p *vectorPart) encode(e *wire.Encoder) {
	names := make([]string, len(p.numbers))
	for name, number := range p.numbers {
		names[number] = name
	}
	e.Int(int(p.form))
	e.Int(p.dim)
	e.Strings(names)
}

func (p *vectorPart) decode(d *wire.Decoder) {
	p.form, p.dim, p.numbers = vectorForm(d.Int()), d.Int(), map[string]int32{}
	names := d.Strings()
	for number, name := range names {
		p.numbers[name] = int32(number)
	}
	d.Check(denseForm <= p.form && p.form <= namedForm && len(p.numbers) == len(names), "a vector's description is malformed")
}

// An itemCodec saves the items of a layout.
type itemCodec struct{ layout *layout }

var _ svm.Codec[*item] = itemCodec{}

// savedTrees takes any tree that training took. The depth only guards the stack.
var savedTrees = tree.Codec{MaxNodes: math.MaxInt32, MaxDepth: 100_000}

func (c itemCodec) Marshal(it *item) ([]byte, error) {
	var e wire.Encoder
	err := c.layout.encode(&e, it)
	return e.Payload(), err
}

func (c itemCodec) Unmarshal(data []byte) (*item, error) {
	d := wire.NewDecoder(data)
	it := c.layout.decode(d)
	return it, d.Finish()
}

func (l *layout) encode(e *wire.Encoder, it *item) (err error) {
	add := func(data []byte, fault error) {
		e.Bytes(data)
		err = cmp.Or(err, fault)
	}
	for _, t := range it.trees {
		if t == nil {
			add(nil, nil)
		} else {
			add(savedTrees.Marshal(t))
		}
	}
	for i, v := range it.vectors {
		if l.vectors[i].form == denseForm {
			add(svm.RowCodec[[]float64]{}.Marshal(v.dense))
		} else {
			add(svm.RowCodec[sparse.Vector]{}.Marshal(v.sparse))
		}
	}
	for i, inner := range it.sides {
		err = cmp.Or(err, l.sides[i].encode(e, inner))
	}
	return err
}

func (l *layout) decode(d *wire.Decoder) *item {
	it := &item{trees: make([]*tree.Tree, len(l.trees)), vectors: make([]vector, len(l.vectors))}
	var err error
	for i := range it.trees {
		data := d.Bytes()
		if len(data) > 0 {
			it.trees[i], err = savedTrees.Unmarshal(data)
			d.Check(err == nil, "a tree is malformed")
		}
	}
	for i, part := range l.vectors {
		v := &it.vectors[i]
		if part.form == denseForm {
			v.dense, err = svm.RowCodec[[]float64]{}.Unmarshal(d.Bytes())
		} else {
			v.sparse, err = svm.RowCodec[sparse.Vector]{}.Unmarshal(d.Bytes())
		}
		d.Check(err == nil && (part.form != denseForm || len(v.dense) == part.dim), "a vector is malformed")
	}
	for _, part := range l.sides {
		if d.Err() == nil {
			it.sides = append(it.sides, part.decode(d))
		}
	}
	return it
}
