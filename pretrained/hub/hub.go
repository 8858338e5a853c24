// Package hub fetches a model's files from the Hugging Face hub, by name.
//
// It keeps them in the cache that the Python library huggingface_hub uses, in the same
// layout and under the same locks, so that neither downloads what the other has. A
// download is retried and resumed, and is checked against its hash before it gets its
// name, so an interruption leaves nothing that looks complete. A model that is in the
// cache needs no network.
//
// These environment variables are read, as huggingface_hub documents them:
//
//	HF_HUB_CACHE, HF_HOME, XDG_CACHE_HOME          where the cache is
//	HF_HUB_OFFLINE                                 use the cache alone
//	HF_ENDPOINT                                    a mirror
//	HF_TOKEN, HF_TOKEN_PATH                        the token for a private model
//	HF_HUB_DISABLE_IMPLICIT_TOKEN                  ignore those two
//	HF_HUB_ETAG_TIMEOUT, HF_HUB_DOWNLOAD_TIMEOUT   seconds of silence to put up with
//	HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY   proxies
//
// The token is sent only to the endpoint, and never follows a redirect to another host.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// The causes that an error of [Fetch] may wrap.
var (
	// ErrNotFound means that the hub has no such model, revision or file, or will not show it.
	ErrNotFound = errors.New("not found on the hub")
	// ErrUnreachable means that a file is not in the cache, and that the hub could not
	// be reached or was not to be.
	ErrUnreachable = errors.New("not in the cache, and the hub cannot be reached")
	// ErrMismatch means that what the hub sent is not what was expected.
	ErrMismatch = errors.New("the download is not the expected file")
)

// A Model says what to fetch.
type Model struct {
	// Name is the model's name on the hub, such as "sentence-transformers/all-MiniLM-L6-v2".
	Name string
	// Revision is a commit's hash in full, a branch or a tag. The default is "main".
	Revision string
	// Files lists the files that are wanted. At least one must not be optional.
	Files []File
}

// A File is one of a model's files.
type File struct {
	// Path is the file's place in the model's folder, with slashes.
	Path string
	// Optional means that the model need not have the file.
	Optional bool
	// SHA256, in hexadecimal, pins the file's content, whoever put it in the cache. If it
	// is empty, a download is checked against the hash that the hub gives.
	SHA256 string
}

// Fetch makes sure that the model's files are in the cache, and returns the folder
// that holds them. Several goroutines and processes may fetch one model at once.
//
// A branch or tag stays at the commit that the cache has for it, unless
// [Settings.Refresh] is set. If another program filled the cache and did not ask for an
// optional file, the hub is asked once; if it cannot be reached, the file is taken to
// be absent.
func Fetch(ctx context.Context, m Model, s Settings) (dir string, err error) {
	m.Revision = cmp.Or(m.Revision, "main")
	if err := m.check(); err != nil {
		return "", fmt.Errorf("hub: %w", err)
	}
	s, err = s.withDefaults()
	if err != nil {
		return "", fmt.Errorf("hub: %w", err)
	}

	f := fetcher{model: m, settings: s, cache: newCache(s.Cache, m.Name)}
	dir, err = f.fetch(ctx)
	switch {
	case err == nil:
		return dir, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	}
	return "", fmt.Errorf("hub: %s: %w", m.Name, err)
}

// A fetcher does one call of Fetch.
type fetcher struct {
	model    Model
	settings Settings
	cache    cache
}

func (f *fetcher) fetch(ctx context.Context) (string, error) {
	commit := f.cache.commit(f.model.Revision)
	missing := f.missing(ctx, commit)
	usable := !slices.ContainsFunc(missing, isRequired)
	refresh := f.settings.Refresh && !isCommit(f.model.Revision)
	if err := ctx.Err(); err != nil {
		return "", err
	}

	switch {
	case len(missing) == 0 && !refresh, usable && f.settings.Offline:
		return f.cache.snapshot(commit), nil
	case f.settings.Offline:
		return "", fmt.Errorf("%s is %w in offline mode (HF_HUB_OFFLINE); the cache is %s", missing[0].Path, ErrUnreachable, f.settings.Cache)
	}

	c, err := newClient(f.settings, f.model.Name)
	if err != nil {
		return "", err
	}
	defer c.close()
	if usable && !refresh {
		// The optional files are not worth waiting for, if the hub will not say whether they exist.
		c.attempts = 1
		found, err := f.locate(ctx, c, commit, missing)
		if err != nil {
			return f.cache.snapshot(commit), ctx.Err()
		}
		c.attempts = f.settings.Attempts
		return f.cache.snapshot(commit), f.downloadAll(ctx, c, commit, found)
	}

	if commit == "" || refresh {
		commit, err = c.resolve(ctx, f.model.Revision, f.model.Files[slices.IndexFunc(f.model.Files, isRequired)].Path)
		if err != nil {
			return "", err
		}
		missing = f.missing(ctx, commit)
	}
	found, err := f.locate(ctx, c, commit, missing)
	if err == nil {
		err = f.downloadAll(ctx, c, commit, found)
	}
	if err == nil {
		err = f.cache.setCommit(f.model.Revision, commit)
	}
	return f.cache.snapshot(commit), err
}

func isRequired(file File) bool { return !file.Optional }

// missing lists the files about which the cache cannot answer, the required ones first.
func (f *fetcher) missing(ctx context.Context, commit string) []File {
	var required, optional []File
	for _, file := range f.model.Files {
		switch {
		case commit != "" && f.cache.has(ctx, commit, file):
		case !file.Optional:
			required = append(required, file)
		case commit == "" || !f.cache.knowsAbsent(commit, file.Path):
			optional = append(optional, file)
		}
	}
	return append(required, optional...)
}

// locate asks the hub about each file, so that a model that lacks one fails before
// anything is downloaded. It notes the optional files that are absent, and leaves them out.
func (f *fetcher) locate(ctx context.Context, c *client, commit string, files []File) ([]remoteFile, error) {
	var found []remoteFile
	for _, file := range files {
		remote, err := c.describe(ctx, commit, file)
		if file.Optional && isAbsent(err) {
			f.cache.noteAbsent(commit, file.Path)
			continue
		}
		if err != nil {
			return nil, err
		}
		if remote.size > f.settings.MaxFileBytes {
			return nil, fmt.Errorf("%s has %d bytes, and MaxFileBytes is %d", file.Path, remote.size, f.settings.MaxFileBytes)
		}
		found = append(found, remote)
	}
	return found, nil
}

// downloadAll takes the optional files first. A folder that has the required ones is
// taken to be usable, so it must not lack the others.
func (f *fetcher) downloadAll(ctx context.Context, c *client, commit string, files []remoteFile) error {
	for _, optional := range []bool{true, false} {
		for _, file := range files {
			if file.Optional != optional {
				continue
			}
			if err := f.download(ctx, c, commit, file); err != nil {
				return err
			}
		}
	}
	return nil
}
