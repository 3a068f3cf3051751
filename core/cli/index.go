package cli

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"
	"path/filepath"

	"minebus/core/atomicfile"
)

// indexFormat begins the file. It must change with what an outline holds or means.
const indexFormat = "minebus index 4\n"

// An index spares listings the reading of recordings that have not changed. It
// is only a cache: what is missing from it, or all if it is damaged, is read again.
type index map[storedFile]*outline

func indexPath() string { return filepath.Join(stateFolder(), "recordings.index") }

func loadIndex() index {
	stored, _ := os.ReadFile(indexPath())
	body := stored[:max(len(stored)-crc32.Size, 0)]
	encoded, sameFormat := bytes.CutPrefix(body, []byte(indexFormat))
	if !sameFormat || binary.BigEndian.Uint32(stored[len(body):]) != crc32.ChecksumIEEE(body) {
		return index{}
	}
	var outlines []*outline
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&outlines); err != nil {
		return index{}
	}
	known := make(index, len(outlines))
	for _, o := range outlines {
		known[o.File] = o
	}
	return known
}

// save replaces the file with the outlines of the recordings that are still there.
// Of two processes the later wins, and a failure only costs the next one time.
func (known index) save() {
	var outlines []*outline
	for _, file := range storedRecordings() {
		if o := known[file]; o != nil {
			outlines = append(outlines, o)
		}
	}
	body := bytes.NewBufferString(indexFormat)
	if err := gob.NewEncoder(body).Encode(outlines); err == nil {
		_ = atomicfile.WritePrivate(indexPath(), binary.BigEndian.AppendUint32(body.Bytes(), crc32.ChecksumIEEE(body.Bytes())))
	}
}
