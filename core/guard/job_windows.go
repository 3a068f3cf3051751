package guard

import (
	"os"
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startConfined puts the program in a job, which Windows ends when its handle closes.
func startConfined(path string, args []string, streams []*os.File) (wait func() error, kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, nil, err
	}
	kill = sync.OnceFunc(func() { _ = windows.CloseHandle(job) }) // the handle is ours
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	outsider := &exec.Cmd{Path: path, Args: args, Env: outsideEnvironment(), Stdin: streams[0], Stdout: streams[1], Stderr: streams[2]}
	detach(outsider)
	if err == nil {
		err = outsider.Start()
	}
	if err == nil {
		err = joinJob(job, outsider)
	}
	if err != nil {
		kill()
		return nil, nil, err
	}
	return func() error { defer kill(); return outsider.Wait() }, kill, nil
}

// joinJob ends a program that cannot join.
func joinJob(job windows.Handle, outsider *exec.Cmd) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(outsider.Process.Pid))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, process)
		_ = windows.CloseHandle(process) // the handle is ours
	}
	if err != nil {
		_ = outsider.Process.Kill() // it may have ended
		_ = outsider.Wait()
	}
	return err
}
