package minesweeper

import (
	"fmt"
	"strings"

	"minebus/core"
)

func keys(size Size) []core.Key {
	return []core.Key{
		{Name: "space", Label: "open", Button: core.Left},
		{Name: "enter", Button: core.Left},
		{Name: "f", Label: "flag", Button: core.Right},
		{Name: "c", Button: core.Middle},
		{Name: "r", Label: "reset", Action: core.Action{Event: ResetEvent()}},
		{Name: "s", Label: "size", Action: sizeMenu(size)},
	}
}

func sizeMenu(current Size) core.Action {
	menu := &core.Menu{Title: "Board size"}
	custom := true
	for _, p := range presets {
		name := "Course"
		if !strings.HasPrefix(p.size.String(), p.name) {
			name = strings.ToUpper(p.name[:1]) + p.name[1:]
		}
		custom = custom && p.size != current
		menu.Choices = append(menu.Choices, core.Choice{
			Label:   fmt.Sprintf("%-13s %s", name, p.size.title()),
			Current: p.size == current,
			Action:  core.Action{Event: ResizeEvent(p.size)},
		})
	}
	menu.Choices = append(menu.Choices, core.Choice{
		Label:   "Custom...",
		Current: custom,
		Action: core.Action{Ask: &core.Question{
			Prompt:  "Board size as COLSxROWS/MINES, such as 30x16/99",
			Initial: current.String(),
			Answer: func(text string) (core.Event, error) {
				size, err := ParseSize(text)
				return ResizeEvent(size), err
			},
		}},
	})
	return core.Action{Menu: menu}
}
