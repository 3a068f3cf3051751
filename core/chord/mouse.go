// Package chord reads a mouse as Minesweeper does, where both buttons together
// are a middle click. The terminal and the replay formats share it.
package chord

import "minebus/core"

// A Mouse turns presses and releases into clicks on a core.Grid, by the rules that
// Minesweeper players' hands know. A click belongs to the cell under the
// pointer at that moment, wherever the press began, so a Mouse must be told of
// presses and releases off the grid too. The zero value has no button down.
type Mouse struct {
	left, right, middle bool // held
	shifted             bool // the left press chords
	spent               bool // the left press has chorded already
}

// Press returns the click that a press makes, or 0. Only the right button
// clicks as it goes down, and not while the left is held. With Shift, the left
// button acts as the middle one.
func (m *Mouse) Press(button core.Button, shift bool) core.Button {
	switch button {
	case core.Left:
		m.left, m.shifted, m.spent = true, shift, false
	case core.Middle:
		m.middle = true
	case core.Right:
		m.right = true
		if !m.left {
			return core.Right
		}
	}
	return 0
}

// Release returns the click that a release makes, or 0. The first release of
// left and right together is a Middle click, and the second is nothing.
func (m *Mouse) Release(button core.Button) core.Button {
	before := *m
	switch button {
	case core.Left:
		m.left, m.shifted, m.spent = false, false, false
		if before.right || before.shifted {
			return core.Middle
		}
		if !before.spent {
			return core.Left
		}
	case core.Middle:
		m.middle = false
		return core.Middle
	case core.Right:
		m.right = false
		if m.left {
			m.shifted, m.spent = false, true
			return core.Middle
		}
	}
	return 0
}

// Armed reports whether a release would click, so that the cell under the
// pointer should look pressed.
func (m *Mouse) Armed() bool { return m.middle || m.left && (m.right || !m.spent) }
