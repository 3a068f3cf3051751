package dealer

import (
	"cmp"
	"maps"
	"slices"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/settings"
	"minebus/devices/minesweeper"
)

const boardOption = "board"

// firstBoard is for a person who has never chosen one.
const firstBoard = "beginner"

// addSettings lets a person choose the board and the mode of the built-in game.
func addSettings(c *load.Catalogue) {
	c.Schema.Options = append(c.Schema.Options,
		settings.Option{Name: boardOption, Check: func(value string) error {
			_, err := minesweeper.ParseSize(value, minesweeper.Classic)
			return err
		}},
		settings.Option{Name: modeOption, Check: func(value string) error { _, err := minesweeper.ParseMode(value); return err }},
	)
	c.Personalizers["minesweeper.asm"] = personalize
}

// personalize implements load.Personalizer. Like a seed, a layout asks for one
// particular game, which no setting may change.
func personalize(config *core.Config, s *settings.Settings, seeded bool) func(*core.Machine) map[string]string {
	particular := seeded || len(config.Args) > 0 || optionsOf(config, minesweeper.DealerName)[codeOption] != ""
	display, dealer := optionsOf(config, minesweeper.Name), optionsOf(config, minesweeper.DealerName)
	size, _ := minesweeper.ParseSize(cmp.Or(display[boardOption], "8x8"), minesweeper.Classic) // the display refuses a bad one
	if dealer[modeOption] == "" && dealer[dailyOption] == "" {
		dealer[modeOption] = string(usualMode(s, size, particular))
	}
	mode := minesweeper.Mode(dealer[modeOption])
	if usual, err := minesweeper.ParseSize(cmp.Or(s.Value(boardOption), firstBoard), mode); err == nil && display[boardOption] == "" && !particular {
		size, display[boardOption] = usual, usual.String()
	}

	return func(m *core.Machine) map[string]string {
		d, err := minesweeper.Of(m)
		if err != nil || m.HasQueued(minesweeper.Name) { // the board on show may not be the chosen one yet
			return nil
		}
		deal, _ := d.Deal()
		switch {
		case deal.Loaded, particular && d.Size() == size && (deal.Mode == mode || mode == ""):
			return nil
		case deal.Daily != "":
			return map[string]string{boardOption: d.Size().String()}
		}
		return map[string]string{boardOption: d.Size().String(), modeOption: string(deal.Mode)}
	}
}

func usualMode(s *settings.Settings, size minesweeper.Size, particular bool) minesweeper.Mode {
	mode, err := minesweeper.ParseMode(s.Value(modeOption))
	switch {
	case particular:
		return minesweeper.Classic
	case err != nil || size.CheckFor(mode) != nil:
		return minesweeper.NoGuess
	}
	return mode
}

// optionsOf returns a device's options to change, and attaches it if need be.
func optionsOf(config *core.Config, device string) core.Options {
	i := slices.IndexFunc(config.Devices, func(spec core.DeviceSpec) bool { return spec.Name == device })
	if i < 0 {
		i, config.Devices = len(config.Devices), append(config.Devices, core.DeviceSpec{Name: device})
	}
	options := core.Options{}
	maps.Copy(options, config.Devices[i].Options)
	config.Devices[i].Options = options
	return options
}
