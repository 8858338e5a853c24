// Package wire is the binary encoding of every saved model.
//
// A saved value is an envelope around a payload. Integers are little-endian and
// checksums are CRC-32C:
//
//	magic     8 bytes   "PARAPHR\x1a"
//	kind      24 bytes  what the payload is, padded with zero bytes
//	version   4 bytes   of that kind's format, from 1
//	length    8 bytes   of the payload
//	checksum  4 bytes   of the 44 bytes above
//	payload
//	checksum  4 bytes   of the payload
//
// The header has its own checksum so that a damaged version is not mistaken for
// a newer one. Envelopes can follow one another in a stream, and can be nested:
// an Encoder is an io.Writer and a Decoder an io.Reader.
package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

const (
	magic        = "PARAPHR\x1a"
	kindSize     = 24
	versionAt    = len(magic) + kindSize
	lengthAt     = versionAt + 4
	checksumAt   = lengthAt + 8
	checksumSize = 4
	headerSize   = checksumAt + checksumSize
)

// Errors that reading an envelope wraps.
var (
	ErrDamaged = errors.New("the file is damaged")
	ErrNewer   = errors.New("the file was saved by a newer release")

	errTruncated = fmt.Errorf("%w: it is truncated", ErrDamaged)
	castagnoli   = crc32.MakeTable(crc32.Castagnoli)
)

// A Format is a kind of payload and its newest version.
type Format struct {
	Kind    string // at most 24 bytes, such as "linear SVM"
	Version int
	// MaxBytes limits the payload that Read accepts; 0 means no limit but the
	// bytes really present.
	MaxBytes int64
}

// Write puts e's payload in an envelope.
func (f Format) Write(w io.Writer, e *Encoder) error {
	if len(f.Kind) > kindSize {
		panic("wire: kind is too long")
	}
	header := make([]byte, headerSize)
	copy(header, magic+f.Kind)
	binary.LittleEndian.PutUint32(header[versionAt:], uint32(f.Version))
	binary.LittleEndian.PutUint64(header[lengthAt:], uint64(len(e.data)))
	copy(header[checksumAt:], checksum(header[:checksumAt]))
	for _, part := range [][]byte{header, e.data, checksum(e.data)} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Read consumes exactly one envelope and verifies it. Memory grows with the
// bytes that arrive, never with the size that the header claims.
func (f Format) Read(r io.Reader) (*Decoder, error) {
	header := make([]byte, headerSize)
	n, err := io.ReadFull(r, header)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	version, length, err := f.parseHeader(header[:n])
	if err != nil {
		return nil, err
	}
	if outer, nested := r.(*Decoder); nested {
		if length+checksumSize > int64(len(outer.data)) {
			return nil, errTruncated
		}
		return verify(outer.take(int(length+checksumSize)), version)
	}
	body, err := io.ReadAll(io.LimitReader(r, length+checksumSize))
	if err != nil {
		return nil, err
	}
	if int64(len(body)) < length+checksumSize {
		return nil, errTruncated
	}
	return verify(body, version)
}

// Open is Read for an envelope in memory. It copies nothing, so embedded data
// can be used in place.
func (f Format) Open(data []byte) (*Decoder, error) {
	return f.Read(&Decoder{data: data})
}

func (f Format) parseHeader(header []byte) (version int, length int64, err error) {
	if len(header) == 0 {
		return 0, 0, fmt.Errorf("%w: it is empty", ErrDamaged)
	}
	if n := min(len(header), len(magic)); string(header[:n]) != magic[:n] {
		return 0, 0, fmt.Errorf("not a saved %s, or %w: it lacks the format's signature", f.Kind, ErrDamaged)
	}
	if len(header) < headerSize {
		return 0, 0, errTruncated
	}
	if !bytes.Equal(header[checksumAt:], checksum(header[:checksumAt])) {
		return 0, 0, fmt.Errorf("%w: its header fails the checksum", ErrDamaged)
	}
	kind := string(bytes.TrimRight(header[len(magic):versionAt], "\x00"))
	saved := int64(binary.LittleEndian.Uint32(header[versionAt:]))
	claimed := binary.LittleEndian.Uint64(header[lengthAt:])
	switch {
	case kind != f.Kind:
		return 0, 0, fmt.Errorf("the file holds a saved %q, not a %q", kind, f.Kind)
	case saved > int64(f.Version):
		return 0, 0, fmt.Errorf("%w: its format version is %d, and this release reads up to %d", ErrNewer, saved, f.Version)
	case saved == 0:
		return 0, 0, fmt.Errorf("%w: its format version is 0", ErrDamaged)
	case f.MaxBytes > 0 && claimed > uint64(f.MaxBytes):
		return 0, 0, fmt.Errorf("the file claims %d bytes, above the limit of %d (MaxBytes)", claimed, f.MaxBytes)
	case claimed > math.MaxInt64-checksumSize:
		return 0, 0, fmt.Errorf("%w: it claims %d bytes", ErrDamaged, claimed)
	}
	return int(saved), int64(claimed), nil
}

func verify(body []byte, version int) (*Decoder, error) {
	end := len(body) - checksumSize
	if !bytes.Equal(body[end:], checksum(body[:end])) {
		return nil, fmt.Errorf("%w: its content fails the checksum", ErrDamaged)
	}
	return &Decoder{data: body[:end:end], version: version}, nil
}

func checksum(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.Checksum(data, castagnoli))
}
