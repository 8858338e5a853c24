//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// holdsDescriptors reports whether a folder, named without links, lists a process's
// open files.
func holdsDescriptors(folder string) bool {
	folder, err := filepath.Abs(folder)
	return err == nil && (folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && strings.HasSuffix(folder, "/fd"))
}

// openDirectly opens a device, a pipe or a descriptor. One of this process's own is
// duplicated, since opening it again on Linux would not share its place in the file.
func openDirectly(path string) (*os.File, error) {
	descriptor, err := strconv.Atoi(filepath.Base(path))
	own := strings.HasPrefix(path, "/proc/"+strconv.Itoa(os.Getpid())+"/")
	if err != nil || !own {
		return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}

	duplicate, err := syscall.Dup(descriptor)
	if err != nil {
		return nil, err
	}
	syscall.CloseOnExec(duplicate)
	return os.NewFile(uintptr(duplicate), path), nil
}

func mayWrite(path string) bool {
	const writable = 2 // W_OK of access(2)
	return !errors.Is(syscall.Access(path, writable), fs.ErrPermission)
}

// copyOwner gives a file the owner and group of another, or the group alone, or neither.
func copyOwner(file *os.File, like fs.FileInfo) {
	status, ok := like.Sys().(*syscall.Stat_t)
	if !ok {
		return
	}
	if err := file.Chown(int(status.Uid), int(status.Gid)); err != nil {
		_ = file.Chown(-1, int(status.Gid))
	}
}

// syncFolder makes a rename outlast a crash, where the folder can be read and its file
// system is able to.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err == nil {
		defer folder.Close()
		err = folder.Sync()
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}

// isInUse is false, since an open file can be replaced.
func isInUse(error) bool { return false }
