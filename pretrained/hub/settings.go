package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// The defaults. The endpoint and the timeout are huggingface_hub's.
const (
	defaultEndpoint     = "https://huggingface.co"
	defaultTimeout      = 10 * time.Second
	defaultAttempts     = 5
	defaultMaxFileBytes = 16 << 30
)

// Settings say how to fetch. The zero value follows the environment, as huggingface_hub does.
type Settings struct {
	// Cache is the cache's folder. The default is HF_HUB_CACHE, or else the folder hub
	// in HF_HOME, or else ~/.cache/huggingface/hub.
	Cache string
	// Endpoint is the hub's address. The default is HF_ENDPOINT, or else https://huggingface.co.
	Endpoint string
	// Token gives access to a private model. The default is HF_TOKEN, or else the token
	// that "hf auth login" saved.
	Token string
	// Offline forbids all use of the network, as HF_HUB_OFFLINE does.
	Offline bool
	// Refresh asks the hub whether a branch or tag has moved on from the commit in the cache.
	Refresh bool

	// Progress is called as each file arrives, with its path and how many of its bytes
	// are there. It is not called for a file that is in the cache.
	Progress func(file string, done, total int64)

	// Timeout is the longest silence that a request puts up with. The default is
	// HF_HUB_ETAG_TIMEOUT for a question about a file and HF_HUB_DOWNLOAD_TIMEOUT for
	// its content, or else 10 seconds.
	Timeout time.Duration
	// Attempts is how often a request is tried without getting further. The default is 5.
	Attempts int
	// MaxFileBytes is the size above which a file is refused. The default is 16 GiB.
	MaxFileBytes int64
	// Transport sends the requests. The default is like [http.DefaultTransport].
	Transport http.RoundTripper
}

// withDefaults fills in what a look at the cache needs, and the limits.
func (s Settings) withDefaults() (Settings, error) {
	if s.Timeout < 0 || s.Attempts < 0 || s.MaxFileBytes < 0 {
		return s, errors.New("the settings Timeout, Attempts and MaxFileBytes cannot be negative")
	}
	s.Attempts = cmp.Or(s.Attempts, defaultAttempts)
	s.MaxFileBytes = cmp.Or(s.MaxFileBytes, defaultMaxFileBytes)
	s.Offline = s.Offline || isTrue(firstVariable("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"))

	s.Cache = cmp.Or(s.Cache, expand(firstVariable("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE")))
	if s.Cache == "" {
		home, err := homeFolder()
		if err != nil {
			return s, fmt.Errorf("there is no place for the cache; set HF_HOME: %w", err)
		}
		s.Cache = filepath.Join(home, "hub")
	}
	return s, nil
}

// homeFolder returns the folder in which huggingface_hub keeps everything. It is the
// same on every system.
func homeFolder() (string, error) {
	if home := os.Getenv("HF_HOME"); home != "" {
		return expand(home), nil
	}
	if caches := os.Getenv("XDG_CACHE_HOME"); caches != "" {
		return filepath.Join(expand(caches), "huggingface"), nil
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, ".cache", "huggingface"), err
}

// expand replaces a leading ~, and the variables that are set, in a path.
func expand(path string) string {
	user, err := os.UserHomeDir()
	if err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		path = user + path[1:]
	}
	return os.Expand(path, func(name string) string { return cmp.Or(os.Getenv(name), "$"+name) })
}

func firstVariable(names ...string) string {
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			return value
		}
	}
	return ""
}

func isTrue(value string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(value))
}

func (s Settings) endpoint() (*url.URL, error) {
	address, err := url.Parse(cmp.Or(s.Endpoint, os.Getenv("HF_ENDPOINT"), defaultEndpoint))
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("the endpoint (HF_ENDPOINT) is not an address like https://example.com")
	}
	return address, nil
}

func (s Settings) token() string {
	if s.Token != "" || isTrue(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		return s.Token
	}
	if token := firstVariable("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"); token != "" {
		return strings.TrimSpace(token)
	}

	path := expand(os.Getenv("HF_TOKEN_PATH"))
	if path == "" {
		home, err := homeFolder()
		if err != nil {
			return ""
		}
		path = filepath.Join(home, "token")
	}
	saved, _ := os.ReadFile(path) // Most users have none.
	return strings.TrimSpace(string(saved))
}

// timeout returns the setting, or else the seconds in the named variable.
func (s Settings) timeout(variable string) time.Duration {
	if s.Timeout > 0 {
		return s.Timeout
	}
	const year = 365 * 24 * time.Hour
	seconds, err := strconv.ParseFloat(os.Getenv(variable), 64)
	if err != nil || !(seconds > 0) {
		return defaultTimeout
	}
	return time.Duration(min(seconds, year.Seconds()) * float64(time.Second))
}

// proxyFor is [http.ProxyFromEnvironment] with ALL_PROXY, which Python's clients also read.
func proxyFor(request *http.Request) (*url.URL, error) {
	config, all := httpproxy.FromEnvironment(), firstVariable("all_proxy", "ALL_PROXY")
	config.HTTPProxy, config.HTTPSProxy = cmp.Or(config.HTTPProxy, all), cmp.Or(config.HTTPSProxy, all)
	return config.ProxyFunc()(request.URL)
}
