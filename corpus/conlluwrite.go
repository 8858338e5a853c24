package corpus

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
)

// WriteCoNLLU writes the sentences of one text as a paragraph of CoNLL-U. Their
// identifiers are id-1, id-2 and so on, so each call for a file needs another id.
//
// XPOS is the token's Tag, UPOS is derived from it, and Chunk goes in MISC.
// Universal Dependencies allows a sentence one root, so do not join sentences
// before writing them.
func WriteCoNLLU(w io.Writer, id string, sentences ...text.Sentence) error {
	if id == "" || strings.ContainsFunc(id, unicode.IsSpace) {
		return fmt.Errorf("corpus: the identifier %q is empty or holds a space", id)
	}
	return writeRecords(w, sentences, func(out []byte, i int, s text.Sentence) ([]byte, error) {
		if err := s.Validate(); err != nil {
			return nil, err
		}
		if i == 0 {
			out = append(out, "# newpar\n"...)
		}
		out = fmt.Appendf(out, "# sent_id = %s-%d\n# text = ", id, i+1)
		for k, token := range s.Tokens {
			if out = append(out, conlluField(token.Form)...); k < len(s.Tokens)-1 && !touchesNext(s, k) {
				out = append(out, ' ')
			}
		}
		out = append(out, '\n')
		for k := range s.Tokens {
			out = appendCoNLLURow(out, s, k)
		}
		return out, nil
	})
}

// touchesNext reports whether no space follows token k in the text.
func touchesNext(s text.Sentence, k int) bool {
	token := s.Tokens[k]
	if token.Start == token.End || token.End == len(s.Text) {
		return false
	}
	if k+1 < len(s.Tokens) {
		return s.Tokens[k+1].Start == token.End
	}
	r, _ := utf8.DecodeRuneInString(s.Text[token.End:])
	return !unicode.IsSpace(r)
}

func appendCoNLLURow(out []byte, s text.Sentence, k int) []byte {
	token := s.Tokens[k]
	head := strconv.Itoa(token.Head)
	if token.Head == 0 && token.Relation == "" {
		head = ""
	}
	var misc []string
	if token.Chunk != "" {
		misc = append(misc, "Chunk="+token.Chunk)
	}
	if touchesNext(s, k) {
		misc = append(misc, "SpaceAfter=No")
	}
	out = strconv.AppendInt(out, int64(k+1), 10)
	for _, field := range []string{token.Form, token.Lemma, universalTag(token), token.Tag, "", head, token.Relation, "", strings.Join(misc, "|")} {
		out = append(append(out, '\t'), conlluField(field)...)
	}
	return append(out, '\n')
}

// conlluField puts a value on one line, or gives the underscore of an empty one.
func conlluField(value string) string {
	if strings.ContainsFunc(value, unicode.IsSpace) {
		value = strings.Join(strings.Fields(value), " ")
	}
	if value == "" {
		return "_"
	}
	return value
}
