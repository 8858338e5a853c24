package transformertest

import (
	"fmt"
	"math/rand/v2"

	"github.com/paraphrase/paraphrase/text/transformer/internal/safetensors"
)

// tensorNames are the names that the transformers library gives to a type's tensors.
type tensorNames struct {
	prefix, pooler, attentionNorm string
	// attention has the queries, keys, values and output.
	attention [4]string
}

var namesByType = map[string]tensorNames{
	"bert":       {"bert.", "bert.pooler.dense", "output.LayerNorm", [4]string{"self.query", "self.key", "self.value", "output.dense"}},
	"mpnet":      {"mpnet.", "classifier.dense", "LayerNorm", [4]string{"attn.q", "attn.k", "attn.v", "attn.o"}},
	"deberta-v2": {"deberta.", "pooler.dense", "output.LayerNorm", [4]string{"self.query_proj", "self.key_proj", "self.value_proj", "output.dense"}},
}

// Values are uniform within these distances of their centres. A layer then gives
// outputs of about the size of its inputs.
const pieceSpread, positionSpread, weightSpread = 1, 0.5, 0.1875

func (m Model) tensors(names tensorNames, pieces int) []safetensors.Array {
	g := generator{random: rand.NewPCG(m.Seed, 0)}
	prefix := ""
	if len(m.Labels) > 0 {
		prefix = names.prefix
		g.affine(names.pooler, Dimensions, Dimensions)
		g.affine("classifier", int64(len(m.Labels)), Dimensions)
	}

	g.add(prefix+"embeddings.word_embeddings.weight", 0, pieceSpread, int64(pieces), Dimensions)
	g.norm(prefix + "embeddings.LayerNorm")
	switch m.Type {
	case "bert":
		g.add(prefix+"embeddings.position_embeddings.weight", 0, positionSpread, positions, Dimensions)
		g.add(prefix+"embeddings.token_type_embeddings.weight", 0, positionSpread, 2, Dimensions)
	case "mpnet":
		g.add(prefix+"embeddings.position_embeddings.weight", 0, positionSpread, positions, Dimensions)
		g.add(prefix+"encoder.relative_attention_bias.weight", 0, pieceSpread, mpnetBuckets, heads)
	default:
		g.add(prefix+"encoder.rel_embeddings.weight", 0, positionSpread, 2*debertaBuckets, Dimensions)
		g.norm(prefix + "encoder.LayerNorm")
	}

	for i := range layers {
		layer := fmt.Sprintf("%sencoder.layer.%d.", prefix, i)
		for _, name := range names.attention {
			g.affine(layer+"attention."+name, Dimensions, Dimensions)
		}
		g.norm(layer + "attention." + names.attentionNorm)
		g.affine(layer+"intermediate.dense", innerWidth, Dimensions)
		g.affine(layer+"output.dense", Dimensions, innerWidth)
		g.norm(layer + "output.LayerNorm")
	}
	return g.arrays
}

// A generator collects random tensors.
type generator struct {
	random *rand.PCG
	arrays []safetensors.Array
}

// add draws from a grid so coarse that the arithmetic is exact, and every processor
// writes the same file.
func (g *generator) add(name string, centre, spread float32, shape ...int64) {
	const gridBits = 16
	size := int64(1)
	for _, extent := range shape {
		size *= extent
	}
	values := make([]float32, size)
	for i := range values {
		unit := float32(g.random.Uint64()>>(64-gridBits))/(1<<(gridBits-1)) - 1
		values[i] = centre + spread*unit
	}
	g.arrays = append(g.arrays, safetensors.Array{Name: name, Shape: shape, Values: values})
}

func (g *generator) affine(name string, outputs, inputs int64) {
	g.add(name+".weight", 0, weightSpread, outputs, inputs)
	g.add(name+".bias", 0, weightSpread, outputs)
}

func (g *generator) norm(name string) {
	g.add(name+".weight", 1, weightSpread, Dimensions)
	g.add(name+".bias", 0, weightSpread, Dimensions)
}
