//go:build unix

package library

import (
	"errors"
	"os"
	"syscall"
)

// lock claims a file until it is closed. It reports false only if another
// process has it, since some file systems have no locks at all.
func lock(file *os.File) bool {
	return !errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
