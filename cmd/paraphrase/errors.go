package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/paraphrase/paraphrase"
)

// A usageError is a mistake in the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// flagError rewords an error of the flag package.
func flagError(err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	switch {
	case unknown && strings.Contains(name, " "), strings.HasPrefix(err.Error(), "bad flag syntax"):
		return usageError("put -- before a text that starts with a hyphen")
	case unknown:
		return usagef("there is no flag %s", name)
	}
	return usageError(err.Error())
}

// flagFor gives the flag behind each setting that the library's messages name.
var flagFor = map[string]string{
	"Encoding": "-encoding", "Delimiter": "-delimiter", "Quoting": "-quoting", "Header": "-header",
	"Columns": "-columns", "ExtraColumns": "-id", "LabelColumn": "-label",
	"Cutoff": "-cutoff", "Positive": "-positive", "Negative": "-negative", "First": "-vector-words",
	"MaxLineBytes": "-max-line-bytes", "MaxTokens": "-max-tokens", "MaxNodes": "-max-nodes", "MaxDepth": "-max-depth",
	"MaxDim": "-max-dim", "MaxBytes": "-max-bytes", "CacheBytes": "-cache-bytes", "MaxListBytes": "-max-text-bytes",
	"MaxDocumentBytes": "-max-document-bytes", "MaxSentences": "-max-sentences",
}

// jargon matches quoted text, which must be left alone, then the prefixes of the
// library's errors, then the names of its settings.
var jargon = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?:^| )(?:(?:paraphrase|corpus|wordvec|tree|kernel|learn|english|transformer|hub|pretrained|subword|part): )+|\b\w*Settings\.\w+|\b(?:Max[A-Z]\w+|CacheBytes)\b`)

// inFlags rewrites a message of the library for a user of the command.
func (s *session) inFlags(message string) string {
	return jargon.ReplaceAllStringFunc(message, func(match string) string {
		name := match[strings.LastIndexByte(match, '.')+1:]
		switch {
		case strings.HasPrefix(match, `"`):
			return match
		case strings.HasSuffix(match, ": "):
			return match[:len(match)-len(strings.TrimPrefix(match, " "))]
		case name == "Columns" && s.readsList():
			return "-column"
		case name == "ExtraColumns" && s.flags.Lookup("id") == nil:
			return "-group"
		case flagFor[name] != "":
			return flagFor[name]
		}
		return match
	})
}

// describe words an error, with the flag that mends it.
func (s *session) describe(err error) string {
	message := s.inFlags(err.Error())
	if errors.Is(err, paraphrase.ErrWrongVectors) {
		if s.vectorsFile == "" {
			return message + "; give their file with -vectors"
		}
		return message + "; give -vectors and -vector-words only as they were given to train"
	}
	if errors.Is(err, paraphrase.ErrWrongPretrained) {
		return message + "; -encoder and -entailment take a model's folder"
	}
	return message
}

// readsList reports whether the command reads single texts, and not pairs.
func (s *session) readsList() bool {
	takesPairs := s.flags.Lookup("label") != nil && !s.flags.isSet("group")
	return s.flags.Lookup("column") != nil && !takesPairs
}
