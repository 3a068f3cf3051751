package replay

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"minebus/core"
	"minebus/core/text"
)

// A writer appends whole lines, each with one write, so that a crash can tear
// only the last. After a failure it writes no more, which keeps the file a prefix.
type writer struct {
	to     io.Writer
	size   int64
	err    error
	buffer bytes.Buffer
}

func (w *writer) working() bool { return w.to != nil && w.err == nil }

func (w *writer) header(h Header) {
	w.line(headerLine{signature{formatName, versionFor(h.Config)}, h, arguments(h.Args)})
}

func (w *writer) line(value any) {
	if !w.working() {
		return
	}
	w.buffer.Reset()
	encoder := text.NewJSONEncoder(&w.buffer)
	encoder.SetEscapeHTML(false)
	if w.err = encoder.Encode(value); w.err != nil {
		return
	}
	if w.size += int64(w.buffer.Len()); w.size > MaxSize {
		w.err = fmt.Errorf("it has reached the limit of %d MiB", MaxSize>>20)
		return
	}
	_, w.err = w.to.Write(w.buffer.Bytes())
}

// WriteAll writes the recording so far, and from now on each entry as it is added.
func (t *Timeline) WriteAll(w io.Writer) {
	t.out = writer{to: w}
	t.addDigests()
	t.out.header(t.recording.Header)
	for i := range t.recording.Entries {
		t.out.line(t.recording.Entries[i].line())
	}
}

// addDigests visits the entries that were added while nothing was being written.
func (t *Timeline) addDigests() {
	var present *Saved
	for i := range t.recording.Entries {
		if e := &t.recording.Entries[i]; e.Digest == nil && e.Kind != Answer {
			if present == nil {
				present = new(t.Save())
			}
			t.Seek(t.recording.After(i+1), core.Never)
			e.Digest = t.machine.Digest()
		}
	}
	if present != nil {
		t.Revisit(*present)
	}
}

// WriteRest writes entries from now on, to a file that has the recording so far.
func (t *Timeline) WriteRest(w io.Writer) { t.out = writer{to: w, size: t.recording.Size} }

// Path returns the absolute path of the file that is being written, or "".
func (t *Timeline) Path() string {
	file, isFile := t.out.to.(*os.File)
	if !isFile || !t.out.working() {
		return ""
	}
	path, _ := filepath.Abs(file.Name())
	return path
}

// WriteError returns why writing has stopped, or nil.
func (t *Timeline) WriteError() error { return t.out.err }
