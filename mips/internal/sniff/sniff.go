// Package sniff tells from its first bytes what a file is, when that is not plain text.
package sniff

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Document names the word processor's format that a file is in, or returns "".
func Document(file []byte) string {
	begins := func(magic string) bool { return bytes.HasPrefix(file, []byte(magic)) }
	switch zipped := begins("PK\x03\x04"); {
	case begins(`{\rtf`):
		return "a rich text (RTF) document"
	case begins("%PDF-"):
		return "a PDF document"
	case begins("\xd0\xcf\x11\xe0"), zipped && bytes.Contains(file, []byte("word/document")):
		return "a Word document"
	case zipped && bytes.Contains(file, []byte("opendocument.text")):
		return "an OpenDocument text"
	}
	return ""
}

// UTF16 returns the encoding of a text that begins with UTF-16's byte-order mark
// or with two of its ASCII characters, and otherwise nil.
func UTF16(start []byte) encoding.Encoding {
	isASCII := func(low, high byte) bool { return high == 0 && '\t' <= low && low <= '~' }
	switch long := len(start) >= 4; {
	case bytes.HasPrefix(start, []byte("\xff\xfe")), long && isASCII(start[0], start[1]) && isASCII(start[2], start[3]):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(start, []byte("\xfe\xff")), long && isASCII(start[1], start[0]) && isASCII(start[3], start[2]):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
