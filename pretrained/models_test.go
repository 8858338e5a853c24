package pretrained_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

// serveFolder starts a hub on which every model has the folder's files, and returns the settings that use it.
func serveFolder(t *testing.T, dir string) pretrained.OpenSettings {
	t.Helper()
	t.Setenv("HF_HUB_OFFLINE", "0")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, rest, _ := strings.Cut(r.URL.Path, "/resolve/")
		revision, path, _ := strings.Cut(rest, "/")
		content, err := os.ReadFile(filepath.Join(dir, path))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if len(revision) != 40 {
			revision = strings.Repeat("a", 40)
		}
		w.Header().Set("X-Repo-Commit", revision)
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}))
	t.Cleanup(server.Close)
	return pretrained.OpenSettings{Hub: hub.Settings{Endpoint: server.URL, Cache: t.TempDir(), Token: "none"}}
}

func identityOfEncoder(t *testing.T, source string, s pretrained.OpenSettings) text.Identity {
	t.Helper()
	encoder, err := pretrained.OpenEncoder(t.Context(), source, s)
	if err != nil {
		t.Fatal(err)
	}
	defer encoder.Close()
	return encoder.Identity()
}

func TestANameAndAFolderGiveOneModel(t *testing.T) {
	dir := transformertest.Folder(t, transformertest.Model{Labels: []string{"no", "yes"}})
	s := serveFolder(t, dir)
	var downloaded bool
	s.Hub.Progress = func(string, int64, int64) { downloaded = true }

	want := identityOfEncoder(t, dir, s)
	if downloaded || want.Name != filepath.Base(dir) {
		t.Errorf("the folder gave %v; downloaded is %t", want, downloaded)
	}
	for _, name := range []string{"owner/model", "owner/model@v2"} {
		if got := identityOfEncoder(t, name, s); got.Name != name || got.Hash != want.Hash || !downloaded {
			t.Errorf("%s gave %v, want the hash of %v; downloaded is %t", name, got, want, downloaded)
		}
	}

	s.Hub.Offline = true
	classifier, err := pretrained.OpenClassifier(t.Context(), "owner/model", s)
	if err != nil {
		t.Fatal(err)
	}
	defer classifier.Close()
	if got := fmt.Sprint(classifier.Identity().Name, classifier.Labels()); got != "owner/model[no yes]" {
		t.Errorf("got %s", got)
	}
}

func TestE5GetsItsPrefix(t *testing.T) {
	plain, named := transformertest.Folder(t, transformertest.Model{}), filepath.Join(t.TempDir(), "e5-small-v2")
	if err := transformertest.Write(named, transformertest.Model{}); err != nil {
		t.Fatal(err)
	}
	s := serveFolder(t, plain)
	withPrefix := func(source, prefix string) string {
		return identityOfEncoder(t, source, pretrained.OpenSettings{Hub: s.Hub, Model: transformer.Settings{Prefix: prefix}}).Hash
	}
	for source, prefix := range map[string]string{"intfloat/e5-small-v2": "query: ", "intfloat/e5-base@v1": "query: ", named: "query: ", "owner/bee5-small": ""} {
		if withPrefix(source, "") != withPrefix(plain, prefix) || withPrefix(source, "passage: ") != withPrefix(plain, "passage: ") {
			t.Errorf("the default prefix of %s is not %q, or cannot be changed", source, prefix)
		}
	}
}

func TestWhatCannotBeOpened(t *testing.T) {
	other, empty := serveFolder(t, transformertest.Folder(t, transformertest.Model{})), serveFolder(t, t.TempDir())
	offline := empty
	offline.Hub.Offline = true
	for _, c := range []struct {
		source   string
		settings pretrained.OpenSettings
		cause    error
		want     string
	}{
		{pretrained.MiniLM, other, hub.ErrMismatch, "config.json"},
		{pretrained.DeBERTaNLI, other, hub.ErrMismatch, "config.json"},
		{pretrained.MiniLM, offline, hub.ErrUnreachable, "to a folder"},
		{"models/mine", empty, hub.ErrNotFound, "nor is there a folder"},
		{"./models/mine", empty, nil, "neither"},
		{"models_test.go", empty, nil, "neither"},
		{"", empty, nil, "neither"},
	} {
		_, err := pretrained.OpenEncoder(t.Context(), c.source, c.settings)
		if err == nil || c.cause != nil && !errors.Is(err, c.cause) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want an error about %s", c.source, err, c.want)
		}
	}
}
