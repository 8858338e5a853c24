package hub

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A cache is one model's part of huggingface_hub's cache, which has this layout:
//
//	models--OWNER--MODEL/blobs/TAG              a file's content, named by its hash
//	models--OWNER--MODEL/blobs/TAG.incomplete   the start of it
//	models--OWNER--MODEL/snapshots/COMMIT/PATH  a link to the blob
//	models--OWNER--MODEL/refs/BRANCH            a commit's hash
//	models--OWNER--MODEL/.no_exist/COMMIT/PATH  an empty file, if the model has none there
//	.locks/models--OWNER--MODEL/TAG.lock        held during a download
//
// To that we add .locks/models--OWNER--MODEL/SHA256.checked, which has the size and
// time that a pinned file had when its hash was last found to be right.
type cache struct{ folder, locks string }

// As for any new file, the user's umask narrows these.
const folderMode, fileMode = 0o777, 0o666

func newCache(root, model string) cache {
	name := "models--" + strings.ReplaceAll(model, "/", "--")
	return cache{filepath.Join(root, name), filepath.Join(root, ".locks", name)}
}

func (c cache) path(parts ...string) string {
	return filepath.Join(c.folder, filepath.FromSlash(strings.Join(parts, "/")))
}

func (c cache) snapshot(commit string) string { return c.path("snapshots", commit) }

func (c cache) blob(tag string) string { return c.path("blobs", tag) }

// commit returns the commit that a revision stands for, or "" if that is not known.
func (c cache) commit(revision string) string {
	if isCommit(revision) {
		return revision
	}
	saved, _ := os.ReadFile(c.path("refs", revision))
	if commit := strings.TrimSpace(string(saved)); isCommit(commit) {
		return commit
	}
	return ""
}

func (c cache) setCommit(revision, commit string) error {
	if c.commit(revision) == commit {
		return nil
	}
	return c.writeFile(c.path("refs", revision), commit)
}

func (c cache) knowsAbsent(commit, path string) bool {
	_, err := os.Stat(c.path(".no_exist", commit, path))
	return err == nil
}

// noteAbsent only spares a later question, so a cache that cannot be written is no error.
func (c cache) noteAbsent(commit, path string) {
	_ = c.writeFile(c.path(".no_exist", commit, path), "")
}

// has reports whether the snapshot has the file, with the right content if it is
// pinned. The hash is computed only if the file has been touched since the last time.
func (c cache) has(ctx context.Context, commit string, file File) bool {
	path := c.path("snapshots", commit, file.Path)
	stamp, ok := stampOf(path)
	if !ok || file.SHA256 == "" {
		return ok
	}
	if checked, _ := os.ReadFile(c.stampPath(file)); string(checked) == stamp {
		return true
	}

	if verify(ctx, path, file.SHA256) != nil {
		return false
	}
	c.noteChecked(file, stamp)
	return true
}

// stampOf returns the size and time of a regular file, in words.
func stampOf(path string) (stamp string, ok bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	return fmt.Sprintln(info.Size(), info.ModTime().UnixNano()), true
}

func (c cache) stampPath(file File) string { return filepath.Join(c.locks, file.SHA256+".checked") }

// noteChecked only spares a later hash, so a cache that cannot be written is no error.
func (c cache) noteChecked(file File, stamp string) { _ = c.writeFile(c.stampPath(file), stamp) }

// link puts a blob in a snapshot. Where there are no symbolic links, as for most users
// of Windows, the blob itself is moved there, as huggingface_hub does.
func (c cache) link(commit string, file remoteFile) error {
	path, blob := c.path("snapshots", commit, file.Path), c.blob(file.tag)
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}

	source := c.temporaryPath()
	if os.Symlink(target, source) != nil {
		source = blob
	}
	if err := os.Rename(source, path); err != nil {
		return err
	}
	if stamp, ok := stampOf(path); ok && file.SHA256 != "" {
		c.noteChecked(file.File, stamp)
	}
	return nil
}

// temporaryPath returns a name that nobody else uses. It is among the blobs, where
// huggingface_hub expects to find unfinished files.
func (c cache) temporaryPath() string { return c.blob(rand.Text() + incomplete) }

// writeFile replaces a small file in one step.
func (c cache) writeFile(path, content string) error {
	temporary := c.temporaryPath()
	for _, name := range []string{path, temporary} {
		if err := os.MkdirAll(filepath.Dir(name), folderMode); err != nil {
			return err
		}
	}
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, []byte(content), fileMode); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
