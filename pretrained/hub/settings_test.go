package hub_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/pretrained/hub"
)

func TestWhereTheCacheIs(t *testing.T) {
	f := newFakeHub(t)
	f.settings.Cache = ""
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "USERPROFILE": home, "HF_HOME": "", "XDG_CACHE_HOME": "", "PLACE": "d"} {
		t.Setenv(name, value)
	}
	// Each variable overrides those before it.
	for _, c := range []struct{ name, value, want string }{
		{"HF_HOME", "", ".cache/huggingface/hub"},
		{"XDG_CACHE_HOME", filepath.Join(home, "a"), "a/huggingface/hub"},
		{"HF_HOME", "~/b", "b/hub"},
		{"HUGGINGFACE_HUB_CACHE", "~/c", "c"},
		{"HF_HUB_CACHE", "~/$PLACE", "d"},
	} {
		t.Setenv(c.name, c.value)
		if got, want := f.fetch(t, weightsOnly("")), filepath.Join(home, c.want, modelFolder, "snapshots", commit); got != want {
			t.Errorf("with %s: got %s, want %s", c.name, got, want)
		}
	}
}

func TestOffline(t *testing.T) {
	f := newFakeHub(t)
	f.fetch(t, weightsOnly(""))
	f.takeRequests()
	for _, value := range []string{"1", "on", "Yes", "TRUE"} {
		t.Setenv("HF_HUB_OFFLINE", value)
		f.fetch(t, weightsOnly(""))
		if _, err := hub.Fetch(t.Context(), wholeModel(), f.settings); !errors.Is(err, hub.ErrUnreachable) || len(f.takeRequests()) > 0 {
			t.Errorf("with %s: got %v, or the network was used", value, err)
		}
	}
	t.Setenv("HF_HUB_OFFLINE", "0")
	f.fetch(t, wholeModel())
}

func TestTheTokenGoesOnlyToTheHub(t *testing.T) {
	f := newFakeHub(t)
	for _, c := range []struct {
		give func()
		want string
	}{
		{func() {}, ""},
		{func() { write(t, filepath.Join(os.Getenv("HF_HOME"), "token"), []byte("saved\n")) }, "Bearer saved"},
		{func() { t.Setenv("HF_TOKEN", "variable") }, "Bearer variable"},
		{func() { t.Setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1") }, ""},
		{func() { f.settings.Token = "setting" }, "Bearer setting"},
	} {
		c.give()
		f.settings.Cache = t.TempDir()
		f.fetch(t, weightsOnly(""))
		requests := f.takeRequests()
		if !requests[len(requests)-1].atStore {
			t.Fatal("the store was not asked")
		}
		for _, r := range requests {
			if r.atStore && r.authorization != "" || !r.atStore && r.authorization != c.want {
				t.Errorf("got %+v, with the token %q", r, c.want)
			}
		}
	}
}

func TestARenamedModelKeepsItsToken(t *testing.T) {
	f := newFakeHub(t)
	f.settings.Token = "secret"
	f.setIntercept(func(w http.ResponseWriter, r *http.Request, atStore bool) bool {
		rest, isOld := strings.CutPrefix(r.URL.Path, "/old")
		if isOld {
			http.Redirect(w, r, "/"+modelName+rest, http.StatusTemporaryRedirect)
		}
		return isOld || !atStore && r.Header.Get("Authorization") == ""
	})
	m := wholeModel()
	m.Name = "old"
	f.fetch(t, m)
}

func TestProxies(t *testing.T) {
	newFakeHub(t)
	request := httptest.NewRequest(http.MethodGet, "https://hub.example/", nil) // It is never sent.
	for _, c := range []struct{ name, value, want string }{
		{"HTTP_PROXY", "http://plain.example", "<nil>"},
		{"ALL_PROXY", "socks5://all.example", "socks5://all.example"},
		{"HTTPS_PROXY", "http://secure.example", "http://secure.example"},
		{"NO_PROXY", "hub.example", "<nil>"},
	} {
		t.Setenv(c.name, c.value)
		if got, err := hub.ProxyFor(request); err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("with %s: got %v, %v, want %s", c.name, got, err, c.want)
		}
	}
}
