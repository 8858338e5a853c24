package transformer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// Bounds on a config. Most sizes are then checked against the weights.
const (
	maxExtent = 1 << 24
	// maxPositions caps the length of a sequence, since attention's cost grows with its
	// square. Models of this family are trained on 512.
	maxPositions = 4096
)

// A config is what is read of config.json.
type config struct {
	ModelType    string            `json:"model_type"`
	Vocabulary   int               `json:"vocab_size"`
	Width        int               `json:"hidden_size"`
	Layers       int               `json:"num_hidden_layers"`
	Heads        int               `json:"num_attention_heads"`
	InnerWidth   int               `json:"intermediate_size"`
	Activation   string            `json:"hidden_act"`
	Epsilon      float32           `json:"layer_norm_eps"`
	Positions    int               `json:"max_position_embeddings"`
	Types        int               `json:"type_vocab_size"`
	PositionKind string            `json:"position_embedding_type"`
	IsDecoder    bool              `json:"is_decoder"`
	Labels       map[string]string `json:"id2label"`

	// MPNet
	BiasBuckets int `json:"relative_attention_num_buckets"`

	// DeBERTa
	Relative         bool       `json:"relative_attention"`
	SharesKey        bool       `json:"share_att_key"`
	Terms            stringList `json:"pos_att_type"`
	Buckets          int        `json:"position_buckets"`
	MaxDistance      int        `json:"max_relative_positions"`
	RelativeNorm     string     `json:"norm_rel_ebd"`
	AddsPositions    bool       `json:"position_biased_input"`
	Convolution      int        `json:"conv_kernel_size"`
	PoolerActivation string     `json:"pooler_hidden_act"`
}

// A stringList is a list of strings, which older files join with bars.
type stringList []string

var _ json.Unmarshaler = (*stringList)(nil)

func (l *stringList) UnmarshalJSON(data []byte) error {
	var joined string
	if json.Unmarshal(data, &joined) != nil {
		return json.Unmarshal(data, (*[]string)(l))
	}
	if joined != "" {
		*l = strings.Split(joined, "|")
	}
	return nil
}

// readConfig returns the model's config, its architecture and the file's text.
func readConfig(f folder) (*config, *architecture, []byte, error) {
	var kind struct {
		ModelType string `json:"model_type"`
	}
	source, err := readJSON(f, configFile, &kind)
	if err != nil {
		return nil, nil, nil, err
	}
	arch, ok := architectures[kind.ModelType]
	if !ok {
		err := fmt.Errorf("the model_type %.40q is %w; bert, mpnet and deberta-v2 are", kind.ModelType, ErrUnsupported)
		return nil, nil, nil, f.blame(configFile, err)
	}

	// What the file leaves out has the default of the transformers library.
	c := &config{
		Activation: "gelu", PoolerActivation: "gelu", PositionKind: "absolute", AddsPositions: true,
		Epsilon: arch.epsilon, Types: arch.types, BiasBuckets: biasBuckets,
	}
	if err := json.Unmarshal(source, c); err != nil {
		return nil, nil, nil, f.blame(configFile, err)
	}
	if err := c.check(arch); err != nil {
		return nil, nil, nil, f.blame(configFile, err)
	}
	return c, arch, source, nil
}

func (c *config) headWidth() int { return c.Width / c.Heads }

// A requirement is something that must hold of a setting for the model to be run.
type requirement struct {
	holds bool
	// setting says what the config has, and wanted what it should have.
	setting, wanted string
}

func (c *config) check(arch *architecture) error {
	for _, size := range []struct {
		name  string
		value int
	}{
		{"vocab_size", c.Vocabulary}, {"hidden_size", c.Width}, {"num_hidden_layers", c.Layers},
		{"num_attention_heads", c.Heads}, {"intermediate_size", c.InnerWidth}, {"max_position_embeddings", c.Positions},
	} {
		if size.value <= 0 || size.value > maxExtent {
			return fmt.Errorf("%s is missing, or is not from 1 to %d", size.name, maxExtent)
		}
	}
	if c.Epsilon <= 0 || c.Types < 0 {
		return errors.New("layer_norm_eps is not positive, or type_vocab_size is negative")
	}

	blocks := fmt.Sprint("a multiple of ", simd.BlockSize)
	requirements := []requirement{
		{c.Activation == "gelu", fmt.Sprintf("the hidden_act %.40q", c.Activation), "gelu"},
		{c.PositionKind == "absolute", fmt.Sprintf("the position_embedding_type %.40q", c.PositionKind), "absolute"},
		{!c.IsDecoder, "is_decoder", "false"},
		{c.Width%simd.BlockSize == 0, fmt.Sprint("a hidden_size of ", c.Width), blocks},
		{c.InnerWidth%simd.BlockSize == 0, fmt.Sprint("an intermediate_size of ", c.InnerWidth), blocks},
		{
			c.Width%(c.Heads*simd.StripWidth) == 0, fmt.Sprintf("a hidden_size of %d with %d heads", c.Width, c.Heads),
			fmt.Sprintf("a multiple of %d for each head", simd.StripWidth),
		},
	}
	for _, r := range slices.Concat(requirements, arch.requirements(c)) {
		if !r.holds {
			return fmt.Errorf("%s is %w; it must be %s", r.setting, ErrUnsupported, r.wanted)
		}
	}
	return nil
}

// labelNames returns the names of a classifier's outputs. A config that names none has two.
func (c *config) labelNames() ([]string, error) {
	if len(c.Labels) == 0 {
		return []string{"LABEL_0", "LABEL_1"}, nil
	}
	names := make([]string, len(c.Labels))
	for i := range names {
		name, ok := c.Labels[strconv.Itoa(i)]
		if !ok {
			return nil, fmt.Errorf("id2label has %d labels, but none numbered %d", len(names), i)
		}
		names[i] = name
	}
	return names, nil
}
