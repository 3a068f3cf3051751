package video

import (
	"fmt"
	"slices"
	"strconv"

	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

// A Mode says how a game's layout came about, and what its player knew of it.
// The numbers are those of RMV and EVF.
type Mode int

// The modes that have a name here. All up to Lucky but Cheat have the standard rules.
const (
	Standard   Mode = 0
	KnownBoard Mode = 1 // UPK, for "unfair prior knowledge"
	Cheat      Mode = 2
	Density    Mode = 3
	Windows7   Mode = 4  // the first click is a blank
	NoGuess    Mode = 5  // and up to 8, in other variants
	Guessable  Mode = 9  // a guess that cannot be avoided is never a mine
	Lucky      Mode = 10 // no guess is a mine
)

var otherRules = map[Mode]string{
	Cheat: "cheat",
	11:    "recursive chords",
	12:    "recursive flags",
	13:    "recursive chords and flags",
	14:    "no-guess with recursive chords",
	15:    "no-guess with recursive flags",
	16:    "no-guess with recursive chords and flags",
	65535: "no rules",
}

// Check says why a game of this mode cannot be played.
func (m Mode) Check() error {
	if name, refused := otherRules[m]; refused {
		return Unsupported(fmt.Sprintf("the mode %q", name))
	}
	if m < Standard || m > Lucky {
		return Unsupported(fmt.Sprintf("the unknown mode %d", m))
	}
	return nil
}

// Unsupported returns the error for a file that has other rules than the standard ones.
func Unsupported(rule string) error {
	return fmt.Errorf("%s is not supported: only games by the standard rules can be played", rule)
}

// arguments returns those of the program that plays a video. The program reads
// only the layout. The mode follows it, so that a conversion can keep it.
func (v *Video) arguments() []string {
	if v.Mode == Standard {
		return []string{v.Layout}
	}
	return []string{v.Layout, strconv.Itoa(int(v.Mode))}
}

// importedMode returns the mode that is among an imported game's arguments.
func importedMode(arguments []string) Mode {
	if len(arguments) < 2 {
		return Standard
	}
	if mode, err := strconv.Atoi(arguments[1]); err == nil && Mode(mode).Check() == nil {
		return Mode(mode)
	}
	return KnownBoard
}

// mode returns the mode of a game whose last move is on show. A file has one mode
// only, and that the player could know the board matters more than how it was dealt.
func (g *game) mode(recording *replay.Recording, timeline *replay.Timeline, board *minesweeper.Device) Mode {
	deal, _ := board.Deal()
	chosen := recording.Seeded || len(timeline.Machine().Config().Args) > 0 || deal.Loaded
	switch {
	case recording.Inherited > 0:
		return KnownBoard
	case recording.Player == replay.Imported:
		return importedMode(recording.Args)
	case chosen || deal.Retried || g.edited || g.rewound(recording.Entries, timeline.GameOnShow(), board.State() != minesweeper.Playing):
		return KnownBoard
	case deal.Note != "": // the dealer found no layout of the kind
		return Standard
	case deal.Mode == minesweeper.NoGuess:
		return NoGuess
	case deal.Mode == minesweeper.Opening:
		return Windows7
	}
	return Standard
}

// rewound reports whether an undo or a load went back to before the game's end,
// after its board had been on show. Games are numbered from 0.
func (g *game) rewound(entries []replay.Entry, number int, over bool) bool {
	return slices.ContainsFunc(entries, func(e replay.Entry) bool {
		seen := e.Number > g.begin || number > 0 && e.Game >= number
		return e.Kind == replay.Rewind && seen && (!over || e.To.Entry < g.end.Entry)
	})
}
