package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// wordSpaceFields is the number of fields in a line of a KeLP word space.
const wordSpaceFields = 4

// ReadWordSpace reads word vectors in KeLP's layout, or in any that [wordvec.Read]
// knows. A line of KeLP's has four fields with tabs between them: a key such as
// dog::n, two that are ignored, and the components with commas between them. As in
// KeLP, a line without a tab is passed over.
func ReadWordSpace(r io.Reader, s wordvec.Settings) (*wordvec.Vectors, error) {
	v, err := readWordSpace(r, s)
	if err != nil {
		return nil, fmt.Errorf("corpus: %w", err)
	}
	return v, nil
}

func readWordSpace(r io.Reader, s wordvec.Settings) (*wordvec.Vectors, error) {
	in, err := textio.Unpack(r)
	if err != nil {
		return nil, err
	}
	head, err := in.Peek(in.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !isWordSpace(head) {
		return wordvec.Read(in, s)
	}
	lines, err := textio.NewLines(in, textio.Options{MaxLineBytes: cmp.Or(s.MaxLineBytes, 1<<20), Settings: "Settings"})
	if err != nil {
		return nil, err
	}
	return wordvec.Read(&wordSpace{lines: lines}, s)
}

// isWordSpace looks at the first two lines, since the first may be a header.
func isWordSpace(head []byte) bool {
	lines := bytes.SplitN(head, []byte("\n"), 3)
	for _, l := range lines[:min(len(lines), 2)] {
		fields := bytes.Split(l, []byte("\t"))
		if len(fields) == wordSpaceFields && bytes.Contains(fields[wordSpaceFields-1], []byte(",")) {
			return true
		}
	}
	return false
}

// A wordSpace rewrites KeLP's layout as GloVe's, line for line.
type wordSpace struct {
	lines   *textio.Lines
	pending bytes.Buffer
}

func (w *wordSpace) Read(p []byte) (int, error) {
	if w.pending.Len() == 0 {
		l, err := w.lines.NextBytes()
		if err != nil {
			return 0, err
		}
		fields := bytes.Split(bytes.TrimRight(l, "\t ,"), []byte("\t"))
		if len(fields) == wordSpaceFields {
			w.pending.Write(fields[0])
			w.pending.WriteByte('\t')
			w.pending.Write(bytes.ReplaceAll(fields[wordSpaceFields-1], []byte(","), []byte(" ")))
		} else if len(fields) > 1 {
			return 0, fmt.Errorf("line %d: it has %d fields, and a KeLP word space has %d", w.lines.Number(), len(fields), wordSpaceFields)
		}
		w.pending.WriteByte('\n')
	}
	return w.pending.Read(p)
}
