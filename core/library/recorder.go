package library

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"minebus/core/games"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

// NotRecorded begins the notice that a recording could not be started.
const NotRecorded = "This game is not recorded: "

// A Recorder writes a timeline to a file, and the games
// that are played to the state folder.
type Recorder struct {
	Path     string    // the file to write, or "" for a new one in the state folder
	Off      bool      // record nothing
	Messages io.Writer // gets the warnings

	timeline *replay.Timeline
	file     recordingFile
	scores   *games.History // nil until a session needs it
	copied   string         // why and where a resumed game goes on in a copy
}

// Requested reports whether a file was named.
func (r *Recorder) Requested() bool { return r.Path != "" }

// Start begins to write: to the file that was named, or else to the state folder.
func (r *Recorder) Start(timeline *replay.Timeline) (err error) {
	var file recordingFile
	switch {
	case r.Off:
		return nil
	case r.Requested():
		file, err = createNamedRecording(r.Path)
	default:
		file, err = createDefaultRecording(timeline.Machine().Program().Name)
	}
	if err == nil {
		r.timeline, r.file = timeline, file
		timeline.WriteAll(file)
	}
	return err
}

// Restart ends the recording, and begins that of another run. A file that was
// named has the first run, and the others go to the state folder.
func (r *Recorder) Restart(timeline *replay.Timeline) error {
	r.warn(r.close())
	r.flushScores()
	if r.timeline != nil {
		r.Path = ""
	}
	return r.Start(timeline)
}

// Resume is like Record, but goes on writing the file that the timeline was read
// from. Where that cannot be done, or another file was named, it starts a copy.
func (r *Recorder) Resume(s *session.Session, path string) error {
	timeline := s.Timeline()
	if r.Off || r.Requested() {
		return r.Record(s)
	}
	file, obstacle := openToAppend(path, timeline.Recording())
	if obstacle == nil {
		r.timeline, r.file = timeline, file
		timeline.WriteRest(file)
		return nil
	}
	if err := r.Start(timeline); err != nil {
		return r.report(s, err)
	}
	s.Notify("The game goes on in a copy, " + filepath.Base(r.file.Name()))
	r.copied = fmt.Sprintf("%s %v, so the game went on in a copy: %s", path, obstacle, r.file.Name())
	return nil
}

// openToAppend locks the file that a recording was read from, and takes off an
// unfinished last line. Its error follows the file's name in a sentence.
func openToAppend(path string, recording *replay.Recording) (recordingFile, error) {
	if recording.Size == 0 {
		return nil, errors.New("is in another format")
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("is not a file on disk")
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot be written (%w)", errors.Unwrap(err))
	}
	locked := lockedFile{File: file}
	if locked.lock, err = lockRecording(path); err == nil {
		err = prepareToAppend(file, recording)
	} else if !errors.Is(err, errInUse) {
		err = fmt.Errorf("cannot be locked (%w)", err)
	}
	if err != nil {
		_ = locked.Close()
		return nil, err
	}
	return locked, nil
}

func prepareToAppend(file *os.File, recording *replay.Recording) error {
	raw, err := io.ReadAll(file)
	switch decoded, _ := text.Decode(raw); {
	case err != nil:
		return fmt.Errorf("cannot be read again (%w)", err)
	case decoded != string(raw): // its entries are not where the parser saw them
		return errors.New("has another encoding or other line ends")
	case int64(len(raw)) != recording.Size+recording.Torn:
		return errors.New("has changed since it was read")
	}
	// An unfinished line holds nothing, and would damage the next.
	if err = os.Truncate(file.Name(), recording.Size); err == nil && raw[recording.Size-1] != '\n' {
		_, err = file.WriteString("\n")
	}
	if err != nil {
		return fmt.Errorf("cannot be written (%w)", err)
	}
	return nil
}

// History returns the stored games. What cannot be written to them is tried again at the end.
func (r *Recorder) History() *games.History {
	if r.scores == nil {
		r.scores = History()
	}
	return r.scores
}

func (r *Recorder) flushScores() {
	if err := r.History().Flush(); err != nil {
		r.warn(fmt.Errorf("a game or its score could not be saved: %w", err))
	}
}

// Conclude ends the recording of a run that has ended with an error, or with nil. It returns
// that, or else the failure to write a file that was asked for by name. It warns of any other.
func (r *Recorder) Conclude(runErr error) error {
	r.flushScores()
	err := r.close()
	if runErr == nil && r.Requested() {
		return err
	}
	r.warn(err)
	return runErr
}

func (r *Recorder) warn(err error) {
	if err != nil {
		fmt.Fprintln(r.Messages, text.Safe("minebus: warning: "+err.Error()))
	}
}

func (r *Recorder) close() (err error) {
	if r.file == nil {
		return nil
	}
	r.timeline.Close()
	if err = errors.Join(r.timeline.Flush(), r.file.Close()); err != nil {
		err = fmt.Errorf("the recording is cut short: %w", err)
	}
	if r.copied != "" { // the notice on screen is brief, and has no room for a path
		fmt.Fprintln(r.Messages, text.Safe("minebus: "+r.copied))
	}
	r.file, r.copied = nil, ""
	return err
}

// NewSession makes a session that keeps its games. It is recorded once Record or Resume is called.
func (r *Recorder) NewSession(timeline *replay.Timeline, flatOut bool) *session.Session {
	return session.New(timeline, session.Options{FlatOut: flatOut, History: r.History()})
}

// Record is Start for a session, which is told of a failure that it can go on without.
func (r *Recorder) Record(s *session.Session) error { return r.report(s, r.Start(s.Timeline())) }

// report warns of a failure to record. Only a file that was asked for by name is
// worth refusing to play, so only then is the failure returned.
func (r *Recorder) report(s *session.Session, failure error) error {
	if failure == nil || r.Requested() {
		return failure
	}
	s.Notify(NotRecorded + failure.Error())
	return nil
}
