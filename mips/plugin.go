// Package mips brings a MARS-compatible MIPS processor, its assembler, the
// built-in programs and the commands run and asm to a console.
package mips

import (
	"path/filepath"

	"minebus/core"
	"minebus/core/cli"
	"minebus/mips/internal/asm"
	"minebus/mips/internal/cpu"
	"minebus/mips/programs"
)

// Plugin adds all of that. It must come before the plug-ins of other devices.
func Plugin(c *cli.Catalogue) {
	c.Devices = append(c.Devices, cli.DeviceType{Name: cpu.Name, About: "the MIPS32 processor of MARS 4.5", New: cpu.New, Attach: cli.Always})
	c.Shelves = append(c.Shelves, cli.Shelf{Kind: cli.ProgramKind, Extension: ".asm", Files: programs.Files})
	c.Assemble = assemble
	c.DefaultProgram = "minesweeper"
	c.Commands = append(c.Commands, runCommand, asmCommand)
}

func assemble(sources cli.Sources) (*core.Program, string, error) {
	program, diagnostics, err := asm.Assemble(sources.Paths, asm.Options{Open: sources.Open, Start: sources.Start, DelaySlots: sources.DelaySlots})
	var warnings string
	if len(diagnostics) > 0 {
		warnings = diagnostics.Error()
	}
	if err != nil {
		return nil, warnings, err
	}
	program.Name = filepath.Base(sources.Paths[0])
	return program, warnings, nil
}
