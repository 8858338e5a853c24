package hub

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// lockPoll is how often a lock that somebody else holds is tried.
const lockPoll = 50 * time.Millisecond

// lock waits for the lock on a file, of the kind that Python's filelock takes. The
// system lets go of it if the process dies. Where there are no locks, it does not wait.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, fileMode)
	if err != nil {
		return nil, err
	}
	for mustWait(file) {
		if err := sleep(ctx, lockPoll); err != nil {
			file.Close()
			return nil, err
		}
	}
	return func() { file.Close() }, nil
}
