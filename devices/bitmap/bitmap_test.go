package bitmap

import (
	"cmp"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, Plugin)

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
		options, evidence := readSettings(strings.Split(comments, ";"))
		found := evidence >= load.LooseSettings
		if got := strings.TrimPrefix(core.DeviceSpec{Options: options}.String(), ":"); found != (want != "") || found && got != want {
			t.Errorf("%s\ngives %q (%v), want %q", comments, got, found, want)
		}
	}
}

func TestSettingsAreReadInOtherWordings(t *testing.T) {
	const usual = "base=0x10008000,height=256,unit=8,width=512"
	for _, c := range [][2]string{
		{"Connect bitmap display:;set pixel dim to 8x8;set display dim to 512x256;use $gp as base address", usual},
		{"Unit Width in Pixels .......................... 8;Display Width in Pixels\t\t\t= 512;Display Heigth: 256;Base addr. 10008000", usual},
		{"Unit width: 8, height: 8;Display width: 512, height: 256;Base address: global pointer", usual},
		{"Unit W/H: 8/8;Display W/H: 512/256;Base address for display: $gp", usual},
		{"from a game with screen size 64x64;unit size 8;display width 512;;display height 256;base address $gp;unit size 4", usual},
		{"base address of the list, on the heap;Bitmap Display;unit size 8;display size 512x256;base address $gp", usual},
		{"Bitmap: 512x256, unit 8x8, $gp", usual},
		{"Use a 512 × 256 bitmap with 8x8 units;base: gp", usual},
		{"Bitmap Display;Unit: 8;Width: 512;Height: 256;Address: 0x10008000", usual},
		{"width of a unit: 8;width of the display: 512px;height of the display: 256px;display address 0x10008000", usual},
		{"UNIT_WIDTH 8;UNIT_HEIGHT 8;DISPLAY_WIDTH 512;DISPLAY_HEIGHT 256;BASE_ADDRESS 0x10008000", usual},
		{"unit size 8;display height and width: 256 x 512;base address $gp", usual},
		{"Keyboard base address: 0xffff0000;unit size 8;display size 512x256;display base 0x10008000", usual},
		{"fill the display from its base with 0x00ff0000;unit size 8;display size 512x256;base address $gp", usual},
		{"Bitmap of 64x64 units, on the heap;unit width 8;display width 512;display height 256;base address $gp", usual},
		{"Bitmap Display: unit width 8, unit height 8, base address $gp", "base=0x10008000,unit=8"},
		{"Open the Bitmap Display;512 wide x 256 high pixels", "height=256,width=512"},
		{"Open the Bitmap Display with its default settings", "defaults"},
		{"read a bitmap file to the heap;the header has size 54", ""},
		{"base address of the array, on the heap;size of the array: 64", ""},
		{"display the board;its size is 8x8;base address 0xffff8000", ""},
	} {
		options, evidence := readSettings(strings.Split(c[0], ";"))
		found := evidence >= load.LooseSettings
		got := cmp.Or(strings.TrimPrefix(core.DeviceSpec{Options: options}.String(), ":"), "defaults")
		if found != (c[1] != "") || found && got != c[1] {
			t.Errorf("%s\ngives %q (%v), want %q", c[0], got, found, c[1])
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
