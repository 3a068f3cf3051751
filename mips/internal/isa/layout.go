package isa

import (
	"fmt"
	"strings"
)

// An Area is the addresses from First to Last, both included.
type Area struct{ First, Last uint32 }

// Contains reports whether an address lies in the area.
func (a Area) Contains(address uint32) bool { return a.First <= address && address <= a.Last }

// Holds reports whether size bytes from an address all lie in the area.
func (a Area) Holds(address uint32, size uint64) bool {
	return a.First <= address && uint64(address)+size <= uint64(a.Last)+1
}

func (a Area) String() string { return fmt.Sprintf("0x%08x to 0x%08x", a.First, a.Last) }

// A Layout is one of the memory configurations of MARS.
type Layout struct {
	Name string // as a core.Program holds it
	// Compact layouts have addresses of 15 bits, and the stack inside the data.
	Compact bool

	Text, KernelText                 Area
	Data, Stack, KernelData, Devices Area

	DataBase, ExternBase, Handler uint32
	HeapBase, HeapLimit           uint32 // the heap may end at its limit
	GlobalPointer, StackPointer   uint32
}

var defaultLayout = Layout{
	Text: Area{TextBase, TextLimit - 1}, KernelText: Area{KernelTextBase, KernelTextLimit - 1},
	Data: Area{ExternBase, DataLimit - 1}, Stack: Area{StackLimit, KernelTextBase - 1},
	KernelData: Area{KernelDataBase, KernelDataLimit - 1}, Devices: Area{DeviceBase, 0xffffffff},
	DataBase: DataBase, ExternBase: ExternBase, Handler: HandlerAddress,
	HeapBase: HeapBase, HeapLimit: DataLimit - 4, GlobalPointer: GlobalPointer, StackPointer: StackPointer,
}

var compactLayouts = []Layout{
	compact("compact-data", Area{0x3000, 0x3ffb}, Area{0x0000, 0x2fff}, 0x0000, 0x2000),
	compact("compact-text", Area{0x0000, 0x0ffb}, Area{0x1000, 0x3fff}, 0x2000, 0x3000),
}

func compact(name string, text, data Area, dataBase, heapBase uint32) Layout {
	lastWord := data.Last &^ 3
	return Layout{
		Name: name, Compact: true,
		Text: text, KernelText: Area{0x4000, 0x4ffb},
		Data: data, Stack: Area{heapBase, data.Last}, KernelData: Area{0x5000, 0x7efe}, Devices: Area{0x7f00, 0x7fff},
		DataBase: dataBase, ExternBase: 0x1000, Handler: 0x4180,
		HeapBase: heapBase, HeapLimit: lastWord, GlobalPointer: 0x1800, StackPointer: lastWord,
	}
}

// LayoutNamed finds a layout. No name at all is the default.
func LayoutNamed(name string) (Layout, error) {
	if name == "" || strings.EqualFold(name, "default") {
		return defaultLayout, nil
	}
	names := []string{"default"}
	for _, layout := range compactLayouts {
		if strings.EqualFold(name, layout.Name) {
			return layout, nil
		}
		names = append(names, layout.Name)
	}
	return Layout{}, fmt.Errorf("there is no memory layout %.40q: choose from %s", name, strings.Join(names, ", "))
}

// HoldsData reports whether size bytes from an address lie in one area that
// programs may load from and store to.
func (l *Layout) HoldsData(address uint32, size uint64) bool {
	return l.Data.Holds(address, size) || l.Stack.Holds(address, size) || l.KernelData.Holds(address, size) || l.Devices.Holds(address, size)
}

// HoldsCode reports whether size bytes of instructions can be at an address.
func (l *Layout) HoldsCode(address uint32, size uint64) bool {
	return address%4 == 0 && (l.Text.Holds(address, size) || l.KernelText.Holds(address, size))
}

// Room says how much an area holds and where, as in "4 MiB from 0x10000000".
func (a Area) Room() string {
	const mebibyte = 1 << 20
	size := a.Last - a.First + 1
	if size%mebibyte == 0 {
		return fmt.Sprintf("%d MiB from 0x%08x", size/mebibyte, a.First)
	}
	return fmt.Sprintf("%d bytes from 0x%08x", size, a.First)
}
