package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

const notRecorded = "This game is not recorded: "

// A Recorder writes a timeline to where a command's flags say.
type Recorder struct {
	command  *cobra.Command
	path     string
	off      bool
	timeline *replay.Timeline
	file     *os.File
}

// AddRecordFlags gives a command --record and --no-record.
func AddRecordFlags(command *cobra.Command) *Recorder {
	r := &Recorder{command: command}
	command.Flags().StringVar(&r.path, "record", "", "record to `FILE`, which must not exist")
	command.Flags().BoolVar(&r.off, "no-record", false, "do not record what is played in the terminal")
	command.MarkFlagsMutuallyExclusive("record", "no-record")
	return r
}

// Requested reports whether a file was named.
func (r *Recorder) Requested() bool { return r.path != "" }

// Start begins to write: to the file that was named, or else to the state folder.
func (r *Recorder) Start(timeline *replay.Timeline) (err error) {
	switch {
	case r.off:
		return nil
	case r.Requested():
		r.file, err = createRecording(r.path)
	default:
		r.file, err = createDefaultRecording(timeline.Machine().Program().Name)
	}
	if err == nil {
		r.timeline = timeline
		timeline.WriteAll(r.file)
	}
	return err
}

// restart ends the recording, and begins that of another run. A file that was
// named has the first run, and the others go to the state folder.
func (r *Recorder) restart(timeline *replay.Timeline) error {
	if r.Finish(); r.timeline != nil {
		r.path = ""
	}
	return r.Start(timeline)
}

// resume goes on writing the file that a timeline was read from. Where that
// cannot be done, or another file was named, it starts a copy.
func (r *Recorder) resume(timeline *replay.Timeline, path string) error {
	size := timeline.Recording().Size // 0 if it was imported from another format
	if r.off || r.Requested() || size == 0 {
		return r.Start(timeline)
	}
	// Only a file that needed no decoding has its entries where the parser saw them.
	raw, err := os.ReadFile(path)
	if err != nil || size > int64(len(raw)) || !utf8.Valid(raw) || !bytes.HasPrefix(raw, []byte("{")) || bytes.ContainsRune(raw, '\r') {
		return r.Start(timeline)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil || !lock(file) {
		_ = file.Close()
		return r.Start(timeline)
	}
	// A torn last line holds nothing, and would damage the next.
	if err = os.Truncate(path, size); err == nil && raw[size-1] != '\n' {
		_, err = file.WriteString("\n")
	}
	r.timeline, r.file = timeline, file
	timeline.WriteRest(file)
	return err
}

// Finish ends the recording, and warns if it is not whole.
func (r *Recorder) Finish() {
	if r.file == nil {
		return
	}
	r.timeline.Close()
	if err := errors.Join(r.timeline.WriteError(), r.file.Close()); err != nil {
		fmt.Fprintln(r.command.ErrOrStderr(), text.Safe("minebus: warning: the recording is cut short: "+err.Error()))
	}
	r.file = nil
}

// NewSession starts a session that is recorded.
func (r *Recorder) NewSession(timeline *replay.Timeline, flatOut bool) (*session.Session, error) {
	s := newSession(timeline, flatOut)
	return s, r.tell(s, r.Start(timeline))
}

func newSession(timeline *replay.Timeline, flatOut bool) *session.Session {
	return session.New(timeline, session.Options{FlatOut: flatOut, Scores: storedScores()})
}

// tell warns of a failure to record. Only a file that was asked for by name is
// worth refusing to play, so only then is the failure returned.
func (r *Recorder) tell(s *session.Session, failure error) error {
	if failure == nil || r.Requested() {
		return failure
	}
	s.Notify(notRecorded + failure.Error())
	return nil
}
