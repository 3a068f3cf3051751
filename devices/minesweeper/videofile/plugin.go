// Package videofile reads the Minesweeper community's binary replay formats,
// AVF, RMV, MVF and EVF, and writes EVF.
package videofile

import (
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/devices/minesweeper/dealer"
	"minebus/devices/minesweeper/internal/video"
)

// Plugin adds the formats, and the dealer for their standard rules. It needs
// the minesweeper device and program.
func Plugin(c *load.Catalogue) {
	dealer.Plugin(c)
	evf := format("evf", readEVF)
	evf.Export, evf.Binary, evf.NeedsBoard = exportEVF, true, true
	c.Formats = append(c.Formats, format("avf", readAVF), format("rmv", readRMV), format("mvf", readMVF), evf)
}

func format(name string, read func(*decoder)) load.Format {
	importGame := func(c *load.Catalogue, content []byte) (*replay.Recording, error) {
		v, err := decode(content, read)
		if err != nil {
			return nil, err
		}
		return video.Import(c, v)
	}
	return load.Format{Name: name, Extensions: []string{"." + name}, Import: importGame}
}
