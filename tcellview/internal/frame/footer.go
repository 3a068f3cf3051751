package frame

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/session"
	"minebus/core/text"
)

// FooterRows returns the rows kept for the status line and the key line. On a
// short screen they share one.
func FooterRows(height int) int {
	switch {
	case height < 4:
		return 0
	case height < 12:
		return 1
	}
	return 2
}

// footerRows is FooterRows, less the row that a timeline takes on a standard screen
// from a game's picture, which needs all the others to be sharp.
func (c *Composer) footerRows() int {
	const standardHeight = 24
	if c.height == standardHeight && c.session.RunsByFrames() && c.session.Driver() == session.ByRecording {
		return 1
	}
	return FooterRows(c.height)
}

// faultRows leaves out, beside a sidebar, the details that the debugger shows.
func (c *Composer) faultRows() []string {
	halt, brief := c.session.Machine().Halted(), c.sidebar != nil
	if halt == nil || halt.Err == nil || c.session.Problem() != nil {
		return nil
	}
	var rows []string
	for i, line := range strings.Split(strings.TrimRight(halt.Err.Error(), "\n"), "\n") {
		if brief {
			line = strings.TrimSpace(line)
		}
		if !brief || i == 0 || strings.HasPrefix(line, "hint:") {
			rows = append(rows, Wrap(line, c.width-2)...)
		}
	}
	return rows[:min(len(rows), max(c.height/3, 1))]
}

// statusRow leaves room under it for the timeline and the key line.
func (c *Composer) statusRow() int {
	if c.Bare {
		return c.height - 1 // for a remark
	}
	if c.session.Driver() == session.ByRecording {
		return c.height - c.footerRows() - 1
	}
	return c.height - c.footerRows()
}

func (c *Composer) drawFooter(canvas *core.Canvas, controls Controls) {
	rows, top := c.footerRows(), c.statusRow()
	if viewer := c.session.Viewer(); viewer != nil && !c.Bare {
		c.drawTimeline(canvas, c.height-2, viewer.Progress())
	}
	for i, line := range c.fault {
		y := top - len(c.fault) + i
		canvas.Fill(core.Rect{Y: y, Width: canvas.Width, Height: 1}, ' ', Alert(c.Look))
		canvas.Text(1, y, line, Alert(c.Look))
	}
	if c.Bare {
		if remark := c.remark(); remark != "" {
			DrawNotice(canvas, top, remark, Strong)
		}
		return
	}
	_, searching := c.session.Search()
	news := cmp.Or(controls.News, c.remark(), strings.Join(c.panelLines, "  "))
	if c.session.Concealed() || searching {
		news = ""
	}
	free := 0 // columns in the middle of the status row
	// These rows above the status row are in use.
	above := len(c.fault) + c.prints.rowsBelow() + c.Prompt.Height
	switch {
	case rows > 0 && controls.Notice != "":
		above = max(above, len(noticeRows(controls.Notice, canvas.Width))-1)
		DrawNotice(canvas, top, controls.Notice, Alert(c.Look))
	case rows == 1 && news != "":
		DrawNotice(canvas, top, news, Strong)
	case rows == 2 || rows == 1 && searching:
		free = c.drawStatus(canvas, top)
	}
	if rows == 2 && news != "" {
		if free == 0 || above > 0 && len(noticeRows(news, canvas.Width)) > 1 {
			DrawNotice(canvas, max(top-above-1, 0), news, Strong)
		} else {
			if TextWidth(news) > free { // it would cover a part of the states
				canvas.Fill(core.Rect{Y: top, Width: canvas.Width, Height: 1}, ' ', Plain)
			}
			DrawNotice(canvas, top, news, Strong)
			free = 0
		}
	}
	if rows == 2 || rows == 1 && controls.Notice == "" && news == "" && !searching {
		left := drawHints(canvas, c.height-1, canvas.Width, controls.Hints, 2)
		drawHints(canvas, top, free, left, 0)
	}
}

func noticeRows(notice string, width int) []string {
	const most = 3
	rows := Wrap(notice, width-2)
	return rows[:min(len(rows), most)]
}

// DrawNotice ends on a row, and covers those above it if it is long.
func DrawNotice(canvas *core.Canvas, y int, notice string, style core.Style) {
	rows := noticeRows(notice, canvas.Width)
	rows = rows[:min(len(rows), y+1)]
	for i, row := range rows {
		centre(canvas, y+1-len(rows)+i, " "+row+" ", style)
	}
}

// drawStatus returns how many columns it leaves free in the middle of its row.
func (c *Composer) drawStatus(canvas *core.Canvas, y int) (free int) {
	message, style, states := "", Strong, c.states()
	search, searching := c.session.Search()
	refereed, isRefereed := c.session.Refereed()
	switch halt := c.session.Machine().Halted(); {
	case c.session.Problem() != nil:
		message, style = " Waiting for the next save ", Alert(c.Look)
	case searching:
		message = fmt.Sprintf("%s, %d%%; Esc stops", search.What, int(100*search.Share))
	case c.session.Rewinding():
		message, style = c.Look.Pick(" ◀◀ ", " << ")+"REWIND ", core.Style{Reverse: true}
	case c.sidebar != nil:
		message, states = c.sidebar.Status()
		end := canvas.Text(0, y, message, Strong)
		if end < canvas.Width-len(states) {
			canvas.Text(canvas.Width-len(states), y, states, Quiet)
		}
		return 0
	case halt != nil && halt.Err != nil:
		message = "The program has stopped."
	case halt != nil:
		message = fmt.Sprintf("The program has ended with status %d.", halt.Status)
	case c.session.Verdict() != "":
		message = c.session.Verdict()
	case c.session.Paused() && c.session.Driver() != session.ByRecording:
		message, style = " PAUSED ", core.Style{Reverse: true}
	case c.session.RunsByFrames() && c.session.GameOver():
		game, _ := c.session.Machine().Summary(false)
		message = ending(game)
	case c.Console.place == hidden && c.Console.inUse():
		message, style = c.Console.lastLine(canvas.Width), Quiet
	case isRefereed && c.session.Information() == "":
		message = standing(refereed)
	default:
		message, style = Shorten(c.information(), canvas.Width, c.Look), Quiet
	}
	// A long message gives way to the left, and only then is covered by the states.
	statesX := canvas.Width - TextWidth(states) - 1
	message = c.withCode(message, statesX-1)
	canvas.Text(Clamp((canvas.Width-TextWidth(message))/2, 0, statesX-1-TextWidth(message)), y, message, style)
	if states != "" {
		canvas.Text(statesX-1, y, " "+states+" ", Strong)
	}
	if message != "" {
		return 0
	}
	return max(canvas.Width-2*(TextWidth(states)+2), 0)
}

// standing describes a game that has a score.
func standing(game core.Summary) string {
	if game.Result != core.Playing {
		return ending(game)
	}
	return "Score: " + games.Points(*game.Score)
}

// ending describes a game that is over.
func ending(game core.Summary) string {
	message := "Game over"
	if game.Result == core.Won {
		message = "You have won"
	}
	if game.Score != nil {
		message += ". Score: " + games.Points(*game.Score)
	}
	return message
}

// states lists what is out of the ordinary: the speed, and what is out of sight.
func (c *Composer) states() string {
	var states []string
	if score := c.session.HighScore(); score != "" {
		states = append(states, score)
	}
	if c.session.RunsByFrames() && (c.session.Paused() || c.session.Machine().Halted() != nil) {
		states = append(states, fmt.Sprint("frame ", c.session.Machine().Count()))
	}
	if speed := c.session.Speed(); speed != "" {
		states = append(states, "speed "+speed)
	}
	if c.Console.bottom != 0 || c.prints.back > 0 {
		states = append(states, "scrolled back")
	}
	for _, p := range c.Panes {
		at, most, arrows := p.offset(), p.overflow(), ""
		for i, more := range []bool{at.X > 0, at.Y > 0, at.Y < most.Y, at.X < most.X} {
			if more {
				arrows += string([]rune(c.Look.Pick("←↑↓→", "<^v>"))[i])
			}
		}
		if arrows != "" {
			states = append(states, "more "+arrows)
		}
	}
	return strings.Join(states, "  ")
}

// drawHints centres keys in so many columns, and returns those that do not fit.
// The first hints are the last to go, apart from some that are kept at the end.
func drawHints(canvas *core.Canvas, y, columns int, hints []string, kept int) (left []string) {
	measure := func(hint string) int { return TextWidth(strings.ReplaceAll(hint, "\t", " ")) }
	gap, letters := 3, measure(strings.Join(hints, ""))
	width := func() int { return letters + gap*max(len(hints)-1, 0) }
	if width() > columns {
		gap = 2
	}
	for width() > columns && len(hints) > min(kept, 1) {
		drop := max(len(hints)-kept-1, 0)
		letters -= measure(hints[drop])
		left, hints = slices.Insert(left, 0, hints[drop]), slices.Concat(hints[:drop], hints[drop+1:])
	}
	x := max(canvas.Width-width(), 0) / 2
	for _, hint := range hints {
		key, label, _ := strings.Cut(hint, "\t")
		x = canvas.Text(x, y, key, Strong)
		x = canvas.Text(x, y, " "+label, Quiet) + gap
	}
	return left
}

// drawTimeline paints the row that shows where the viewer is.
func (c *Composer) drawTimeline(canvas *core.Canvas, y int, progress session.Progress) {
	sign := c.Look.Pick("▶", ">")
	if c.session.Paused() || progress.Ended {
		sign = c.Look.Pick("‖", "=")
	}
	length, events := text.Minutes(progress.Length), fmt.Sprint(progress.Events)
	x := canvas.Text(1, y, fmt.Sprintf("%s %*s/%s ", sign, len(length), text.Minutes(progress.Elapsed), length), Strong)
	count := fmt.Sprintf(" event %*d/%s ", len(events), progress.Event, events)
	if games := fmt.Sprint(progress.Games); progress.Games > 1 {
		count = fmt.Sprintf(" game %*d/%s %s", len(games), progress.Game, games, count)
	}
	c.Timeline = core.Rect{X: x, Y: y, Width: max(canvas.Width-x-len(count), 0), Height: 1}
	canvas.Text(x+c.Timeline.Width, y, count, Strong)
	knob := int(float64(c.Timeline.Width-1) * float64(progress.Elapsed) / float64(max(progress.Length, 1)))
	if c.Timeline.Width > 0 {
		canvas.Text(x, y, strings.Repeat(c.Look.Pick("─", "-"), c.Timeline.Width), Quiet)
		canvas.Text(x, y, strings.Repeat(c.Look.Pick("━", "="), knob), Plain)
		c.markGames(canvas)
		c.drawAnnotations(canvas)
		canvas.Text(x+knob, y, c.Look.Pick("●", "O"), Strong)
	}
}
