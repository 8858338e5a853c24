package transformer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// The files of a model.
const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"

	tokenizerConfigFile = "tokenizer_config.json"
	modulesFile         = "modules.json"
	sentenceConfigFile  = "sentence_bert_config.json"
	promptsFile         = "config_sentence_transformers.json"
	usualPoolingFile    = "1_Pooling/config.json"
)

// Files lists the files that are read from a model's folder, with slashes in their
// paths. The optional ones give the model's length and, for an encoder, its pooling,
// normalising and prompt.
func Files() (required, optional []string) {
	return []string{configFile, tokenizerFile, weightsFile},
		[]string{tokenizerConfigFile, modulesFile, sentenceConfigFile, promptsFile, usualPoolingFile}
}

// Limits on the sizes of files, far above those of published ones.
const (
	maxSettingsBytes  = 8 << 20
	maxTokenizerBytes = 128 << 20
)

// A folder is the path of a model's folder.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// blame returns an error that names the file in which err was found.
func (f folder) blame(name string, err error) error {
	return fmt.Errorf("transformer: %s: %w", f.path(name), err)
}

// open opens a regular file, and returns its size.
func (f folder) open(name string) (*os.File, int64, error) {
	info, err := os.Stat(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, f.blame(name, fs.ErrNotExist)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("transformer: %w", err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, f.blame(name, errors.New("not a regular file"))
	}
	file, err := os.Open(f.path(name))
	if err != nil {
		return nil, 0, fmt.Errorf("transformer: %w", err)
	}
	return file, info.Size(), nil
}

// readText returns a JSON file without what Windows may add to it: a byte order mark
// and carriage returns. Neither can be part of a value.
func (f folder) readText(name string, limit int64) ([]byte, error) {
	file, size, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > limit {
		return nil, f.blame(name, fmt.Errorf("it has %d bytes, and the limit is %d", size, limit))
	}

	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, f.blame(name, err)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), nil)
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), nil
}

// readJSON reads a file of settings over the defaults in dst, and returns its text.
func readJSON[T any](f folder, name string, dst *T) ([]byte, error) {
	data, err := f.readText(name, maxSettingsBytes)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, dst); err != nil {
		return nil, f.blame(name, err)
	}
	return data, nil
}

// readOptionalJSON is readJSON for a file that need not be there.
func readOptionalJSON[T any](f folder, name string, dst *T) error {
	if _, err := readJSON(f, name, dst); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
