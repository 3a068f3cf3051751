//go:build unix

package guard

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// HasJobControl reports whether a shell could continue this process after a stop.
// None can if its process group leads the session, as under `ssh -t` or `tmux new`.
func HasJobControl() bool {
	session, err := unix.Getsid(0)
	return err == nil && session != syscall.Getpgrp()
}

// StopJob stops the process group, and returns once it is in the foreground of its
// terminal again. It is for a process that catches SIGTSTP on requests.
func StopJob(requests chan os.Signal) {
	signalGroup := func() { _ = syscall.Kill(0, syscall.SIGTSTP) } // a process may always signal its own group
	stopWith(requests, signalGroup)
	// After `bg`, the terminal's settings are the shell's, and must not be saved or changed.
	for !inForeground(int(os.Stdin.Fd())) {
		stopWith(requests, signalGroup)
	}
}

// stopWith stops other processes with a call, and then this one until it is continued.
// It uses SIGSTOP, since Go cannot give SIGTSTP its default action back once it is caught.
// One stop answers every request made so far. SIGTSTP is ignored meanwhile, because a
// handler that SIGSTOP interrupts would deliver its request after the process is continued.
func stopWith(requests chan os.Signal, stopOthers func()) {
	signal.Ignore(syscall.SIGTSTP)
	defer signal.Notify(requests, syscall.SIGTSTP)
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	stopOthers()
	if len(continued) == 0 {
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP) // a process may always signal itself
	}
	<-continued
	if len(requests) > 0 {
		<-requests
	}
}

// relayStops passes SIGTSTP on to a child until done is closed. The shell prompts as soon as
// this process stops, so it waits for a child that has the terminal to restore it and call StopJob.
func relayStops(child *os.Process, done <-chan struct{}) {
	input := int(os.Stdin.Fd())
	if !HasJobControl() || !term.IsTerminal(input) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return
	}
	requests := make(chan os.Signal, 1)
	signal.Notify(requests, syscall.SIGTSTP)
	defer signal.Stop(requests)
	relay := func() { _ = child.Signal(syscall.SIGTSTP) } // the child may have ended
	for {
		select {
		case <-done:
			return
		case <-requests:
		}
		if inForeground(input) && isRaw(input) {
			relay()
			continue
		}
		stopWith(requests, relay)
		if !inForeground(input) { // `fg` continues the whole group, but `kill -CONT` may not
			_ = child.Signal(syscall.SIGCONT)
		}
	}
}

// isRaw reports whether a program has turned off the keys that send signals.
func isRaw(terminal int) bool {
	settings, err := unix.IoctlGetTermios(terminal, getTermios)
	return err == nil && settings.Lflag&unix.ISIG == 0
}
