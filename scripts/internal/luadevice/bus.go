package luadevice

import (
	"encoding/binary"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
)

// This file has the methods of machine that read and write addresses.

func (d *Device) reader(size int) lua.LGFunction {
	return func(l *lua.LState) int {
		address := host.Word(l, 2)
		var err error
		results := d.pushReading(l, func() lua.LValue {
			var value uint32
			if value, err = d.load(address, size); err != nil {
				return lua.LNil
			}
			return lua.LNumber(value)
		})
		d.check(l, err)
		return results
	}
}

// load returns what the program would read, and changes nothing.
func (d *Device) load(address uint32, size int) (value uint32, err error) {
	other, offset, err := d.otherDeviceAt(address, size)
	switch other := other.(type) {
	case nil:
		var bytes [4]byte
		d.machine.Bus().PeekBytes(address, bytes[:size])
		value = binary.LittleEndian.Uint32(bytes[:])
	case responder: // whose Peek would hide an error
		value, _, err = other.peek(offset, size)
	default:
		value, _ = other.Peek(offset, size)
	}
	return lowBytes(value, size), err
}

func (d *Device) writer(size int) lua.LGFunction {
	return func(l *lua.LState) int {
		address, value := host.Word(l, 2), host.Word(l, 3)
		other, offset, err := d.otherDeviceAt(address, size)
		d.check(l, err)
		if other != nil {
			other.Write(offset, size, lowBytes(value, size))
		} else {
			d.machine.Bus().PokeBytes(address, binary.LittleEndian.AppendUint32(nil, value)[:size])
		}
		return 0
	}
}

// otherDeviceAt returns the device that an access goes to, or nil if it goes to
// RAM, as it does at a device's own addresses.
func (d *Device) otherDeviceAt(address uint32, size int) (other core.Responder, offset uint32, err error) {
	if !d.edition.reachesDevices {
		return nil, 0, nil
	}
	for i := range uint32(size) {
		other, offset := d.machine.Bus().ResponderAt(address + i)
		inLua, isLua := other.(responder)
		switch {
		case other == nil || inLua.Device == d:
			continue
		case address%uint32(size) != 0 || i > 0:
			return nil, 0, fmt.Errorf("an access of %d bytes at 0x%08x is not aligned with the registers of the device there", size, address)
		case isLua && inLua.running:
			return nil, 0, fmt.Errorf("0x%08x belongs to the device %s, which is waiting for this one: devices cannot use each other's registers in a circle", address, inLua.name)
		}
		return other, offset, nil
	}
	return nil, 0, nil
}

func lowBytes(value uint32, size int) uint32 { return value & uint32(uint64(1)<<(8*size)-1) }
