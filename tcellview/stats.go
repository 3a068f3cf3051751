package tcellview

import (
	"maps"
	"slices"

	"minebus/core/session"
	"minebus/core/settings"
	"minebus/tcellview/internal/widget"
)

func (v *view) showStatistics() {
	lines, err := v.session.Statistics(v.Look)
	if err != nil {
		v.notice = "Some games could not be read: " + err.Error()
	}
	var best map[int]session.StoredGame
	if v.host.library != nil {
		best = v.session.BestGames()
	}
	v.dialog = newStatistics(lines, best, v.settings.Keys, v.watchBest)
}

func newStatistics(lines []string, best map[int]session.StoredGame, keys settings.Keymap, watch func(session.StoredGame)) widget.Dialog {
	return widget.NewStatistics(lines, slices.Sorted(maps.Keys(best)), keys, func(line int) { watch(best[line]) })
}
