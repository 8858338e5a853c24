package hub_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/paraphrase/paraphrase/pretrained/hub"
)

func TestTheCacheHasPythonsLayout(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the layout depends on the right to make symbolic links")
	}
	f := newFakeHub(t)
	dir := f.fetch(t, wholeModel())

	want := []string{".no_exist/" + commit + "/absent.json", "refs/main"}
	for path, content := range contents {
		tag := gitHash(content)
		if path == weightsPath {
			tag = weightsHash
		}
		want = append(want, "blobs/"+tag, "snapshots/"+commit+"/"+path)
		link, _ := os.Readlink(filepath.Join(dir, path))
		if wantLink := strings.Repeat("../", 2+strings.Count(path, "/")) + "blobs/" + tag; link != wantLink {
			t.Errorf("%s links to %q, want %q", path, link, wantLink)
		}
	}
	got := files(t, filepath.Join(f.settings.Cache, modelFolder))
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q, want %q", got, want)
	}
	if ref, _ := os.ReadFile(filepath.Join(f.settings.Cache, modelFolder, "refs", "main")); string(ref) != commit {
		t.Errorf("main is at %q", ref)
	}
}

func TestACachedModelNeedsNoNetwork(t *testing.T) {
	f := newFakeHub(t)
	f.fetch(t, wholeModel())
	f.takeRequests()
	f.settings.Progress = func(string, int64, int64) { t.Error("progress without a download") }
	f.fetch(t, wholeModel())
	f.fetch(t, weightsOnly(weightsHash))
	if requests := f.takeRequests(); len(requests) > 0 {
		t.Errorf("it asked %v", requests)
	}
}

func TestAnotherProgramsCacheIsUsed(t *testing.T) {
	f := newFakeHub(t)
	folder := filepath.Join(f.settings.Cache, modelFolder)
	write(t, filepath.Join(folder, "refs", "main"), []byte(commit))
	for _, path := range []string{"config.json", "empty", weightsPath} {
		write(t, filepath.Join(folder, "snapshots", commit, path), contents[path])
	}

	// It does not say whether the optional files exist, which must not stop us.
	f.disconnect()
	if _, err := hub.Fetch(t.Context(), wholeModel(), f.settings); err != nil {
		t.Errorf("without a network: %v", err)
	}
	f.setIntercept(nil)
	f.fetch(t, wholeModel())
	if parts := f.takeDownloads(); len(parts) > 0 {
		t.Errorf("the weights were downloaded %d times", len(parts))
	}
}

func TestABranchMovesOnlyWhenAsked(t *testing.T) {
	f := newFakeHub(t)
	first := f.fetch(t, wholeModel())
	f.mu.Lock()
	f.head = strings.Repeat("f", 40)
	f.mu.Unlock()
	if f.fetch(t, wholeModel()) != first {
		t.Error("the branch moved unasked")
	}

	f.settings.Refresh = true
	moved := f.fetch(t, wholeModel())
	f.settings.Refresh = false
	if filepath.Base(moved) != strings.Repeat("f", 40) || f.fetch(t, wholeModel()) != moved {
		t.Errorf("after refreshing, the folder is %s", moved)
	}
	if parts := f.takeDownloads(); len(parts) != 1 && runtime.GOOS != "windows" {
		t.Errorf("the same weights were downloaded %d times", len(parts))
	}
}

func TestAPinnedFileThatIsDamagedIsFetchedAgain(t *testing.T) {
	f := newFakeHub(t)
	path := filepath.Join(f.fetch(t, weightsOnly(weightsHash)), weightsPath)
	write(t, path, make([]byte, len(contents[weightsPath])))
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	f.fetch(t, weightsOnly(weightsHash))
}

func TestProgress(t *testing.T) {
	f := newFakeHub(t)
	var reports []int64
	f.settings.Progress = func(file string, done, total int64) {
		if file != weightsPath || total != int64(len(contents[weightsPath])) {
			t.Errorf("a report of %s, with %d bytes", file, total)
		}
		reports = append(reports, done)
	}
	f.fetch(t, weightsOnly(""))
	if len(reports) < 3 || !slices.IsSorted(reports) || reports[0] != 0 || reports[len(reports)-1] != int64(len(contents[weightsPath])) {
		t.Errorf("got the reports %v", reports)
	}
}

func TestWhatTheHubLacks(t *testing.T) {
	f := newFakeHub(t)
	for want, change := range map[string]func(*hub.Model){
		"HF_TOKEN":       func(m *hub.Model) { m.Name = "owner/other" },
		"at v2":          func(m *hub.Model) { m.Revision = "v2" },
		"tokenizer.json": func(m *hub.Model) { m.Files = append(m.Files, hub.File{Path: "tokenizer.json"}) },
	} {
		m := wholeModel()
		change(&m)
		if _, err := hub.Fetch(t.Context(), m, f.settings); !errors.Is(err, hub.ErrNotFound) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	if left := files(t, f.settings.Cache); len(left) > 0 {
		t.Errorf("the cache has %q", left)
	}
}

func TestNoNameLeadsOutsideTheCache(t *testing.T) {
	f := newFakeHub(t)
	outer := f.settings.Cache
	f.settings.Cache = filepath.Join(outer, "a", "b", "c", "cache")
	for _, bad := range []string{"..", "../x", "a/../../x", "/x", `..\x`, "C:x", "a//b", "a\x00"} {
		for _, m := range []hub.Model{
			{Name: bad, Files: wholeModel().Files},
			{Name: modelName, Revision: bad, Files: wholeModel().Files},
			{Name: modelName, Files: []hub.File{{Path: bad}}},
			{Name: modelName, Files: []hub.File{{Path: "empty", SHA256: bad}}},
		} {
			if _, err := hub.Fetch(t.Context(), m, f.settings); err == nil || len(f.takeRequests()) > 0 {
				t.Errorf("%+v was not refused at once: %v", m, err)
			}
		}
	}

	for _, header := range []string{"ETag", "X-Repo-Commit"} {
		f.setIntercept(func(w http.ResponseWriter, _ *http.Request, _ bool) bool {
			w.Header().Set("ETag", "abc")
			w.Header().Set("X-Repo-Commit", commit)
			w.Header().Set(header, "../../../x")
			fmt.Fprint(w, "content")
			return true
		})
		if _, err := hub.Fetch(t.Context(), wholeModel(), f.settings); err == nil {
			t.Errorf("a path in %s was accepted", header)
		}
	}
	if left := files(t, outer); len(left) > 0 {
		t.Errorf("%q were written", left)
	}
}

func FuzzFetchStaysInTheCache(f *testing.F) {
	f.Add(modelName, "refs/pr/1", "a/b.json", `W/"abc"`, commit)
	f.Fuzz(func(t *testing.T, name, revision, path, tag, commit string) {
		outer := t.TempDir()
		answer := transport(func(w http.ResponseWriter) {
			w.Header().Set("ETag", tag)
			w.Header().Set("X-Repo-Commit", commit)
			w.Header().Set("Content-Length", "1")
			fmt.Fprint(w, "x")
		})
		s := hub.Settings{Cache: filepath.Join(outer, "1", "2", "3"), Endpoint: "http://localhost", Token: "none", Transport: answer, Attempts: 1}
		dir, err := hub.Fetch(t.Context(), hub.Model{Name: name, Revision: revision, Files: []hub.File{{Path: path}}}, s)
		if err == nil && !strings.HasPrefix(dir, s.Cache) {
			t.Errorf("the folder is %s", dir)
		}
		for _, written := range files(t, outer) {
			if !strings.HasPrefix(written, "1/2/3/models--") && !strings.HasPrefix(written, "1/2/3/.locks/models--") {
				t.Errorf("%s was written", written)
			}
		}
	})
}

// A transport answers every request itself, with no network.
type transport func(http.ResponseWriter)

func (answer transport) RoundTrip(*http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	answer(recorder)
	return recorder.Result(), nil
}
