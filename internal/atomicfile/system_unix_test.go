//go:build unix

package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestDescriptorIsWrittenWhereItStands(t *testing.T) {
	for _, mode := range []int{os.O_APPEND, 0} { // as the shell's >> and >
		path := filepath.Join(t.TempDir(), "log")
		log, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
		check(t, err)
		link := path + ".link" // as /dev/stdout is
		check(t, os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), link))

		_, before := log.WriteString("before, ")
		during := writeString(link, "during, ")
		_, after := log.WriteString("after")
		check(t, before, during, after, log.Close())
		holds(t, path, "before, during, after")
	}
}

func TestLinksAreFollowed(t *testing.T) {
	root := t.TempDir()
	in := func(path string) string { return filepath.Join(root, path) }
	check(t, os.MkdirAll(in("deep/locked"), 0o777), os.Symlink("deep/locked", in("short")),
		os.Symlink("../model", in("deep/locked/link")), os.Chmod(in("deep/locked"), 0o555))
	t.Cleanup(func() { check(t, os.Chmod(in("deep/locked"), 0o777)) })

	// The link dangles at first.
	for _, content := range []string{"first", "second"} {
		check(t, Check(in("short/link")), writeString(in("short/link"), content))
		holds(t, in("deep/model"), content)
	}

	check(t, os.Symlink("loop", in("loop")))
	if err := writeString(in("loop"), "x"); err == nil {
		t.Error("a loop of links was written")
	}
}

func TestOwnerAndPermissionsAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	owner, group := os.Getuid(), os.Getgid()
	if owner == 0 {
		owner, group = 1234, 5678
	}
	check(t, writeString(path, "old"), os.Chown(path, owner, group), os.Chmod(path, 0o640), writeString(path, "new"))

	info, err := os.Stat(path)
	check(t, err)
	status := info.Sys().(*syscall.Stat_t)
	if int(status.Uid) != owner || int(status.Gid) != group || info.Mode().Perm() != 0o640 {
		t.Errorf("the file is %d:%d, %v", status.Uid, status.Gid, info.Mode())
	}
}
