package transformertest

import (
	"fmt"
	"strings"
)

// The markers stand in this order, since MPNet's padding must be number 1.
var markers = []string{"[CLS]", "[PAD]", "[SEP]", "[UNK]"}

var (
	words   = strings.Fields("the an is was are not of to in on and it he she you my how do can what cat dog car buy bought query")
	endings = strings.Fields("ing ed er ly")
)

// tokenizer returns the tokenizer.json, and the number of its pieces. DeBERTa has a
// Unigram model, and the others WordPiece.
func (m Model) tokenizer() (file string, pieces int) {
	isUnigram := m.Type == "deberta-v2"
	var entries []string
	add := func(wordPiece, unigram string) {
		if isUnigram {
			entries = append(entries, fmt.Sprintf("[%s, -1.0]", marshal(unigram)))
		} else {
			entries = append(entries, fmt.Sprintf("%s: %d", marshal(wordPiece), len(entries)))
		}
	}

	var added []string
	for id, marker := range markers {
		add(marker, marker)
		added = append(added, fmt.Sprintf(`{"id": %d, "content": %q, "special": true, "normalized": false, "single_word": false, "lstrip": false, "rstrip": false}`, id, marker))
	}
	add("[MASK]", "▁")
	for char := '!'; char <= '~'; char++ {
		add(string(char), "▁"+string(char))
		add("##"+string(char), string(char))
	}
	for _, word := range words {
		add(word, "▁"+word)
	}
	for _, ending := range endings {
		add("##"+ending, ending)
	}

	stages := `"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": null, "lowercase": true},
  "pre_tokenizer": {"type": "BertPreTokenizer"},
  "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": {%s}}`
	if isUnigram {
		stages = `"normalizer": {"type": "Strip", "strip_left": true, "strip_right": true},
  "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": true},
  "model": {"type": "Unigram", "unk_id": 3, "vocab": [%s]}`
	}
	return fmt.Sprintf(`{
  "version": "1.0",
  "added_tokens": [%s],
  "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 0], "sep": ["[SEP]", 2]},
  `+stages+`
}`, strings.Join(added, ", "), strings.Join(entries, ", ")), len(entries)
}
