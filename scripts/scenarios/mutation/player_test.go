package mutation_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/devices/minesweeper"
)

// patience is how many instructions a program may take to answer.
const patience = 2_000_000

var (
	sizes      = []minesweeper.Size{{Rows: 8, Cols: 8, Mines: 10}, {Rows: 12, Cols: 12, Mines: 15}, {Rows: 16, Cols: 16, Mines: 20}}
	statusLine = regexp.MustCompile(`numberofopencells:(-?\d+)numberofflags:(-?\d+)`)
)

// A verdict has the first misplay that was seen in each part.
type verdict map[string]string

// A player plays a program at random, and compares each answer with the model's.
type player struct {
	machine *core.Machine
	display *minesweeper.Device
	random  *rand.Rand
	verdict verdict
	board   board
	heard   uint64 // bytes of output
	stopped bool   // the program and the model have parted, so nothing more can be judged
}

func (p *player) blame(parts []string, what string) {
	for _, part := range parts {
		if p.verdict[part] == "" {
			p.verdict[part] = what
		}
	}
}

func (p *player) stop(parts []string, what string) {
	p.blame(parts, what)
	p.stopped = true
}

// send runs the program on events. It returns what was printed, in lower case and
// without spaces, and whether the program then waits for Enter or else for a click.
func (p *player) send(forEnter bool, events ...core.Event) (printed string, waits bool) {
	for _, event := range events {
		if p.machine.Send(event) != nil {
			return "", false
		}
	}
	stop := p.machine.Run(core.UntilInput(patience))
	text, dropped := p.machine.Console().Output()
	printed = strings.ToLower(strings.Join(strings.Fields(string(text[max(p.heard, dropped)-dropped:])), ""))
	p.heard = dropped + uint64(len(text))
	return printed, stop == core.WantsInput && p.machine.Blocked() == forEnter
}

// begin follows part I: after power-on if there is no event, or after Reset or a new size.
func (p *player) begin(size minesweeper.Size, events ...core.Event) {
	if p.stopped {
		return
	}
	parts := []string{partLook}
	if len(events) > 0 {
		parts = append(parts, partClicks)
	}
	prompt, waits := p.send(true, events...)
	p.board = board{side: size.Rows, hidden: slices.Clone(p.display.Cells()), shown: make([]byte, size.Cells())}
	if !waits || len(p.board.hidden) != size.Cells() || !p.board.wellDealt(size.Mines) {
		p.stop(parts, fmt.Sprintf("no right open board of %v", size))
		return
	}
	if prompt == "" {
		p.blame(parts, "no prompt")
	}
	printed, waits := p.send(false, consoletest.Type("\n"))
	switch {
	case !bytes.Equal(p.display.Cells(), p.board.shown):
		p.stop(parts, "Enter does not close the board")
	case !waits:
		p.stop(append(parts, partStatus), "no wait for a click after Enter")
	default:
		p.checkOutput(printed, true, "Enter")
	}
}

func (p *player) click(cell int, right bool) {
	if p.stopped {
		return
	}
	event := minesweeper.LeftEvent(cell/p.board.side, cell%p.board.side)
	if right {
		event = minesweeper.RightEvent(cell/p.board.side, cell%p.board.side)
	}
	want, parts := p.board.after(cell, right, true)
	other, _ := p.board.after(cell, right, false)
	if !p.board.lost() && want.lost() && want.cleared() {
		return // The assignment does not say whether such a chord wins or loses.
	}
	printed, waits := p.send(false, event)
	display := slices.Clone(p.display.Cells())
	if !want.allows(display) {
		want = other
	}
	if want.cleared() {
		parts = append(parts, partStatus)
	}
	if !waits || !want.allows(display) || p.board.over() && !bytes.Equal(display, p.board.shown) {
		p.stop(parts, fmt.Sprintf("a wrong answer to %v on %dx%[2]d, where the cell showed %d and hid %d (lost %v, cleared %v, waits %v)",
			event, want.side, p.board.shown[cell], want.hidden[cell], want.lost(), want.cleared(), waits))
		return
	}
	before := p.board.counts()
	p.board.shown = display
	p.checkOutput(printed, p.board.counts() != before, event.String())
}

// checkOutput follows part V.
func (p *player) checkOutput(printed string, changed bool, cause string) {
	b, parts := &p.board, []string{partStatus}
	counts, lines := b.counts(), statusLine.FindAllString(printed, -1)
	want := fmt.Sprintf("numberofopencells:%dnumberofflags:%d", counts[0], counts[1])
	if changed && !b.lost() && (len(lines) == 0 || lines[len(lines)-1] != want) {
		p.blame(parts, fmt.Sprintf("the status after %s is %.120q, not %q", cause, printed, want))
	}
	switch announced := strings.Contains(printed, "youwin"); {
	case announced && !b.cleared():
		p.stop(parts, "a false win after "+cause)
	case announced:
		b.won = true
	case b.cleared() && count(b.shown, closed) == 0 && !b.won:
		p.stop(parts, "no win after "+cause)
	}
}

// left clicks a cell, unless that would lose a game that is to be won.
func (p *player) left(cell int, reckless bool) {
	if next, _ := p.board.after(cell, false, false); reckless || !next.lost() {
		p.click(cell, false)
	}
}

// wander makes random moves. Some flag the mines round a cell, so that chords happen.
func (p *player) wander(moves int, reckless bool) {
	for range moves {
		cell := p.random.IntN(len(p.board.shown))
		switch p.random.IntN(4) {
		case 0:
			p.click(cell, true)
		case 1:
			p.left(cell, false)
			for _, other := range p.board.around(cell) {
				wanted := p.board.hidden[other] == mine
				if reckless {
					wanted = p.random.IntN(4) == 0
				}
				if wanted != (p.board.shown[other] == flagged) {
					p.click(other, true)
				}
			}
			fallthrough
		default:
			p.left(cell, reckless)
		}
	}
}

// flagAll puts a flag on every closed cell.
func (p *player) flagAll() {
	for cell := range p.board.shown {
		if p.board.shown[cell] == closed {
			p.click(cell, true)
		}
	}
}

// win opens every safe cell and flags the rest.
func (p *player) win() {
	for _, cell := range p.random.Perm(len(p.board.shown)) {
		if p.board.hidden[cell] != mine && p.board.shown[cell] == flagged {
			p.click(cell, true)
		}
		if p.board.hidden[cell] != mine && p.board.shown[cell] == closed {
			p.click(cell, false)
		}
	}
	p.flagAll()
}

// play plays a game in one of four ways, and goes on clicking after its end.
func (p *player) play(way int) {
	if p.stopped {
		return
	}
	p.wander(20, false)
	switch way % 4 {
	case 0:
		p.win()
	case 1:
		p.flagAll()
		p.win()
	case 2:
		p.wander(30, true)
	case 3:
		return // The next game interrupts this one.
	}
	p.wander(8, true)
}

// checkDeals resets an 8x8 game so often that each cell is all but sure to get a mine.
func (p *player) checkDeals() {
	mined := map[int]bool{}
	for range 100 {
		p.begin(sizes[0], minesweeper.ResetEvent())
		for cell, value := range p.board.hidden {
			if value == mine {
				mined[cell] = true
			}
		}
	}
	if !p.stopped && len(mined) < sizes[0].Cells() {
		p.blame([]string{partLook, partClicks}, "some cells never get a mine")
	}
}

// session plays from power-on at every size. Its number decides the order of the games.
func (p *player) session(number int) {
	p.begin(sizes[0])
	p.play(number)
	for i := range sizes {
		size := sizes[(number+i)%len(sizes)]
		p.begin(size, minesweeper.ResizeEvent(size))
		p.play(p.random.Int())
		p.begin(size, minesweeper.ResetEvent())
		p.play(p.random.Int())
	}
	if number == 0 {
		p.begin(sizes[0], minesweeper.ResizeEvent(sizes[0]))
		p.checkDeals()
	}
}
