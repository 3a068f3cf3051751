package host

import "minebus/core"

func (h *Host) MachineClass() *Class                  { return h.machineClass() }
func (h *Host) DeviceClass(device core.Device) *Class { return h.deviceClass(h.Lua.L, device) }
