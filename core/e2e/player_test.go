package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

const (
	initProgram   = "minesweeper_init"
	courseProgram = "minesweeper_game"
	playProgram   = "minesweeper"
	enterPrompt   = "Press Enter key to continue...\n"
)

var (
	gameConsole = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	firstSize   = minesweeper.Size{Rows: 8, Cols: 8, Mines: 10}
)

// A player gives the same input to a built-in program and to the model, and
// fails the test as soon as their boards or their console lines differ.
type player struct {
	t       testing.TB
	program string
	layout  string
	machine *core.Machine
	board   *minesweeper.Device
	random  *rand.Rand
	printed []byte
	*model
	laid  bool // the model knows where the mines are
	games int
}

// newPlayer boots a program and starts a game, on a board given as --board does.
func newPlayer(t testing.TB, program string, size minesweeper.Size, args ...string) *player {
	config := consoletest.Config(t, gameConsole, program, 1, "minesweeper:board="+size.String())
	config.Args = args
	p := &player{t: t, program: program, layout: strings.Join(args, ""), machine: consoletest.Start(t, gameConsole, config)}
	p.board = consoletest.Device[*minesweeper.Device](t, p.machine, minesweeper.Name)
	p.random = rand.New(rand.NewPCG(uint64(size.Cells()), uint64(size.Mines)))
	p.machine.Console().Tee(func(text []byte) { p.printed = append(p.printed, text...) })
	p.reboot(size, 1)
	return p
}

// reboot needs the size that the machine was made with.
func (p *player) reboot(size minesweeper.Size, seed int64) {
	if err := p.machine.Apply(core.RebootEvent(seed, 0, p.machine.Config().Args...)); err != nil {
		p.t.Fatal(err)
	}
	if size != firstSize {
		// Holding the new size back shows the board that comes before it.
		held := core.UntilInput(1_000_000)
		held.Hold = true
		p.begin(firstSize, func(events ...core.Event) {
			for _, event := range events {
				if err := p.machine.Apply(event); err != nil {
					p.t.Fatal(err)
				}
			}
			p.machine.Run(held)
		})
	}
	p.begin(size, p.send)
}

func (p *player) reset(size minesweeper.Size) {
	p.send(minesweeper.ResetEvent())
	p.begin(size, p.send)
}

func (p *player) resize(size minesweeper.Size) {
	p.send(minesweeper.ResizeEvent(size))
	p.begin(size, p.send)
}

func (p *player) send(events ...core.Event) { consoletest.Settle(p.t, p.machine, events...) }

// begin follows the program to the first click of a game.
func (p *player) begin(size minesweeper.Size, send func(...core.Event)) {
	send()
	p.model, p.laid = newModel(size), false
	p.games++
	switch {
	case p.program != playProgram:
		p.learnMines(func(cell int) bool { return p.board.Cell(cell/p.Cols, cell%p.Cols) == minesweeper.Mine })
		p.showAll()
	case len(p.layout) == size.Cells():
		p.Mines = strings.Count(p.layout, "*")
		p.learnMines(func(cell int) bool { return p.layout[cell] == '*' })
	}
	if p.program == courseProgram {
		p.model.printed = enterPrompt
		p.compare("the look at the board")
		send(consoletest.Type("\n"))
		clear(p.shown)
	}
	if p.program != initProgram {
		p.report()
	}
	p.compare("the start")
}

func (p *player) learnMines(mined func(cell int) bool) {
	count := 0
	for cell := range p.mined {
		if p.mined[cell] = mined(cell); p.mined[cell] {
			count++
		}
	}
	if p.laid = true; count != p.Mines {
		p.t.Fatalf("game %d on %s has %d mines", p.games, p.Size, count)
	}
}

// learnHiddenMines reads the program's memory, as no display shows these mines.
func (p *player) learnHiddenMines(firstClick int) {
	const rowStep, hasMine = 256, 0x10
	field := make([]byte, p.Rows*rowStep)
	p.machine.Bus().PeekBytes(consoletest.Address(p.t, p.machine, "field"), field)
	p.learnMines(func(cell int) bool { return field[cell/p.Cols*rowStep+cell%p.Cols]&hasMine != 0 })
	if p.mined[firstClick] {
		p.t.Fatalf("game %d on %s has a mine under the first click", p.games, p.Size)
	}
}

func (p *player) clickLeft(cell int) {
	event := minesweeper.LeftEvent(cell/p.Cols, cell%p.Cols)
	p.send(event)
	if !p.laid && p.shown[cell] == minesweeper.Closed {
		p.learnHiddenMines(cell)
	}
	if p.program == initProgram {
		p.describe("Left", cell)
	} else {
		p.left(cell)
	}
	p.compare(event)
}

func (p *player) clickRight(cell int) {
	event := minesweeper.RightEvent(cell/p.Cols, cell%p.Cols)
	p.send(event)
	if p.program == initProgram {
		p.describe("Right", cell)
	} else {
		p.right(cell)
	}
	p.compare(event)
}

func (p *player) compare(after any) {
	if cells := p.board.Cells(); !bytes.Equal(cells, p.shown) || string(p.printed) != p.model.printed {
		p.t.Fatalf("game %d on %s, after %v:\ngot %q\n%swant %q\n%s",
			p.games, p.Size, after, p.printed, p.picture(cells), p.model.printed, p.picture(p.shown))
	}
	p.printed, p.model.printed = p.printed[:0], ""
}

func (p *player) picture(cells []byte) string {
	var picture strings.Builder
	for row := range slices.Chunk(cells, p.Cols) {
		fmt.Fprintf(&picture, "%2d\n", row)
	}
	return picture.String()
}

func (p *player) clickAnywhere() {
	if cell := p.random.IntN(p.Cells()); p.random.IntN(2) == 0 {
		p.clickLeft(cell)
	} else {
		p.clickRight(cell)
	}
}

// play knows the mines, but blunders once in so many moves, or never for 0. It
// plays to the end, and then clicks on to see that nothing more happens.
func (p *player) play(blunderEvery int) {
	for p.program != initProgram && !p.over {
		for _, cell := range p.random.Perm(p.Cells()) {
			switch {
			case p.over, minesweeper.IsOpen(p.shown[cell]):
			case blunderEvery > 0 && p.random.IntN(blunderEvery) == 0:
				p.blunder(cell)
			default:
				p.move(cell)
			}
		}
	}
	for range 3 {
		p.clickAnywhere()
	}
}

// move deals with a cell that is not open, and cannot lose.
func (p *player) move(cell int) {
	switch roll := p.random.IntN(8); {
	case p.shown[cell] == minesweeper.Flag:
		p.clickLeft(cell)
		if !p.mined[cell] {
			p.clickRight(cell)
		}
	case p.mined[cell] && roll < 4, roll == 0, !p.laid && roll < 3:
		p.clickRight(cell)
	case !p.mined[cell]:
		p.clickLeft(cell)
		if roll < 3 {
			p.chord(cell, func(other int) bool { return p.mined[other] })
		}
	}
}

// blunder clicks anywhere, or chords with flags that are put down by chance.
func (p *player) blunder(cell int) {
	if p.mined[cell] || p.random.IntN(2) == 0 {
		p.clickAnywhere()
		return
	}
	p.clickLeft(cell)
	p.chord(cell, func(int) bool { return p.flagsAround(cell) < p.shown[cell] && p.random.IntN(2) == 0 })
}

// chord flags just the chosen neighbours of a cell, and clicks it.
func (p *player) chord(cell int, chosen func(other int) bool) {
	for other := range p.around(cell) {
		if !minesweeper.IsOpen(p.shown[other]) && chosen(other) != (p.shown[other] == minesweeper.Flag) {
			p.clickRight(other)
		}
	}
	p.clickLeft(cell)
}
