package subword

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Bounds on the stages. Each may make a text longer, so their number is kept near
// that of published files, which have up to six.
const (
	maxStages       = 8
	maxPatternBytes = 256
	// maxGrowth bounds the product of the factors by which the Replace and Precompiled
	// stages can lengthen a text.
	maxGrowth = 1 << 10
)

// A stageSpec is the file's normalizer or pre_tokenizer, or one of a sequence of them.
type stageSpec struct {
	Type                       string
	Normalizers, PreTokenizers []stageSpec

	// BertNormalizer
	CleanText    bool  `json:"clean_text"`
	SpaceHan     bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool

	// Strip
	StripLeft  bool `json:"strip_left"`
	StripRight bool `json:"strip_right"`

	// Replace
	Pattern struct{ String, Regex string }
	Content string

	// Precompiled
	CharMap []byte `json:"precompiled_charsmap"`

	// Metaspace
	Replacement    string
	PrependScheme  string `json:"prepend_scheme"`
	AddPrefixSpace *bool  `json:"add_prefix_space"`
	Split          *bool
}

// flatten appends the stages in order, opening sequences.
func (s *stageSpec) flatten(stages []*stageSpec) []*stageSpec {
	if s.Type != "Sequence" {
		return append(stages, s)
	}
	members := slices.Concat(s.Normalizers, s.PreTokenizers)
	for i := range members {
		stages = members[i].flatten(stages)
	}
	return stages
}

// build returns what one makes of each stage. A nil spec has none.
func (s *stageSpec) build(one func(*stageSpec) (rewriter, error)) ([]rewriter, error) {
	if s == nil {
		return nil, nil
	}
	stages := s.flatten(nil)
	if len(stages) > maxStages {
		return nil, fmt.Errorf("a sequence has %d stages, and the limit is %d", len(stages), maxStages)
	}

	rewriters, growth := make([]rewriter, len(stages)), 1
	for i, stage := range stages {
		growth *= max(min(len(stage.Content), maxGrowth+1), 1)
		if len(stage.CharMap) > 0 {
			growth *= maxReplacementBytes
		}
		if growth > maxGrowth {
			return nil, fmt.Errorf("the stages could make a text more than %d times as long", maxGrowth)
		}
		r, err := one(stage)
		if err != nil {
			return nil, err
		}
		rewriters[i] = r
	}
	return rewriters, nil
}

func (s *stageSpec) normalizer() (rewriter, error) {
	switch s.Type {
	case "BertNormalizer":
		return bertNormalizer{s.CleanText, s.SpaceHan, valueOr(s.StripAccents, s.Lowercase), s.Lowercase}.rewrite, nil
	case "Lowercase":
		return bertNormalizer{lowercase: true}.rewrite, nil
	case "NFC":
		return inForm(norm.NFC), nil
	case "NFD":
		return inForm(norm.NFD), nil
	case "NFKC":
		return inForm(norm.NFKC), nil
	case "NFKD":
		return inForm(norm.NFKD), nil
	case "Strip":
		return trim(s.StripLeft, s.StripRight), nil
	case "Replace":
		pattern, err := compilePattern(s.Pattern.Regex + regexp.QuoteMeta(s.Pattern.String))
		if err != nil {
			return nil, err
		}
		return replace(pattern, []byte(s.Content)), nil
	case "Precompiled":
		m, err := newCharMap(s.CharMap)
		if err != nil {
			return nil, err
		}
		return m.rewrite, nil
	}
	return nil, fmt.Errorf("the normalizer %q is %w", s.Type, ErrUnsupported)
}

func (s *stageSpec) divider() (rewriter, error) {
	switch s.Type {
	case "BertPreTokenizer":
		return divideBERT, nil
	case "WhitespaceSplit":
		return divideAtSpaces, nil
	case "Metaspace":
		return s.metaspace()
	}
	return nil, fmt.Errorf("the pre_tokenizer %q is %w", s.Type, ErrUnsupported)
}

func (s *stageSpec) metaspace() (rewriter, error) {
	mark, size := utf8.DecodeRuneInString(s.Replacement)
	if size == 0 || size != len(s.Replacement) {
		return nil, errors.New("the pre_tokenizer's replacement is not one character")
	}

	m := metaspace{mark: mark, divides: valueOr(s.Split, true)}
	switch {
	case s.PrependScheme == "never" || !valueOr(s.AddPrefixSpace, true):
	case s.PrependScheme == "first":
		m.markFirst = true
	case s.PrependScheme == "always" || s.PrependScheme == "":
		m.markFirst, m.markLater = true, true
	default:
		return nil, fmt.Errorf("the prepend_scheme %q is %w", s.PrependScheme, ErrUnsupported)
	}
	return m.rewrite, nil
}

func valueOr(value *bool, otherwise bool) bool {
	if value == nil {
		return otherwise
	}
	return *value
}

// compilePattern compiles a regular expression written for Oniguruma, whose classes
// cover Unicode where Go's cover ASCII. It widens \s, and refuses the others.
func compilePattern(pattern string) (*regexp.Regexp, error) {
	const whiteSpace = `\s\v\x{85}\p{Z}`
	errPattern := fmt.Errorf("the normalizer's pattern %.60q is %w", pattern, ErrUnsupported)
	if len(pattern) > maxPatternBytes {
		return nil, errPattern
	}

	var out strings.Builder
	out.WriteString("(?m)")
	for at, inClass := 0, false; at < len(pattern); {
		token := pattern[at : at+1]
		if token == `\` {
			token = pattern[at:min(at+2, len(pattern))]
		}
		at += len(token)

		switch token {
		case `\S`, `\w`, `\W`, `\d`, `\D`, `\b`, `\B`:
			return nil, errPattern
		case `\s`:
			token = whiteSpace
			if !inClass {
				token = "[" + whiteSpace + "]"
			}
		case "[", "]":
			inClass = token == "["
		}
		out.WriteString(token)
	}
	compiled, err := regexp.Compile(out.String())
	if err != nil {
		return nil, errPattern
	}
	return compiled, nil
}
