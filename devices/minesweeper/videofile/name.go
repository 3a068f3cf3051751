package videofile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// decodeName guesses the player's code page, which no format records.
// It takes UTF-8 if the bytes are valid, then GBK, and otherwise Windows-1252.
func decodeName(raw []byte) string {
	const longest = 1024 // bytes
	if len(raw) > longest {
		return ""
	}
	raw = bytes.Trim(raw, " \x00")
	var codePage encoding.Encoding = charmap.Windows1252
	switch {
	case utf8.Valid(raw):
		codePage = encoding.Nop
	case looksLikeGBK(raw):
		codePage = simplifiedchinese.GBK
	}
	name, _ := codePage.NewDecoder().Bytes(raw) // which replaces what it cannot read
	return strings.TrimSpace(string(name))
}

// looksLikeGBK reports whether all bytes beyond ASCII come in pairs within A1 to FE.
func looksLikeGBK(raw []byte) bool {
	inPair := false
	for _, b := range raw {
		switch {
		case b >= 0xa1 && b <= 0xfe:
			inPair = !inPair
		case inPair || b >= utf8.RuneSelf:
			return false
		}
	}
	return !inPair
}
