//go:build !unix

package store

import "github.com/rogpeppe/go-internal/lockedfile"

// lock locks a file beside the store, since each write replaces the store.
func lock(path string) (unlock func(), err error) { return lockedfile.MutexAt(path + ".lock").Lock() }
