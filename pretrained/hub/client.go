package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// The hub's headers. A large file's answer is a redirect to a store, and then the
// linked ones describe the file itself.
const (
	commitHeader     = "X-Repo-Commit"
	linkedTagHeader  = "X-Linked-Etag"
	linkedSizeHeader = "X-Linked-Size"
	errorCodeHeader  = "X-Error-Code"
)

const maxRedirects = 10

// A client speaks to the hub about one model.
type client struct {
	http     http.Client
	endpoint *url.URL
	model    string
	token    string
	attempts int
	// The longest silences in a question about a file, and in its download.
	describeTimeout, downloadTimeout time.Duration
	// close ends the connections that the client opened.
	close func()
}

func newClient(s Settings, model string) (*client, error) {
	endpoint, err := s.endpoint()
	if err != nil {
		return nil, err
	}
	c := &client{
		endpoint: endpoint, model: model, token: s.token(), attempts: s.Attempts, close: func() {},
		describeTimeout: s.timeout("HF_HUB_ETAG_TIMEOUT"), downloadTimeout: s.timeout("HF_HUB_DOWNLOAD_TIMEOUT"),
	}
	c.http = http.Client{Transport: s.Transport, CheckRedirect: c.checkRedirect}
	if s.Transport == nil {
		transport := &http.Transport{Proxy: proxyFor, ForceAttemptHTTP2: true}
		c.http.Transport, c.close = transport, transport.CloseIdleConnections
	}
	return c, nil
}

// checkRedirect drops the token for good once a request has left the endpoint. That is
// stricter than net/http, which keeps it for a subdomain or another port.
func (c *client) checkRedirect(next *http.Request, earlier []*http.Request) error {
	if next.Method == http.MethodHead && next.Response.Header.Get(linkedSizeHeader) != "" {
		return http.ErrUseLastResponse
	}
	if len(earlier) > maxRedirects {
		return errors.New("too many redirects")
	}

	next.Header.Del("Referer")
	for _, request := range append([]*http.Request{next}, earlier...) {
		if request.URL.Scheme != c.endpoint.Scheme || request.URL.Host != c.endpoint.Host {
			next.Header.Del("Authorization")
		}
	}
	return nil
}

// request asks for a file from an offset on, and gives the response to use. It fails
// if the hub is silent for too long, before the response or while its body is read.
func (c *client) request(ctx context.Context, method, revision, path string, offset int64, use func(*http.Response) error) error {
	timeout := c.downloadTimeout
	if method == http.MethodHead {
		timeout = c.describeTimeout
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(timeout, func() { cancel(fmt.Errorf("no answer for %v", timeout)) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, method, c.address(revision, path), nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", "paraphrase")
	request.Header.Set("Accept-Encoding", "identity") // Sizes and offsets are then the file's.
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}

	response, err := c.http.Do(request)
	if err != nil {
		return newNetworkError(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return newStatusError(response)
	}
	response.Body = watchedBody{response.Body, ctx, watchdog, timeout}
	return use(response)
}

func (c *client) address(revision, path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	return strings.TrimRight(c.endpoint.String(), "/") + "/" + c.model + "/resolve/" + url.PathEscape(revision) + "/" + strings.Join(parts, "/")
}

// A watchedBody runs the watchdog only while it waits for bytes, and marks its errors
// as the network's.
type watchedBody struct {
	io.ReadCloser
	ctx      context.Context
	watchdog *time.Timer
	timeout  time.Duration
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.timeout)
	n, err := b.ReadCloser.Read(p)
	b.watchdog.Stop()
	if err != nil && !errors.Is(err, io.EOF) {
		err = newNetworkError(b.ctx, err)
	}
	return n, err
}

// A remoteFile is a file as the hub describes it.
type remoteFile struct {
	File
	commit string // empty if the hub does not say
	tag    string // names the content
	size   int64
}

// resolve returns the commit that a branch or tag is at, by asking about one of its files.
func (c *client) resolve(ctx context.Context, revision, path string) (string, error) {
	file, err := c.describe(ctx, revision, File{Path: path})
	if err == nil && !isCommit(file.commit) {
		err = fmt.Errorf("the endpoint does not answer as a model hub: it names no commit for %s", revision)
	}
	return file.commit, err
}

func (c *client) describe(ctx context.Context, revision string, file File) (remoteFile, error) {
	remote := remoteFile{File: file}
	err := c.retry(ctx, func() (bool, error) {
		return false, c.request(ctx, http.MethodHead, revision, file.Path, 0, remote.readHeaders)
	})

	switch {
	case err != nil:
	case isCommit(revision) && remote.commit != "" && remote.commit != revision:
		err = fmt.Errorf("%w: the hub answered for the commit %.40q", ErrMismatch, remote.commit)
	case file.SHA256 != "" && isHex(remote.tag, sha256Digits) && remote.tag != file.SHA256:
		err = fmt.Errorf("%w: the hub gives its hash as %s, not %s", ErrMismatch, remote.tag, file.SHA256)
	}
	if err != nil {
		return remote, fmt.Errorf("%s at %s: %w", file.Path, revision, err)
	}
	return remote, nil
}

// readHeaders takes each fact from the first response that gave it, among those that
// led to the last one.
func (f *remoteFile) readHeaders(last *http.Response) error {
	first := func(name string) (value string) {
		for r := last; r != nil && r.Request != nil; r = r.Request.Response {
			value = cmp.Or(r.Header.Get(name), value)
		}
		return cmp.Or(value, last.Header.Get(name))
	}
	f.commit = first(commitHeader)
	f.tag = strings.Trim(strings.TrimPrefix(cmp.Or(first(linkedTagHeader), last.Header.Get("ETag")), "W/"), `"`)

	size, err := strconv.ParseInt(cmp.Or(first(linkedSizeHeader), last.Header.Get("Content-Length")), 10, 64)
	if err != nil || size < 0 || !isBlobName(f.tag) {
		return errors.New("the endpoint does not answer as a model hub: it gives no usable size and ETag")
	}
	f.size = size
	return nil
}
