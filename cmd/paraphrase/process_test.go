//go:build unix

package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const argumentsVariable = "PARAPHRASE_TEST_ARGUMENTS"

// TestAsProgram is the program, in a process that another test has started.
func TestAsProgram(t *testing.T) {
	arguments := os.Getenv(argumentsVariable)
	if arguments == "" {
		t.Skip("runs only for other tests")
	}
	os.Args = append(os.Args[:1], strings.Split(arguments, "\n")...)
	main()
}

// program returns a process that is killed if it hangs.
func program(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	process := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestAsProgram$")
	process.Env = append(os.Environ(), argumentsVariable+"="+strings.Join(args, "\n"))
	return process
}

func TestOutputToDevStdoutAppends(t *testing.T) {
	path := tempFile(t, "log", "earlier\n")
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()

	process := program(t, "gram", "-o", "/dev/stdout", tempFile(t, "trees", "(S a)\n"))
	process.Stdout = log
	if err := process.Run(); err != nil {
		t.Fatal(err)
	}
	if got, want := readFile(t, path), "earlier\n"+succeed(t, "(S a)\n", "gram"); got != want {
		t.Errorf("the log holds %q, want %q", got, want)
	}
}

func TestOneSignalStopsABlockedCommand(t *testing.T) {
	// With one FIFO for both, the reader and the writer would unblock each other.
	input, output := filepath.Join(t.TempDir(), "input"), filepath.Join(t.TempDir(), "output")
	if err := errors.Join(syscall.Mkfifo(input, 0o600), syscall.Mkfifo(output, 0o600)); err != nil {
		t.Fatal(err)
	}

	// Each input is in Windows-1252, whose note shows that the program has started.
	trees := strings.Repeat("(S caf\xe9)\n", 600)
	for name, args := range map[string][]string{
		"opening an input":       {"gram", "-kernel", "sptk", "-vectors", input},
		"opening an output":      {"gram", "-o", output},
		"writing to a full pipe": {"gram"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			process := program(t, args...)
			process.Stdin = strings.NewReader(trees)
			_, errOut := process.StdoutPipe() // Nothing reads it.
			notes, errNotes := process.StderrPipe()
			if err := errors.Join(errOut, errNotes, process.Start()); err != nil {
				t.Fatal(err)
			}
			if _, err := io.ReadFull(notes, make([]byte, 1)); err != nil {
				t.Fatal(err)
			}

			time.Sleep(500 * time.Millisecond) // for it to get as far as it can
			if err := process.Process.Signal(syscall.SIGTERM); err != nil {
				t.Fatal(err)
			}
			if err := process.Wait(); process.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("it ended with %v", err)
			}
		})
	}
}
