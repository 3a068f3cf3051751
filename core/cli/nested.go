package cli

import (
	"context"
	"errors"
	"os/exec"
	"strings"

	"minebus/core/guard"
)

// nested counts the commands that run inside another. Guard cannot start the
// process again for those, since it has the terminal and other work in hand.
var nested int

var errNeedsProcess = errors.New("this needs a process of its own")

// runNested runs a command line while the front end is in use, so that its
// session gets the same screen. A command that must be guarded runs in another
// process instead, to which lend gives the terminal. Warnings become the error.
func (c *Catalogue) runNested(lend func(*exec.Cmd) error, args ...string) error {
	var warnings strings.Builder
	root := c.rootCommand()
	root.SetArgs(args)
	root.SetErr(&warnings)
	nested++
	err := root.Execute()
	nested--
	if errors.Is(err, errNeedsProcess) {
		return runProcess(context.Background(), lend, args...)
	}
	if err == nil && warnings.Len() > 0 {
		return complaint(warnings.String())
	}
	return err
}

// runProcess has a function run a command line in another process. If that
// fails, the error is what the process said.
func runProcess(ctx context.Context, run func(*exec.Cmd) error, args ...string) error {
	process, err := guard.Command(ctx, args...)
	if err != nil {
		return err
	}
	var said strings.Builder
	process.Stderr = &said
	if err = run(process); err != nil && said.Len() > 0 {
		return complaint(said.String())
	}
	return err
}

func complaint(stderr string) error {
	return errors.New(strings.TrimPrefix(strings.TrimSpace(stderr), "minebus: "))
}
