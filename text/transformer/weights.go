package transformer

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text/transformer/internal/safetensors"
)

// A loader makes a network of the tensors in a weights file.
type loader struct {
	config   *config
	arch     *architecture
	settings Settings
	// maxLength is the length of the longest sequence.
	maxLength int

	path   string
	file   *safetensors.File
	prefix string // starts the names of the encoder's tensors

	mu        sync.Mutex
	checksums map[string]uint32 // of each tensor that has been read
}

const piecesTensor = "embeddings.word_embeddings.weight"

// loadWorkers returns the number of goroutines that load. There are at most four,
// since each holds a matrix in float32.
func loadWorkers() int { return min(runtime.GOMAXPROCS(0), 4) }

func (l *loader) network() (*network, error) {
	c := l.config
	if !l.file.Has(piecesTensor) {
		l.prefix = l.arch.prefix
	}
	size, err := l.measureLayers()
	if err != nil {
		return nil, err
	}
	var memory []byte
	if !l.settings.Float32 {
		memory = newWeightMemory(size)
	}

	n := &network{
		width: c.Width, innerWidth: c.InnerWidth, heads: c.Heads, layers: make([]layer, c.Layers),
		scoreScale: float32(1 / math.Sqrt(float64(c.headWidth()))),
	}

	buffers := make([][]float32, loadWorkers())
	err = parallel.For(context.Background(), 1+c.Layers, len(buffers), func(worker, job int) error {
		if job == 0 {
			return l.readEmbeddings(&n.embeddings)
		}
		i := job - 1
		return l.readLayer(&n.layers[i], i, memory[len(memory)/c.Layers*i:], &buffers[worker])
	})
	if err == nil && l.arch.addRelative != nil {
		err = l.arch.addRelative(l, n)
	}
	return n, err
}

func (l *loader) readEmbeddings(e *embeddings) error {
	c := l.config
	tensor, err := l.file.Tensor(l.prefix+piecesTensor, c.Vocabulary, c.Width)
	if err != nil {
		return err
	}
	e.pieces, err = newPieceTable(l.path, tensor, c.Width)
	if err != nil {
		return err
	}

	e.firstPlace = l.arch.firstPosition
	for _, table := range []struct {
		dst    *matrix
		name   string
		rows   int
		isUsed bool
	}{
		{&e.types, "embeddings.token_type_embeddings.weight", c.Types, c.Types > 0},
		{&e.places, "embeddings.position_embeddings.weight", c.Positions, c.AddsPositions},
	} {
		if !table.isUsed {
			continue
		}
		values, err := l.read(l.prefix+table.name, table.rows, c.Width)
		if err != nil {
			return err
		}
		*table.dst = matrix{values, table.rows, c.Width, c.Width}
	}

	e.norm, err = l.layerNorm(l.prefix + "embeddings.LayerNorm")
	return err
}

// A linearPart is one of a layer's linear maps, as the file has it.
type linearPart struct {
	dst *linear
	// names lists the maps whose outputs it gives side by side. Each has this shape.
	names           []string
	outputs, inputs int
}

// linearParts lists a layer's maps in the order in which they are applied.
func (l *loader) linearParts(dst *layer) []linearPart {
	c, a := l.config, l.arch
	return []linearPart{
		{&dst.project, []string{a.query, a.key, a.value}, c.Width, c.Width},
		{&dst.mix, []string{a.mix}, c.Width, c.Width},
		{&dst.expand, []string{"intermediate.dense"}, c.InnerWidth, c.Width},
		{&dst.shrink, []string{"output.dense"}, c.Width, c.InnerWidth},
	}
}

func (p linearPart) quantizedBytes() int {
	return simd.QuantizedLayerBytes(len(p.names)*p.outputs, p.inputs)
}

func (l *loader) layerPrefix(i int) string { return fmt.Sprintf("%sencoder.layer.%d.", l.prefix, i) }

// measureLayers returns the memory that the quantised weights of all layers take. It
// first checks that the file has them, so that the config alone cannot claim any.
func (l *loader) measureLayers() (int, error) {
	total := 0
	for i := range l.config.Layers {
		for _, part := range l.linearParts(new(layer)) {
			for _, name := range part.names {
				if _, err := l.file.Tensor(l.layerPrefix(i)+name+".weight", part.outputs, part.inputs); err != nil {
					return 0, err
				}
			}
			total += part.quantizedBytes()
		}
	}
	return total, nil
}

// readLayer reads layer i, using buffer as scratch. Quantised weights are put in memory.
func (l *loader) readLayer(dst *layer, i int, memory []byte, buffer *[]float32) (err error) {
	prefix := l.layerPrefix(i)
	for _, part := range l.linearParts(dst) {
		whole := affine{weights: slices.Grow((*buffer)[:0], max(3*l.config.Width, l.config.InnerWidth)*l.config.Width)}
		for _, name := range part.names {
			if err := l.appendAffine(&whole, prefix+name, part.outputs, part.inputs); err != nil {
				return err
			}
		}
		*buffer = whole.weights

		if l.settings.Float32 {
			*part.dst = newFloatLinear(whole.weights, whole.bias)
			continue
		}
		*part.dst = quantizedLinear{simd.NewQuantizedLayer(memory, whole.weights, whole.bias)}
		memory = memory[part.quantizedBytes():]
	}

	dst.mixNorm, err = l.layerNorm(prefix + l.arch.mixNorm)
	if err != nil {
		return err
	}
	dst.shrinkNorm, err = l.layerNorm(prefix + "output.LayerNorm")
	return err
}

// An affine map is a layer as the file has it, with a row of weights for each output.
type affine struct{ weights, bias []float32 }

// appendAffine adds the named layer's outputs to dst.
func (l *loader) appendAffine(dst *affine, name string, outputs, inputs int) (err error) {
	dst.weights, err = l.appendValues(dst.weights, name+".weight", outputs, inputs)
	if err != nil {
		return err
	}
	dst.bias, err = l.appendValues(dst.bias, name+".bias", outputs)
	return err
}

func (l *loader) layerNorm(name string) (n layerNorm, err error) {
	// The first BERT models have TensorFlow's names.
	gain, bias := name+".weight", name+".bias"
	if l.file.Has(name + ".gamma") {
		gain, bias = name+".gamma", name+".beta"
	}

	n.epsilon = l.config.Epsilon
	n.gain, err = l.read(gain, l.config.Width)
	if err != nil {
		return n, err
	}
	n.bias, err = l.read(bias, l.config.Width)
	return n, err
}

func (l *loader) read(name string, shape ...int) ([]float32, error) {
	return l.appendValues(nil, name, shape...)
}

// rawBuffers hold a part of a tensor while it is converted.
var rawBuffers = sync.Pool{New: func() any { return new([scanBytes]byte) }}

// appendValues appends a tensor's values to dst, and notes its checksum.
func (l *loader) appendValues(dst []float32, name string, shape ...int) ([]float32, error) {
	tensor, err := l.file.Tensor(name, shape...)
	if err != nil {
		return nil, err
	}
	buffer := rawBuffers.Get().(*[scanBytes]byte)
	defer rawBuffers.Put(buffer)

	var checksum uint32
	dst = slices.Grow(dst, tensor.Len)
	for done := 0; done < tensor.Len; {
		count := min(scanBytes/tensor.ValueBytes, tensor.Len-done)
		raw, values := buffer[:count*tensor.ValueBytes], dst[len(dst):][:count]
		if err := tensor.ReadRaw(raw, done); err != nil {
			return nil, err
		}
		checksum = crc32.Update(checksum, castagnoli, raw)
		tensor.Decode(values, raw)
		if !isSound(values) {
			return nil, fmt.Errorf("the tensor %q has a value that is not a number, or is far too large", name)
		}
		dst, done = dst[:len(dst)+count], done+count
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	l.checksums[strings.TrimPrefix(name, l.prefix)] = checksum
	return dst, nil
}
