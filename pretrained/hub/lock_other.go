//go:build (!unix || aix) && !windows

package hub

import "os"

func mustWait(*os.File) bool { return false }
