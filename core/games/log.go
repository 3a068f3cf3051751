package games

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"syscall"
)

// A log is a file with a line of JSON for each game. It is only ever appended
// to, with one write, so neither a crash nor a second process can lose a line.
type log struct {
	path    string
	pending []byte // lines that could not be written yet
}

func (l *log) add(game Record) error {
	encoded, err := json.Marshal(game)
	if err != nil {
		return err
	}
	l.pending = append(append(l.pending, encoded...), '\n')
	return l.flush()
}

func (l *log) flush() error {
	if len(l.pending) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	lines := l.pending
	if endsTorn(file) {
		lines = append([]byte("\n"), lines...)
	}
	if _, err = file.Write(lines); err == nil {
		l.pending = nil
	}
	return errors.Join(err, file.Close())
}

func endsTorn(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err != nil || last[0] != '\n'
}

// read visits the games whose lines are wanted, and passes over damaged lines.
func (l *log) read(wanted func(line) bool, visit func(Record)) error {
	stored := io.Reader(bytes.NewReader(nil))
	file, err := os.Open(l.path)
	if err == nil {
		defer file.Close()
		stored = file
	} else if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		err = nil
	}
	for _, from := range []io.Reader{stored, bytes.NewReader(l.pending)} {
		lines := bufio.NewScanner(from)
		lines.Buffer(make([]byte, 64<<10), math.MaxInt) // a damaged line may be of any length
		for lines.Scan() {
			if !wanted(lines.Bytes()) {
				continue
			}
			var game Record
			if damage := json.Unmarshal(lines.Bytes(), &game); damage == nil && (game.Board != "" || game.Score != nil) {
				visit(game)
			}
		}
		err = errors.Join(err, lines.Err())
	}
	return err
}
