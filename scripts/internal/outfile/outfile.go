// Package outfile writes the files that a command's flags name, and finds out
// before a long run whether it will be able to.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"minebus/core/atomicfile"
)

// Write replaces a file whole or not at all. What cannot be replaced, such as
// a pipe or a file in a read-only folder, is written in place.
func Write(path string, content []byte) error {
	if stream := ownStream(path); stream != nil {
		_, err := stream.Write(content)
		return err
	}
	err := atomicfile.Write(target(path), content)
	if errors.Is(err, fs.ErrPermission) {
		return os.WriteFile(path, content, 0o644)
	}
	return err
}

// Check says why Write would fail, and leaves nothing behind.
func Check(path string) error {
	if IsStream(path) {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return unwritable(path, tryFile(path))
	}
	return CheckReplace(target(path))
}

// CheckReplace says why atomicfile.Write would fail, and leaves nothing behind.
func CheckReplace(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("%s: it is a folder", path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = tryFolder(filepath.Dir(path))
	}
	return unwritable(path, err)
}

// CheckFolder says why no file could be made in a folder, which need not exist yet.
func CheckFolder(path string) error {
	nearest := filepath.Clean(path)
	for isAbsent(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	return unwritable(path, tryFolder(nearest))
}

// IsStream reports whether writing to a path adds to what was written before.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || ownStream(path) != nil)
}

// ownStream returns the standard output or error that a path stands for, or nil.
// If that is redirected to a file, replacing it would lose what was printed.
func ownStream(path string) *os.File {
	named, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(named, open) {
			return stream
		}
	}
	return nil
}

// target follows links to a file that does not exist yet.
func target(path string) string {
	const mostLinks = 40
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return path
	}
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(next) {
			next = filepath.Join(folder, next)
		}
		path = next
	}
	return path
}

func isAbsent(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func unwritable(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: it cannot be written: %w", path, cmp.Or(errors.Unwrap(err), err))
}

func tryFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func tryFolder(folder string) error {
	file, err := os.CreateTemp(folder, ".*.tmp")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}
