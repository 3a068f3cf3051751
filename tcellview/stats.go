package tcellview

import (
	"maps"
	"slices"

	"minebus/core/library"
	"minebus/core/settings"
	"minebus/tcellview/internal/widget"
)

func (v *view) showStatistics() {
	lines, best, err := library.Statistics(v.session.History(), v.Look)
	if err != nil {
		v.notice = "Some games could not be read: " + err.Error()
	}
	if v.host.library == nil {
		best = nil
	}
	v.dialog = newStatistics(lines, best, v.settings.Keys, func(game library.Game) { v.openAside(v.host.watchBest, game) })
}

func newStatistics(lines []string, best map[int]library.Game, keys settings.Keymap, watch func(library.Game)) widget.Dialog {
	return widget.NewStatistics(lines, slices.Sorted(maps.Keys(best)), keys, func(line int) { watch(best[line]) })
}
