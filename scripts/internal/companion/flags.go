package companion

import (
	"fmt"

	"github.com/spf13/cobra"

	"minebus/core/cli"
	"minebus/core/load"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/store"
)

// Flags are what a command line says about companions.
type Flags struct {
	catalogue *load.Catalogue
	names     *[]string
	stores    *store.Files
}

// AddFlags gives a command --with and --store.
func AddFlags(c *load.Catalogue, command *cobra.Command) *Flags {
	names := command.Flags().StringArray("with", nil, "run this `COMPANION` alongside: a Lua file or a built-in; repeat for more")
	cli.CompleteFlag(command, "with", c.BuiltIns(load.CompanionKind), cobra.ShellCompDirectiveDefault)
	return &Flags{c, names, store.Flag(command)}
}

// NoFlags is for where there is no command line.
func NoFlags(c *load.Catalogue) *Flags { return &Flags{c, new([]string), &store.Files{}} }

// ForCatalogue is AddFlags as load.Catalogue.Companions has it.
func ForCatalogue(c *load.Catalogue, command *cobra.Command) func() (load.AttachCompanions, error) {
	flags := NoFlags(c)
	if command != nil {
		flags = AddFlags(c, command)
	}
	return func() (load.AttachCompanions, error) {
		group, err := flags.Find()
		return group.Join, err
	}
}

// Given reports whether any companion is named.
func (f *Flags) Given() bool { return len(*f.names) > 0 }

// Find compiles the companions that are named.
func (f *Flags) Find() (*Group, error) {
	group := &Group{catalogue: f.catalogue, stores: f.stores}
	for _, name := range *f.names {
		file, err := f.catalogue.Find(load.CompanionKind, name)
		if err != nil {
			return nil, fmt.Errorf("--with %w", err)
		}
		if group.member(file) != nil {
			continue
		}
		script, err := host.Load(file)
		if err != nil {
			return nil, err
		}
		group.members = append(group.members, &member{file: file, script: script})
	}
	return group, nil
}
