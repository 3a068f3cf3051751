package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"minebus/core"
	"minebus/core/text"
)

// A writer appends lines. It holds what a failed write has left over, and writes
// that first the next time, so the file is always a prefix of the recording.
type writer struct {
	to      io.Writer
	size    int64
	pending bytes.Buffer
	failure error // of the last write
	fatal   error // why no more lines are taken
	// takesMarks is false for a resumed file of a version without game marks.
	takesMarks bool
}

func (w *writer) working() bool { return w.to != nil && w.fatal == nil }

func (w *writer) header(h Header) {
	h.Program = renameSources(h.Program, filepath.ToSlash)
	w.line(headerLine{signature{formatName, version}, h, arguments(h.Args)})
}

func (w *writer) line(value any) {
	if !w.working() {
		return
	}
	held := w.pending.Len()
	encoder := text.NewJSONEncoder(&w.pending)
	encoder.SetEscapeHTML(false)
	w.fatal = encoder.Encode(value)
	if w.size += int64(w.pending.Len() - held); w.size > MaxSize {
		w.fatal = fmt.Errorf("it has reached the limit of %d MiB", MaxSize>>20)
	}
	if w.fatal != nil {
		w.pending.Truncate(held)
	}
	w.flush()
}

func (w *writer) flush() { _, w.failure = w.pending.WriteTo(w.to) }

// WriteAll writes the recording so far, and from now on each entry as it is added.
func (t *Timeline) WriteAll(w io.Writer) {
	t.out = writer{to: w}
	t.addDigests()
	t.ensureMarks()
	t.out.takesMarks = true
	t.out.header(t.recording.Header)
	t.recording.storedAssets = 0
	t.writeAssets()
	for i := range t.recording.Entries {
		t.out.line(t.recording.Entries[i].line())
	}
	for _, game := range t.recording.games {
		t.out.line(game.line())
	}
}

// addAsset takes a file that the program has read for the first time.
func (t *Timeline) addAsset(asset core.Asset) {
	t.recording.Assets = append(t.recording.Assets, asset)
	t.writeAssets()
}

// writeAssets writes those that the file lacks.
func (t *Timeline) writeAssets() {
	for r := &t.recording; t.out.working() && r.storedAssets < len(r.Assets); r.storedAssets++ {
		t.out.line(assetLine{r.Assets[r.storedAssets]})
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
func (t *Timeline) WriteRest(w io.Writer) {
	t.out = writer{to: w, size: t.recording.Size, takesMarks: t.recording.fileVersion >= firstMarkedVersion}
	t.writeAssets()
}

// Path returns the absolute path of the file that is being written, or "".
func (t *Timeline) Path() string {
	file, isFile := t.out.to.(interface{ Name() string })
	if !isFile || !t.out.working() || file.Name() == "" {
		return ""
	}
	path, _ := filepath.Abs(file.Name())
	return path
}

// IsWritten reports whether the timeline has been given somewhere to write.
func (t *Timeline) IsWritten() bool { return t.out.to != nil }

// WriteError returns why the file lacks some of the entries, or nil.
func (t *Timeline) WriteError() error { return cmp.Or(t.out.fatal, t.out.failure) }

// Flush tries again to write what the file lacks, and returns WriteError.
func (t *Timeline) Flush() error {
	t.out.flush()
	return t.WriteError()
}
