package cli

import (
	"path/filepath"

	"github.com/adrg/xdg"

	"minebus/core"
	"minebus/core/library"
	"minebus/core/settings"
)

// A Personalizer fits a built-in program to the person who plays it in the terminal.
// It changes in the configuration only what flags have left open, and with a seed
// takes nothing from the settings. After the run, choices says what to remember.
type Personalizer func(config *core.Config, s *settings.Settings, seeded bool) (choices func(*core.Machine) map[string]string)

// Settings returns the person's settings, which only a front end should heed.
func (c *Catalogue) Settings() *settings.Settings {
	if c.settings == nil {
		path := filepath.Join(xdg.ConfigHome, "minebus", "settings.toml")
		c.settings = settings.Load(path, filepath.Join(library.StateFolder(), "remembered.json"), c.Schema)
	}
	return c.settings
}

// personalize applies the personalizer of the built-in that the arguments name, if any.
func (p *play) personalize(config *core.Config, args []string) {
	c, name := p.catalogue, p.catalogue.DefaultProgram
	if files, _ := p.flags.Split(args); len(files) > 0 {
		name = files[0]
	}
	file, err := c.Find(ProgramKind, name)
	if personalize := c.Personalizers[file.Path]; err == nil && file.builtIns != nil && personalize != nil {
		p.choices = personalize(config, c.Settings(), p.flags.Seeded())
	}
}

// remember keeps what the person played last. Failing to is no reason for the run to fail.
func (p *play) remember(m *core.Machine) {
	if p.choices == nil {
		return
	}
	if err := p.catalogue.Settings().Remember(p.choices(m)); err != nil {
		p.flags.warn("minebus: " + err.Error() + "\n")
	}
}
