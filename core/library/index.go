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

// indexFormat begins the file. It must change with what a Listing holds or means.
const indexFormat = "minebus index 5\n"

// An index spares listings the reading of recordings that have not changed. It
// is only a cache: what is missing from it, or all if it is damaged, is read again.
type index map[storedFile]*Listing

func indexPath() string { return filepath.Join(StateFolder(), "recordings.index") }

func loadIndex() index {
	stored, _ := os.ReadFile(indexPath())
	body := stored[:max(len(stored)-crc32.Size, 0)]
	encoded, sameFormat := bytes.CutPrefix(body, []byte(indexFormat))
	if !sameFormat || binary.BigEndian.Uint32(stored[len(body):]) != crc32.ChecksumIEEE(body) {
		return index{}
	}
	var listings []*Listing
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&listings); err != nil {
		return index{}
	}
	known := make(index, len(listings))
	for _, o := range listings {
		known[o.File] = o
	}
	return known
}

// save replaces the file with the listings of the recordings that are still there.
// Of two processes the later wins, and a failure only costs the next one time.
func (known index) save() {
	var listings []*Listing
	for _, file := range storedRecordings() {
		if o := known[file]; o != nil {
			listings = append(listings, o)
		}
	}
	body := bytes.NewBufferString(indexFormat)
	if err := gob.NewEncoder(body).Encode(listings); err == nil {
		_ = atomicfile.WritePrivate(indexPath(), binary.BigEndian.AppendUint32(body.Bytes(), crc32.ChecksumIEEE(body.Bytes())))
	}
}
