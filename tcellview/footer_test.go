package tcellview

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/devices/bitmap"
	"minebus/devices/console"
	"minebus/devices/keyboard"
	"minebus/devices/led"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts"
)

// keysTitled returns the keys that a footer means by a title.
func keysTitled(t *testing.T, title string) (keys []*tcell.EventKey) {
	t.Helper()
	title = strings.NewReplacer("←", "Left ", "↑", "Up ", "↓", "Down ", "→", "Right ", ", ", " ", "Ctrl+", "Ctrl-", "0-9", "0 9").Replace(title)
	for word := range strings.FieldsSeq(title) {
		word, alt := strings.CutPrefix(word, "Alt+")
		var held tcell.ModMask
		if alt {
			held = tcell.ModAlt
		}
		var key *tcell.EventKey
		if runes := []rune(strings.Replace(word, "Space", " ", 1)); len(runes) == 1 || runes[0] == '1' {
			key = tcell.NewEventKey(tcell.KeyRune, runes[0], held)
		}
		for code, name := range tcell.KeyNames {
			if name == word {
				key = tcell.NewEventKey(code, 0, held)
			}
		}
		if key == nil {
			t.Fatalf("%q is not a key", word)
		}
		keys = append(keys, key)
	}
	return keys
}

// pass lets a made-up moment go by.
func (p *player) pass() {
	now := p.now()
	p.now = func() time.Time { return now }
	for range 4 {
		now = now.Add(100 * time.Millisecond)
		p.session.Advance(now)
	}
	p.draw()
}

// aspect returns, for the label of a hint, the part of the view that its key must change.
func (p *player) aspect(label string) any {
	p.draw()
	switch label {
	case "quit", "menu":
		return p.quit
	case "games":
		return len(p.host.events)
	case "help", "stats":
		return fmt.Sprintf("%T", p.dialog) == map[string]string{"help": "*widget.help", "stats": "*widget.statistics"}[label]
	case "debug", "close", "Lua", "cancel", "choose", "accept":
		return []bool{p.session.Debugging() != nil, p.prompting(), p.dialog != nil}
	case "pause", "play", "go on", "go":
		return p.session.Paused()
	case "speed":
		return p.session.SpeedFactor()
	case "take over":
		return p.session.Driver()
	case "step", "next", "back", "seek":
		p.pass()
		return p.timeline.Position()
	case "move":
		if p.dialog == nil && p.Focus != nil {
			return fmt.Sprint(p.Focus.Cursor)
		}
	}
	cells, _, _ := p.screen.GetContents()
	all := []any{slices.Clone(cells), p.timeline.Position()}
	for _, device := range p.session.Machine().Devices() {
		all = append(all, len(p.session.Machine().Queued(device.Name())))
	}
	return all
}

// checkFooter presses each key of the footer on a screen of its own.
func checkFooter(t *testing.T, start func() *player) {
	t.Helper()
	p := start()
	for _, hint := range p.spellHints(p.mode()) {
		title, label, _ := strings.Cut(hint, "\t")
		if title == "Keys" || label == "scroll" && !strings.Contains(p.text(), "more") {
			continue
		}
		p = start()
		before, changed := p.aspect(label), false
		for _, key := range keysTitled(t, title) {
			p.burst(key)
			changed = changed || !reflect.DeepEqual(p.aspect(label), before)
		}
		if !changed {
			t.Errorf("%s does not do %q:\n%s", title, label, p.text())
		}
	}
}

const scoreboard = "bitmap:base=0x10008000,width=256,height=128,unit=8"

// builtInGames have the devices that a person gets, and a first move.
var builtInGames = map[string]struct {
	devices []string
	titled  bool
	move    string
	config  *core.Config // once it is assembled
}{
	"minesweeper": {move: "f"},
	"digits":      {devices: []string{"digits"}, move: "1"},
	"snake":       {devices: []string{scoreboard, "keyboard:arrows=wasd"}, titled: true, move: " "},
	"bricks":      {devices: []string{"led:tap=200"}, titled: true, move: "\r"},
	"simon":       {devices: []string{"simon:arrows=true", scoreboard}, titled: true, move: "b"},
}

// startGame boots a built-in, and types keys into it a moment apart.
func startGame(t *testing.T, game string, keys ...any) *player {
	t.Helper()
	// Loading by the flags would run the tests again in a guarded process, for a Lua device.
	catalogue := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, keyboard.Plugin, bitmap.Plugin, led.Plugin, scripts.Plugin)
	g := builtInGames[game]
	if g.config == nil {
		config := consoletest.Config(t, catalogue, game, 1, g.devices...)
		if g.titled {
			config.Program.Entry = consoletest.Address(t, consoletest.Start(t, catalogue, config), "title")
		}
		g.config = &config
		builtInGames[game] = g
	}
	p := seat(t, catalogue, replay.Record(consoletest.Start(t, catalogue, *g.config), replay.Person, true))
	p.Look = core.Look{}
	p.host.titles, p.host.launched, p.host.library = &brokenTitles{}, true, &shelf{}
	events := make(chan tcell.Event, 1)
	events <- tcell.NewEventKey(tcell.KeyEscape, 0, 0) // leaves the browser
	p.host.events = events
	p.pass()
	for _, key := range keys {
		p.burst(key)
		p.pass()
	}
	return p
}

func TestFootersOfGamesDoWhatTheySay(t *testing.T) {
	for game, g := range builtInGames {
		move := g.move
		for name, start := range map[string]func(*testing.T) *player{
			"playing":  func(t *testing.T) *player { return startGame(t, game, move) },
			"debugger": func(t *testing.T) *player { return startGame(t, game, move, tcell.KeyF2) },
			"viewer": func(t *testing.T) *player {
				p := startGame(t, game, move, move).record()()
				p.setPaused(true)
				p.pass()
				return p
			},
		} {
			t.Run(game+"/"+name, func(t *testing.T) { checkFooter(t, func() *player { return start(t) }) })
		}
	}
}

func TestFootersOfDialogsDoWhatTheySay(t *testing.T) {
	for name, keys := range map[string][]any{
		"new game": {"s"}, "help": {"?"}, "statistics": {"S"}, "question": {"d", "g", "main"}, "prompt": {":", "1", tcell.KeyEnter, "bo"},
	} {
		t.Run(name, func(t *testing.T) {
			checkFooter(t, func() *player {
				p := startGame(t, "minesweeper")
				p.session.Attach(&sidekick{})
				p.enter(keys...)
				return p
			})
		})
	}
}

func TestFooterGivesWayToWhatTakesAKey(t *testing.T) {
	startGame(t, "digits").sees("F2 debug")
	startGame(t, "digits", tcell.KeyF2).sees("F2 close")
	simon := startGame(t, "simon")
	simon.sees("b blue")
	simon.doesNotSee("h k j l")

	g := &gadget{draw: func(c *core.Canvas) {
		drawPads(c)
		c.Keys = []core.Key{{Name: "u", Action: say("u")}, {Name: "q", Action: say("q")}, {Name: "z", Label: "zap", Action: say("z")}}
	}}
	p := running(t, "loop: j loop", g.plugin)
	p.sees("Alt+u undo", "Q quit", "z zap")
	p.with(&sidekick{bindings: []session.Binding{{Key: "z"}, {Key: "space"}}})
	p.doesNotSee("zap")

	p = startGame(t, "minesweeper", "f").record()()
	p.settings.Keys = settings.Keymap{"debug": {"5"}, "left": {"a"}}
	p.setPaused(true)
	p.with(&sidekick{bindings: []session.Binding{{Key: "space"}}})
	p.sees("Alt+5 debug", "a Right step")
	p.doesNotSee("Space")
}

func TestButtonsOfPagesDoWhatTheySay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	type outcomes = map[string]func() bool
	for _, open := range []func(*host) (page, []button, outcomes){
		func(h *host) (page, []button, outcomes) {
			games, b := &resumingShelf{}, &browser{host: h}
			h.library = games
			b.list.Load([]library.Game{{Recording: "a", Number: 1}}, nil)
			drawn := func() string {
				canvas := &core.Canvas{Width: 80, Height: 24}
				b.draw(canvas)
				return canvas.String()
			}
			before := drawn()
			return b, b.actions(), outcomes{
				"watch": func() bool { return len(games.watched) == 1 }, "resume": func() bool { return games.resumed },
				"export": func() bool { return strings.Contains(drawn(), "Export as") }, "sort": func() bool { return drawn() != before },
				"help": func() bool { return strings.Contains(drawn(), "Help") }, "leave": b.closed,
			}
		},
		func(h *host) (page, []button, outcomes) {
			games, stored := &botTitles{}, &resumingShelf{}
			h.titles, h.library = games, stored
			l := &launcher{host: h, ctx: ctx, titles: []launch.Title{{Program: "one", Bot: "bot"}}, last: &library.Game{}}
			return l, l.actions(), outcomes{
				"play": func() bool { return slices.Equal(games.played, []string{"one"}) }, "continue": func() bool { return stored.resumed },
				"watch a bot": func() bool { return slices.Equal(games.played, []string{"bot"}) }, "quit": l.closed,
				"replays": func() bool { return len(h.events) == 0 }, "stats": func() bool { return l.dialog != nil },
			}
		},
	} {
		_, buttons, _ := open(startGame(t, "minesweeper").host)
		for _, b := range buttons {
			p, _, done := open(startGame(t, "minesweeper").host)
			p.press(keysTitled(t, b.title)[0])
			if !done[b.label]() {
				t.Errorf("%s does not do %q", b.title, b.label)
			}
		}
	}
}

type resumingShelf struct {
	shelf
	resumed bool
}

func (s *resumingShelf) Resume(library.Game) error {
	s.resumed = true
	return nil
}

type botTitles struct{ brokenTitles }

func (b *botTitles) WatchBot(title launch.Title) error {
	b.played = append(b.played, title.Bot)
	return nil
}

func (*botTitles) Statistics(core.Look) ([]string, map[int]library.Game, error) {
	return nil, nil, nil
}

func TestTheSpeedDoesNotCoverAMessageThatFitsBesideIt(t *testing.T) {
	p := playing(t, "")
	message := strings.Repeat("word ", 13) + "end"
	p.session.Inform(message)
	p.enter("+")
	p.sees(message, "speed 2x")
}
