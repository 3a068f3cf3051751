//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"
)

const (
	// A job is repeated until it has run maxRuns times or for enoughTime.
	maxRuns    = 5
	enoughTime = time.Second

	timeLimit = time.Minute // for the setup and all runs at one size
)

var errSkipped = errors.New("something that the job needs is not installed")

// A cost is what one run took, child processes included.
type cost struct {
	elapsed, cpu time.Duration
	peakBytes    int64 // of the largest process
}

// measure sets a job up in a folder of its own, and returns the least of each
// figure over its runs.
func measure(ctx context.Context, j job, size int, files map[string]string, binary, scratch string) (cost, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	folder := filepath.Join(scratch, "job")
	defer os.RemoveAll(folder)
	env, err := prepare(folder, files, binary)
	if err != nil {
		return cost{}, err
	}
	shell := func(script string) *exec.Cmd {
		command := exec.CommandContext(ctx, "sh", "-ec", script)
		command.Dir, command.Env = folder, append([]string{fmt.Sprint("N=", size)}, env...)
		// The shell leads a process group, so that cancelling ends its children too.
		command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
		return command
	}
	if shell(j.Needs).Run() != nil {
		return cost{}, errSkipped
	}
	if err := runHeadless(shell(j.Setup)); err != nil {
		return cost{}, fmt.Errorf("setup: %w", errors.Join(err, ctx.Err()))
	}

	var best cost
	for runs, first := 0, time.Now(); runs < maxRuns && time.Since(first) < enoughTime; runs++ {
		resetPeakMemory()
		command, began := shell(j.Run), time.Now()
		if len(j.Terminal) > 0 {
			err = runInTerminal(command, j.Terminal, size)
		} else {
			err = runHeadless(command)
		}
		if err != nil {
			return cost{}, errors.Join(err, ctx.Err())
		}
		took := costOf(command.ProcessState, time.Since(began))
		if runs == 0 {
			best = took
		}
		best = cost{min(best.elapsed, took.elapsed), min(best.cpu, took.cpu), min(best.peakBytes, took.peakBytes)}
	}
	return best, nil
}

// prepare fills a job's folder, and returns an environment in which "minebus"
// is the binary and keeps all its state in that folder.
func prepare(folder string, files map[string]string, binary string) ([]string, error) {
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return nil, err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	env := []string{
		"PATH=" + folder + ":" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "ROOT=" + root,
		"TERM=xterm-256color", "LANG=C.UTF-8", "MINEBUS_SOUND=off",
	}
	for _, kind := range []string{"STATE", "DATA", "CONFIG", "CACHE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(folder, "state"))
	}
	return env, os.Symlink(binary, filepath.Join(folder, "minebus"))
}

func runHeadless(command *exec.Cmd) error {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%w\n%s", err, &stderr)
	}
	return nil
}

func costOf(state *os.ProcessState, elapsed time.Duration) cost {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10 // only macOS counts in bytes
	}
	return cost{elapsed: elapsed, cpu: state.UserTime() + state.SystemTime(), peakBytes: peak}
}

// resetPeakMemory shrinks this process and clears its recorded peak, which on
// Linux a child inherits as its own.
func resetPeakMemory() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0o200) // other systems have no such file
}
