package cli

import (
	"os"
	"sync/atomic"
)

// An output is standard output. It remembers its first failure, so that a
// command need not check each line that it prints.
type output struct {
	file    *os.File
	failure atomic.Pointer[error]
}

func (o *output) Write(content []byte) (int, error) {
	n, err := o.file.Write(content)
	if err != nil {
		o.failure.CompareAndSwap(nil, new(err))
	}
	return n, err
}

// Fd lets a command ask whether it writes to a terminal.
func (o *output) Fd() uintptr { return o.file.Fd() }
