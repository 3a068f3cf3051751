package tcellview

import (
	"os"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

// The front end's own text keeps the terminal's colours, so it suits any theme.
var (
	plainStyle    = core.Style{}
	quietStyle    = core.Style{Dim: true}
	strongStyle   = core.Style{Bold: true}
	selectedStyle = core.Style{Reverse: true}
)

func alertStyle(look core.Look) core.Style {
	if look.Mono {
		return core.Style{Bold: true, Reverse: true}
	}
	return core.Style{Fore: core.RGB(0xffffff), Back: core.RGB(0xaf0000), Bold: true}
}

func detectLook(screen tcell.Screen) core.Look {
	colors := screen.Colors()
	return core.Look{
		Light: lightBackground(),
		Mono:  colors < 8 || os.Getenv("NO_COLOR") != "",
		Basic: colors < 256,
		// The Linux console speaks UTF-8, but its fonts have few symbols.
		ASCII: !strings.EqualFold(strings.ReplaceAll(screen.CharacterSet(), "-", ""), "UTF8") || os.Getenv("TERM") == "linux",
	}
}

func lightBackground() bool {
	if theme := os.Getenv("MINEBUS_THEME"); theme != "" {
		return strings.EqualFold(theme, "light")
	}
	colors := os.Getenv("COLORFGBG")
	return strings.HasSuffix(colors, ";7") || strings.HasSuffix(colors, ";15")
}
