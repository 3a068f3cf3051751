package cpu

import "fmt"

// CheckAddress implements core.Mapper.
func (*cpu) CheckAddress(address uint32) error {
	if usable(address) {
		return nil
	}
	return fmt.Errorf("no program can reach address 0x%08x; devices belong at 0xffff0000 and up, or in the data from 0x10000000 to 0x103fffff", address)
}
