// Package mips brings a MARS-compatible MIPS processor, its assembler, the
// built-in programs and the commands run and asm to a console.
package mips

import (
	"embed"
	"io/fs"
	"path/filepath"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/mips/internal/asm"
	"minebus/mips/internal/cpu"
	"minebus/mips/internal/dialect"
)

//go:embed programs
var builtIns embed.FS

//go:embed templates/program.asm
var template string

//go:embed templates/game
var gameTemplate embed.FS

// Plugin adds all of that.
func Plugin(c *load.Catalogue) {
	c.Processors = append(c.Processors, load.Processor{
		Device:   load.DeviceType{Name: cpu.Name, About: "the MIPS32 processor of MARS 4.5", New: cpu.New},
		Language: asm.Language, Build: assemble, Dialects: dialect.Names(),
	})
	programs, _ := fs.Sub(builtIns, "programs") // fails only for a malformed name
	c.Templates = append(c.Templates, load.Template{Kind: load.ProgramKind, Extension: ".asm", Text: template, Next: "minebus run {file}"})
	game, _ := fs.Sub(gameTemplate, "templates/game")
	c.Templates = append(c.Templates, load.Template{Kind: "mips-game", Folder: game, Next: "minebus play {file} --watch"})
	c.Shelves = append(c.Shelves, load.Shelf{Kind: load.ProgramKind, Extension: ".asm", Files: programs, Standalone: withIncludes})
	c.DefaultProgram = "minesweeper"
	c.Commands = append(c.Commands, runCommand, asmCommand)
}

func assemble(sources load.Sources) (*core.Program, string, error) {
	program, diagnostics, err := asm.Assemble(sources.Paths, asm.Options{
		Open: sources.Open, Spell: sources.Spell, Start: sources.Start, DelaySlots: sources.DelaySlots,
		Dialect: sources.Dialect, FindDialect: sources.FindDialect, Note: sources.Note,
		Memory: sources.Memory, NoPseudo: sources.NoPseudo, SelfModifying: sources.SelfModifying,
	})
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

// withIncludes returns a built-in program as one file.
func withIncludes(file source.File) (string, error) {
	text, err := builtIns.ReadFile("programs/" + file.Path)
	if err != nil {
		return "", err
	}
	var whole strings.Builder
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == ".include" {
			if line, err = withIncludes(source.File{Path: strings.Trim(words[1], `"`)}); err != nil {
				return "", err
			}
			line += "\n"
		}
		whole.WriteString(line)
	}
	return whole.String(), nil
}
