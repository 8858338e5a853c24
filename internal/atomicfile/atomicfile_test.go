package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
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
