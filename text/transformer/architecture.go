package transformer

import (
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// An architecture holds all that differs between the kinds of model.
type architecture struct {
	// prefix starts the names of the encoder's tensors, in a file that also has a head.
	prefix string
	// The names of a layer's attention tensors.
	query, key, value, mix, mixNorm string

	// epsilon and types are the defaults of layer_norm_eps and type_vocab_size.
	epsilon float32
	types   int
	// firstPosition is the row of the position embeddings that a sequence starts at.
	firstPosition int
	requirements  func(*config) []requirement
	// addRelative gives the layers their terms for the distance between two positions.
	// It is nil if there are none.
	addRelative func(l *loader, n *network) error

	// pooler names the layer between the first position's vector and a classifier's last
	// layer, and activate is its activation. It is empty if classifiers are not run.
	pooler   string
	activate func([]float32)
}

// architectures is keyed by the config's model_type.
var architectures = map[string]*architecture{
	// Devlin et al. 2019
	"bert": {
		prefix: "bert.",
		query:  "attention.self.query", key: "attention.self.key", value: "attention.self.value",
		mix: "attention.output.dense", mixNorm: "attention.output.LayerNorm",
		epsilon: 1e-12, types: 2,
		requirements: func(*config) []requirement { return nil },
		pooler:       "bert.pooler.dense", activate: tanh,
	},
	// Song et al. 2020
	"mpnet": {
		prefix: "mpnet.",
		query:  "attention.attn.q", key: "attention.attn.k", value: "attention.attn.v",
		mix: "attention.attn.o", mixNorm: "attention.LayerNorm",
		epsilon: 1e-12, firstPosition: mpnetPadding + 1,
		requirements: func(c *config) []requirement {
			return []requirement{{c.BiasBuckets == biasBuckets, "this relative_attention_num_buckets", fmt.Sprint(biasBuckets)}}
		},
		addRelative: addDistanceBias,
	},
	// He, Gao and Chen 2023. The third version kept the second's name.
	"deberta-v2": {
		prefix: "deberta.",
		query:  "attention.self.query_proj", key: "attention.self.key_proj", value: "attention.self.value_proj",
		mix: "attention.output.dense", mixNorm: "attention.output.LayerNorm",
		epsilon:      1e-7,
		requirements: debertaRequirements,
		addRelative:  addDisentangled,
		pooler:       "pooler.dense", activate: simd.GELU,
	},
}

// mpnetPadding is the number of MPNet's padding piece, and of its position.
const mpnetPadding = 1

// debertaRequirements admits the settings that all sizes of DeBERTa-v3 share.
func debertaRequirements(c *config) []requirement {
	hasBothTerms := slices.Equal(slices.Sorted(slices.Values(c.Terms)), []string{"c2p", "p2c"})
	return []requirement{
		{c.Relative, "this relative_attention", "true"},
		{c.SharesKey, "this share_att_key", "true"},
		{hasBothTerms, "this pos_att_type", "p2c and c2p"},
		{c.RelativeNorm == "layer_norm", "this norm_rel_ebd", "layer_norm"},
		{c.Convolution == 0, "a conv_kernel_size", "absent, as in DeBERTa-v3"},
		{c.PoolerActivation == "gelu", "this pooler_hidden_act", "gelu"},
		{
			c.Buckets >= 4 && c.Buckets <= maxExtent && c.Buckets/2 < c.maxDistance()-1,
			fmt.Sprint("a position_buckets of ", c.Buckets), "at least 4, and less than twice the longest distance",
		},
	}
}

func tanh(x []float32) {
	for i, value := range x {
		x[i] = float32(math.Tanh(float64(value)))
	}
}
