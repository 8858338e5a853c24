// Package testenv supplies tests with corpora and ready-made sentences.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Data returns the path of a file in the folder named by PARAPHRASE_DATA. It
// skips the test if the variable is unset, and fails it if the file is missing.
func Data(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("PARAPHRASE_DATA")
	if folder == "" {
		t.Skip("PARAPHRASE_DATA is not set")
	}
	path := filepath.Join(folder, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}
