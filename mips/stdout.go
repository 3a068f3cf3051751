package mips

import (
	"bufio"
	"io"
	"unicode"
	"unicode/utf8"

	"minebus/core/progress"
)

// An outputWriter writes what a program prints as UTF-8. It does to a stream what
// text.Legible does to a string, so it holds back a character that is unfinished.
// Flush reports any failure to write.
type outputWriter struct {
	*bufio.Writer
	terminal bool
	held     []byte
}

func newOutputWriter(stdout io.Writer) *outputWriter {
	return &outputWriter{Writer: bufio.NewWriterSize(stdout, bufferSize), terminal: progress.IsTerminal(stdout)}
}

func (w *outputWriter) print(text []byte) {
	if len(w.held) > 0 {
		text = append(w.held, text...)
	}
	if utf8.Valid(text) {
		_, _ = w.Write(text)
		text = nil
	}
	for utf8.FullRune(text) {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			w.writeStray(text[0])
		} else {
			_, _ = w.Write(text[:size])
		}
		text = text[size:]
	}
	w.held = append(w.held[:0], text...)
}

// printData leaves bytes as they are in a file or a pipe, which may be taking an image.
func (w *outputWriter) printData(data []byte) {
	if w.terminal {
		w.print(data)
		return
	}
	w.release()
	_, _ = w.Write(data)
}

// release gives up waiting for the rest of a character.
func (w *outputWriter) release() {
	for _, b := range w.held {
		w.writeStray(b)
	}
	w.held = w.held[:0]
}

func (w *outputWriter) writeStray(b byte) {
	if w.terminal && unicode.IsControl(rune(b)) {
		b = '?' // As a character, 0x9b would begin an escape sequence.
	}
	_, _ = w.WriteRune(rune(b))
}
