package tfkld

import "github.com/paraphrase/paraphrase/internal/wire"

// Errors that loading a model wraps. Every package of the module that reads
// saved files uses these same values.
var (
	// ErrDamaged means that the file is truncated, altered or of another format.
	ErrDamaged = wire.ErrDamaged
	// ErrNewer means that the file's format is newer than this release.
	ErrNewer = wire.ErrNewer
)
