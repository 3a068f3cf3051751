package cli

import (
	"github.com/spf13/cobra"

	"minebus/core/library"
)

// A Recorder writes what is played to a file.
type Recorder = library.Recorder

// AddRecordFlags gives a command --record and --no-record.
func AddRecordFlags(command *cobra.Command) *library.Recorder {
	r := &library.Recorder{Messages: stderrOf{command}}
	command.Flags().StringVar(&r.Path, "record", "", "record to `FILE`, which must not exist")
	command.Flags().BoolVar(&r.Off, "no-record", false, "do not record what is played in the terminal")
	command.MarkFlagsMutuallyExclusive("record", "no-record")
	return r
}

// stderrOf writes to a command's standard error, which is not set until the command runs.
type stderrOf struct{ command *cobra.Command }

func (s stderrOf) Write(content []byte) (int, error) { return s.command.ErrOrStderr().Write(content) }
