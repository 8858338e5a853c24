//go:build !unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

func holdsDescriptors(string) bool { return false }

func openDirectly(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }

func mayWrite(string) bool { return true }

func copyOwner(*os.File, fs.FileInfo) {}

func syncFolder(string) error { return nil }

// isInUse reports whether Windows refused a rename because the file is open.
func isInUse(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
