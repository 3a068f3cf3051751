//go:build !unix

package library

import "os"

// lock cannot tell here whether another process is writing the file.
func lock(*os.File) bool { return true }
