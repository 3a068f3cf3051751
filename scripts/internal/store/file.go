package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"minebus/core/atomicfile"
)

const maxSize = 16 << 20

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", maxSize>>20)

// A contentError is what is wrong with a file that is no store.
type contentError struct{ error }

func read(path string) (table, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return table{}, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxSize {
		return nil, contentError{errTooLarge}
	}
	data, err := decode(content)
	if err != nil {
		return nil, contentError{err}
	}
	return data, nil
}

// load reads the file. It makes nothing, and needs no lock unless the file is bad.
func (s *Store) load() (table, error) {
	data, err := read(s.path)
	if !errors.As(err, new(contentError)) {
		return data, err
	}
	defer s.lock()()
	return s.readOrSetAside(table{})
}

// readOrSetAside needs the lock. A file that is set aside counts as having held instead.
func (s *Store) readOrSetAside(instead table) (table, error) {
	data, cause := read(s.path)
	if !errors.As(cause, new(contentError)) {
		return data, cause
	}
	if info, err := os.Stat(s.path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %w", s.path, cause)
	}
	aside, err := atomicfile.SetAside(s.path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w, and it cannot be set aside: %w", s.path, cause, err)
	}
	s.notes = append(s.notes, fmt.Sprintf("the store %s cannot be read (%v), so it was set aside as %s", s.path, cause, filepath.Base(aside)))
	return instead, nil
}

// write makes this run's changes to whatever the file holds by now.
func (s *Store) write() error {
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	if equal(s.latest, s.saved) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o755); err != nil {
		return err
	}
	defer s.lock()()
	theirs, err := s.readOrSetAside(s.saved)
	if err != nil {
		return err
	}
	content, err := encode(merge(s.saved, s.latest, theirs))
	if err != nil {
		return err
	}
	if err := atomicfile.Write(s.path, content); err != nil {
		return err
	}
	s.saved = s.latest
	return nil
}

// lock keeps other runs out. Where the file system has no locks, writes are still whole.
func (s *Store) lock() (unlock func()) {
	path := s.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	unlock, err := lock(path)
	if err != nil {
		return func() {}
	}
	return unlock
}
