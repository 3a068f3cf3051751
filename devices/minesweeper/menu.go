package minesweeper

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"minebus/core"
)

var modePages = []struct {
	mode         Mode
	label, about string
}{
	{NoGuess, "No guess", "Logic alone clears the board."},
	{Opening, "Opening", "The first click opens a blank."},
	{Classic, "Classic", "The first click is safe."},
}

// A menuState is all that the game menu depends on.
type menuState struct {
	size  Size
	deal  Deal
	today string
}

// gameMenu is asked for twice in each drawing, and would be a third of its cost, so it is kept.
func (d *Device) gameMenu() core.Action {
	deal, hasDealer := d.Deal()
	state := menuState{d.size, deal, time.Now().UTC().Format(time.DateOnly)}
	if d.menu == nil || state != d.menuState {
		d.menu, d.menuState = state.menu(hasDealer), state
	}
	return core.Action{Menu: d.menu}
}

// menu offers the sizes: with a dealer, on a page for each mode and for the daily board.
func (s menuState) menu(hasDealer bool) *core.Menu {
	if !hasDealer {
		return &core.Menu{Title: "Board size", Choices: sizeChoices(s.size, Course, ResizeEvent)}
	}
	menu := &core.Menu{Title: "New game"}
	for _, p := range modePages {
		menu.Pages = append(menu.Pages, core.Page{
			Label: p.label, About: p.about, Current: p.mode == s.deal.Mode && s.deal.Daily == "",
			Choices: sizeChoices(s.size, p.mode, func(size Size) core.Event { return NewGameEvent(size, p.mode) }),
		})
	}
	menu.Pages = append(menu.Pages, core.Page{
		Label: "Daily", About: "Everyone's no-guess board of " + s.today + ".", Current: s.deal.Daily != "",
		Choices: sizeChoices(s.size, NoGuess, func(size Size) core.Event { return DailyEvent(size, s.today) }),
	})
	return menu
}

// sizeChoices lists the standard sizes and a question for any other. The course's
// sizes are listed only in its mode, which is that of a student's program.
func sizeChoices(current Size, mode Mode, event func(Size) core.Event) []core.Choice {
	var standard, course []core.Choice
	choice := func(name string, size Size) core.Choice {
		return core.Choice{Label: fmt.Sprintf("%-13s %s", name, size.title()), Current: size == current, Action: core.Action{Event: event(size)}}
	}
	for _, p := range presets {
		if isStandard := !strings.HasPrefix(p.size.String(), p.name); isStandard {
			standard = append(standard, choice(strings.ToUpper(p.name[:1])+p.name[1:], p.size))
		} else if mode == Course {
			course = append(course, choice("Course", p.size))
		}
	}
	listed := slices.Concat(standard, course)
	custom := core.Choice{
		Label:   "Custom...",
		Current: !slices.ContainsFunc(listed, func(c core.Choice) bool { return c.Current }),
		Action: core.Action{Ask: &core.Question{
			Prompt:  "Board size as COLSxROWS/MINES, such as 30x16/99",
			Initial: current.String(),
			Answer: func(text string) (core.Event, error) {
				size, err := ParseSize(text, mode)
				return event(size), err
			},
		}},
	}
	return append(listed, custom)
}
