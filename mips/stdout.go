package mips

import (
	"bufio"
	"io"
	"unicode/utf8"

	"minebus/core/progress"
	"minebus/core/text"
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

func (w *outputWriter) print(printed []byte) {
	if len(w.held) > 0 {
		printed = append(w.held, printed...)
	}
	if utf8.Valid(printed) {
		_, _ = w.Write(printed)
		printed = nil
	}
	for utf8.FullRune(printed) {
		r, size := text.FirstRune(string(printed[:min(len(printed), utf8.UTFMax)]))
		_, _ = w.WriteRune(r)
		printed = printed[size:]
	}
	w.held = append(w.held[:0], printed...)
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
	_, _ = w.WriteString(text.Legible(string(w.held)))
	w.held = w.held[:0]
}
