package core

import (
	"errors"
	"runtime"
	"slices"
	"syscall"
)

// A FileUser is a processor whose programs can open files.
type FileUser interface {
	// LogFiles returns a log that grows as the program uses files, also in
	// playback. The log begins with the first call.
	LogFiles() FileLog
	// KeepWritesInMemory leaves the disk unchanged from then on. The program still
	// reads back what it has written. The given files hide those of their names.
	KeepWritesInMemory(files FileLog)
	// SetQuota bounds the program's input and output from then on. Past the
	// quota, the machine pauses with a QuotaError among its refusals.
	SetQuota(Quota)
	// HostFailure returns the first error of a file operation for which
	// IsHostFailure holds, or nil. The program saw only that the operation failed.
	HostFailure() error
}

// A Quota bounds a program's input and output. A zero field sets no limit.
type Quota struct {
	PrintedMiB, WrittenMiB int
	Opens                  int
	FileCalls              int // reads and writes
}

// A QuotaError says that a program has passed its Quota. It wraps a LimitError.
type QuotaError string

func (e QuotaError) Error() string { return string(e) }
func (e QuotaError) Unwrap() error { return LimitError(e) }

// IsHostFailure reports whether an error says that the computer has run out of
// something or is broken, which says nothing about the program that met it.
func IsHostFailure(err error) bool {
	failures := []syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EIO, syscall.EROFS, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM}
	if runtime.GOOS == "windows" {
		const tooManyOpenFiles, notEnoughMemory, handleDiskFull, diskFull = 4, 8, 39, 112
		failures = []syscall.Errno{tooManyOpenFiles, notEnoughMemory, handleDiskFull, diskFull}
	}
	code, ok := errors.AsType[syscall.Errno](err)
	return ok && slices.Contains(failures, code)
}

// A FileLog holds files by the names that a program used, cleaned and with slashes.
type FileLog map[string]*LoggedFile

// A LoggedFile is a file as a program found it, before it wrote to it.
type LoggedFile struct {
	// Exists is set if the program could open it for reading.
	Exists bool
	// Content reaches as far as the program read.
	Content []byte
	// Written is set if the program went on to create or change it.
	Written bool
}
