package bitmap

import (
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/mips"
)

var catalogue = cli.NewCatalogue(mips.Plugin, Plugin)

func TestSettingsAreReadFromComments(t *testing.T) {
	for comments, want := range map[string]string{
		"Unit Width in Pixels: 8;Unit Height in Pixels: 8;Display Width in Pixels: 512;Display Height in Pixels: 256;Base address for display: 0x10008000 ($gp)": "base=0x10008000,height=256,unit=8,width=512",
		"unit width = 4, unit height = 2;display width = 64 display height = 32;base address: heap":                                                              "base=0x10040000,height=32,unit_height=2,unit_width=4,width=64",
		"Set the Bitmap Display to;Unit size: 16x16;Display size: 512 x 512;Base address $gp":                                                                    "base=0x10008000,height=512,unit=16,width=512",
		"bitmap: unit width and height 8;display width and height: 256":                                                                                          "height=256,unit=8,width=256",
		"screen width 80;screen height 24":                        "",
		"bitmap;the width of the paddle is 8;its height is 2":     "",
		"unit width 64;display width 8;display height 8;base $gp": "",
	} {
		options, found := readSettings(strings.Split(comments, ";"))
		if got := strings.TrimPrefix(core.DeviceSpec{Options: options}.String(), ":"); found != (want != "") || found && got != want {
			t.Errorf("%s\ngives %q (%v), want %q", comments, got, found, want)
		}
	}
}

func TestThePictureIsScaledToItsRoom(t *testing.T) {
	m := consoletest.Boot(t, catalogue, "li $t0, 0xff0000\nsw $t0, 20($gp)", 1, "bitmap:base=0x10008000,width=32,height=32,unit=8")
	consoletest.Settle(t, m)
	red, dimmed, black := core.RGB(0xff0000), core.RGB(0x800000), core.RGB(0)
	for _, c := range []struct {
		room, width, x, y int
		want              core.Style
	}{
		{4, 4, 1, 0, core.Style{Fore: black, Back: red}},
		{11, 8, 3, 1, core.Style{Back: red}},
		{2, 2, 0, 0, core.Style{Fore: dimmed, Back: black}},
	} {
		canvas := &core.Canvas{Width: c.room, Height: 20}
		consoletest.Device[*Device](t, m, name).Draw(canvas)
		if width, _ := canvas.Size(); width != c.width || canvas.At(c.x, c.y).Style != c.want {
			t.Errorf("in %d columns: %d wide, with %+v", c.room, width, canvas.At(c.x, c.y))
		}
	}
}

func TestKeepsTheDeviceRules(t *testing.T) {
	const paints = "more: addiu $t0, $t0, 4\nandi $t1, $t0, 255\nsw $t0, 0x10010000($t1)\nj more"
	devicetest.Check(t, devicetest.Subject{Steps: 10, Gap: 2000, Boot: func() *core.Machine {
		return consoletest.Boot(t, catalogue, paints, 1, "bitmap:width=8,height=8")
	}})
}
