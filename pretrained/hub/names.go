package hub

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Every name that becomes part of a path is checked here, whether it came from the
// caller or from the hub, so that none can lead outside the cache.

// The lengths of hashes in hexadecimal, and the hub's limit on a name.
const (
	sha1Digits   = 40
	sha256Digits = 64
	maxNameBytes = 96
)

// IsName reports whether name has the form of a model's name on the hub: "owner/model"
// or "model", made of letters, digits, '_', and single '-' and '.' between them.
func IsName(name string) bool {
	parts := strings.Split(name, "/")
	isBad := func(part string) bool {
		return !isPlain(part) || strings.Trim(part, "-.") != part || strings.Contains(part, "--") || strings.Contains(part, "..")
	}
	return len(parts) <= 2 && !slices.ContainsFunc(parts, isBad)
}

// isPlain reports whether s is short, not empty, and made of ASCII's letters and digits, '_', '-' and '.'.
func isPlain(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	return s != "" && len(s) <= maxNameBytes && strings.Trim(s, allowed) == ""
}

func isHex(s string, digits int) bool {
	return len(s) == digits && strings.Trim(s, "0123456789abcdef") == ""
}

func isCommit(revision string) bool { return isHex(revision, sha1Digits) }

// isInside reports whether a path with slashes stays inside a folder, on every system.
func isInside(path string) bool {
	return path != "." && fs.ValidPath(path) && !strings.ContainsAny(path, "\\:\x00") && filepath.IsLocal(filepath.FromSlash(path))
}

// isBlobName reports whether the hub's tag for a file's content can be its name in the cache.
func isBlobName(tag string) bool { return isPlain(tag) && !strings.Contains(tag, ".") && isInside(tag) }

func (m Model) check() error {
	if !IsName(m.Name) {
		return fmt.Errorf("%q is not a model's name, which is like owner/model", m.Name)
	}
	if !isInside(m.Revision) {
		return fmt.Errorf("%q is not a revision", m.Revision)
	}
	if !slices.ContainsFunc(m.Files, isRequired) {
		return errors.New("the model lists no required file")
	}
	for _, file := range m.Files {
		if !isInside(file.Path) {
			return fmt.Errorf("%q is not a path inside a model's folder", file.Path)
		}
		if file.SHA256 != "" && !isHex(file.SHA256, sha256Digits) {
			return fmt.Errorf("the SHA256 of %s is not %d hexadecimal digits in lower case", file.Path, sha256Digits)
		}
	}
	return nil
}
