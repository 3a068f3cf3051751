// Package atomicfile writes files whole or not at all, so that a crash, a full
// disk or a second process never leaves half of one. It also checks, before a
// long run, that an output can be written and would destroy nobody's work.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces a file, and makes its folder if need be. A link stays a link,
// and the file keeps its permissions.
func Write(path string, content []byte) error {
	permissions := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		permissions = info.Mode().Perm()
	}
	return replace(path, content, permissions)
}

// WritePrivate is Write for the state folder: only the owner can read the file or its folder.
func WritePrivate(path string, content []byte) error {
	if err := MakePrivateFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return replace(path, content, 0o600)
}

// MakePrivateFolder makes a folder that only its owner can enter, or closes an existing one to others.
func MakePrivateFolder(path string) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(path, info.Mode().Perm()&0o700) // some file systems have no permissions
	}
	return nil
}

// replace does not use atomic.WriteFile, which makes every new file private and does not wrap its errors.
func replace(path string, content []byte, permissions os.FileMode) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // renaming would destroy a pipe or a device
		return os.WriteFile(path, content, permissions)
	}
	target := Resolve(path)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(target), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temporary)
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomic.ReplaceFile(temporary, target)
}

// Resolve returns the absolute path, without links, of a file that need not exist yet.
func Resolve(path string) string {
	const mostLinks = 40
	if here, err := os.Getwd(); err == nil && isRelative(path) {
		path = here + string(filepath.Separator) + path // Join would drop "link/.." before the link is followed
	}
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder)
		if err != nil {
			break
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = next; isRelative(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return filepath.Clean(path)
}

// isRelative is false for the paths of Windows that have only a drive or only a root.
func isRelative(path string) bool {
	return path != "" && filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0])
}

// SetAside gives a file that cannot be read a new name that is not taken, so
// that writing another in its place loses nothing.
func SetAside(path string) (newPath string, err error) {
	newPath = FreeName(path+".unreadable", exists)
	return newPath, os.Rename(path, newPath)
}

// FreeName returns the first of stem, stem-2, stem-3 and so on that is not taken.
func FreeName(stem string, taken func(name string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
