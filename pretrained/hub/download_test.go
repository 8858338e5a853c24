package hub_test

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/paraphrase/paraphrase/pretrained/hub"
)

func TestACutDownloadIsResumed(t *testing.T) {
	f := newFakeHub(t)
	f.settings.Attempts = 2 // Failures that get further do not count.
	f.atStore(func(w http.ResponseWriter, r *http.Request) { sendSome(w, r, 100_000) })
	f.fetch(t, weightsOnly(""))
	if got, want := f.takeDownloads(), []string{"", "bytes=100000-", "bytes=200000-", "bytes=300000-"}; !slices.Equal(got, want) {
		t.Errorf("got the requests %q, want %q", got, want)
	}
}

func TestASilentDownloadIsResumed(t *testing.T) {
	f := newFakeHub(t)
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.2")
	f.atStore(func(w http.ResponseWriter, r *http.Request) {
		sendSome(w, r, 200_000)
		<-r.Context().Done()
	})
	f.fetch(t, weightsOnly(""))
}

func TestAPartFromAnEarlierRun(t *testing.T) {
	weights := contents[weightsPath]
	for name, c := range map[string]struct {
		part         []byte
		cannotResume bool
		want         []string
	}{
		"sound":      {part: weights[:1000], want: []string{"bytes=1000-"}},
		"whole":      {part: weights},
		"damaged":    {part: make([]byte, 1000), want: []string{"bytes=1000-", ""}},
		"too long":   {part: slices.Concat(weights, weights), want: []string{""}},
		"old server": {part: weights[:1000], cannotResume: true, want: []string{"bytes=1000-"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFakeHub(t)
			if c.cannotResume {
				f.atStore(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(weights) })
			}
			write(t, filepath.Join(f.settings.Cache, modelFolder, "blobs", weightsHash+".incomplete"), c.part)
			f.fetch(t, weightsOnly(""))
			if got := f.takeDownloads(); !slices.Equal(got, c.want) {
				t.Errorf("got the requests %q, want %q", got, c.want)
			}
		})
	}
}

func TestABusyHubIsAskedAgain(t *testing.T) {
	f := newFakeHub(t)
	var count atomic.Int64
	f.setIntercept(func(w http.ResponseWriter, _ *http.Request, atStore bool) bool {
		if atStore {
			return false
		}
		status := []int{http.StatusOK, http.StatusServiceUnavailable, http.StatusTooManyRequests}[count.Add(1)%3]
		if status != http.StatusOK {
			w.WriteHeader(status)
		}
		return status != http.StatusOK
	})
	f.fetch(t, wholeModel())
}

func TestFailuresLeaveNothingThatLooksComplete(t *testing.T) {
	size := len(contents[weightsPath])
	for name, c := range map[string]struct {
		serve     http.HandlerFunc
		want      error
		downloads int
	}{
		"no network":    {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, hub.ErrUnreachable, 5},
		"server error":  {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }, hub.ErrUnreachable, 5},
		"always short":  {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) }, hub.ErrUnreachable, 5},
		"wrong content": {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, size)) }, hub.ErrMismatch, 1},
		"too much":      {func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 50*size)) }, hub.ErrMismatch, 1},
		"wrong part":    {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusPartialContent) }, hub.ErrMismatch, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFakeHub(t)
			f.atStore(c.serve)
			_, err := hub.Fetch(t.Context(), wholeModel(), f.settings)
			if !errors.Is(err, c.want) || !strings.Contains(err.Error(), weightsPath) || strings.Contains(err.Error(), "secret") {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if got := len(f.takeDownloads()); got != c.downloads {
				t.Errorf("got %d attempts, want %d", got, c.downloads)
			}
			f.checkNothingLooksComplete(t)

			f.setIntercept(nil)
			f.fetch(t, wholeModel())
		})
	}
}

func TestHashesAndSizesAreChecked(t *testing.T) {
	f := newFakeHub(t)
	other := strings.Repeat("0", 64)
	small := hub.Model{Name: modelName, Files: []hub.File{{Path: "config.json", SHA256: other}}}
	for _, m := range []hub.Model{weightsOnly(other), small} {
		if _, err := hub.Fetch(t.Context(), m, f.settings); !errors.Is(err, hub.ErrMismatch) {
			t.Errorf("%s with another hash: got %v", m.Files[0].Path, err)
		}
	}

	limited := f.settings
	limited.MaxFileBytes = 1000
	if _, err := hub.Fetch(t.Context(), wholeModel(), limited); err == nil || !strings.Contains(err.Error(), "MaxFileBytes") {
		t.Errorf("beyond the limit: got %v", err)
	}
	if parts := f.takeDownloads(); len(parts) > 0 {
		t.Errorf("the weights were downloaded %d times", len(parts))
	}

	// A small file that is not pinned still has Git's hash.
	f.setIntercept(func(w http.ResponseWriter, r *http.Request, _ bool) bool {
		if r.Method == http.MethodGet {
			_, _ = w.Write(make([]byte, len(contents["config.json"])))
		}
		return r.Method == http.MethodGet
	})
	small.Files[0].SHA256 = ""
	if _, err := hub.Fetch(t.Context(), small, f.settings); !errors.Is(err, hub.ErrMismatch) {
		t.Errorf("a changed config: got %v", err)
	}
}

func TestCancellingKeepsThePart(t *testing.T) {
	f := newFakeHub(t)
	f.atStore(func(w http.ResponseWriter, r *http.Request) {
		sendSome(w, r, 1000)
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := f.settings
	s.Timeout = time.Hour
	s.Progress = func(file string, done, _ int64) {
		if file == weightsPath && done == 1000 {
			cancel()
		}
	}
	if _, err := hub.Fetch(ctx, wholeModel(), s); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	f.checkNothingLooksComplete(t)

	f.setIntercept(nil)
	f.fetch(t, wholeModel())
	if got, want := f.takeDownloads(), []string{"", "bytes=1000-"}; !slices.Equal(got, want) {
		t.Errorf("got the requests %q, want %q", got, want)
	}
}
