// Package export turns a recording into a GIF, a PNG, an asciicast or a WAV. The frames
// are composed by package frame, as the terminal's are.
package export

import (
	"bufio"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"

	"minebus/core"
	"minebus/core/load"
)

// Formats returns the formats that show a recording.
func Formats() []load.Format {
	return []load.Format{
		{Name: "gif", Start: "GIF8", Binary: true, Render: writeGIF},
		{Name: "png", Start: ".PNG", Binary: true, Render: writePNG},
		{Name: "cast", Start: `\{"version": ?2,`, Render: writeCast},
		{Name: "wav", Start: "(?s)RIFF.{1,4}WAVE", Binary: true, Render: writeWAV},
	}
}

func writePNG(r load.Rendering, w io.Writer) error {
	f := newFilm(r, cellPixels)
	defer f.bar.Clear()
	for !f.timeline.Ended() {
		f.play(core.Never)
	}
	f.settle()
	return png.Encode(w, newPainter().paint(f.shoot()))
}

// A spool keeps frames on disk, since a file's header needs the size of the largest.
// Like its bufio.Writer, it holds on to the first error.
type spool struct {
	*bufio.Writer
	file *os.File
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "minebus-export-")
	if err != nil {
		return nil, fmt.Errorf("there is no place for the frames: %w", err)
	}
	_ = os.Remove(file.Name()) // where an open file can be removed, even Ctrl+C leaves nothing behind
	return &spool{bufio.NewWriter(file), file}, nil
}

// copyTo writes a header, and then all that was spooled.
func (s *spool) copyTo(w io.Writer, header io.Reader) error {
	flushErr := s.Flush()
	size, seekErr := s.file.Seek(0, io.SeekCurrent)
	if err := errors.Join(flushErr, seekErr); err != nil {
		return err
	}
	_, err := io.Copy(w, io.MultiReader(header, io.NewSectionReader(s.file, 0, size)))
	return err
}

func (s *spool) discard() {
	_ = s.file.Close() // nothing in it is needed any more
	_ = os.Remove(s.file.Name())
}
