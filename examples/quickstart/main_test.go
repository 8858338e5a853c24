package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestVerdictsAndReason(t *testing.T) {
	out, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	stdout := os.Stdout
	os.Stdout = out
	main()
	os.Stdout = stdout

	got, err := os.ReadFile(out.Name())
	if err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`^.*automobile.*: true .*\n.*not buy.*: false .*\n  conflict: negation\n$`)
	if !want.Match(got) {
		t.Errorf("got\n%swant a match for %s", got, want)
	}
}
