package tournament

import (
	"crypto/rand"
	"io"
	"os"
)

// reserveRoom holds disk space for the results while --record-lost may fill the
// disk, and returns what frees it. If it cannot, the tournament is played without.
func (t *tournament) reserveRoom() (free func()) {
	const forReport, forRow, forStore, most = 16 << 10, 100, 1 << 20, 64 << 20
	if t.recordLost == "" || os.MkdirAll(t.recordLost, 0o755) != nil {
		return func() {}
	}
	file, err := os.CreateTemp(t.recordLost, ".reserved-*")
	if err != nil {
		return func() {}
	}
	_ = os.Remove(file.Name()) // so that a crash leaves nothing; Windows refuses until it is closed
	size := int64(forReport + forStore*len(t.learnedStores()))
	if t.perGame != "" {
		for _, name := range t.names {
			size += min(t.games, most) * int64(forRow+len(name))
		}
	}
	_, _ = io.CopyN(file, rand.Reader, min(size, most)) // a file system may compress zeros away
	return func() {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
}
