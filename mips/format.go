package mips

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"minebus/core"
)

// dumpFormats write words as MARS dumps them. The caller's Flush reports a failure.
var dumpFormats = map[string]func(io.Writer, []uint32){
	"hex":    eachWord("%08x\n"),
	"bin":    eachWord("%032b\n"),
	"binary": func(out io.Writer, words []uint32) { _ = binary.Write(out, binary.LittleEndian, words) },
	"intel":  writeIntelHex,
}

func eachWord(format string) func(io.Writer, []uint32) {
	return func(out io.Writer, words []uint32) {
		for _, word := range words {
			fmt.Fprintf(out, format, word)
		}
	}
}

func writeIntelHex(out io.Writer, words []uint32) {
	const data, endOfFile, upperAddress = 0, 1, 4 // types of record
	record := func(offset uint16, kind byte, content []byte) {
		line := append([]byte{byte(len(content)), byte(offset >> 8), byte(offset), kind}, content...)
		var sum byte
		for _, b := range line {
			sum += b
		}
		fmt.Fprintf(out, ":%X%02X\n", line, -sum)
	}
	for i, word := range words {
		offset := 4 * i
		if offset > 0 && uint16(offset) == 0 {
			record(0, upperAddress, binary.BigEndian.AppendUint16(nil, uint16(offset>>16)))
		}
		record(uint16(offset), data, binary.BigEndian.AppendUint32(nil, word))
	}
	record(0, endOfFile, nil)
}

// dumpLength returns how many words MARS dumps: text up to its first gap, and
// data up to the first page that nothing was stored in.
func dumpLength(program *core.Program, part section) int {
	end := part.First
	if part.code {
		for _, segment := range program.Segments {
			if segment.Code && segment.Address == end {
				end += uint32(len(segment.Bytes))
			}
		}
	} else {
		for slices.Contains(program.StoredPages, end) {
			end += core.PageSize
		}
	}
	return int(min(end, part.Last+1)-part.First+3) / 4
}
