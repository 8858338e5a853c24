package transformer

import (
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/paraphrase/paraphrase/text/transformer/internal/safetensors"
)

// embeddings turn positions into the first layer's rows: the normalised sum of the
// embeddings of the piece, its type and its place.
type embeddings struct {
	pieces *pieceTable
	// types and places have no rows if the model lacks them.
	types, places matrix
	// firstPlace is the row of places at which a sequence starts.
	firstPlace int
	norm       layerNorm
}

// embed sets s.x.
func (e *embeddings) embed(s *scratch, sequences []sequence) error {
	rows, width := 0, len(e.norm.gain)
	for _, sequence := range sequences {
		rows += len(sequence)
	}
	s.x.reshape(rows, width, width)
	s.delta.reshape(rows, width, width)

	row := 0
	for _, sequence := range sequences {
		next := e.firstPlace
		for _, position := range sequence {
			if err := e.pieces.read(s.x.row(row), position.ID, &s.raw); err != nil {
				return err
			}

			// A model that starts beyond row 0 keeps the row before for its padding piece,
			// which a text can spell out.
			place := next
			if position.ID == e.firstPlace-1 {
				place = position.ID
			} else {
				next++
			}

			delta := s.delta.row(row)
			if e.places.rows > 0 {
				copy(delta, e.places.row(place))
			} else {
				clear(delta)
			}
			if e.types.rows > 0 {
				addScaled(delta, 1, e.types.row(position.Type))
			}
			row++
		}
	}
	e.norm.addTo(s.x, s.delta)
	return nil
}

// A pieceTable reads the pieces' embeddings from the weights file, as they are needed.
// It holds a checksum of each, so that a file that has changed since is never misread.
type pieceTable struct {
	path      string
	tensor    safetensors.Tensor
	checksums []uint32
}

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errChanged = errors.New("the file has changed since the model was loaded")
)

// scanBytes is how much of the table is read at a time to take its checksums. It fits
// a core's second cache.
const scanBytes = 256 << 10

func newPieceTable(path string, tensor safetensors.Tensor, width int) (*pieceTable, error) {
	t := &pieceTable{path, tensor, make([]uint32, tensor.Len/width)}
	rowBytes := width * tensor.ValueBytes
	batch := max(scanBytes/rowBytes, 1)
	raw := make([]byte, batch*rowBytes)

	for first := 0; first < len(t.checksums); first += batch {
		rows := min(batch, len(t.checksums)-first)
		if err := tensor.ReadRaw(raw[:rows*rowBytes], first*width); err != nil {
			return nil, err
		}
		for i := range rows {
			t.checksums[first+i] = crc32.Checksum(raw[i*rowBytes:][:rowBytes], castagnoli)
		}
	}
	return t, nil
}

// read sets dst to a piece's embedding, using raw as scratch.
func (t *pieceTable) read(dst []float32, id int, raw *[]byte) error {
	*raw = resize(*raw, len(dst)*t.tensor.ValueBytes)
	err := t.tensor.ReadRaw(*raw, id*len(dst))
	if err == nil && crc32.Checksum(*raw, castagnoli) != t.checksums[id] {
		err = errChanged
	}
	if err != nil {
		return fmt.Errorf("transformer: %s: %w", t.path, err)
	}
	t.tensor.Decode(dst, *raw)
	return nil
}
