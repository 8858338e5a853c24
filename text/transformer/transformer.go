// Package transformer runs pretrained models of the BERT family on the processor, in
// pure Go.
//
// [LoadEncoder] opens a sentence encoder, which gives a vector for a text and one for
// each of its pieces. [LoadClassifier] opens a model that reads two texts together,
// such as an entailment model or a reranker. Both take a folder just as it is
// published on a model hub; [Files] lists what they read. The architecture may be
// BERT (which includes MiniLM and E5), MPNet or DeBERTa-v3. Package pretrained opens
// models by name, and downloads them.
//
// By default the products of matrices are taken in 8-bit integers, which is several
// times as fast as float32 and changes a vector's direction very little. A result
// never depends on the other texts in a batch or on the number of workers, but it may
// differ slightly between kinds of processor.
//
// A model keeps its weights file open, and reads a piece's embedding only when a text
// has that piece. For most models that saves most of the memory.
package transformer

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

// ErrUnsupported is wrapped by the error for a sound model that needs an architecture,
// a tokenizer or a setting that this package lacks. A missing file gives an error
// that wraps [io/fs.ErrNotExist].
var ErrUnsupported = subword.ErrUnsupported

// DefaultMaxBytes is the default limit on the size of one text: about 170,000 words.
const DefaultMaxBytes = 1 << 20

// Settings say how to run a model. The zero value runs it as its publisher does,
// except that it is quantised and that an encoder drops no text.
type Settings struct {
	// Name is the model's name in its [text.Identity]: its name on the hub, if it has
	// one. The default is the name of the folder.
	Name string
	// Float32 keeps the weights and all arithmetic in float32. It takes nearly four
	// times as long and twice the memory, and agrees with PyTorch to 1e-4.
	Float32 bool
	// Workers is the most goroutines that one call of Process uses. The default is one
	// for each core. With 1, the call stays on the caller's goroutine.
	Workers int
	// MaxLength is the most positions that the model reads at once, markers included.
	// The default is what the folder says.
	MaxLength int
	// MaxBytes is the size above which a text is refused, with [text.ErrTooLong]. The
	// default is [DefaultMaxBytes].
	MaxBytes int

	// The remaining settings apply only to an encoder.

	// Prefix is put before each text, as E5 wants "query: " to be. The default is the
	// folder's default prompt, if it has one.
	Prefix string
	// Pooling makes the text's vector. The default is what the folder says, or the mean.
	Pooling Pooling
	// Truncate leaves out what lies beyond MaxLength, as sentence-transformers does.
	// By default a long text is encoded in windows.
	Truncate bool
	// OmitPieces leaves [text.Encoding.Pieces] empty, which saves their memory.
	OmitPieces bool
}

func (s Settings) check() error {
	if s.Workers < 0 || s.MaxLength < 0 || s.MaxBytes < 0 {
		return fmt.Errorf("transformer: Workers (%d), MaxLength (%d) and MaxBytes (%d) cannot be negative", s.Workers, s.MaxLength, s.MaxBytes)
	}
	if s.Pooling != "" && !s.Pooling.known() {
		return fmt.Errorf("transformer: the pooling %q is %w", s.Pooling, ErrUnsupported)
	}
	return nil
}

// checkText refuses a text that is too long or is not UTF-8. A blank one is allowed.
func (s Settings) checkText(input string) error {
	if limit := cmp.Or(s.MaxBytes, DefaultMaxBytes); len(input) > limit {
		return fmt.Errorf("%w: it has %d bytes, and MaxBytes is %d", text.ErrTooLong, len(input), limit)
	}
	if err := text.Check(input); errors.Is(err, text.ErrInvalidUTF8) {
		return err
	}
	return nil
}
