package rawvf

import (
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/devices/minesweeper/dealer"
	"minebus/devices/minesweeper/internal/video"
)

// Plugin adds the format, and the dealer for its standard rules. It needs the
// minesweeper device and program.
func Plugin(c *load.Catalogue) {
	dealer.Plugin(c)
	c.Formats = append(c.Formats, load.Format{
		Name: "rawvf", Extensions: []string{".rawvf", ".rawv", ".txt"}, Start: "RawVF_Version:",
		Import: importGame, Export: exportGame, NeedsBoard: true,
	})
}

func importGame(c *load.Catalogue, content []byte) (*replay.Recording, error) {
	decoded, _ := text.Decode(content)
	v, err := parse(decoded)
	if err != nil {
		return nil, err
	}
	return video.Import(c, v)
}
