package static

import (
	"fmt"
	"io"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
)

var format = wire.Format{Kind: "static encoder", Version: 1}

// maxDim is far above the length of any teacher's vectors.
const maxDim = 1 << 16

// Save writes the encoder, in one byte for each value.
func (e *Encoder) Save(w io.Writer) error {
	var out wire.Encoder
	out.String(e.id.Name)
	out.String(e.id.Hash)
	e.encodeVectors(&out)
	return format.Write(w, &out)
}

func (e *Encoder) encodeVectors(out *wire.Encoder) {
	out.String(strings.Join(e.pieces, "\n"))
	out.Int(e.dim)
	out.Float32s(e.scales)
	out.Bytes(e.rows)
}

// Load reads one encoder that [Encoder.Save] wrote, and nothing after it.
func Load(r io.Reader) (*Encoder, error) { return decode(format.Read(r)) }

// Open is [Load] for a file in memory, which it keeps and which must not change.
func Open(data []byte) (*Encoder, error) { return decode(format.Open(data)) }

func decode(in *wire.Decoder, err error) (*Encoder, error) {
	if err != nil {
		return nil, fmt.Errorf("static: %w", err)
	}
	e := &Encoder{id: text.Identity{Name: in.String(), Hash: in.String()}}
	e.pieces, e.dim, e.scales, e.rows = strings.Split(in.String(), "\n"), in.Int(), in.Float32s(), in.Bytes()
	sound := 0 < e.dim && e.dim <= maxDim && len(e.scales) == len(e.pieces) && int64(len(e.rows)) == int64(len(e.pieces))*int64(e.dim)
	in.Check(sound, "the vectors do not match the pieces")
	if err := in.Finish(); err != nil {
		return nil, fmt.Errorf("static: %w", err)
	}
	if e.tokenizer, err = subword.NewWordPiece(e.pieces); err != nil {
		return nil, fmt.Errorf("static: %w", err)
	}
	return e, nil
}
