package library

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"
	"path/filepath"

	"minebus/core/atomicfile"
)

// indexFormat begins the file. It must change with what a listing holds or means.
const indexFormat = "minebus index 7\n"

// An index spares listings the reading of recordings that have not changed. It
// is only a cache: what is missing from it, or all if it is damaged, is read again.
type index map[storedFile]*listing

func indexPath() string { return filepath.Join(StateFolder(), "recordings.index") }

func loadIndex() index {
	stored, _ := os.ReadFile(indexPath())
	body := stored[:max(len(stored)-crc32.Size, 0)]
	encoded, sameFormat := bytes.CutPrefix(body, []byte(indexFormat))
	if !sameFormat || binary.BigEndian.Uint32(stored[len(body):]) != crc32.ChecksumIEEE(body) {
		return index{}
	}
	var listings []*listing
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&listings); err != nil {
		return index{}
	}
	known := make(index, len(listings))
	for _, list := range listings {
		known[list.File] = list
	}
	return known
}

// save replaces the file with the listings of the recordings that are still there.
// Of two processes the later wins, and a failure only costs the next one time.
func (known index) save() {
	var listings []*listing
	for _, file := range storedRecordings() {
		if list := known[file]; list != nil && !list.unopened {
			listings = append(listings, list)
		}
	}
	body := bytes.NewBufferString(indexFormat)
	if err := gob.NewEncoder(body).Encode(listings); err == nil {
		_ = atomicfile.WritePrivate(indexPath(), binary.BigEndian.AppendUint32(body.Bytes(), crc32.ChecksumIEEE(body.Bytes())))
	}
}
