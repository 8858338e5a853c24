package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An outcome is what a run of the command left behind.
type outcome struct {
	stdout, stderr string
	status         int
}

// execute runs a command line in this process. Each of adjust may change the session first.
func execute(t *testing.T, stdin string, args []string, adjust ...func(*session)) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	s := newSession(t.Context(), strings.NewReader(stdin), &stdout, &stderr)
	for _, change := range adjust {
		change(s)
	}
	status := s.run(args)
	return outcome{stdout.String(), stderr.String(), status}
}

func onTerminal(s *session) { s.setTerminals(false, true, true) }

// succeed returns the output of a command line that must work.
func succeed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	o := execute(t, stdin, args)
	if o.status != 0 {
		t.Fatalf("%q: exit status %d: %s", args, o.status, o.stderr)
	}
	return o.stdout
}

func (o outcome) expect(t *testing.T, status int, messages ...string) {
	t.Helper()
	if o.status != status {
		t.Errorf("exit status %d, want %d; it said: %s", o.status, status, o.stderr)
	}
	contains(t, o.stderr, messages...)
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

// decode reads a JSON object from each line.
func decode[T any](t *testing.T, output string) (values []T) {
	t.Helper()
	for line := range strings.Lines(output) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		values = append(values, value)
	}
	return values
}

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

const pairHeader = "sentence1\tsentence2\tlabel\n"

// toyRows are 32 pairs made from templates; the even ones, from 0, are paraphrases.
var toyRows = func() string {
	people := strings.Fields("baker pilot farmer judge sailor dentist tailor poet")
	things := strings.Fields("ladder basket carpet lantern mirror wagon kettle bench")
	var rows strings.Builder
	for i, person := range people {
		first := fmt.Sprintf("The %s bought a %s.", person, things[i])
		fmt.Fprintf(&rows, "%s\tThe %s purchased a %s.\t1\n", first, person, things[i])
		fmt.Fprintf(&rows, "%s\tWhich %s did you lose?\t0\n", first, things[(i+3)%8])
		fmt.Fprintf(&rows, "%s\tA %s was bought by the %s.\t1\n", first, things[i], person)
		fmt.Fprintf(&rows, "%s\tOur %s never repairs old roofs.\t0\n", first, people[(i+5)%8])
	}
	return rows.String()
}()

// toyModel trains on toyRows, with any further flags, and returns the model's path.
func toyModel(t *testing.T, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "toy.model")
	succeed(t, pairHeader+toyRows, append([]string{"train", "-o", path}, flags...)...)
	return path
}
