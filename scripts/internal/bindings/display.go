package bindings

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// A display is a device that shows pixels. Its size may change as the program runs.
type display interface {
	Size() (width, height int)
	Pixel(x, y int) uint32
	Image() image.Image
}

func displayClass(h *host.Host, device core.Device, methods map[string]lua.LGFunction) *host.Class {
	screen, ok := device.(display)
	if !ok {
		return nil
	}
	if screen, hasText := device.(interface{ Lines() string }); hasText {
		methods["text"] = func(l *lua.LState) int { return lua51.Push(l, lua.LString(screen.Lines())) }
	}
	methods["pixel"] = func(l *lua.LState) int {
		width, height := screen.Size()
		x, y := int(host.Integer(l, 2)), int(host.Integer(l, 3))
		if x < 0 || x >= width || y < 0 || y >= height {
			l.RaiseError("%d, %d is off the display: x is 0 to %d and y is 0 to %d, in units", x, y, width-1, height-1)
		}
		return lua51.Push(l, lua.LNumber(screen.Pixel(x, y)))
	}
	methods["save_png"] = func(l *lua.LState) int {
		if h.Script().File().Confined() {
			l.RaiseError("save_png: Lua that comes with a program or a cartridge reaches no file outside itself")
		}
		h.Check(l, savePicture(screen, h.Machine().Config().Files, l.CheckString(2)))
		return 0
	}
	class := host.NewClass(h.Lua.L, device.Name(), h.Methods(methods))
	class.Field("width", func() lua.LValue { width, _ := screen.Size(); return lua.LNumber(width) })
	class.Field("height", func() lua.LValue { _, height := screen.Size(); return lua.LNumber(height) })
	return class
}

// savePicture is the only way in which Lua can write a file, so it is narrow.
func savePicture(screen display, folder, name string) error {
	if !strings.EqualFold(filepath.Ext(name), ".png") || !filepath.IsLocal(name) || folder == "" {
		return fmt.Errorf("cannot save %q: the name must end in .png, and lie below the working folder or --files", name)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, screen.Image()); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.WriteFile(name, picture.Bytes(), 0o644)
}
