package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"reflect"
	"testing"
)

// Pixels are compared, since another Go release may compress them differently.
func TestPicturesMatchTheirSources(t *testing.T) {
	for _, name := range names {
		want, err := paint(name)
		if err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile("../../games/caves/" + name + ".png")
		if err != nil {
			t.Fatal(err)
		}
		got, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(pixels(got), pixels(want)) {
			t.Errorf("%s.png differs from %[1]s.txt: run go generate", name)
		}
	}
}

func pixels(picture image.Image) *image.RGBA {
	plain := image.NewRGBA(picture.Bounds())
	draw.Draw(plain, plain.Rect, picture, image.Point{}, draw.Src)
	return plain
}
