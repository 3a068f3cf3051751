package tournament

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/load"
	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

var (
	optionStart = text.Pattern(`[:,]([A-Za-z_][\w-]*)=`)
	decimal     = text.Pattern(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	notInNames  = text.Pattern(`[^\pL\p{Nd}_]`) // as library.SaveRecording has it
)

// splitOptions takes apart BOT:NAME=VALUE,NAME=VALUE. The bot is the longest
// beginning that exists, so that a path may have colons of its own.
func splitOptions(argument string, exists func(bot string) bool) (bot string, values map[string]string, err error) {
	end := len(argument)
	for end > 0 && !exists(argument[:end]) {
		end = strings.LastIndexByte(argument[:end], ':')
	}
	if end <= 0 { // there is no such bot, which is for the caller to say
		end = len(argument)
		if first := optionStart().FindStringIndex(argument); first != nil {
			end = first[0]
		}
	}
	bot, rest := argument[:end], argument[end:]
	starts := optionStart().FindAllStringSubmatchIndex(rest, -1)
	if rest != "" && (len(starts) == 0 || starts[0][0] > 0) {
		return "", nil, fmt.Errorf("%s: an option is NAME=VALUE, as in %s:edge=0.1,deep=true", argument, bot)
	}
	values = map[string]string{}
	for _, at := range slices.Backward(starts) {
		name := rest[at[2]:at[3]]
		if _, twice := values[name]; twice {
			return "", nil, fmt.Errorf("%s: the option %s is given twice", argument, name)
		}
		values[name], rest = rest[at[1]:], rest[:at[0]]
	}
	return bot, values, nil
}

func (t *tournament) botExists(name string) bool {
	info, err := os.Stat(name)
	_, builtIn := t.catalogue.BuiltIn(load.BotKind, name)
	return builtIn || err == nil && !info.IsDir()
}

// optionsGlobal is the global options.
func (c *competitor) optionsGlobal() host.Global {
	return host.Global{Name: "options", Make: func(l *lua.LState) lua.LValue {
		if len(c.options) == 0 {
			return l.CreateTable(0, 0)
		}
		return lua51.NewLazyTable(l, optionSource{c}).Table
	}}
}

// An optionSource gives Lua a bot's options, and notes which it reads.
type optionSource struct{ bot *competitor }

func (s optionSource) Get(key lua.LValue) lua.LValue {
	name, _ := key.(lua.LString)
	written, given := s.bot.options[string(name)]
	if !given {
		return lua.LNil
	}
	s.bot.read[string(name)] = true
	return optionValue(written)
}

func (s optionSource) Keys() (keys []lua.LValue) {
	for _, name := range slices.Sorted(maps.Keys(s.bot.options)) {
		keys = append(keys, lua.LString(name))
	}
	return keys
}

func (optionSource) Len() (length int, isList bool) { return 0, true }

// unreadOptions returns the names of the options that the bot has yet to read in this process, sorted.
func (c *competitor) unreadOptions() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.options)), func(name string) bool { return c.read[name] })
}

func neverRead(bot, option string) string {
	return fmt.Sprintf("%s never read the option %s, so it had no effect; is it misspelt?", bot, option)
}

func optionValue(written string) lua.LValue {
	if number, err := strconv.ParseFloat(written, 64); err == nil && decimal().MatchString(written) {
		return lua.LNumber(number)
	}
	if written == "true" || written == "false" {
		return lua.LBool(written == "true")
	}
	return lua.LString(written)
}

// nameFiles gives each competitor a beginning for the names of its kept games. Those
// that would be alike get their place on the command line too.
func nameFiles(bots []*competitor) {
	const longest = 120
	users := map[string]int{}
	for _, bot := range bots {
		stem := commandStem(bot.name)
		if bot.script != nil {
			stem = strings.TrimSuffix(filepath.Base(bot.script.Name()), ".lua")
		}
		for _, name := range slices.Sorted(maps.Keys(bot.options)) {
			stem += "-" + name + "=" + bot.options[name]
		}
		stem = notInNames().ReplaceAllString(stem, "-")
		bot.stem = strings.ToValidUTF8(stem[:min(len(stem), longest)], "")
		users[strings.ToLower(bot.stem)]++
	}
	for i, bot := range bots {
		if users[strings.ToLower(bot.stem)] > 1 {
			bot.stem += fmt.Sprintf("-%d", i+1)
		}
	}
}
