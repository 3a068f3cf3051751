//go:build unix

package guard

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// A keeper is this program again, standing between a process and its outsider,
// because a process that is killed cannot tidy up. It ends the outsider when its
// own input closes, and writes to its output how that ended, unless with status 0.
const keeperRole = "keeper"

// firstStream is the keeper's number for the outsider's standard input.
const firstStream = 3

func init() {
	if role == keeperRole {
		if err := keep(os.Args[1], os.Args[2:]); err != nil {
			fmt.Print(err)
		}
		os.Exit(0)
	}
}

func startConfined(path string, args []string, streams []*os.File) (wait func() error, kill func(), err error) {
	keeper, err := newChild(keeperRole, Limits{})
	if err != nil {
		return nil, nil, err
	}
	keeper.Args = append([]string{os.Args[0], path}, args...)
	keeper.ExtraFiles = streams
	// Our parent reads lastWords to its end, and so waits for the keeper too.
	keeper.Stdout, keeper.Stderr = &keeper.words, lastWords
	detach(keeper.Cmd)
	lifeline, err := keeper.StdinPipe()
	if err == nil {
		err = keeper.Start()
	}
	if err != nil {
		return nil, nil, cannotStart(err)
	}
	wait = func() error {
		if err := keeper.Wait(); len(keeper.words) == 0 {
			return err
		}
		return errors.New(string(keeper.words))
	}
	return wait, func() { lifeline.Close() }, nil
}

func keep(path string, args []string) error {
	liftDataLimit()
	adoptOrphans()
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var streams []*os.File
	for number := firstStream; number < firstStream+3; number++ {
		syscall.CloseOnExec(number)
		streams = append(streams, os.NewFile(uintptr(number), "stream"))
	}
	outsider := &exec.Cmd{Path: path, Args: args, Env: outsideEnvironment(), Stdin: streams[0], Stdout: streams[1], Stderr: streams[2]}
	detach(outsider)
	if err := outsider.Start(); err != nil {
		return err
	}
	closeFiles(streams)
	killGroup := func() { _ = syscall.Kill(-outsider.Process.Pid, syscall.SIGKILL) } // it may be empty
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error ends it as well
		stop <- syscall.SIGHUP
	}()
	go func() {
		<-stop
		killGroup()
		_ = outsider.Process.Kill() // it may have left its group
	}()
	status := outsider.Wait()
	killGroup()
	killOrphans()
	return status
}

// killOrphans ends the descendants that left the process group, a generation at a time.
func killOrphans() {
	const patience = 2 * time.Second // one that changed its user cannot be killed
	for began := time.Now(); time.Since(began) < patience; {
		reaped, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if errors.Is(err, syscall.ECHILD) {
			return
		}
		if reaped == 0 {
			for _, orphan := range adopted() {
				_ = syscall.Kill(orphan, syscall.SIGKILL) // the next round tries again
			}
			time.Sleep(time.Millisecond)
		}
	}
}
