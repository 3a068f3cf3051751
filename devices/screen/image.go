package screen

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"unicode/utf8"

	"minebus/core"
)

// MaxImageSide is the limit on the width and the height of an Image.
const MaxImageSide = 4096

// An Image is a picture to draw with, cut into tiles of one size. It never changes.
type Image struct {
	pixels *image.NRGBA
	tile   image.Point
}

func newImage(width, height int) (*Image, error) {
	if min(width, height) < 1 {
		return nil, errors.New("the image has no pixels")
	}
	if max(width, height) > MaxImageSide {
		return nil, core.LimitError(fmt.Sprintf("an image of %dx%d pixels is past the limit of %dx%d", width, height, MaxImageSide, MaxImageSide))
	}
	return &Image{image.NewNRGBA(image.Rect(0, 0, width, height)), image.Pt(width, height)}, nil
}

// DecodePNG returns the image in a PNG file, as one tile.
func DecodePNG(file []byte) (*Image, error) {
	header, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("cannot read it as a PNG: %w", err)
	}
	img, err := newImage(header.Width, header.Height)
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("cannot read it as a PNG: %w", err)
	}
	draw.Draw(img.pixels, img.pixels.Rect, decoded, image.Point{}, draw.Src)
	return img, nil
}

// ImageFromRows returns an image of one tile, with a pixel for each letter. A dot
// or a space is transparent, unless the palette has it.
func ImageFromRows(rows []string, palette map[rune]uint32) (*Image, error) {
	width := 0
	if len(rows) > 0 {
		width = utf8.RuneCountInString(rows[0])
	}
	img, err := newImage(width, len(rows))
	if err != nil {
		return nil, err
	}
	for y, row := range rows {
		if length := utf8.RuneCountInString(row); length != width {
			return nil, fmt.Errorf("row %d has a length of %d, but row 1 has %d", y+1, length, width)
		}
		for x, letter := range []rune(row) {
			if rgb, known := palette[letter]; known {
				img.pixels.SetNRGBA(x, y, color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff})
			} else if letter != '.' && letter != ' ' {
				return nil, fmt.Errorf("row %d has %q, which is not in the palette; a dot is transparent", y+1, letter)
			}
		}
	}
	return img, nil
}

// Tiled returns the same picture cut into tiles, which count from 1 in reading
// order. Pixels to the right of or below the last whole tiles are left out.
func (img *Image) Tiled(width, height int) (*Image, error) {
	if size := img.Size(); min(width, height) < 1 || width > size.X || height > size.Y {
		return nil, fmt.Errorf("an image of %dx%d pixels has no tiles of %dx%d", size.X, size.Y, width, height)
	}
	return &Image{img.pixels, image.Pt(width, height)}, nil
}

// Size returns the size of the whole image.
func (img *Image) Size() image.Point { return img.pixels.Rect.Max }

// TileSize returns the size of a tile.
func (img *Image) TileSize() image.Point { return img.tile }

// Tiles returns the number of tiles.
func (img *Image) Tiles() int { return (img.Size().X / img.tile.X) * (img.Size().Y / img.tile.Y) }

// SpriteOptions say which tile of an image is drawn, and which way round.
type SpriteOptions struct {
	Tile         int // from 1 to Image.Tiles; 0 means 1
	FlipX, FlipY bool
}

// Sprite draws a tile with its top left corner at a place. Pixels that are partly
// transparent are blended with the screen's.
func (d *Device) Sprite(img *Image, x, y float64, options SpriteOptions) {
	x, y = d.locate(x, y)
	d.blit(img, x, y, options)
}

// Map draws a grid of tiles with its top left corner at a place. It asks tileAt
// only for those that show, by row and column from 0. Tile 0 is none.
func (d *Device) Map(img *Image, x, y float64, tileAt func(row, col int) int) {
	const mostTiles, tileWork = 1 << 30, 16
	x, y = d.locate(x, y)
	width, height := float64(img.tile.X), float64(img.tile.Y)
	fromCol, toCol := clip(whole(-x/width), whole((float64(d.width-1)-x)/width)+1, mostTiles)
	fromRow, toRow := clip(whole(-y/height), whole((float64(d.height-1)-y)/height)+1, mostTiles)
	d.work += tileWork * (toCol - fromCol) * (toRow - fromRow)
	for row := fromRow; row < toRow; row++ {
		for col := fromCol; col < toCol; col++ {
			if tile := tileAt(row, col); tile != 0 {
				d.blit(img, x+float64(float64(col)*width), y+float64(float64(row)*height), SpriteOptions{Tile: tile})
			}
		}
	}
}

// blit is Sprite without the camera.
func (d *Device) blit(img *Image, left, top float64, options SpriteOptions) {
	const pixelWork = 2
	d.prepare()
	fromX, toX := clip(left, left+float64(img.tile.X), d.width)
	fromY, toY := clip(top, top+float64(img.tile.Y), d.height)
	if fromX == toX {
		return
	}
	d.work += pixelWork * (toX - fromX) * (toY - fromY)
	index, across := max(options.Tile-1, 0), img.Size().X/img.tile.X
	corner := image.Pt(index%across*img.tile.X, index/across*img.tile.Y)
	for y := fromY; y < toY; y++ {
		source := img.pixels.Pix[img.pixels.PixOffset(corner.X, corner.Y+mirror(y-int(top), img.tile.Y, options.FlipY)):]
		row := d.pixels[y*d.width:]
		for x := fromX; x < toX; x++ {
			row[x] = blend(row[x], [4]byte(source[4*mirror(x-int(left), img.tile.X, options.FlipX):]))
		}
	}
}

func mirror(at, size int, flip bool) int {
	if flip {
		return size - 1 - at
	}
	return at
}

// blend returns a colour with a pixel of red, green, blue and alpha laid over it.
func blend(under uint32, pixel [4]byte) uint32 {
	alpha := uint32(pixel[3])
	switch alpha {
	case 0:
		return under
	case 0xff:
		return uint32(pixel[0])<<16 | uint32(pixel[1])<<8 | uint32(pixel[2])
	}
	mix := func(under uint32, over byte) uint32 {
		return (under&0xff*(0xff-alpha) + uint32(over)*alpha + 0x7f) / 0xff
	}
	return mix(under>>16, pixel[0])<<16 | mix(under>>8, pixel[1])<<8 | mix(under, pixel[2])
}
