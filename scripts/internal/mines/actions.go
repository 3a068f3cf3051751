package mines

import (
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/game"
)

// Actions has a left click on each cell, row by row.
func (g *round) Actions() ([]game.Action, error) {
	size := g.board.Size()
	actions := make([]game.Action, size.Cells())
	for i := range actions {
		actions[i] = game.Action{Name: "left", Args: []any{float64(i / size.Cols), float64(i % size.Cols)}}
	}
	return actions, nil
}

// ActionMask allows the closed cells.
func (g *round) ActionMask(mask []bool) error {
	for i, cell := range g.board.Cells() {
		mask[i] = cell == minesweeper.Closed
	}
	return nil
}
