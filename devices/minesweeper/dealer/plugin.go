package dealer

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/load"
	"minebus/devices/minesweeper"
)

const modeOption, dailyOption, codeOption = "mode", "daily", "code"

// Plugin adds the dealer, and the flags --mode and --daily that attach it. It
// must come after the display's plug-in. Adding it twice does no harm.
func Plugin(c *load.Catalogue) {
	if slices.ContainsFunc(c.Devices, func(kind load.DeviceType) bool { return kind.Name == minesweeper.DealerName }) {
		return
	}
	addSettings(c)
	c.CodeReaders[minesweeper.CodeName] = readCode
	c.Devices = append(c.Devices, load.DeviceType{
		Name:  minesweeper.DealerName,
		About: "tells Minesweeper its mode and deals its mines, at 0xffffc000",
		New:   newDealer,
		Flags: []load.DeviceFlag{{
			Name:    modeOption,
			Usage:   "Minesweeper `MODE`: course, classic, opening or noguess",
			Choices: []string{string(minesweeper.Course), string(minesweeper.Classic), string(minesweeper.Opening), string(minesweeper.NoGuess)},
			Check:   func(value string) error { _, err := minesweeper.ParseMode(value); return err },
		}, {
			Name:  dailyOption,
			Usage: "the no-guess Minesweeper board of today in UTC, or of another `DATE`",
			Alone: time.Now().UTC().Format(time.DateOnly),
			Check: minesweeper.CheckDate,
		}},
	})
}

// readCode implements load.CodeReader.
func readCode(code string) (program string, devices []string, err error) {
	challenge, err := minesweeper.ParseCode(code)
	if err != nil {
		return "", nil, err
	}
	display := core.DeviceSpec{Name: minesweeper.Name, Options: core.Options{boardOption: challenge.Size.String()}}
	dealer := core.DeviceSpec{Name: minesweeper.DealerName, Options: core.Options{modeOption: string(minesweeper.Classic), codeOption: challenge.Code()}}
	return "minesweeper", []string{display.String(), dealer.String()}, nil
}

// firstDeal returns how the options set up the first game.
func firstDeal(options core.Options) (minesweeper.Deal, error) {
	deal, err := minesweeper.Deal{Mode: minesweeper.Course}, options.Allow(modeOption, dailyOption, codeOption)
	if err != nil {
		return deal, err
	}
	mode, hasMode := options[modeOption]
	date, isDaily := options[dailyOption]
	code, hasCode := options[codeOption]
	switch {
	case hasCode && (isDaily || hasMode && mode != string(minesweeper.Classic)):
		err = errors.New("a code names the whole game, so it cannot go with a daily board or another mode")
	case hasCode:
		deal = minesweeper.Deal{Mode: minesweeper.Classic, Code: code}
		_, err = minesweeper.ParseCode(code)
	case isDaily && hasMode && mode != string(minesweeper.NoGuess):
		err = fmt.Errorf("--daily is a noguess board, so it cannot go with --mode %s", mode)
	case isDaily:
		deal, err = minesweeper.Deal{Mode: minesweeper.NoGuess, Daily: date}, minesweeper.CheckDate(date)
	case hasMode:
		deal.Mode, err = minesweeper.ParseMode(mode)
	}
	return deal, err
}
