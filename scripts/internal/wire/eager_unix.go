//go:build unix

package wire

import (
	"io"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// eagerly returns a reader that looks for input for a moment before it sleeps.
// Waking a core that has gone to sleep takes as long as a whole turn.
func eagerly(in io.Reader) io.Reader {
	file, isFile := in.(*os.File)
	if !isFile || runtime.NumCPU() < 2 {
		return in
	}
	return eagerReader{file, []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}}
}

type eagerReader struct {
	file *os.File
	poll []unix.PollFd
}

func (r eagerReader) Read(buffer []byte) (int, error) {
	const moment = 150 * time.Microsecond
	for begun := time.Now(); time.Since(begun) < moment; {
		if ready, err := unix.Poll(r.poll, 0); ready > 0 || err != nil {
			break
		}
	}
	return r.file.Read(buffer)
}
