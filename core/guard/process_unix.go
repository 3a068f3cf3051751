//go:build unix

package guard

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// handDown gives a child a file, and returns the number that it has there.
func handDown(_ *exec.Cmd, file *os.File) (int, error) {
	// A shell may have passed files such as /dev/fd/3, which must keep their numbers.
	return unix.FcntlInt(file.Fd(), unix.F_DUPFD, 3)
}

// detach keeps the terminal's signals from a child.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// endWith ends this process once its parent has gone, after a chance to tidy up.
func endWith(parent int) {
	for os.Getppid() == parent {
		time.Sleep(200 * time.Millisecond)
	}
	_ = syscall.Kill(os.Getpid(), syscall.SIGTERM) // a process may always signal itself
	time.Sleep(time.Second)
	os.Exit(1)
}

func inForeground(terminal int) bool {
	group, err := unix.IoctlGetInt(terminal, unix.TIOCGPGRP)
	return err != nil || group == syscall.Getpgrp()
}

// ProcessorTime is how much this process has used.
func ProcessorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
