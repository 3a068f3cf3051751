package cpu

import "fmt"

// CheckAddress implements core.Mapper.
func (c *cpu) CheckAddress(address uint32) error {
	if c.usable(address) {
		return nil
	}
	return fmt.Errorf("no program can reach address 0x%08x; devices belong at 0x%08x and up, or in the data from %s", address, c.layout.Devices.First, c.layout.Data)
}
