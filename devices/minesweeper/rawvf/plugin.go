package rawvf

import (
	"minebus/core/cli"
	"minebus/core/replay"
	"minebus/devices/minesweeper/dealer"
	"minebus/devices/minesweeper/internal/video"
)

// Plugin adds the format, and the dealer for its standard rules. It needs the
// minesweeper device and program.
func Plugin(c *cli.Catalogue) {
	dealer.Plugin(c)
	c.Formats = append(c.Formats, cli.Format{Name: "rawvf", Extensions: []string{".rawvf", ".rawv", ".txt"}, Import: importGame, Export: exportGame})
}

func importGame(c *cli.Catalogue, text string) (*replay.Recording, error) {
	v, err := parse(text)
	if err != nil {
		return nil, err
	}
	return video.Import(c, v)
}
