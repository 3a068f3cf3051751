package library

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode"

	"github.com/adrg/xdg"

	"minebus/core"
	"minebus/core/atomicfile"
	"minebus/core/games"
	"minebus/core/replay"
	"minebus/core/text"
)

// Extension ends the name of a recording.
const Extension = ".jsonl"

// StateFolder is where everything is stored. The first call takes away any access
// that other users have to it, since recordings hold what was typed and read.
func StateFolder() string {
	folder := filepath.Join(xdg.StateHome, "minebus")
	tightenOnce.Do(func() {
		if info, err := os.Stat(folder); err == nil && info.IsDir() && info.Mode()&0o077 != 0 {
			_ = os.Chmod(folder, info.Mode()&^0o077) // some file systems have no permissions
		}
	})
	return folder
}

var tightenOnce sync.Once

// RecordingsFolder is where recordings go unless a file is named.
func RecordingsFolder() string { return filepath.Join(StateFolder(), "recordings") }

// StoresFolder is where scripts keep what outlives a run, unless they are given a file.
func StoresFolder() string { return filepath.Join(StateFolder(), "stores") }

// History returns the stored results and scores, without reading them yet.
func History() *games.History { return games.HistoryIn(StateFolder()) }

// createRecording makes a file for a recording, and never overwrites one.
func createRecording(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s: %w, and a recording never overwrites one", path, fs.ErrExist)
	}
	return file, err
}

// createNamedRecording makes and locks the file that the user named.
func createNamedRecording(path string) (recordingFile, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return os.OpenFile(path, os.O_WRONLY, 0) // a pipe or a device has nothing to lose
	}
	file, err := createRecording(path)
	if err != nil {
		return nil, err
	}
	return lockNew(file), nil
}

// createRecordingIn makes a file for a recording in a folder, with a name like
// the stem that is not taken.
func createRecordingIn(folder, stem string) (file *os.File, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	stem = strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' {
			return '-'
		}
		return r
	}, stem)
	stem = strings.Trim(strings.ToValidUTF8(stem[max(len(stem)-200, 0):], ""), "-")
	atomicfile.FreeName(stem, func(name string) bool {
		file, err = createRecording(filepath.Join(folder, name+Extension))
		return errors.Is(err, fs.ErrExist)
	})
	return file, err
}

// SaveRecording puts a whole recording in a folder, under a name like the stem
// that is not taken, and returns its path. A failure leaves no file.
func SaveRecording(folder, stem string, recording []byte) (string, error) {
	file, err := createRecordingIn(folder, stem)
	if err != nil {
		return "", err
	}
	_, err = file.Write(recording)
	if err := errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(file.Name()) // half a recording takes room that the results of a run may need
		return "", err
	}
	return file.Name(), nil
}

// A recordingFile is where a recording is written.
type recordingFile interface {
	io.WriteCloser
	Name() string
}

// createDefaultRecording makes and locks a file in the state folder. If the disk
// has no room even for an empty one, the file is made by a later write.
func createDefaultRecording(program string) (recordingFile, error) {
	file := &defaultFile{stem: time.Now().Format("2006-01-02-150405-") + strings.TrimSuffix(program, filepath.Ext(program))}
	err := file.create()
	if diskFull := errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT); err != nil && !diskFull {
		return nil, err
	}
	return file, nil
}

// A defaultFile is a recording in the state folder. Until it exists, each write tries to create it.
type defaultFile struct {
	stem string
	file recordingFile // nil until it exists
}

func (d *defaultFile) create() error {
	file, err := createRecordingIn(RecordingsFolder(), d.stem)
	if err == nil {
		d.file = lockNew(file)
	}
	return err
}

func (d *defaultFile) Write(content []byte) (int, error) {
	if d.file == nil {
		if err := d.create(); err != nil {
			return 0, err
		}
	}
	return d.file.Write(content)
}

func (d *defaultFile) Name() string {
	if d.file == nil {
		return ""
	}
	return d.file.Name()
}

func (d *defaultFile) Close() error {
	if d.file == nil {
		return nil
	}
	return d.file.Close()
}

// A storedFile is a recording in the state folder, as it is at present.
type storedFile struct {
	Name          string
	Size, Changed int64 // in bytes, and in nanoseconds since 1970
}

func (f storedFile) path() string { return filepath.Join(RecordingsFolder(), f.Name) }

func (f storedFile) read() (*replay.Recording, error) {
	if f.Size > replay.MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", f.path(), replay.MaxSize>>20)
	}
	raw, err := os.ReadFile(f.path())
	if err != nil {
		return nil, err
	}
	decoded, _ := text.Decode(raw)
	return replay.Parse(decoded)
}

// storedRecordings returns the recordings in the state folder, the last to change first.
func storedRecordings() []storedFile {
	entries, _ := os.ReadDir(RecordingsFolder())
	var files []storedFile
	for _, entry := range entries {
		info, err := entry.Info()
		if entry.Type() == fs.ModeSymlink {
			info, err = os.Stat(filepath.Join(RecordingsFolder(), entry.Name()))
		}
		if err == nil && info.Mode().IsRegular() && filepath.Ext(entry.Name()) == Extension {
			files = append(files, storedFile{entry.Name(), info.Size(), info.ModTime().UnixNano()})
		}
	}
	slices.SortFunc(files, func(a, b storedFile) int {
		return cmp.Or(cmp.Compare(b.Changed, a.Changed), cmp.Compare(b.Name, a.Name))
	})
	return files
}

// Latest is the name by which Find knows the newest recording.
const Latest = "latest"

// Find returns the path of a recording. It takes a path, the name of a stored recording, or "latest".
func Find(name string) (string, error) {
	if _, err := os.Stat(name); err == nil {
		return name, nil
	}
	stored := storedRecordings()
	if name != Latest {
		for _, file := range stored {
			if file.Name == name || file.Name == name+Extension {
				return file.path(), nil
			}
		}
		return "", fmt.Errorf("%s: no such file or recording; minebus list shows the recordings", name)
	}
	if len(stored) == 0 {
		return "", fmt.Errorf("there are no recordings yet in %s: play a game first", RecordingsFolder())
	}
	// Starting the game and quitting at once should not hide the last real one.
	for _, file := range stored {
		if recording, err := file.read(); err == nil && wasPlayed(recording) {
			return file.path(), nil
		}
	}
	return stored[0].path(), nil
}

// wasPlayed reports whether a recording has more than a game that never began.
func wasPlayed(recording *replay.Recording) bool {
	if len(recording.Entries) == 0 {
		return false
	}
	last := recording.Entries[len(recording.Entries)-1]
	notBegun := last.Summary != nil && last.Summary.Result == core.Playing && last.Summary.Seconds == 0
	return !notBegun || last.Number > 2
}
