//go:build linux || darwin

package hub_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/paraphrase/paraphrase/pretrained/hub"
)

// childVariable makes the test program fetch the model and exit. With the value
// fullDisk, it can write no file as large as the weights.
const childVariable, fullDisk = "PARAPHRASE_HUB_CHILD", "full"

func TestMain(m *testing.M) {
	role := os.Getenv(childVariable)
	if role == "" {
		os.Exit(m.Run())
	}

	var err error
	if role == fullDisk {
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: 100_000})
	}
	if err == nil {
		report := func(file string, done, _ int64) { fmt.Println(file, done) }
		_, err = hub.Fetch(context.Background(), wholeModel(), hub.Settings{Progress: report, Timeout: time.Minute})
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func (f *fakeHub) child(t *testing.T, role string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), childVariable+"="+role, "HF_HUB_CACHE="+f.settings.Cache)
	return child
}

func TestSeveralProcessesDownloadOnce(t *testing.T) {
	f := newFakeHub(t)
	f.setIntercept(func(_ http.ResponseWriter, _ *http.Request, atStore bool) bool {
		if atStore {
			time.Sleep(300 * time.Millisecond) // for the others to arrive
		}
		return false
	})
	children := []*exec.Cmd{f.child(t, "fetch"), f.child(t, "fetch")}
	for _, child := range children {
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
	}
	f.fetch(t, wholeModel())
	for _, child := range children {
		if err := child.Wait(); err != nil {
			t.Error(err)
		}
	}
	if parts := f.takeDownloads(); len(parts) != 1 {
		t.Errorf("the weights were downloaded %d times", len(parts))
	}
}

func TestAKilledDownloadIsResumed(t *testing.T) {
	f := newFakeHub(t)
	f.atStore(func(w http.ResponseWriter, r *http.Request) {
		sendSome(w, r, 1000)
		<-r.Context().Done()
	})
	child := f.child(t, "fetch")
	output, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(output); lines.Text() != weightsPath+" 1000"; {
		if !lines.Scan() {
			t.Fatal("the child ended early")
		}
	}

	// While it lives, others wait for its lock, and can give up.
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := hub.Fetch(ctx, wholeModel(), f.settings); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("while it is locked: got %v", err)
	}

	if err := child.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = child.Wait() // It reports the kill.
	f.checkNothingLooksComplete(t)

	f.setIntercept(nil)
	f.fetch(t, wholeModel())
	if got, want := f.takeDownloads(), []string{"", "bytes=1000-"}; !slices.Equal(got, want) {
		t.Errorf("got the requests %q, want %q", got, want)
	}
}

func TestAFullDisk(t *testing.T) {
	f := newFakeHub(t)
	output, err := f.child(t, fullDisk).Output()
	if err == nil || !strings.Contains(string(output), syscall.EFBIG.Error()) {
		t.Fatalf("got %v: %s", err, output)
	}
	f.checkNothingLooksComplete(t)
	if left := files(t, f.settings.Cache); slices.ContainsFunc(left, func(path string) bool { return strings.HasSuffix(path, ".incomplete") }) {
		t.Errorf("the room was not given back: %q", left)
	}
	f.fetch(t, wholeModel())
}
