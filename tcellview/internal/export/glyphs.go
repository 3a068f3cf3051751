package export

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	fontSize, baseline = 20, 19
	// shades is the number of steps from paper to ink. With few, a frame fits one GIF palette.
	shades = 6
)

// A glyph is the shade of each pixel of a cell.
type glyph [cellHeight][cellWidth]uint8

type glyphKey struct {
	character rune
	bold      bool
}

// glyphs draws each character once: a symbol from its shape, and text in Go Mono.
type glyphs struct {
	faces map[bool]font.Face // by boldness
	drawn map[glyphKey]*glyph
}

func newGlyphs() *glyphs {
	return &glyphs{map[bool]font.Face{false: newFace(gomono.TTF), true: newFace(gomonobold.TTF)}, map[glyphKey]*glyph{}}
}

func newFace(ttf []byte) font.Face {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err) // the fonts are built in
	}
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72}) // never fails
	return face
}

func (g *glyphs) of(character rune, bold bool) *glyph {
	key := glyphKey{max(character, ' '), bold}
	if g.drawn[key] == nil {
		g.drawn[key] = g.draw(key)
	}
	return g.drawn[key]
}

func (g *glyphs) draw(key glyphKey) *glyph {
	if inked := shapeOf(key.character); inked != nil {
		return inked.glyph()
	}
	face := g.faces[key.bold]
	if _, known := face.GlyphAdvance(key.character); !known {
		return shape(missing).glyph()
	}
	mask := image.NewAlpha(image.Rectangle{Max: cellPixels})
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(0, baseline)}).DrawString(string(key.character))
	drawn := &glyph{}
	for i, alpha := range mask.Pix {
		drawn[i/cellWidth][i%cellWidth] = uint8((int(alpha)*shades + 127) / 255)
	}
	return drawn
}
