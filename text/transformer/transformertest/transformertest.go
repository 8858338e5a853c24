// Package transformertest writes tiny models with random weights, so that tests of
// code that uses package transformer need no download.
//
// A model takes half a megabyte and loads in milliseconds. Its outputs mean nothing,
// but they are the same on every run, and differ between texts. Its vocabulary spells
// any ASCII text, and has a few common English words.
package transformertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/paraphrase/paraphrase/text/transformer/internal/safetensors"
)

// Dimensions is the length of every model's vectors.
const Dimensions = 64

// The rest of a model's shape.
const (
	layers, heads, innerWidth = 2, 2, 128
	positions                 = 130
	defaultMaxLength          = 128
	mpnetBuckets              = 32
	debertaBuckets            = 16
)

// A Model says what to write. The zero value is a BERT encoder with mean pooling and
// vectors of norm 1.
type Model struct {
	// Type is "bert", which is the default, "mpnet" or "deberta-v2".
	Type string
	// Labels, if there are any, make it a classifier of pairs.
	Labels []string
	// MaxLength is the most positions that it reads at once, up to the default of 128.
	MaxLength int
	// Seed chooses the weights.
	Seed uint64
}

// Folder writes the model to a temporary folder of the test's, and returns its path.
// On Windows, close a model before the test ends, so that the folder can be removed.
func Folder(t testing.TB, m Model) string {
	t.Helper()
	dir := t.TempDir()
	if err := Write(dir, m); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Write writes the model's files to a folder, as a publisher would, creating it if need be.
func Write(dir string, m Model) error {
	m.Type = cmp.Or(m.Type, "bert")
	names, ok := namesByType[m.Type]
	if !ok {
		return fmt.Errorf("transformertest: there is no model of the type %q", m.Type)
	}
	tokenizer, pieces := m.tokenizer()
	weights, err := safetensors.Marshal(m.tensors(names, pieces))
	if err != nil {
		return err
	}

	length := strconv.Itoa(cmp.Or(m.MaxLength, defaultMaxLength))
	files := map[string]string{
		"config.json":           m.config(pieces),
		"tokenizer.json":        tokenizer,
		"model.safetensors":     string(weights),
		"tokenizer_config.json": `{"model_max_length": ` + length + `}`,
	}
	if len(m.Labels) == 0 {
		files["modules.json"] = modules
		files["1_Pooling/config.json"] = `{"pooling_mode_mean_tokens": true}`
		files["sentence_bert_config.json"] = `{"max_seq_length": ` + length + `, "do_lower_case": false}`
	}

	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}

const modules = `[
  {"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.Transformer"},
  {"idx": 1, "name": "1", "path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
  {"idx": 2, "name": "2", "path": "2_Normalize", "type": "sentence_transformers.models.Normalize"}
]`

func (m Model) config(pieces int) string {
	var own string
	switch m.Type {
	case "bert":
		own = `"type_vocab_size": 2`
	case "mpnet":
		own = fmt.Sprintf(`"layer_norm_eps": 1e-05, "relative_attention_num_buckets": %d`, mpnetBuckets)
	default:
		own = fmt.Sprintf(`"relative_attention": true, "share_att_key": true, "pos_att_type": ["p2c", "c2p"], "position_buckets": %d,
  "norm_rel_ebd": "layer_norm", "position_biased_input": false, "pooler_hidden_size": %d`, debertaBuckets, Dimensions)
	}

	if len(m.Labels) > 0 {
		labels := map[int]string{}
		for i, label := range m.Labels {
			labels[i] = label
		}
		own += `, "id2label": ` + marshal(labels)
	}
	return fmt.Sprintf(`{
  "model_type": %q, "vocab_size": %d, "hidden_size": %d, "num_hidden_layers": %d, "num_attention_heads": %d,
  "intermediate_size": %d, "hidden_act": "gelu", "max_position_embeddings": %d,
  %s
}`, m.Type, pieces, Dimensions, layers, heads, innerWidth, positions, own)
}

func marshal[T string | map[int]string](value T) string {
	data, _ := json.Marshal(value) // These types cannot fail.
	return string(data)
}
