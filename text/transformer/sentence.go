package transformer

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// sentenceConfig is what sentence-transformers adds to a model to make an encoder of it.
type sentenceConfig struct {
	pooling   Pooling
	normalize bool
	lowercase bool
	prefix    string
}

// readSentenceConfig reads the folder's settings, and puts the caller's in their place.
func readSentenceConfig(f folder, s Settings) (sentenceConfig, error) {
	var (
		modules []struct{ Path, Type string }
		input   struct {
			Lowercase bool `json:"do_lower_case"`
		}
		prompts struct {
			Prompts map[string]string
			Default string `json:"default_prompt_name"`
		}
	)
	err := cmp.Or(
		readOptionalJSON(f, modulesFile, &modules),
		readOptionalJSON(f, sentenceConfigFile, &input),
		readOptionalJSON(f, promptsFile, &prompts),
	)
	if err != nil {
		return sentenceConfig{}, err
	}

	c := sentenceConfig{
		pooling: PoolMean, lowercase: input.Lowercase,
		prefix: cmp.Or(s.Prefix, prompts.Prompts[prompts.Default]),
	}
	for _, module := range modules {
		kind := module.Type[strings.LastIndexByte(module.Type, '.')+1:]
		switch {
		case kind == "Transformer" && module.Path == "":
		case kind == "Pooling" && filepath.IsLocal(module.Path):
			if err := c.readPooling(f, path.Join(module.Path, configFile), s.Pooling != ""); err != nil {
				return c, err
			}
		case kind == "Normalize":
			c.normalize = true
		default:
			return c, f.blame(modulesFile, fmt.Errorf("the module %.80q in the folder %.80q is %w", module.Type, module.Path, ErrUnsupported))
		}
	}
	c.pooling = cmp.Or(s.Pooling, c.pooling)
	return c, nil
}

// readPooling reads a pooling module. Its mode need not be known if the caller has chosen another.
func (c *sentenceConfig) readPooling(f folder, name string, overridden bool) error {
	file := struct {
		// Newer files name their modes, and older ones have a switch for each.
		Modes        stringList `json:"pooling_mode"`
		First        bool       `json:"pooling_mode_cls_token"`
		Mean         bool       `json:"pooling_mode_mean_tokens"`
		Max          bool       `json:"pooling_mode_max_tokens"`
		RootMean     bool       `json:"pooling_mode_mean_sqrt_len_tokens"`
		WeightedMean bool       `json:"pooling_mode_weightedmean_tokens"`
		Last         bool       `json:"pooling_mode_lasttoken"`
		PoolsPrefix  bool       `json:"include_prompt"`
	}{PoolsPrefix: true}
	if _, err := readJSON(f, name, &file); err != nil {
		return err
	}

	if len(file.Modes) == 0 {
		for _, mode := range []struct {
			name string
			on   bool
		}{
			{"cls", file.First}, {"mean", file.Mean}, {"max", file.Max},
			{"mean_sqrt_len_tokens", file.RootMean}, {"weightedmean", file.WeightedMean}, {"lasttoken", file.Last},
		} {
			if mode.on {
				file.Modes = append(file.Modes, mode.name)
			}
		}
	}
	c.pooling = Pooling(strings.Join(file.Modes, "+"))

	if !c.pooling.known() && !overridden {
		return f.blame(name, fmt.Errorf("the pooling %.80q is %w; mean, cls and max are", c.pooling, ErrUnsupported))
	}
	if !file.PoolsPrefix && c.prefix != "" {
		return f.blame(name, fmt.Errorf("a prefix with include_prompt false is %w", ErrUnsupported))
	}
	return nil
}

// readMaxLength returns the length that the folder's optional files give, but no more than limit.
func readMaxLength(f folder, limit int) (int, error) {
	// A tokenizer with no limit of its own says 1e30.
	var file struct {
		Sentence  float64 `json:"max_seq_length"`
		Tokenizer float64 `json:"model_max_length"`
	}
	for _, name := range []string{sentenceConfigFile, tokenizerConfigFile} {
		if err := readOptionalJSON(f, name, &file); err != nil {
			return 0, err
		}
		if length := cmp.Or(file.Sentence, file.Tokenizer); length >= 1 {
			return int(min(length, float64(limit))), nil
		}
	}
	return limit, nil
}
