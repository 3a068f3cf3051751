package core

import "slices"

// Warn keeps what a device wants the user of a headless command to know. The
// warnings are outside snapshots and digests, so they outlast a reboot.
func (m *Machine) Warn(warning string) {
	if !slices.Contains(m.warnings, warning) {
		m.warnings = append(m.warnings, warning)
	}
}

// Warnings returns each different warning so far.
func (m *Machine) Warnings() []string { return m.warnings }
