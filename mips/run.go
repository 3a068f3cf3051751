package mips

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/load"
	"minebus/mips/internal/cpu"
)

func runCommand(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "run PROGRAM [FILE...] [-- ARG...]",
		Short: "Run a program with standard input and output as its console",
		Example: `  minebus run hello.asm
  minebus run main.asm lib.asm --start main -- first second
  minebus run homework.asm --max-steps 100000000 --stats < input.txt
  minebus run sort.asm --print '$v0' --print array:8 --print-as dec`,
		Args:              cli.Needs("a program"),
		ValidArgsFunction: cli.Complete(c, load.ProgramKind),
	}
	flags := cli.AddMachineFlags(c, command)
	flags.AddCheckFlag()
	stats := command.Flags().Bool("stats", false, "report the instructions executed and the time taken")
	prints := command.Flags().StringArray("print", nil, "after the run, print `WHAT`: a register, or memory as LABEL[:WORDS], ADDRESS[:WORDS] or FIRST-LAST; repeatable")
	notation := command.Flags().String("print-as", "hex", "the `NOTATION` of --print: hex, dec, float or ascii")
	cli.CompleteFlag(command, "print-as", slices.Sorted(maps.Keys(notations)), cobra.ShellCompDirectiveNoFileComp)
	command.RunE = func(_ *cobra.Command, args []string) error {
		loaded, err := flags.Load(args)
		if err != nil {
			return err
		}
		loaded.Config.Unattended = true
		machine, err := c.NewMachine(loaded.Config)
		if err != nil {
			return err
		}
		defer machine.Close()
		printout, err := newPrintout(machine, *prints, *notation)
		if err != nil {
			return err
		}
		began := time.Now()
		err = runHeadless(machine, command.InOrStdin(), command.OutOrStdout(), command.ErrOrStderr())
		cli.PrintWarnings(command.ErrOrStderr(), machine)
		if *stats {
			printStats(command.ErrOrStderr(), machine, time.Since(began))
		}
		if err != nil {
			return err
		}
		if err := printout.write(command.OutOrStdout()); err != nil {
			return err
		}
		return outcome(machine)
	}
	return command
}

// runHeadless runs until the program ends, or is idle with no input to come.
func runHeadless(machine *core.Machine, stdin io.Reader, stdout, stderr io.Writer) error {
	// Output is flushed this often, so that a long computation shows its progress.
	const sliceWork = 1 << 22
	console := machine.Console()
	if console == nil {
		return errors.New("this console was built without a console device")
	}
	input, output := newInputReader(stdin, stderr), newOutputWriter(stdout)
	console.Tee(output.print)
	if processor, ok := machine.Processor().(cpu.Headless); ok {
		processor.SetStdout(output.printData)
		processor.SetStderr(afterFlush{output.Writer, stderr})
	}
	limit := core.Unlimited()
	limit.Work, limit.Idle = sliceWork, true
	isGame := machine.Config().IsLuaGame()
	if isGame {
		limit.Work = 1 // a frame, so that the run ends with the game
	}
	for {
		stop := machine.Run(limit)
		if blocked := machine.Blocked(); blocked && output.terminal || !blocked && stop != core.Exhausted {
			output.release()
		}
		// While input is at hand nobody waits to see a prompt.
		if !machine.Blocked() || input.Buffered() == 0 {
			if err := output.Flush(); err != nil {
				return fmt.Errorf("cannot write the program's output: %w", err)
			}
		}
		switch {
		case machine.Blocked():
			if err := feed(machine, input); err != nil {
				return err
			}
		case stop != core.Exhausted && stop != core.Paused, isGame && (gameOver(machine) || waitedLongEnough(machine)):
			return nil
		}
	}
}

// gameWait is how long a game in Lua runs without input, unless --max-steps says.
const gameWait = time.Minute

func gameOver(machine *core.Machine) bool {
	summary, isGame := machine.Summary(false)
	return isGame && summary.Result != core.Playing
}

func waitedLongEnough(machine *core.Machine) bool {
	return machine.Config().MaxSteps == 0 && machine.Duration(machine.Clock()) >= gameWait
}

// afterFlush keeps two streams in order where they share a terminal.
type afterFlush struct {
	first *bufio.Writer
	then  io.Writer
}

func (w afterFlush) Write(text []byte) (int, error) {
	_ = w.first.Flush() // the next Flush reports a failure again
	return w.then.Write(text)
}

// feed answers a blocked read.
func feed(machine *core.Machine, input *inputReader) error {
	name, read := machine.Console().Name(), input.line
	mode, _ := machine.Console().Reading()
	if mode == core.ReadBytes {
		read = input.raw
	}
	text, err := read()
	if mode == core.ReadCharacter && text != "" && errors.Is(err, io.EOF) {
		text += "\n" // or the console would hand out this last line key by key
	}
	switch {
	case text != "":
		return machine.Send(core.NewEvent(name, core.ConsoleSend, text))
	case errors.Is(err, io.EOF):
		return machine.Send(core.NewEvent(name, core.ConsoleClose))
	}
	return fmt.Errorf("cannot read the program's input: %w", err)
}

func outcome(machine *core.Machine) error {
	switch halt := machine.Halted(); {
	case halt == nil && machine.Config().IsLuaGame():
		if gameOver(machine) {
			return nil
		}
		return &cli.ExitError{Status: cli.StatusLimit, Err: fmt.Errorf(
			"the game is not over after %.0f seconds, and a headless run has no input: use minebus play, or --max-steps for a number of frames", gameWait.Seconds())}
	case halt == nil:
		return &cli.ExitError{Status: cli.StatusLimit, Err: explainIdle(machine)}
	case halt.Err == nil && halt.Status != 0:
		return &cli.ExitError{Status: halt.Status}
	default:
		return cli.HaltError(halt)
	}
}

// explainIdle runs the idle loop a little longer, to see what it waits for.
func explainIdle(machine *core.Machine) error {
	const patience = 1 << 20
	where := machine.Where()
	machine.Attend()
	machine.Run(core.UntilInput(patience))
	if device := machine.Waiting(); device != nil {
		return fmt.Errorf("%sthe program is waiting for input from the %s device, and a headless run has none: use minebus play", machine.Where(), device.Name())
	}
	if findStaleReturn(machine) {
		return fmt.Errorf("%sthe program is in an endless loop: this jr $ra goes back to the last jal, which overwrote $ra\n"+
			"    hint: a routine that calls another must save $ra on the stack; main ends with li $v0, 10 and syscall", machine.Where())
	}
	return fmt.Errorf("%sthe program is in an endless loop that changes nothing; to end a program, use li $v0, 10 and syscall", where)
}

// findStaleReturn steps through an idle loop, and stops at a jr $ra that causes it.
func findStaleReturn(machine *core.Machine) bool {
	const longestLoop = 1 << 12
	processor, ok := machine.Processor().(cpu.Headless)
	for i := 0; ok && i < longestLoop; i++ {
		if processor.ReturnsAgain() {
			return true
		}
		machine.Run(core.ToCount(machine.Count() + 1))
	}
	return false
}

func printStats(w io.Writer, machine *core.Machine, took time.Duration) {
	fmt.Fprintf(w, "%d instructions in %.3f s (%.0f million a second); %.3f s on the virtual clock\n",
		machine.Count(), took.Seconds(), float64(machine.Count())/max(took.Seconds(), 1e-9)/1e6, machine.Duration(machine.Clock()).Seconds())
}
