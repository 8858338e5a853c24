package transformer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/subword"
	"github.com/paraphrase/paraphrase/text/transformer/internal/safetensors"
)

// A model is what an encoder and a classifier have in common.
type model struct {
	settings  Settings
	identity  text.Identity
	tokenizer *subword.Tokenizer
	network   *network
	// maxLength is the length of the longest sequence, and room what its markers leave of that.
	maxLength, room int

	weights   *os.File
	scratches sync.Pool
}

// A task is what a model is loaded for.
type task struct {
	// texts is the number of texts in a sequence.
	texts int
	// meaning lists the settings on which the outputs depend. It enters the model's
	// hash, so its form must never change.
	meaning string
	// readHead reads the tensors that follow the network. It may be nil.
	readHead func(*loader) error
}

// load opens the model in a folder. If it fails, it leaves nothing open.
func (m *model) load(f folder, s Settings, t task) (err error) {
	m.settings = s
	c, arch, configText, err := readConfig(f)
	if err != nil {
		return err
	}
	if err := m.chooseLength(f, c.Positions-arch.firstPosition); err != nil {
		return err
	}
	tokenizerText, err := f.readText(tokenizerFile, maxTokenizerBytes)
	if err != nil {
		return err
	}

	var size int64
	m.weights, size, err = f.open(weightsFile)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			m.weights.Close()
		}
	}()

	// A large tokenizer takes as long to read as the weights, so both are read at once.
	var (
		group        sync.WaitGroup
		tokenizerErr error
	)
	group.Go(func() { tokenizerErr = m.readTokenizer(tokenizerText, c, t.texts) })
	digest := sha256.New()
	fmt.Fprintf(digest, "%s length=%d config=%x tokenizer=%x", t.meaning, m.maxLength, sha256.Sum256(configText), sha256.Sum256(tokenizerText))
	l := &loader{config: c, arch: arch, settings: s, maxLength: m.maxLength, path: f.path(weightsFile), checksums: map[string]uint32{}}
	weightsErr := m.readWeights(l, size, t, digest)
	group.Wait()
	if tokenizerErr != nil {
		return f.blame(tokenizerFile, tokenizerErr)
	}
	if weightsErr != nil {
		return f.blame(weightsFile, weightsErr)
	}

	absolute, err := filepath.Abs(string(f))
	if err != nil {
		return fmt.Errorf("transformer: %w", err)
	}
	m.identity = text.Identity{Name: cmp.Or(s.Name, filepath.Base(absolute)), Hash: hex.EncodeToString(digest.Sum(nil))}
	return nil
}

// chooseLength sets maxLength, for a model that has so many positions.
func (m *model) chooseLength(f folder, positions int) (err error) {
	positions = min(positions, maxPositions)
	if positions <= 0 {
		return f.blame(configFile, errors.New("max_position_embeddings leaves no room for text"))
	}
	if m.settings.MaxLength > positions {
		return fmt.Errorf("transformer: MaxLength is %d, and the model in %s takes at most %d", m.settings.MaxLength, f, positions)
	}
	m.maxLength = m.settings.MaxLength
	if m.maxLength == 0 {
		m.maxLength, err = readMaxLength(f, positions)
	}
	return err
}

// readTokenizer also checks that the network has an embedding for all that it can give.
func (m *model) readTokenizer(source []byte, c *config, texts int) (err error) {
	m.tokenizer, err = subword.Read(bytes.NewReader(source))
	if err != nil {
		return err
	}
	if m.tokenizer.Len() > c.Vocabulary {
		return fmt.Errorf("it has %d pieces, and the vocab_size of %s is %d", m.tokenizer.Len(), configFile, c.Vocabulary)
	}

	sample := m.tokenizer.Frame(nil, slices.Repeat([][]subword.Piece{{{}}}, texts)...)
	for _, position := range sample {
		if c.Types > 0 && position.Type >= c.Types {
			return fmt.Errorf("it gives the type %d, and the type_vocab_size of %s is %d", position.Type, configFile, c.Types)
		}
	}
	markers := len(sample) - texts
	if markers == 0 {
		return fmt.Errorf("a post_processor that adds no markers is %w", ErrUnsupported)
	}
	m.room = m.maxLength - markers
	if m.room < texts {
		return fmt.Errorf("its %d markers leave no room for text in a length of %d", markers, m.maxLength)
	}
	return nil
}

// readWeights sets the network, and adds to digest a CRC-32C of each tensor and of each
// piece's embedding. That tells apart models that differ by training or by damage, at a
// tenth of the cost of SHA-256 over the file. It is no guard against forgery.
func (m *model) readWeights(l *loader, size int64, t task, digest hash.Hash) (err error) {
	l.file, err = safetensors.Open(m.weights, size)
	if err != nil {
		return err
	}
	m.network, err = l.network()
	if err == nil && t.readHead != nil {
		err = t.readHead(l)
	}
	if err != nil {
		return err
	}

	for _, name := range slices.Sorted(maps.Keys(l.checksums)) {
		fmt.Fprintf(digest, " %s=%08x", name, l.checksums[name])
	}
	return binary.Write(digest, binary.LittleEndian, m.network.embeddings.pieces.checksums)
}

// errNotFinite is the error for an output that damaged weights have made useless.
func (m *model) errNotFinite() error {
	return fmt.Errorf("transformer: %s: the weights give a result that is not a finite number", m.weights.Name())
}

// frame returns the sequence for the pieces of one text or two.
func (m *model) frame(texts ...[]subword.Piece) sequence {
	length := m.maxLength - m.room
	for _, pieces := range texts {
		length += len(pieces)
	}
	return m.tokenizer.Frame(make(sequence, 0, length), texts...)
}

// split returns a text's pieces, in the memory of buffer if it is large enough.
func (m *model) split(buffer []subword.Piece, input string) []subword.Piece {
	const bytesPerPiece = 3 // a low guess, which spares most growing
	return m.tokenizer.Append(slices.Grow(buffer[:0], len(input)/bytesPerPiece), input)
}
