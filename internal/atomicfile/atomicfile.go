// Package atomicfile replaces a file all at once or not at all.
//
// It stands in for github.com/google/renameio, which does not run on Windows, and
// github.com/natefinch/atomic. Neither syncs the folder or keeps a file's owner.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	bufferBytes = 64 << 10
	// maxLinks is the number of symbolic links that Linux follows in one path.
	maxLinks = 40
	// A rename that finds the file in use is tried so many times, this far apart. That
	// outlasts a virus scanner's look at it, and keeps an interruption prompt.
	renameTries = 16
	renamePause = 50 * time.Millisecond
)

// Write has fill write to a temporary file beside path, syncs it, renames it to path and
// syncs the folder. After a failure in any step but the last, an existing file is intact
// and the temporary one is gone.
//
// A replaced file keeps its permissions and, as far as the process may give them, its
// owner and group; other hard links to it keep the old content. A read-only file is
// refused. A symbolic link is followed, even to a file that does not exist yet. A device,
// a pipe or an open descriptor such as /dev/stdout is written directly.
func Write(path string, fill func(io.Writer) error) error {
	t, err := locate(path)
	if err != nil {
		return err
	}
	if t.direct {
		return t.writeDirectly(fill)
	}
	return t.replace(fill)
}

// Check returns the error that [Write] would give before it wrote anything.
func Check(path string) error {
	t, err := locate(path)
	if err != nil || t.direct {
		return err
	}

	probe, err := t.createTemporary()
	if err != nil {
		return err
	}
	return t.failure(errors.Join(probe.Close(), os.Remove(probe.Name())))
}

// A target is the file that a path leads to.
type target struct {
	given    string      // the caller's path, which errors name
	path     string      // with no link in it, but for that of a descriptor
	existing fs.FileInfo // nil if there is no file yet
	direct   bool        // it cannot be replaced, only written to
}

func locate(path string) (*target, error) {
	t := &target{given: path, path: path}
	for range maxLinks {
		// Split does not clean the path, which would be wrong for ".." after a link.
		folder, name := filepath.Split(t.path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return nil, t.failure(fmt.Errorf("cannot write in its folder: %w", cause(err)))
		}
		t.path = filepath.Join(folder, name)
		if holdsDescriptors(folder) {
			t.direct = true
			return t, nil
		}

		info, err := os.Lstat(t.path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return t, nil
		case err != nil:
			return nil, t.failure(err)
		case info.Mode()&fs.ModeSymlink == 0:
			return t, t.accept(info)
		}

		t.path, err = os.Readlink(t.path)
		if err != nil {
			return nil, t.failure(err)
		}
		if !filepath.IsAbs(t.path) {
			t.path = folder + string(filepath.Separator) + t.path
		}
	}
	return nil, t.failure(errors.New("too many levels of symbolic links"))
}

// accept takes note of the file that is there, unless it may not be written.
func (t *target) accept(info fs.FileInfo) error {
	t.existing, t.direct = info, !info.Mode().IsRegular()
	switch {
	case info.IsDir():
		return t.failure(errors.New("it is a folder"))
	case !t.direct && (info.Mode().Perm()&0o222 == 0 || !mayWrite(t.path)):
		// A rename asks only the folder's permission, and the superuser is never refused.
		return t.failure(fmt.Errorf("it is read-only: %w", fs.ErrPermission))
	}
	return nil
}

func (t *target) writeDirectly(fill func(io.Writer) error) error {
	file, err := openDirectly(t.path)
	if err != nil {
		return t.failure(err)
	}
	return errors.Join(t.fill(file, fill), t.failure(file.Close()))
}

func (t *target) replace(fill func(io.Writer) error) error {
	file, err := t.createTemporary()
	if err != nil {
		return err
	}

	err = t.complete(file, fill)
	if err == nil {
		err = t.failure(retry(func() error { return os.Rename(file.Name(), t.path) }, isInUse))
	}
	if err != nil {
		_ = os.Remove(file.Name()) // The first error is the one that matters.
		return err
	}
	return t.failure(syncFolder(filepath.Dir(t.path)))
}

// createTemporary makes a file beside the target that nobody else can read who could
// not read the target.
func (t *target) createTemporary() (*os.File, error) {
	permissions := fs.FileMode(0o666)
	if t.existing != nil {
		permissions = 0o600
	}

	name := filepath.Join(filepath.Dir(t.path), ".tmp-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return nil, t.failure(fmt.Errorf("cannot write in its folder: %w", cause(err)))
	}
	return file, nil
}

// complete makes the temporary file ready to take the target's place, and closes it.
func (t *target) complete(file *os.File, fill func(io.Writer) error) error {
	defer file.Close() // After a failure; a second Close does nothing.

	if t.existing != nil {
		copyOwner(file, t.existing)
		if err := file.Chmod(t.existing.Mode().Perm()); err != nil {
			return t.failure(err)
		}
	}
	if err := t.fill(file, fill); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return t.failure(err)
	}
	return t.failure(file.Close())
}

func (t *target) fill(file io.Writer, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(namedWriter{file, t}, bufferBytes)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// A namedWriter names the caller's path in its errors, before fill can wrap them.
type namedWriter struct {
	file io.Writer
	*target
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, w.failure(err)
}

// failure returns err as an error about the caller's path, or nil.
func (t *target) failure(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: t.given, Err: cause(err)}
}

// cause strips the names of files from an error of package os.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// retry repeats an action while it fails for a passing reason.
func retry(action func() error, isPassing func(error) bool) error {
	err := action()
	for tries := 1; err != nil && isPassing(err) && tries < renameTries; tries++ {
		time.Sleep(renamePause)
		err = action()
	}
	return err
}
