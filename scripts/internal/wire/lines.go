package wire

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const longestLine = 1 << 20

var errLongLine = errors.New("the line is longer than 1 MiB, which is the limit")

// A lineReader reads lines in bounded memory.
type lineReader struct {
	from    *bufio.Reader
	tooLong bool // the rest of a line is still to be skipped
}

func newLineReader(from io.Reader) *lineReader {
	return &lineReader{from: bufio.NewReaderSize(from, longestLine+1)}
}

// next returns a line that is valid until the next call. The last needs no
// newline. After errLongLine it goes on with the line that follows.
func (r *lineReader) next() ([]byte, error) {
	for {
		line, err := r.from.ReadSlice('\n')
		skipped := r.tooLong
		r.tooLong = errors.Is(err, bufio.ErrBufferFull)
		switch {
		case len(line) == 0:
			return nil, err
		case skipped:
		case r.tooLong:
			return nil, errLongLine
		default:
			return bytes.TrimSpace(line), nil
		}
	}
}
