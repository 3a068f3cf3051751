package core

import (
	"image"
	"time"
)

// Inputs are the ways in which a player can answer a drawing.
type Inputs struct {
	Hotspots []Hotspot
	Grid     *Grid
	Keys     []Key
	// Typing, unless nil, takes every ordinary key away from the front end and
	// turns it into an event. Keys are named as in Key.
	Typing func(key string) Action
	// Holding, unless nil, takes the keys as Typing does, for a device that
	// wants to know for how long they are down.
	Holding *Holding
	// Help is paragraphs for the help screen. In a line with a tab, keys come
	// before it and what they do after it. {NAME} stands for the keys of a Key.Command.
	Help []string
}

// Holding is how a device takes keys that are held. Keys are named as in Key,
// with letters in lower case. A terminal reports no release, so its front end
// takes a key for held until a while after its last repeat.
type Holding struct {
	// Hold and Release return the event for a key. It has no verb if the device has no such key.
	Hold, Release func(key string) Event
	// Down lists the keys that the device has as held.
	Down []string
	// Tap, unless 0, is for how long one press holds a key.
	Tap time.Duration
	// Only, unless nil, has all the keys that the device takes, so the front end
	// keeps the rest. Keys that work the same button map to the one that Down lists
	// for it, and every other key maps to itself.
	Only map[string]string
	// Controls say what those keys do, for the key line and the help screen.
	Controls []Control
}

// A Control is keys that belong together, and what they do.
type Control struct {
	// Keys are named as in Key. Of keys that work the same button, it has the one
	// that Holding.Only maps the others to.
	Keys []string
	// Label is a word or two, such as "move". It is empty if the program has not said.
	Label string
}

// A Button is a button of the mouse.
type Button int

// The buttons. Left and right together count as Middle.
const (
	Left Button = iota + 1
	Right
	Middle
)

// ButtonBits returns buttons as events carry them: a sum of left 1, right 2 and middle 4.
func ButtonBits(buttons []Button) (bits int) {
	for _, button := range buttons {
		bits |= 1 << (button - Left)
	}
	return bits
}

// An Action is what a click or a key does: send an event, or first ask which.
// The zero value does nothing.
type Action struct {
	Event Event
	Menu  *Menu
	Ask   *Question
	// Confirm, unless "", is what the event would cost, such as "give up this game".
	// The player is told so, and has to press again.
	Confirm string
}

// A Menu lets the player choose an action.
type Menu struct {
	Title   string
	Choices []Choice
	// Pages, if there are any, stand instead of Choices. They are shown one at a
	// time, below a row of tabs.
	Pages []Page
}

// A Page is one tab of a Menu.
type Page struct {
	Label   string
	About   string // one short line
	Current bool
	Choices []Choice
}

// A Choice is one line of a Menu.
type Choice struct {
	Label   string
	Current bool
	Action  Action
}

// A Question asks the player for a line of text.
type Question struct {
	Prompt, Initial string
	// Answer turns the text into an event, or says what is wrong with it.
	Answer func(text string) (Event, error)
}

// A Hotspot is an area that can be clicked. On a canvas without a Grid, the
// keyboard cursor moves between the hotspots.
type Hotspot struct {
	Rect
	Left, Right Action
}

// A Grid is an area divided evenly into rows and columns, like a board or a
// picture. The keyboard cursor moves over it.
type Grid struct {
	Rect
	Rows, Cols int
	// Click returns what a button does on a cell; a Mouse says when. It may be nil.
	Click func(button Button, row, col int) Action
	// Point, unless nil, takes the mouse in place of Click. It is told the cell
	// under the pointer, or -1 and -1, and the buttons that are down.
	Point func(row, col int, down []Button) Action
	// Wheel, unless nil, takes the wheel, in notches to the right and down.
	Wheel func(x, y int) Action
	// Memory returns the addresses that a cell shows. It may be nil.
	Memory func(row, col int) Range
	// Locate returns the cell that an event was a click on. It may be nil.
	Locate func(Event) (row, col int, ok bool)
	// Mark paints a note on a cell, on the same canvas. It may be nil.
	Mark func(Mark)
	// Overlay is Mark for a companion's, which stays on a cell whatever that shows.
	// If it is nil, the front end paints over the cell.
	Overlay func(Mark)
	// Tint helps it with that where cells are smaller than a character. It may be nil.
	Tint func(row, col int, color Color)
	// Picture, unless nil, returns a new image of the cells, with a whole number of pixels
	// to each. A front end that can show pixels shows it in place of the whole canvas.
	Picture func() image.Image
	// Caption, unless nil, paints the text that lies over the picture, placed by Rect. A
	// front end that shows Picture calls it on the canvas that it shows instead. It
	// should keep the half blocks if Width >= Cols: they are sharp, and the text lines up.
	Caption func(*Canvas)
	// Highlight paints a cell again, on the same canvas, so that it stands out.
	// If it is nil, the front end shows the cell in reverse video.
	Highlight func(row, col int, why Highlight)
}

// A Mark is a few characters that a script or a companion puts on a cell of a Grid.
// One without text only tints the cell.
type Mark struct {
	Row, Col int
	Text     string
	Color    Color
}

// A Highlight is a reason for a cell of a Grid to stand out.
type Highlight int

// The reasons.
const (
	UnderCursor Highlight = iota
	HeldDown              // by the left or the middle button
)

// CellAt returns the cell at a place on the canvas, if there is one.
func (g *Grid) CellAt(x, y int) (row, col int, ok bool) {
	if !g.Contains(x, y) || g.Rows < 1 || g.Cols < 1 {
		return 0, 0, false
	}
	return (y - g.Y) * g.Rows / g.Height, (x - g.X) * g.Cols / g.Width, true
}

// CellRect returns the place of a cell on the canvas. It is never empty, so
// cells that are smaller than a character share one.
func (g *Grid) CellRect(row, col int) Rect {
	x, width := share(col, g.Cols, g.Width)
	y, height := share(row, g.Rows, g.Height)
	return Rect{g.X + x, g.Y + y, width, height}
}

// share divides a length evenly into parts, and returns one of them.
func share(part, parts, length int) (start, size int) {
	parts = max(parts, 1)
	start, end := (part*length+parts-1)/parts, ((part+1)*length+parts-1)/parts
	if start == end {
		return part * length / parts, 1
	}
	return start, end - start
}

// A Key is a key that the device responds to.
type Key struct {
	// Name is the character, or one of "space", "enter", "tab", "backspace",
	// "escape", "up", "down", "left" and "right".
	Name string
	// Command, unless "", is the name by which a person can bind other keys to this.
	// The plug-in lists it in the Actions of the catalogue's Schema.
	Command string
	// Label is a word for the key line. Keys without one are left off it.
	Label  string
	Action Action
	// Button, unless 0, makes the key click at the cursor instead.
	Button Button
}
