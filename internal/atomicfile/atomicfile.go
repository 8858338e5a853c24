// Package atomicfile replaces a file all at once or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write has fill write to a temporary file beside path, syncs it and renames it
// to path. After any failure an existing file is intact and the temporary one is
// gone. A replaced file keeps its permissions, a symbolic link is followed, and
// a device or pipe is written directly.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fillBuffered(device, fill), device.Close())
	}
	temporary := filepath.Join(filepath.Dir(path), ".tmp-"+rand.Text())
	if err = create(temporary, existing, fill); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // It may never have been created.
		if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
			failure.Path = path
		}
	}
	return err
}

func create(path string, like fs.FileInfo, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		err = file.Chmod(like.Mode().Perm())
	}
	if err == nil {
		err = fillBuffered(file, fill)
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func fillBuffered(w io.Writer, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
