package cli

import "github.com/spf13/cobra"

// addExtractFlag adds --extract, if a plug-in can do that.
func (r *replaying) addExtractFlag(command *cobra.Command) {
	if r.catalogue.Extract == nil {
		return
	}
	command.Flags().StringVar(&r.extract, "extract", "", "write its sources, Lua devices, data files and Lua export to the folder `DIR`")
	CompleteFlag(command, "extract", nil, cobra.ShellCompDirectiveFilterDirs)
	for _, other := range []string{"export", "json", "program", "with"} {
		if command.Flags().Lookup(other) != nil {
			command.MarkFlagsMutuallyExclusive("extract", other)
		}
	}
}
