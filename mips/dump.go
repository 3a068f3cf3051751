package mips

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/load"
	"minebus/core/text"
	"minebus/mips/internal/isa"
)

// A section is a part of memory that can be printed.
type section struct {
	isa.Area
	code bool
}

func sectionOf(program *core.Program, name string) (section, error) {
	layout, err := isa.LayoutNamed(program.Memory)
	if err != nil {
		return section{}, err
	}
	return choose("segment", strings.TrimPrefix(name, "."), map[string]section{
		"text":  {layout.Text, true},
		"data":  {isa.Area{First: layout.DataBase, Last: layout.Data.Last}, false},
		"ktext": {layout.KernelText, true},
		"kdata": {layout.KernelData, false},
	})
}

// choose looks up the value of a flag.
func choose[T any](what, name string, choices map[string]T) (T, error) {
	choice, known := choices[name]
	if !known {
		return choice, fmt.Errorf("there is no %s %q%s", what, name, text.Hint(name, slices.Sorted(maps.Keys(choices))))
	}
	return choice, nil
}

func asmCommand(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "asm PROGRAM [FILE...]",
		Short: "Assemble a program and print its words",
		Example: `  minebus asm game.asm
  minebus asm game.asm --segment data
  minebus asm game.asm --memory compact-text --format intel > rom.hex
  minebus asm minesweeper --listing`,
		Args:              cli.Needs("a program"),
		ValidArgsFunction: cli.Complete(c, load.ProgramKind),
	}
	flags := cli.AddBuildFlags(c, command)
	segment := command.Flags().String("segment", "text", "the `SEGMENT` to print: text, data, ktext or kdata")
	listing := command.Flags().Bool("listing", false, "print addresses, instructions and source lines too")
	format := command.Flags().String("format", "", "dump the segment as MARS does, in a `FORMAT`: hex, bin, binary or intel")
	command.MarkFlagsMutuallyExclusive("format", "listing")
	cli.CompleteFlag(command, "format", slices.Sorted(maps.Keys(dumpFormats)), cobra.ShellCompDirectiveNoFileComp)
	command.RunE = func(_ *cobra.Command, args []string) error {
		write, err := choose("format", cmp.Or(*format, "hex"), dumpFormats)
		if err != nil {
			return err
		}
		options, err := flags.Options(args)
		if err != nil {
			return err
		}
		options.Programs = args
		loaded, err := c.Build(options)
		if cli.PrintNotes(command.ErrOrStderr(), loaded, err); err != nil {
			return err
		}
		if loaded.Config.IsLuaGame() {
			return fmt.Errorf("%s is a game in Lua, so there is nothing to assemble", loaded.Main.Path)
		}
		program := loaded.Config.Program
		part, err := sectionOf(program, *segment)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(command.OutOrStdout())
		switch words := wordsOf(program, part.First, part.Last+1); {
		case *listing:
			printListing(out, program, part.First, words)
		case *format == "":
			write(out, words)
		default:
			dumped := make([]uint32, dumpLength(program, part))
			copy(dumped, words)
			write(out, dumped)
		}
		return out.Flush()
	}
	return command
}

// wordsOf returns the image from a base to the last word that it has below a limit.
func wordsOf(program *core.Program, base, limit uint32) []uint32 {
	var image []byte
	for _, segment := range program.Segments {
		if end := segment.Address + uint32(len(segment.Bytes)); end > base && segment.Address < limit {
			first := max(segment.Address, base)
			image = append(image, make([]byte, int(first-base)-len(image))...)
			image = append(image, segment.Bytes[first-segment.Address:]...)
		}
	}
	words := make([]uint32, (len(image)+3)/4)
	image = append(image, 0, 0, 0)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(image[4*i:])
	}
	return words
}

func printListing(out io.Writer, program *core.Program, base uint32, words []uint32) {
	labels := map[uint32][]string{}
	for _, symbol := range program.Symbols {
		labels[symbol.Address] = append(labels[symbol.Address], symbol.Name)
	}
	var lines [][]string
	for _, source := range program.Sources {
		lines = append(lines, strings.Split(source.Text, "\n"))
	}
	for i, word := range words {
		address := base + 4*uint32(i)
		for _, label := range slices.Concat(labels[address], labels[address+1], labels[address+2], labels[address+3]) {
			fmt.Fprintf(out, "%s:\n", text.Safe(label))
		}
		fmt.Fprintf(out, "0x%08x  %08x", address, word)
		switch origin, isCode := program.OriginOf(address); {
		case isCode && origin.Address == address:
			source := strings.TrimSpace(lines[origin.Source][origin.Line-1])
			fmt.Fprintf(out, "  %-30s %s", isa.Disassemble(word, address), text.Safe(program.Where(origin.Position)+": "+source))
		case isCode:
			fmt.Fprintf(out, "  %s", isa.Disassemble(word, address))
		}
		fmt.Fprintln(out)
	}
}
