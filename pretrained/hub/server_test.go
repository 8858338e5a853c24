package hub_test

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/paraphrase/paraphrase/pretrained/hub"
)

const (
	modelName   = "owner/model"
	modelFolder = "models--owner--model"
	commit      = "0123456789abcdef0123456789abcdef01234567"
	weightsPath = "model.safetensors"
)

var contents = map[string][]byte{
	"config.json":           []byte(`{"model_type": "bert"}`),
	"1_Pooling/config.json": []byte(`{}`),
	"empty":                 {},
	weightsPath:             bytes.Repeat([]byte("0123456789abcdefg"), 20_000),
}

var weightsHash = fmt.Sprintf("%x", sha256.Sum256(contents[weightsPath]))

func wholeModel() hub.Model {
	return hub.Model{Name: modelName, Files: []hub.File{
		{Path: "config.json"}, {Path: weightsPath}, {Path: "empty"},
		{Path: "1_Pooling/config.json", Optional: true}, {Path: "absent.json", Optional: true},
	}}
}

func weightsOnly(hash string) hub.Model {
	return hub.Model{Name: modelName, Revision: commit, Files: []hub.File{{Path: weightsPath, SHA256: hash}}}
}

// A fakeHub answers as the real one does: it serves small files itself, and redirects
// for the weights to a store on another port.
type fakeHub struct {
	hub, store *httptest.Server
	settings   hub.Settings

	mu        sync.Mutex
	head      string // the commit that main is at
	requests  []request
	intercept func(w http.ResponseWriter, r *http.Request, atStore bool) (handled bool)
}

type request struct {
	atStore                     bool
	method, part, authorization string
}

// newFakeHub also clears the environment, so that nothing of the user's is read or sent.
func newFakeHub(t *testing.T) *fakeHub {
	t.Helper()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if upper := strings.ToUpper(name); strings.HasPrefix(upper, "HF_") || strings.HasPrefix(upper, "HUGGING") || strings.HasSuffix(upper, "_PROXY") || upper == "TRANSFORMERS_OFFLINE" {
			t.Setenv(name, "")
		}
	}
	f := &fakeHub{head: commit}
	f.store = httptest.NewServer(f.handler(true)) // Before the hub starts, since that reads it.
	f.hub = httptest.NewServer(f.handler(false))
	t.Cleanup(f.hub.Close)
	t.Cleanup(f.store.Close)
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_ENDPOINT", f.hub.URL)
	f.settings = hub.Settings{Cache: t.TempDir()}
	return f
}

func (f *fakeHub) handler(atStore bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		f.requests = append(f.requests, request{atStore, r.Method, r.Header.Get("Range"), r.Header.Get("Authorization")})
		intercept, head := f.intercept, f.head
		f.mu.Unlock()

		switch {
		case intercept != nil && intercept(w, r, atStore):
		case atStore:
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(contents[weightsPath]))
		default:
			f.resolve(w, r, head)
		}
	}
}

func (f *fakeHub) resolve(w http.ResponseWriter, r *http.Request, head string) {
	rest, isModel := strings.CutPrefix(r.URL.Path, "/"+modelName+"/resolve/")
	revision, path, _ := strings.Cut(rest, "/")
	content, isFile := contents[path]
	if revision == "main" {
		revision = head
	}

	switch {
	case !isModel:
		w.WriteHeader(http.StatusUnauthorized)
	case revision != commit && revision != head:
		w.Header().Set("X-Error-Code", "RevisionNotFound")
		w.WriteHeader(http.StatusNotFound)
	case !isFile:
		w.Header().Set("X-Error-Code", "EntryNotFound")
		w.WriteHeader(http.StatusNotFound)
	case path == weightsPath:
		w.Header().Set("X-Repo-Commit", revision)
		w.Header().Set("X-Linked-Etag", strconv.Quote(weightsHash))
		w.Header().Set("X-Linked-Size", strconv.Itoa(len(content)))
		http.Redirect(w, r, f.store.URL+"/blob?signature=secret", http.StatusFound)
	default:
		w.Header().Set("X-Repo-Commit", revision)
		w.Header().Set("ETag", strconv.Quote(gitHash(content)))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func gitHash(content []byte) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}

func (f *fakeHub) setIntercept(intercept func(w http.ResponseWriter, r *http.Request, atStore bool) bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.intercept = intercept
}

// atStore has the store answer in its own way.
func (f *fakeHub) atStore(serve http.HandlerFunc) {
	f.setIntercept(func(w http.ResponseWriter, r *http.Request, atStore bool) bool {
		if atStore {
			serve(w, r)
		}
		return atStore
	})
}

// disconnect makes every connection fail.
func (f *fakeHub) disconnect() {
	f.setIntercept(func(http.ResponseWriter, *http.Request, bool) bool { panic(http.ErrAbortHandler) })
}

// takeRequests returns the requests since it was last called.
func (f *fakeHub) takeRequests() []request {
	f.mu.Lock()
	defer f.mu.Unlock()
	requests := f.requests
	f.requests = nil
	return requests
}

// takeDownloads returns the Range header of each request to the store.
func (f *fakeHub) takeDownloads() (parts []string) {
	for _, r := range f.takeRequests() {
		if r.atStore {
			parts = append(parts, r.part)
		}
	}
	return parts
}

// sendSome sends up to so many bytes of what was asked for, and promises the rest.
func sendSome(w http.ResponseWriter, r *http.Request, size int) {
	whole := httptest.NewRecorder()
	http.ServeContent(whole, r, "", time.Time{}, bytes.NewReader(contents[weightsPath]))
	for name, values := range whole.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(whole.Code)
	_, _ = w.Write(whole.Body.Next(size))
	_ = http.NewResponseController(w).Flush()
}

// fetch fetches a model, and checks its files.
func (f *fakeHub) fetch(t *testing.T, m hub.Model) string {
	t.Helper()
	dir, err := hub.Fetch(t.Context(), m, f.settings)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range m.Files {
		want, exists := contents[file.Path]
		if got, err := os.ReadFile(filepath.Join(dir, file.Path)); exists != (err == nil) || !bytes.Equal(got, want) {
			t.Fatalf("%s has %d bytes (%v), want %d", file.Path, len(got), err, len(want))
		}
	}
	return dir
}

// files lists the files under a folder.
func files(t *testing.T, root string) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// checkNothingLooksComplete checks that the weights are neither a blob nor in a snapshot.
func (f *fakeHub) checkNothingLooksComplete(t *testing.T) {
	t.Helper()
	for _, path := range files(t, f.settings.Cache) {
		if strings.HasSuffix(path, weightsHash) || strings.HasSuffix(path, weightsPath) || strings.HasSuffix(path, "refs/main") {
			t.Errorf("%s is in the cache", path)
		}
	}
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}
