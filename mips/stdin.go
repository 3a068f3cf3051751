package mips

import (
	"bufio"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"minebus/core/text"
)

const bufferSize = 1 << 16

// An inputReader reads standard input as lines of text, however an editor or a
// shell saved them, or else as untouched bytes.
type inputReader struct {
	*bufio.Reader
	notes   io.Writer
	begun   bool
	afterCR bool // an LF that comes next is part of the last line's end
}

func newInputReader(stdin io.Reader, notes io.Writer) *inputReader {
	return &inputReader{Reader: bufio.NewReaderSize(stdin, bufferSize), notes: notes}
}

// available waits for some input, and returns all that has come without taking it.
func (r *inputReader) available() ([]byte, error) {
	if _, err := r.Peek(1); err != nil {
		return nil, err
	}
	return r.Peek(r.Buffered())
}

func (r *inputReader) skip(count int) { _, _ = r.Discard(count) } // cannot fail within the buffer

// prepare skips what belongs to no line: a byte-order mark, or the rest of a CRLF.
func (r *inputReader) prepare(asText bool) error {
	next, err := r.available()
	atStart, afterCR := asText && !r.begun, r.afterCR
	r.begun, r.afterCR = true, false
	switch {
	case err != nil:
		return err
	case afterCR && next[0] == '\n':
		r.skip(1)
	case atStart:
		// The decoder waits for three bytes, so it would hold up a short typed line.
		if _, hasMark := text.Decode(next); hasMark {
			fmt.Fprintln(r.notes, "minebus: warning: MARS would misread the input's byte-order mark; the program gets plain UTF-8")
			r.Reader = bufio.NewReaderSize(transform.NewReader(r.Reader, unicode.BOMOverride(transform.Nop)), bufferSize)
		}
	}
	return nil
}

// line returns the next line, or a long piece of it. LF, CRLF and CR all become LF.
func (r *inputReader) line() (string, error) {
	if err := r.prepare(true); err != nil {
		return "", err
	}
	var line []byte
	for len(line) < bufferSize {
		b, err := r.ReadByte()
		if err != nil {
			return string(line), err
		}
		if b == '\n' || b == '\r' {
			r.afterCR = b == '\r'
			return string(line) + "\n", nil
		}
		line = append(line, b)
	}
	return string(line), nil
}

// raw returns at least a line and all else that has arrived, unchanged, since
// programs expect one call of service 14 to read a whole redirected file.
func (r *inputReader) raw() (string, error) {
	if err := r.prepare(false); err != nil {
		return "", err
	}
	line, err := r.ReadSlice('\n')
	first := string(line)
	rest, _ := r.Peek(r.Buffered())
	r.skip(len(rest))
	return first + string(rest), err
}
