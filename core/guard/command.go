package guard

import (
	"context"
	"os"
	"os/exec"
)

// Command prepares to run this program with other arguments, as a person would:
// it is no child in this package's sense, and so guards itself if it needs to.
func Command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, cannotStart(err)
	}
	command := exec.CommandContext(ctx, path, args...)
	command.Env = append(os.Environ(), roleVariable+"=")
	return command, nil
}
