package tcellview

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/settings"
	"minebus/core/text"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

const themeOption, lightTheme, darkTheme = "theme", "light", "dark"

// addSettings lets a person choose the theme, the way to show pictures and the keys of the commands.
func addSettings(schema *settings.Schema) {
	schema.Options = append(schema.Options, settings.Option{Name: themeOption, Check: func(value string) error {
		if themes := []string{darkTheme, lightTheme}; !slices.Contains(themes, value) {
			return fmt.Errorf("%q is not a theme%s", value, text.Hint(value, themes))
		}
		return nil
	}})
	schema.Options = append(schema.Options, soundOption, settings.Option{Name: picturesOption, Check: checkPictures})
	for _, c := range commands(false) {
		schema.Actions = append(schema.Actions, c.name)
	}
	for _, m := range widget.Moves {
		schema.Actions = append(schema.Actions, m.Name)
	}
}

func chosenTheme(s *settings.Settings) string {
	return cmp.Or(os.Getenv("MINEBUS_THEME"), s.Value(themeOption))
}

// themed applies the theme that a person has chosen.
func themed(look core.Look, s *settings.Settings) core.Look {
	if theme := chosenTheme(s); theme != "" {
		look.Light = strings.EqualFold(theme, lightTheme)
	}
	return look
}

// reportSettings shows the first mistakes in the settings.
func (v *view) reportSettings() {
	s := v.settings
	switch len(s.Problems) {
	case 0:
	case 1:
		v.session.Notify(s.Problems[0])
	default:
		v.session.Notify(fmt.Sprintf("%s (the help lists all %d mistakes)", s.Problems[0], len(s.Problems)))
	}
}

func (v *view) toggleTheme() {
	v.Look.Light = !v.Look.Light
	theme := darkTheme
	if v.Look.Light {
		theme = lightTheme
	}
	if err := v.settings.Remember(map[string]string{themeOption: theme}); err != nil {
		v.notice = err.Error()
	}
}

func (v *view) openHelp() {
	page := v.spellKeys(v.mode().help)
	if problems := v.settings.Problems; len(problems) > 0 {
		page = strings.Join(problems, "\n") + "\n\n" + page
	}
	v.dialog = widget.NewHelp("Help", page, v.settings.Keys)
}

// askForBackground does not wait: until the answer comes, COLORFGBG decides.
func (h *host) askForBackground() {
	if tty := term.TTYOf(h.display.screen); tty != nil && chosenTheme(h.settings) == "" && !h.look.Mono {
		tty.QueryBackground()
	}
}

// followBackground applies the terminal's answer, once, unless a theme has been chosen meanwhile.
func (h *host) followBackground(look *core.Look) {
	tty := term.TTYOf(h.display.screen)
	if tty == nil {
		return
	}
	if light, answered := tty.TakeBackground(); answered && chosenTheme(h.settings) == "" {
		look.Light = light
	}
}
