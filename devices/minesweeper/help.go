package minesweeper

import (
	"fmt"
	"slices"

	"minebus/core"
)

func (d *Device) help(look core.Look) []string {
	legend := fmt.Sprintf("%c flag   %c mine   %c exploded   %c wrong flag",
		symbol(Flag, look), symbol(Mine, look), symbol(Exploded, look), symbol(WrongFlag, look))
	if slices.Max(d.Cells()) > Exploded {
		legend += "   ? invalid byte" // only a program with a bug shows one
	}
	retry := ""
	if _, hasDealer := d.Deal(); hasDealer {
		retry = "{retry}\tthe same board again, not for a best time\n"
	}
	return []string{
		"Open every cell that has no mine. A number counts the mines around it.",
		"Left click, {open}\topen a cell, or chord on a number\n" +
			"Right click, {flag}\tplace or remove a flag\n" +
			"Middle or both buttons, {chord}\tchord only\n" +
			"{reset}\tanother board; twice, if a game is under way\n" + retry +
			"{new_game}\tchoose the board",
		"Chording: on a number with exactly that many flags around it, one click opens " +
			"all its other neighbours. If a flag is wrong, that sets off a mine.",
		"A flag goes on as you press. A cell opens where you release, and two buttons chord " +
			"where you release the first. To cancel, release off the board.",
		legend,
	}
}
