// Cavesart writes the PNG files of the built-in game caves.
//
// Each picture is a text file here, with a letter for each pixel. Spaces only
// separate tiles, and a dot is transparent. A digit is a colour of a theme, and
// a picture that has digits is repeated downwards, once for each theme.
package main

//go:generate go run . ../../games/caves

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"strings"
)

//go:embed *.txt
var sources embed.FS

var names = []string{"backdrops", "sprites", "tiles"}

// palette has the colours that all themes share. A capital is a darker shade.
var palette = map[rune]uint32{
	'b': 0x4A86E8, 'd': 0xC08A4A, 'D': 0x7A5028, 'f': 0xFFC9A0, 'g': 0x9BE564, 'G': 0x4FA83A,
	'k': 0x14101E, 'n': 0x9AA0B0, 'N': 0x3A3E4C, 'o': 0xFF8C1A, 'p': 0xFF6FC8, 'P': 0xC23A96,
	'r': 0xF04A4A, 'R': 0xC8321A, 'v': 0xA77BF0, 'w': 0xFFFFFF, 'y': 0xFFD75F,
}

// themes has the colours of the digits 1 to 7: dark, plain and light rock, dark
// and light ground cover, and the backdrop's air and rock.
var themes = [][7]uint32{
	{0x3C2E2A, 0x57443A, 0x6E584A, 0x2F7A45, 0x4FAE5A, 0x0B1214, 0x152226}, // moss
	{0x27345C, 0x384C80, 0x4E68A4, 0x7FB8E0, 0xD0F0FF, 0x090C1C, 0x131A36}, // ice
	{0x33202A, 0x4E3038, 0x6A4246, 0x8A5A50, 0xB88468, 0x140808, 0x2A1210}, // ember
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: cavesart FOLDER")
	}
	for _, name := range names {
		if err := write(os.Args[1], name); err != nil {
			log.Fatal(err)
		}
	}
}

func write(folder, name string) error {
	picture, err := paint(name)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return fmt.Errorf("encode %s: %w", name, err)
	}
	return os.WriteFile(filepath.Join(folder, name+".png"), encoded.Bytes(), 0o644)
}

// paint makes the picture that a text file describes.
func paint(name string) (*image.NRGBA, error) {
	source, err := sources.ReadFile(name + ".txt")
	if err != nil {
		return nil, fmt.Errorf("paint: %w", err)
	}
	rows := strings.Fields(strings.ReplaceAll(string(source), " ", ""))
	copies := 1
	if bytes.ContainsAny(source, "1234567") {
		copies = len(themes)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), copies*len(rows)))
	for y := range picture.Rect.Dy() {
		theme, row := themes[y/len(rows)], rows[y%len(rows)]
		if len(row) != len(rows[0]) {
			return nil, fmt.Errorf("%s.txt:%d: the row has %d pixels, and the first has %d", name, y+1, len(row), len(rows[0]))
		}
		for x, letter := range row {
			rgb, known := palette[letter]
			switch {
			case letter == '.':
				continue
			case letter >= '1' && letter <= '7':
				rgb = theme[letter-'1']
			case !known:
				return nil, fmt.Errorf("%s.txt:%d: %q is not in the palette", name, y+1, letter)
			}
			picture.SetNRGBA(x, y, color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xFF})
		}
	}
	return picture, nil
}
