package gym

import (
	"errors"

	"minebus/devices/minesweeper"
	"minebus/scripts/internal/game"
)

// A description is what a client needs to make its spaces.
type description struct {
	Actions    [][]any `json:"actions"`        // each as a move in JSON lines
	Shape      []int   `json:"shape,omitzero"` // of the cells or the pixels
	Example    any     `json:"example"`        // of a referee's observation, if there is no Shape
	HasDisplay bool    `json:"has_display"`

	moves []game.Action
}

// describe looks at the start of one game, whose seed is fixed so that the spaces are always the same.
func describe(options Options) (d description, err error) {
	timeline, err := options.NewMachine(0, false)
	if err != nil {
		return d, err
	}
	g, err := options.NewRules().Start(options.Player(timeline))
	if err != nil {
		return d, err
	}
	defer g.Close()
	if d.moves, err = g.Actions(); err != nil {
		return d, err
	}
	if len(d.moves) == 0 {
		return d, errors.New("the referee has no moves, so there are no actions")
	}
	for _, move := range d.moves {
		d.Actions = append(d.Actions, append([]any{move.Name}, move.Args...))
	}
	_, shape, noDisplay := findDisplay(timeline.Machine())
	d.HasDisplay = noDisplay == nil
	switch {
	case options.Pixels:
		d.Shape, err = shape, noDisplay
	case options.Refereed:
		d.Example, err = g.Observe()
	default:
		var board *minesweeper.Device
		if board, err = minesweeper.Of(timeline.Machine()); err == nil {
			d.Shape = []int{board.Size().Rows, board.Size().Cols}
		}
	}
	return d, err
}

// observationSize returns the bytes that one game's observation takes in a batch.
func (d *description) observationSize() int {
	if d.Shape == nil {
		return 0
	}
	size := 1
	for _, length := range d.Shape {
		size *= length
	}
	return size
}
