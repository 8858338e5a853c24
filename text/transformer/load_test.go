package transformer_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

const weights = "model.safetensors"

func TestAMissingFileIsNamed(t *testing.T) {
	required, _ := transformer.Files()
	for _, name := range append(required, "1_Pooling/config.json") {
		dir := transformertest.Folder(t, transformertest.Model{})
		os.Remove(filepath.Join(dir, name))
		_, err := transformer.LoadEncoder(dir, transformer.Settings{})
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), filepath.Join(dir, name)) {
			t.Errorf("without %s: got %v", name, err)
		}
	}
}

func TestABadFileIsNamed(t *testing.T) {
	for _, c := range []struct {
		modelType, file string
		change          func([]byte) []byte
		want            string
		unsupported     bool
	}{
		{"bert", "config.json", replacing(`"bert"`, `"gpt2"`), `config.json: the model_type "gpt2"`, true},
		{"bert", "config.json", replacing(`"gelu"`, `"relu"`), `"relu"`, true},
		{"bert", "config.json", replacing(`"hidden_size": 64`, `"hidden_size": 312`), "312", true},
		{"bert", "config.json", replacing(`heads": 2`, `heads": 8`), "8 heads", true},
		{"bert", "config.json", replacing(`{`, `{"position_embedding_type": "relative_key",`), "relative_key", true},
		{"deberta-v2", "config.json", replacing(`{`, `{"conv_kernel_size": 3,`), "conv_kernel_size", true},
		{"deberta-v2", "config.json", replacing(`"p2c", `, ``), "pos_att_type", true},
		{"bert", "modules.json", replacing("models.Normalize", "models.Dense"), `modules.json: the module "sentence_transformers.models.Dense"`, true},
		{"bert", "modules.json", replacing("1_Pooling", "../1_Pooling"), "../1_Pooling", true},
		{"bert", "1_Pooling/config.json", replacing("{", `{"pooling_mode_max_tokens": true,`), "mean+max", true},
		{"bert", "tokenizer.json", replacing("WordPiece", "BPE"), `tokenizer.json: subword: the model "BPE"`, true},

		{"bert", "config.json", content("<html>"), "config.json: invalid character", false},
		{"bert", "config.json", content(strings.Repeat(" ", 9<<20)), "the limit is", false},
		{"bert", "config.json", replacing(`heads": 2`, `heads": 0`), "num_attention_heads", false},
		{"bert", "config.json", replacing(`layers": 2`, `layers": 9000000`), `no tensor "encoder.layer.2.`, false},
		{"bert", "config.json", replacing(`"hidden_size": 64`, `"hidden_size": 6400000`), "has the shape [64 64]", false},
		{"bert", "config.json", replacing(`"vocab_size": `, `"vocab_size": 9000`), "word_embeddings", false},
		{"bert", "config.json", replacing(`"vocab_size": 2`, `"vocab_size": 1`), "vocab_size", false},
		{"deberta-v2", "config.json", replacing(`"position_buckets": 16`, `"position_buckets": 32`), "rel_embeddings", false},
		{"bert", "sentence_bert_config.json", replacing("128", "2"), "no room", false},
		{"bert", weights, func(data []byte) []byte { return data[:len(data)-1] }, "model.safetensors: the file is cut short", false},
		{"bert", weights, content("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull", false},
		{"bert", weights, func(data []byte) []byte { return append(data[:len(data)-2], 0xff, 0xff) }, "not a number", false},
	} {
		dir := transformertest.Folder(t, transformertest.Model{Type: c.modelType})
		edit(t, dir, c.file, c.change)
		_, err := transformer.LoadEncoder(dir, transformer.Settings{})
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, transformer.ErrUnsupported) != c.unsupported {
			t.Errorf("got %v, want an error about %s", err, c.want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	dir := transformertest.Folder(t, transformertest.Model{})
	for want, s := range map[string]transformer.Settings{
		"Workers":     {Workers: -1},
		"at most 130": {MaxLength: 131},
		`"median"`:    {Pooling: "median"},
		"prefix's":    {Prefix: "a b c ", MaxLength: 5},
		"UTF-8":       {Prefix: "\xff"},
	} {
		if _, err := transformer.LoadEncoder(dir, s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestWhatIsNotAClassifier(t *testing.T) {
	for want, model := range map[string]transformertest.Model{"not a classifier": {}, `"mpnet"`: {Type: "mpnet", Labels: labels}} {
		if _, err := transformer.LoadClassifier(transformertest.Folder(t, model), transformer.Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	if got := tinyClassifier(t, "bert", transformer.Settings{}).Labels(); !slices.Equal(got, labels) {
		t.Errorf("got the labels %q", got)
	}
}

// damageEmbeddings makes each piece's embedding, which is the file's first tensor, not a number.
func damageEmbeddings(data []byte) []byte {
	start := bytes.Index(data, []byte("}}")) + 2
	copy(data[start:], bytes.Repeat([]byte{0xff}, 100*4*transformertest.Dimensions))
	return data
}

func TestEmbeddingsAreNeverMisread(t *testing.T) {
	dir := transformertest.Folder(t, transformertest.Model{})
	before := encoderIn(t, dir, transformer.Settings{})
	edit(t, dir, weights, damageEmbeddings)
	after, closed := encoderIn(t, dir, transformer.Settings{}), encoderIn(t, dir, transformer.Settings{})
	closed.Close()

	for want, e := range map[string]*transformer.Encoder{"has changed": before, "not a finite number": after, "closed": closed} {
		if _, err := e.Process(t.Context(), []string{"a"}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), weights) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

func TestIdentity(t *testing.T) {
	load := func(s transformer.Settings, file string, change func([]byte) []byte) string {
		dir := transformertest.Folder(t, transformertest.Model{})
		if change != nil {
			edit(t, dir, file, change)
		}
		id := encoderIn(t, dir, s).Identity()
		if want := map[bool]string{true: filepath.Base(dir), false: s.Name}[s.Name == ""]; id.Name != want {
			t.Errorf("got the name %q, want %q", id.Name, want)
		}
		return id.Hash
	}

	// Saved models record the hash, so the way it is made must never change.
	const want = "fa24be66a9777fe2cf4605e761b897543796a5f37255fd21cc894342513270ef"
	asOnWindows := func(data []byte) []byte { return []byte("\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n")) }
	for _, got := range []string{
		load(transformer.Settings{}, "", nil),
		load(transformer.Settings{Name: "a/b", Float32: true, Workers: 1, OmitPieces: true, MaxBytes: 9, Pooling: transformer.PoolMean, MaxLength: 128}, "", nil),
		load(transformer.Settings{}, "config.json", asOnWindows),
		load(transformer.Settings{}, "tokenizer.json", asOnWindows),
	} {
		if got != want {
			t.Errorf("got the hash %s", got)
		}
	}

	others := []string{
		want,
		load(transformer.Settings{Prefix: "a"}, "", nil),
		load(transformer.Settings{Pooling: transformer.PoolMax}, "", nil),
		load(transformer.Settings{MaxLength: 100}, "", nil),
		load(transformer.Settings{Truncate: true}, "", nil),
		load(transformer.Settings{}, "modules.json", content("[]")),
		load(transformer.Settings{}, "config.json", replacing("{", `{"layer_norm_eps": 0.1,`)),
		load(transformer.Settings{}, "tokenizer.json", replacing("cat", "cot")),
		load(transformer.Settings{}, weights, damageEmbeddings),
		load(transformer.Settings{}, weights, func(data []byte) []byte { data[len(data)-4]++; return data }),
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(others))); len(distinct) != len(others) {
		t.Errorf("a change of meaning kept the hash: %q", others)
	}
}

// FuzzFolder changes one file of a model. It must be refused, or work.
func FuzzFolder(f *testing.F) {
	names := []string{"config.json", "modules.json", "1_Pooling/config.json", "sentence_bert_config.json", "config_sentence_transformers.json", "tokenizer.json"}
	var dirs []string
	for kind, modelType := range modelTypes {
		dirs = append(dirs, transformertest.Folder(f, transformertest.Model{Type: modelType}))
		edit(f, dirs[kind], names[4], content(`{"prompts": {"q": "a: "}, "default_prompt_name": "q"}`))
		for file, name := range names {
			f.Add(uint8(kind), uint8(file), must(os.ReadFile(filepath.Join(dirs[kind], name)))(f))
		}
	}

	f.Fuzz(func(t *testing.T, kind, file uint8, data []byte) {
		dir, name := dirs[int(kind)%len(dirs)], names[int(file)%len(names)]
		original := must(os.ReadFile(filepath.Join(dir, name)))(t)
		edit(t, dir, name, content(string(data)))
		defer edit(t, dir, name, content(string(original)))

		e, err := transformer.LoadEncoder(dir, transformer.Settings{})
		if err != nil {
			return
		}
		defer e.Close()
		const input = "The cat [PAD] is 中 walking."
		for _, piece := range encode(t, e, input).Pieces {
			if piece.Start > piece.End || piece.End > len(input) || len(piece.Vector) != e.Dimensions() {
				t.Errorf("got a piece from %d to %d, with %d dimensions", piece.Start, piece.End, len(piece.Vector))
			}
		}
	})
}
