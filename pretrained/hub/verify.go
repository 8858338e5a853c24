package hub

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
)

// verify checks a file against a hash in hexadecimal. The hub names a large file by its
// SHA-256, and a small one as Git does. Any other tag says nothing of the content, and passes.
func verify(ctx context.Context, path, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}

	var digest hash.Hash
	switch {
	case isHex(want, sha256Digits):
		digest = sha256.New()
	case isHex(want, sha1Digits):
		digest = sha1.New()
		fmt.Fprintf(digest, "blob %d\x00", info.Size())
	default:
		return nil
	}

	const bytesBetweenChecks = 8 << 20
	for err == nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		_, err = io.CopyN(digest, file, bytesBetweenChecks)
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	if got := hex.EncodeToString(digest.Sum(nil)); got != want {
		return fmt.Errorf("%w: its hash is %s, not %s", ErrMismatch, got, want)
	}
	return nil
}
