package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFailureLeavesFileIntact(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "model")
	write := func(content string, failure error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, content)
			return errors.Join(err, failure)
		})
	}
	if err := write("first", nil); err != nil {
		t.Fatal(err)
	}
	full := errors.New("no space left")
	if err := write(strings.Repeat("x", 1<<20), full); !errors.Is(err, full) {
		t.Fatalf("got %v", err)
	}
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(folder)
	if string(content) != "first" || len(entries) != 1 {
		t.Fatalf("%d bytes in the file, %d files in the folder", len(content), len(entries))
	}
}

func TestErrorNamesTheCallersPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "model")
	if err := Write(path, func(io.Writer) error { return nil }); err == nil || !strings.Contains(err.Error(), path) {
		t.Fatalf("got %v", err)
	}
}

func writeString(path, content string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (error %v), want %q", path, got, err, want)
	}
}

func TestReadOnlyFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	check(t, os.WriteFile(path, []byte("precious"), 0o444))
	for _, err := range []error{Check(path), writeString(path, "new")} {
		if !errors.Is(err, fs.ErrPermission) {
			t.Errorf("got %v", err)
		}
	}
	holds(t, path, "precious")
}

func TestNoErrorNamesTheTemporaryFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	failedRename := Write(path, func(io.Writer) error { return os.Mkdir(path, 0o777) })

	broken := &target{given: path, path: path}
	file, err := broken.createTemporary()
	check(t, err, file.Close())
	failedWrite := broken.fill(file, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 2*bufferBytes))
		return fmt.Errorf("saving: %w", err)
	})

	for _, err := range []error{failedRename, failedWrite} {
		if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp-") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRenameIsRetriedOnlyWhileTheFileIsInUse(t *testing.T) {
	inUse, other := errors.New("in use"), errors.New("other")
	for _, c := range []struct {
		failures []error
		want     error
	}{{[]error{inUse, inUse, nil}, nil}, {[]error{inUse, other}, other}, {slices.Repeat([]error{inUse}, renameTries), inUse}} {
		tries := 0
		err := retry(func() error { tries++; return c.failures[tries-1] }, func(err error) bool { return errors.Is(err, inUse) })
		if !errors.Is(err, c.want) || tries != len(c.failures) {
			t.Errorf("%v: got %v after %d tries", c.failures, err, tries)
		}
	}
}
