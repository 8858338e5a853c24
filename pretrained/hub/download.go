package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// incomplete ends the name of a file that is not yet whole.
const incomplete = ".incomplete"

// download puts a file in the snapshot, fetching its blob unless that is there and sound.
func (f *fetcher) download(ctx context.Context, c *client, commit string, file remoteFile) error {
	unlock, err := lock(ctx, filepath.Join(f.cache.locks, file.tag+".lock"))
	if err != nil {
		return fmt.Errorf("cannot write to the cache; set HF_HOME to use another: %w", err)
	}
	defer unlock()
	if f.cache.has(ctx, commit, file.File) {
		return nil // Whoever held the lock has done it.
	}

	if file.verify(ctx, f.cache.blob(file.tag)) != nil {
		resumed, err := f.downloadBlob(ctx, c, commit, file)
		if resumed && errors.Is(err, ErrMismatch) {
			// The fault may lie in the part that an earlier run left, which is now gone.
			_, err = f.downloadBlob(ctx, c, commit, file)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
	}
	return f.cache.link(commit, file)
}

// verify checks that the file at path has f's content.
func (f remoteFile) verify(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() != f.size {
		return fmt.Errorf("%w: it has %d bytes, not %d", ErrMismatch, info.Size(), f.size)
	}
	return verify(ctx, path, cmp.Or(f.SHA256, f.tag))
}

// downloadBlob finishes the blob, checks it, and gives it its name. It reports whether
// it went on from an earlier run's part. That part is kept only if the network or the
// context ended the download; after a full disk, its room is worth more.
func (f *fetcher) downloadBlob(ctx context.Context, c *client, commit string, file remoteFile) (resumed bool, err error) {
	blob := f.cache.blob(file.tag)
	p, err := openPart(blob+incomplete, file, f.settings.Progress)
	if err != nil {
		return false, err
	}
	resumed = p.done > 0

	furthest := p.done
	err = c.retry(ctx, func() (bool, error) {
		if p.done == file.size {
			return false, nil
		}
		err := c.request(ctx, http.MethodGet, commit, file.Path, p.done, p.receive)
		gotFurther := p.done > furthest
		furthest = max(furthest, p.done)
		return gotFurther, err
	})
	if err == nil {
		err = p.file.Sync()
	}
	err = cmp.Or(err, p.file.Close())
	if err != nil {
		if ctx.Err() == nil && !errors.Is(err, ErrUnreachable) {
			os.Remove(blob + incomplete)
		}
		return resumed, err
	}

	// Some network file systems grant a lock to everyone. Under a name of its own, the
	// file that is checked is surely the one that becomes the blob.
	own := f.cache.temporaryPath()
	if err := os.Rename(blob+incomplete, own); err != nil {
		return resumed, err
	}
	defer os.Remove(own)
	if err := file.verify(ctx, own); err != nil {
		return resumed, err
	}
	return resumed, os.Rename(own, blob)
}

// A part is a blob that is being downloaded.
type part struct {
	file        *os.File
	path        string // in the model
	done, total int64
	progress    func(file string, done, total int64)
}

var _ io.Writer = (*part)(nil)

func openPart(path string, remote remoteFile, progress func(string, int64, int64)) (*part, error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, fileMode)
	if err != nil {
		return nil, err
	}
	done, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		file.Close()
		return nil, err
	}
	// A part that is too long fails the check of its size, and is fetched again.
	return &part{file, remote.Path, min(done, remote.size), remote.size, progress}, nil
}

// receive writes a response's body to the part. It never reads more than the file's size.
func (p *part) receive(response *http.Response) error {
	switch {
	case response.StatusCode == http.StatusOK:
		p.done = 0 // The server does not resume.
	case response.StatusCode != http.StatusPartialContent || !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", p.done)):
		return fmt.Errorf("%w: the hub sent another part than was asked for (HTTP %d)", ErrMismatch, response.StatusCode)
	}
	p.report()

	_, err := io.CopyN(p, response.Body, p.total-p.done)
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: the download ended after %d of %d bytes", ErrUnreachable, p.done, p.total)
	}
	return err
}

func (p *part) Write(data []byte) (int, error) {
	n, err := p.file.WriteAt(data, p.done)
	p.done += int64(n)
	p.report()
	return n, err
}

func (p *part) report() {
	if p.progress != nil {
		p.progress(p.path, p.done, p.total)
	}
}
