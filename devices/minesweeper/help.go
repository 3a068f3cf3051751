package minesweeper

import (
	"fmt"

	"minebus/core"
)

func help(look core.Look) []string {
	return []string{
		"Open every cell that has no mine. A number counts the mines around it.",
		"Left click, Space, Enter\topen a cell, or chord on a number\n" +
			"Right click, f\tplace or remove a flag\n" +
			"Middle or both buttons, c\tchord only\n" +
			"r, s\tnew game, board size",
		"Chording: on a number with exactly that many flags around it, one click opens " +
			"all its other neighbours. If a flag is wrong, that sets off a mine.",
		fmt.Sprintf("%c flag   %c mine   %c exploded   %c wrong flag   ? invalid byte",
			symbol(Flag, look), symbol(Mine, look), symbol(Exploded, look), symbol(WrongFlag, look)),
	}
}
