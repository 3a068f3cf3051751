// Minebus is a Lua-scriptable game console for the terminal.
package main

import (
	"os"

	"minebus/core/cli"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/rawvf"
	"minebus/mips"
	"minebus/scripts"
	"minebus/tcellview"
)

func main() {
	os.Exit(cli.Main(mips.Plugin, console.Plugin, minesweeper.Plugin, rawvf.Plugin, scripts.Plugin, tcellview.Plugin))
}
