package cli

import (
	"os"

	"github.com/spf13/cobra"
)

// addMuteFlags gives --mute to each command that can show a session.
func addMuteFlags(root *cobra.Command) {
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		if command.Flags().Lookup("no-record") != nil || command.Name() == "browse" || command.Name() == "menu" {
			command.Flags().Bool("mute", false, "play no sound")
		}
	}
}

// heedMute passes --mute on in the environment, where the front end finds it,
// as does any process that borrows the terminal.
func heedMute(command *cobra.Command) {
	if mute, _ := command.Flags().GetBool("mute"); mute {
		_ = os.Setenv("MINEBUS_SOUND", "off") // it fails only for a bad name
	}
}
