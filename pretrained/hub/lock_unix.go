//go:build unix && !aix

package hub

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// mustWait takes the file's lock, unless somebody else holds it.
func mustWait(file *os.File) bool {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	return errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR)
}
