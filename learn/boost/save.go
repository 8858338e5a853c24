package boost

import (
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/internal/wire"
)

// Errors that loading wraps.
var (
	// ErrDamaged means that the data is truncated, altered or of another format.
	ErrDamaged = wire.ErrDamaged
	// ErrNewer means that the format is newer than this release.
	ErrNewer = wire.ErrNewer
)

var format = wire.Format{Kind: "boosted trees", Version: 1}

// Limits on a saved forest, far beyond any that training gives.
const (
	maxQuanta = 1 << 24 // the most that a float32 holds exactly
	maxDepth  = 64
)

// Save writes the forest with its width and a checksum.
func (f *Forest) Save(w io.Writer) error {
	var e wire.Encoder
	e.Int(f.width)
	return format.Write(w, f.encode(&e))
}

// Load reads one forest that [Forest.Save] wrote, and nothing after it.
func Load(r io.Reader) (*Forest, error) {
	d, err := format.Read(r)
	if err != nil {
		return nil, fmt.Errorf("boost: %w", err)
	}
	f := decode(d, d.Int())
	if err := d.Finish(); err != nil {
		return nil, fmt.Errorf("boost: %w", err)
	}
	return f, nil
}

// AppendBinary appends the bare trees to b, for a file that has a checksum of its own
// and knows the width. It never fails.
func (f *Forest) AppendBinary(b []byte) ([]byte, error) {
	return append(b, f.encode(new(wire.Encoder)).Payload()...), nil
}

// Decode reads the trees that [Forest.AppendBinary] put at the start of data, and
// returns them with the number of bytes that they took.
func Decode(data []byte, width int) (f *Forest, size int, err error) {
	d := wire.NewDecoder(data)
	f = decode(d, width)
	if err := d.Err(); err != nil {
		return nil, 0, fmt.Errorf("boost: %w", err)
	}
	return f, len(data) - len(d.Rest()), nil
}

// encode writes each node as its value in quanta, the distance to its left child and,
// for a split, its feature; then the splits' thresholds; then the roots.
func (f *Forest) encode(e *wire.Encoder) *wire.Encoder {
	e.Int(len(f.nodes))
	thresholds := make([]float32, 0, len(f.nodes)/2)
	for i, n := range f.nodes {
		e.Int(int(n.value / Quantum))
		if n.left == 0 {
			e.Int(0)
			continue
		}
		e.Int(int(n.left) - i)
		e.Int(int(n.feature))
		thresholds = append(thresholds, n.threshold)
	}
	e.Float32s(thresholds)

	e.Int(len(f.roots))
	for _, root := range f.roots {
		e.Int(int(root))
	}
	return e
}

// decode may return nil, but only after recording a fault in d.
func decode(d *wire.Decoder, width int) *Forest {
	const leastNodeBytes = 2
	d.Check(width >= 0, "the trees' width is negative")
	f := &Forest{width: width, nodes: make([]node, d.Count(leastNodeBytes))}
	depths := make([]uint8, len(f.nodes))
	splits := 0
	for i := range f.nodes {
		quanta, step := d.Int(), d.Int()
		d.Check(-maxQuanta < quanta && quanta < maxQuanta, "a tree's output is out of range")
		f.nodes[i].value = float32(quanta) * Quantum
		if step == 0 {
			continue
		}

		feature := d.Int()
		sound := step > 0 && step < len(f.nodes)-1-i && feature >= 0 && feature < min(width, maxQuanta) && depths[i] < maxDepth
		if !d.Check(sound, "a tree is malformed") {
			return nil
		}
		f.nodes[i].left, f.nodes[i].feature = int32(i+step), int32(feature)
		for _, child := range [...]int{i + step, i + step + 1} {
			depths[child] = max(depths[child], depths[i]+1)
		}
		splits++
	}

	thresholds := d.Float32s()
	if !d.Check(len(thresholds) == splits, "the trees' thresholds do not match their splits") {
		return nil
	}
	for i := range f.nodes {
		if f.nodes[i].left != 0 {
			f.nodes[i].threshold, thresholds = thresholds[0], thresholds[1:]
		}
	}

	f.roots = make([]int32, d.Count(1))
	for i := range f.roots {
		root := d.Int()
		d.Check(root >= 0 && root < len(f.nodes), "a tree has no root")
		f.roots[i] = int32(root)
	}
	return f
}
