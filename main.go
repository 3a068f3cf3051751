// Minebus is a Lua-scriptable game console for the terminal.
package main

import (
	"os"

	"minebus/core/cli"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/led"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/dealer"
	"minebus/devices/minesweeper/rawvf"
	"minebus/devices/minesweeper/videofile"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/mips"
	"minebus/scripts"
	"minebus/tcellview"
)

func main() {
	os.Exit(cli.Main(
		mips.Plugin,
		console.Plugin,
		minesweeper.Plugin,
		dealer.Plugin,
		rawvf.Plugin,
		videofile.Plugin,
		keyboard.Plugin,
		bitmap.Plugin,
		led.Plugin,
		screen.Plugin,
		pad.Plugin,
		scripts.Plugin,
		tcellview.Plugin,
	))
}
