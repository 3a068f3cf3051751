package minesweeper

import (
	"fmt"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/text"
)

// DealerName is the name of the device that gives the program its mode.
const DealerName = "dealer"

// A Mode is a set of rules and a way to lay the mines.
type Mode string

// The modes. All but Course have the standard rules.
const (
	Course  Mode = "course"  // the first click is safe
	Classic Mode = "classic" // the same layouts as Course
	Opening Mode = "opening" // the first click is a blank
	NoGuess Mode = "noguess" // and logic alone clears the board from there
)

var modeNames = []string{string(Course), string(Classic), string(Opening), string(NoGuess)}

// ParseMode reads the name of a mode.
func ParseMode(written string) (Mode, error) {
	if !slices.Contains(modeNames, written) {
		return "", fmt.Errorf("%q is not a mode%s", written, text.Hint(written, modeNames))
	}
	return Mode(written), nil
}

// A Deal says how the game on show was set up.
type Deal struct {
	Mode Mode
	// Daily is the UTC date of a daily board, such as 2026-12-25, or "".
	Daily string
	// Code is that of a board which came from one, or "".
	Code string
	// Retried is set if the board has been played before.
	Retried bool
	// Loaded is set if a script has laid the mines.
	Loaded bool
	// Note is what the player should know, such as that no no-guess board was found.
	Note string
}

// Opened reports whether the board appears with its first cell open.
func (d Deal) Opened() bool { return d.Daily != "" || d.Code != "" }

// A Dealer keeps the Deal for the display, and tells it to the program.
type Dealer interface {
	Deal() Deal
	// Asked reports whether the program has turned to the dealer at all.
	Asked() bool
	// End is called when a game that had a first click is left.
	End()
	// Begin sets up a new game, of the display's size. Retry keeps the last one's mines.
	Begin(Deal)
	Retry()
	// Opening returns the index of the first cell of a board that is Opened.
	Opening() int
	// Mines returns the layout of the game on show, or nil if the dealer has not dealt it.
	Mines() []bool
}

// Connect gives the display its dealer, while the machine is being built.
func (d *Device) Connect(dealer Dealer) error {
	d.dealer = dealer
	return d.boot.CheckFor(dealer.Deal().Mode)
}

// Deal returns how the game was set up. Without a dealer the mode is Course.
func (d *Device) Deal() (deal Deal, hasDealer bool) {
	deal.Mode = Course
	if d.dealer != nil {
		deal = d.dealer.Deal()
	}
	deal.Loaded = d.layout != ""
	return deal, d.dealer != nil
}

// Silent tells a front end to keep no room for the console: the standard rules print nothing.
func (d *Device) Silent() bool { return d.mode() != Course }

func (d *Device) mode() Mode {
	deal, _ := d.Deal()
	return deal.Mode
}

func (d *Device) opened() bool {
	deal, _ := d.Deal()
	return deal.Opened()
}

// CheckDate says why text is not the date of a daily board.
func CheckDate(date string) error {
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return fmt.Errorf("%q is not a date such as 2026-12-25", date)
	}
	return nil
}

// NewGameEvent is the choice of a size and a mode. It needs a dealer.
func NewGameEvent(size Size, mode Mode) core.Event {
	return core.NewEvent(Name, newGameVerb, size.Rows, size.Cols, size.Mines, string(mode))
}

// DailyEvent is the choice of the daily board of a UTC date. It needs a dealer.
func DailyEvent(size Size, date string) core.Event {
	return core.NewEvent(Name, dailyVerb, size.Rows, size.Cols, size.Mines, date)
}

// RetryEvent starts the same board again. It needs a dealer.
func RetryEvent() core.Event { return core.NewEvent(Name, retryVerb) }
