package video

import (
	"minebus/core"
	"minebus/core/chord"
	"minebus/devices/minesweeper"
)

// A mouse turns a video's actions into clicks. It counts them as ms-toollib, the
// community's library, does: whether they change anything or not.
// Off the board, a left or right click counts and a chord does not.
type mouse struct {
	chord.Mouse
	board         *minesweeper.Device
	questionMarks bool
	superClick    bool
	// marks has the flags and the question marks, which the hardware shows as closed.
	marks map[Cell]mark
	// leftDown and rightDown tell a release from one whose press was elsewhere.
	leftDown, rightDown bool
	// idleRight is a right press that marked nothing. It is a click of its own
	// only if it is released without a chord.
	idleRight *Cell
}

type mark int

const (
	flag mark = iota + 1
	question
)

// do returns the event for the click that an action completes, if it does.
func (m *mouse) do(a Action) (event core.Event, clicks bool) {
	at := Cell{a.Row, a.Col}
	switch a.Kind {
	case ToggleMarks:
		m.questionMarks = !m.questionMarks
	case LeftPress, ShiftPress:
		m.Press(core.Left, a.Kind == ShiftPress)
		m.leftDown, m.idleRight = true, nil
	case MiddlePress:
		m.Press(core.Middle, false)
	case RightPress:
		m.rightDown = true
		if m.Press(core.Right, false) == core.Right {
			return m.right(at)
		}
	case LeftRelease:
		pressed := m.leftDown
		m.leftDown = false
		switch m.Release(core.Left) {
		case core.Left:
			return m.left(at, pressed)
		case core.Middle:
			return m.chord(at, pressed)
		}
	case RightRelease:
		pressed, idle := m.rightDown, m.idleRight
		m.rightDown, m.idleRight = false, nil
		if m.Release(core.Right) == core.Middle {
			return m.chord(at, pressed)
		}
		if idle != nil {
			return m.tally(core.Right, *idle), true
		}
	case MiddleRelease:
		m.Release(core.Middle)
		return m.chord(at, true)
	}
	return core.Event{}, false
}

func (m *mouse) onBoard(at Cell) bool { return m.board.Size().Contains(at.Row, at.Col) }

func (m *mouse) isOpen(at Cell) bool {
	return m.onBoard(at) && minesweeper.IsOpen(m.board.Cell(at.Row, at.Col))
}

// tally returns the event for a click that the program must not get.
func (m *mouse) tally(button core.Button, at Cell) core.Event {
	if !m.onBoard(at) {
		at = offBoard
	}
	return minesweeper.TallyEvent(button, at.Row, at.Col)
}

// left is no chord without SuperClick, unlike on the live board.
func (m *mouse) left(at Cell, pressed bool) (core.Event, bool) {
	switch {
	case m.superClick && m.isOpen(at):
		return m.chord(at, pressed)
	case m.onBoard(at) && !m.isOpen(at) && m.marks[at] != flag:
		return minesweeper.LeftEvent(at.Row, at.Col), true
	}
	return m.tally(core.Left, at), pressed
}

func (m *mouse) chord(at Cell, pressed bool) (core.Event, bool) {
	if m.onBoard(at) && minesweeper.IsNumber(m.board.Cell(at.Row, at.Col)) {
		return minesweeper.LeftEvent(at.Row, at.Col), true
	}
	return m.tally(core.Middle, at), pressed && m.onBoard(at)
}

func (m *mouse) right(at Cell) (core.Event, bool) {
	switch {
	case !m.onBoard(at) || m.isOpen(at):
		m.idleRight = &at
		return core.Event{}, false
	case m.marks[at] == question:
		delete(m.marks, at)
		return m.tally(core.Right, offBoard), true // on its cell, an export would set a flag
	case m.marks[at] == flag && m.questionMarks:
		m.marks[at] = question
	case m.marks[at] == flag:
		delete(m.marks, at)
	default:
		m.marks[at] = flag
	}
	return minesweeper.RightEvent(at.Row, at.Col), true
}
