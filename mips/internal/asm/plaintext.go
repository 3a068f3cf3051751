package asm

import (
	"fmt"
	"strings"
)

// checkPlainText says what a file is instead, if it is not plain text.
func checkPlainText(file string) error {
	if kind := documentKind(file); kind != "" {
		return fmt.Errorf("this is %s, %w: save it as plain text", kind, errNotSource)
	}
	if looksBinary(file) {
		return fmt.Errorf("this is a binary file, %w; if it is UTF-16 with no byte-order mark, save it as UTF-8", errNotSource)
	}
	return nil
}

// documentKind names the word processor's format that a file is in, or returns "".
func documentKind(file string) string {
	switch zipped := strings.HasPrefix(file, "PK\x03\x04"); {
	case strings.HasPrefix(file, `{\rtf`):
		return "a rich text (RTF) document"
	case strings.HasPrefix(file, "%PDF-"):
		return "a PDF document"
	case strings.HasPrefix(file, "\xd0\xcf\x11\xe0"), zipped && strings.Contains(file, "word/document"):
		return "a Word document"
	case zipped && strings.Contains(file, "opendocument.text"):
		return "an OpenDocument text"
	}
	return ""
}

// looksBinary lets a stray control character pass, as MARS does in a comment.
func looksBinary(file string) bool {
	const sampleSize, bytesPerControl = 8192, 32
	sample := file[:min(len(file), sampleSize)]
	controls := 0
	for _, b := range []byte(sample) {
		if b < '\a' || b > '\r' && b < '\x1a' {
			controls++
		}
	}
	return controls*bytesPerControl > len(sample)
}
