package tcellview

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core/session"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

// bindings lists the companions' keys that work. A companion's key goes before a
// device's or the front end's, except for those of quit, help and the prompt and
// those that the settings file binds. Of two companions, the later has it.
func (v *view) bindings() (list []session.Binding) {
	var reserved []string
	for binder := range session.Companions[session.Binder](v.session) {
		if reserved == nil {
			reserved = v.reservedKeys()
		}
		for _, b := range binder.Bindings() {
			if !slices.Contains(reserved, b.Key) {
				list = append(slices.DeleteFunc(list, func(earlier session.Binding) bool { return earlier.Key == b.Key }), b)
			}
		}
	}
	return list
}

func (v *view) reservedKeys() []string {
	keys := []string{"ctrl+c", "ctrl+z", "ctrl+l"}
	for _, c := range v.commands {
		if c.name == "quit" || c.name == "help" || c.name == "prompt" {
			keys = append(keys, v.settings.Keys.For(c.name, c.keys...)...)
		}
	}
	for _, bound := range v.settings.Keys {
		keys = append(keys, bound...)
	}
	return keys
}

// companionKey binds a key to what a companion does with it.
func (v *view) companionKey(key *tcell.EventKey) binding {
	list := v.bindings()
	for _, r := range widget.Readings(key, !v.ConsoleOnly()) {
		if i := slices.IndexFunc(list, func(b session.Binding) bool { return b.Key == r.Name }); i >= 0 && !r.Lowered {
			return func() {
				if b := list[i]; !v.isAid(b.Key) || v.mayVoid("for the "+b.Label) {
					v.consult(b.Do)
				}
			}
		}
	}
	return nil
}

// consult calls on a companion at the present moment, unless that would be a look
// at the board with the clock stopped.
func (v *view) consult(call func()) {
	if v.session.Concealed() {
		v.notice = v.spellKeys("The game is paused; to go on, press {pause}")
		return
	}
	v.session.Advance(v.now())
	call()
	v.session.Advance(v.now())
}

// inSteadyOrder keeps each key where it was first listed, whatever is loaded or reloaded.
func (v *view) inSteadyOrder(list []session.Binding) []session.Binding {
	for _, b := range list {
		if !slices.Contains(v.listedKeys, b.Key) {
			v.listedKeys = append(v.listedKeys, b.Key)
		}
	}
	slices.SortFunc(list, func(a, b session.Binding) int {
		return slices.Index(v.listedKeys, a.Key) - slices.Index(v.listedKeys, b.Key)
	})
	return list
}

// listCompanions adds the companions' keys and the prompt's to the hints and the help of a mode.
func (v *view) listCompanions(m mode) mode {
	var own, aids, help []string
	for _, b := range v.inSteadyOrder(v.bindings()) {
		title := widget.KeyTitle(b.Key)
		if m.text && term.IsOrdinary(b.Key) || m.holder != nil && holds(m.holder.Holding, b.Key) {
			title = "Alt+" + title
		}
		if b.Label == "" {
			continue
		}
		hint := title + "\t" + b.Label
		if help = append(help, hint); v.isAid(b.Key) {
			aids = append(aids, hint)
		} else {
			own = append(own, hint)
		}
	}
	if v.hasPrompt() {
		help = append(help, "{prompt}\tthe Lua prompt")
	}
	if len(help) == 0 {
		return m
	}
	// The keys of what the player has started come first. The aids go before the lesser commands.
	at := slices.IndexFunc(m.hints, func(hint string) bool {
		action, _, _ := strings.Cut(hint, "}")
		return slices.Contains([]string{"{undo", "{faster", "{help"}, action)
	})
	m.hints = slices.Concat(own, slices.Insert(m.hints, max(at, 0), aids...))
	m.help = strings.Replace(m.help, commonHelp, strings.Join(help, "\n")+"\n"+commonHelp, 1)
	return m
}
