package videofile

import (
	"bytes"
	"fmt"
)

// A reader takes big-endian fields from the front of a file. It keeps the first
// error and gives zeros from then on, so only loops need to ask ok.
type reader struct {
	rest []byte
	part string // what is being read, for messages
	err  error
}

func (r *reader) ok() bool { return r.err == nil }

func (r *reader) fail(err error) {
	if r.ok() {
		r.err = err
	}
}

func (r *reader) damaged(format string, args ...any) {
	r.fail(fmt.Errorf("the file is damaged: "+format, args...))
}

func (r *reader) endsEarly() { r.damaged("it is cut short in the %s", r.part) }

func (r *reader) unknownVersion(format string, version any) {
	r.fail(fmt.Errorf("unknown version %v: the file is damaged, too new, or no %s file", version, format))
}

func (r *reader) unknownEvent(code int) { r.damaged("unknown event code %d", code) }

// take returns the next n bytes, or nil.
func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.endsEarly()
	}
	if !r.ok() {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) skip(n int) { r.take(n) }

func (r *reader) unsigned(size int) int {
	number := 0
	for _, b := range r.take(size) {
		number = number<<8 | int(b)
	}
	return number
}

func (r *reader) u8() int  { return r.unsigned(1) }
func (r *reader) u16() int { return r.unsigned(2) }
func (r *reader) u24() int { return r.unsigned(3) }
func (r *reader) i16() int { return int(int16(r.u16())) }

// counted reads a text that follows its length.
func (r *reader) counted() []byte { return r.take(r.u8()) }

// until reads a text and the byte that ends it.
func (r *reader) until(end byte) []byte {
	text := r.take(bytes.IndexByte(r.rest, end))
	r.skip(1)
	return text
}

// skipTexts skips texts that each end at a zero byte.
func (r *reader) skipTexts(count int) {
	for range count {
		r.until(0)
	}
}
