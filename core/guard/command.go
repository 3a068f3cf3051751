package guard

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
)

// Output runs this program with other arguments, as a person would, and returns what
// it prints. That process guards itself if it needs to. If it fails, the error is what it said.
func Output(ctx context.Context, args ...string) ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, cannotStart(err)
	}
	command := exec.CommandContext(ctx, path, args...)
	command.Env = append(os.Environ(), roleVariable+"=")
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "minebus: "))
	}
	return output, err
}
