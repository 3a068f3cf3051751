package guard

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// handDown gives a child a file, and returns the number that it has there.
func handDown(command *exec.Cmd, file *os.File) (int, error) {
	var handle windows.Handle
	self := windows.CurrentProcess()
	err := windows.DuplicateHandle(self, windows.Handle(file.Fd()), self, &handle, 0, true, windows.DUPLICATE_SAME_ACCESS)
	command.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(handle)}}
	return int(handle), err
}

// detach keeps the terminal's signals from a child.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// endWith ends this process once its parent has gone.
func endWith(parent int) {
	if process, err := os.FindProcess(parent); err == nil {
		if _, err := process.Wait(); err == nil {
			os.Exit(1)
		}
	}
}

// relayStops does nothing, since Windows has no job control.
func relayStops(*os.Process, <-chan struct{}) {}

func inForeground(int) bool { return true }

// ProcessorTime is how much this process has used.
func ProcessorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // the handle is ours
	span := func(t windows.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return span(kernel) + span(user)
}
