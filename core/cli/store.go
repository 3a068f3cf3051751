package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/adrg/xdg"

	"minebus/core"
	"minebus/core/replay"
)

const recordingExtension = ".jsonl"

func stateFolder() string      { return filepath.Join(xdg.StateHome, "minebus") }
func recordingsFolder() string { return filepath.Join(stateFolder(), "recordings") }

// createRecording makes a file for a recording, and never overwrites one.
func createRecording(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o644)
	if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return os.OpenFile(path, os.O_WRONLY, 0) // a pipe or a device has nothing to lose
	}
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s: %w, and a recording never overwrites one", path, fs.ErrExist)
	}
	if err == nil {
		lock(file)
	}
	return file, err
}

// createRecordingIn makes a file for a recording in a folder, with a name like
// the stem that is not taken.
func createRecordingIn(folder, stem string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	stem = strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' {
			return '-'
		}
		return r
	}, stem)
	stem = strings.Trim(strings.ToValidUTF8(stem[max(len(stem)-200, 0):], ""), "-")
	for name, n := stem, 2; ; name, n = fmt.Sprintf("%s-%d", stem, n), n+1 {
		if file, err := createRecording(filepath.Join(folder, name+recordingExtension)); !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// SaveRecording puts a whole recording in a folder, under a name like the stem
// that is not taken, and returns its path.
func SaveRecording(folder, stem string, recording []byte) (string, error) {
	file, err := createRecordingIn(folder, stem)
	if err != nil {
		return "", err
	}
	_, err = file.Write(recording)
	return file.Name(), errors.Join(err, file.Close())
}

func createDefaultRecording(program string) (*os.File, error) {
	return createRecordingIn(recordingsFolder(), time.Now().Format("2006-01-02-150405-")+strings.TrimSuffix(program, filepath.Ext(program)))
}

// storedRecordings returns the paths of the recordings in the state folder, newest first.
func storedRecordings() []string {
	entries, _ := os.ReadDir(recordingsFolder())
	var paths []string
	changed := map[string]time.Time{}
	for _, entry := range slices.Backward(entries) {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == recordingExtension {
			path := filepath.Join(recordingsFolder(), entry.Name())
			paths, changed[path] = append(paths, path), info.ModTime()
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return paths
}

const latest = "latest"

// findRecording takes a path, the name of a stored recording, or "latest".
func findRecording(name string) (string, error) {
	if _, err := os.Stat(name); err == nil {
		return name, nil
	}
	stored := storedRecordings()
	if name != latest {
		for _, path := range stored {
			if base := filepath.Base(path); base == name || base == name+recordingExtension {
				return path, nil
			}
		}
		return "", fmt.Errorf("%s: no such file or recording; minebus list shows the recordings", name)
	}
	if len(stored) == 0 {
		return "", fmt.Errorf("there are no recordings yet in %s: play a game first", recordingsFolder())
	}
	// Starting the game and quitting at once should not hide the last real one.
	return stored[max(slices.IndexFunc(stored, wasPlayed), 0)], nil
}

// wasPlayed reports whether a recording has more than a game that never began.
func wasPlayed(path string) bool {
	_, last, err := peekRecording(path)
	unplayed := last.Summary != nil && last.Summary.Result == core.Playing && last.Summary.Seconds == 0 && last.Number <= 2
	return err == nil && last.Number > 0 && !unplayed
}

// peekRecording reads only the header and the last whole entry, if it can find one.
func peekRecording(path string) (header replay.Header, last replay.Entry, err error) {
	const tailSize = 1 << 14
	file, err := os.Open(path)
	if err != nil {
		return header, last, err
	}
	defer file.Close()
	first, _ := bufio.NewReader(io.LimitReader(file, replay.MaxSize)).ReadString('\n')
	if header, err = replay.ParseHeader(strings.TrimPrefix(first, "\ufeff")); err != nil {
		return header, last, err
	}
	size, _ := file.Seek(0, io.SeekEnd)
	tail, err := io.ReadAll(io.NewSectionReader(file, max(size-tailSize, int64(len(first))), tailSize))
	for _, line := range slices.Backward(strings.Split(string(tail), "\n")) {
		if entry, err := replay.ParseEntry(line, 1); err == nil {
			return header, entry, nil
		}
	}
	return header, last, err
}
