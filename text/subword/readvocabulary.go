package subword

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A vocabularySpec is the model's vocab: an object from spellings to numbers for
// WordPiece, and a list of spellings with their scores for Unigram. It is nearly all
// of the file, so it is scanned here, with no allocation for each piece.
type vocabularySpec struct {
	pieces []string
	scores []float64 // nil for WordPiece
}

var _ json.Unmarshaler = (*vocabularySpec)(nil)

var errVocabulary = errors.New("the vocabulary is not made of pieces and numbers")

// UnmarshalJSON is given valid JSON, so it need only check the kinds of the values.
func (s *vocabularySpec) UnmarshalJSON(data []byte) error {
	isList := data[0] == '['
	if !isList && data[0] != '{' {
		return errVocabulary
	}

	var (
		scan      = scanner{data[1:]}
		spellings strings.Builder
		ends      []int
		numbers   []float64
	)
	for scan.next() != ']' && scan.next() != '}' {
		spelling, number, ok := scan.entry(isList)
		if !ok {
			return fmt.Errorf("%w at entry %d", errVocabulary, len(ends))
		}
		if len(ends) == maxPieces {
			return fmt.Errorf("the vocabulary has more than %d pieces", maxPieces)
		}
		spellings.Write(spelling)
		ends, numbers = append(ends, spellings.Len()), append(numbers, number)
	}

	*s = vocabularySpec{pieces: make([]string, len(ends))}
	if isList {
		s.scores = numbers
	}
	all, start := spellings.String(), 0
	for i, end := range ends {
		id := i
		if !isList {
			id = int(numbers[i])
			if float64(id) != numbers[i] || id < 0 || id >= len(ends) || s.pieces[id] != "" {
				return fmt.Errorf("the vocabulary's %d pieces are not numbered from 0, each once: %.40q is %v", len(ends), all[start:end], numbers[i])
			}
		}
		s.pieces[id], start = all[start:end], end
	}
	return nil
}

// A scanner reads what remains of some valid JSON.
type scanner struct{ rest []byte }

// next skips white space and separators, and returns the byte after them.
func (s *scanner) next() byte {
	for i, b := range s.rest {
		if b > ' ' && b != ',' && b != ':' {
			s.rest = s.rest[i:]
			return b
		}
	}
	return 0
}

// accept passes over the next byte if it is b.
func (s *scanner) accept(b byte) bool {
	if s.next() != b {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// entry reads a string and a number, which may be in brackets.
func (s *scanner) entry(bracketed bool) (spelling []byte, number float64, ok bool) {
	if bracketed && !s.accept('[') {
		return nil, 0, false
	}
	spelling, ok = s.text()
	if !ok {
		return nil, 0, false
	}
	number, ok = s.number()
	return spelling, number, ok && (!bracketed || s.accept(']'))
}

func (s *scanner) text() ([]byte, bool) {
	if s.next() != '"' {
		return nil, false
	}
	end, escaped := 1, false
	for ; s.rest[end] != '"'; end++ {
		if s.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	quoted := s.rest[:end+1]
	s.rest = s.rest[end+1:]

	if !escaped {
		return quoted[1:end], utf8.Valid(quoted)
	}
	var text string
	err := json.Unmarshal(quoted, &text)
	return []byte(text), err == nil
}

func (s *scanner) number() (float64, bool) {
	s.next()
	end := max(slices.IndexFunc(s.rest, func(b byte) bool { return b <= ' ' || b == ',' || b == ']' || b == '}' }), 0)
	number, err := strconv.ParseFloat(string(s.rest[:end]), 64)
	s.rest = s.rest[end:]
	return number, err == nil
}
