// Package atomicfile writes files whole or not at all, so that a crash, a full
// disk or a second process never leaves half of one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Write replaces a file, and makes its folder if need be. A link stays a link,
// and the file keeps its permissions.
func Write(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	permissions := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		permissions = info.Mode().Perm()
		if !info.Mode().IsRegular() { // renaming would destroy a pipe or a device
			return os.WriteFile(path, content, permissions)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temporary)
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.Rename(temporary, path)
}

// SetAside gives a file that cannot be read a new name that is not taken, so
// that writing another in its place loses nothing.
func SetAside(path string) (newPath string, err error) {
	newPath = path + ".unreadable"
	for n := 2; exists(newPath); n++ {
		newPath = fmt.Sprintf("%s.unreadable-%d", path, n)
	}
	return newPath, os.Rename(path, newPath)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
