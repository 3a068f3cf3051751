package companion

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/source"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/store"
)

// mostPrinted is how many lines of print one input may show.
const mostPrinted = 200

// A prompt is the companion whose script is typed in, a piece at a time.
type prompt struct {
	running    *Companion // nil until it is first used
	evaluating bool
	printed    []string // by the input at hand
	dropped    int      // the lines past mostPrinted
	unsaved    string   // why the store cannot be saved, once that has been said
}

func (c *Companion) isPrompt() bool { return c == c.group.prompt.running }

// noteUnsaved says once why the store cannot be saved, which the person can still mend.
func (g *Group) noteUnsaved(err error) {
	if problem := err.Error(); problem != g.prompt.unsaved {
		g.prompt.unsaved = problem
		g.printForPrompt(problem)
	}
}

// prompter returns the prompt's companion, which it makes on first use and for a new machine.
func (g *Group) prompter() *Companion {
	p := &g.prompt
	if p.running != nil && p.running.running() {
		return p.running
	}
	if p.running != nil {
		p.running.Close()
	}
	options := g.options
	options.Timeline, options.Script, options.Print = g.session.Timeline(), host.EmptyScript(promptName), g.printForPrompt
	kept, err := g.stores.Open(source.File{Path: promptName})
	if err != nil {
		g.warn(err.Error())
	}
	options.Store = kept
	g.setWaiting(kept)
	p.running = newDriving(g, options)
	p.running.store = kept
	p.running.lookOn()
	if board := p.running.host.DeviceNamed("minesweeper"); board != lua.LNil {
		p.running.host.Lua.L.SetGlobal("board", board)
	}
	p.running.run(false)
	p.running.host.Lua.Global(store.Global) // makes it, so that its name is completed
	p.running.save()
	return p.running
}

// printForPrompt puts a line in the answer, unless a handler prints it later.
func (g *Group) printForPrompt(line string) {
	switch p := &g.prompt; {
	case !p.evaluating:
		g.options.Print(line)
	case len(p.printed) < mostPrinted:
		shown, more := cutString(line, 4*printBytes)
		p.printed = append(p.printed, strings.Clone(shown)+more)
	default:
		p.dropped++
	}
}

// Complete implements session.Prompt.
func (g *Group) Complete(line string) (start int, names []string) {
	companion := g.prompter()
	start, names = completeName(companion.host, companion.host.Lua.L, line)
	companion.inspectGame(func(game *lua51.State) {
		_, more := completeName(companion.host, game.L, line)
		names = namesWithPrefix(append(names, more...), "")
	})
	return start, names
}

// Eval implements session.Prompt.
func (g *Group) Eval(source string) (output string, complete bool) {
	chunk, err := compileTyped(source)
	if err != nil {
		return promptError(source, err), true
	}
	if chunk == nil {
		return "", false
	}
	p, companion := &g.prompt, g.prompter()
	p.evaluating, p.printed, p.dropped = true, nil, 0
	answer, inGame, err := companion.evaluateInGame(chunk)
	if !inGame {
		answer, err = companion.evaluate(chunk)
	}
	companion.save()
	p.evaluating = false
	if err != nil {
		answer = promptError(source, err) + companion.dropHoard(err)
	}
	if p.dropped > 0 {
		p.printed = append(p.printed, andMore(p.dropped))
	}
	if answer != "" {
		p.printed = append(p.printed, answer)
	}
	companion.changed = true
	g.session.Wake()
	return strings.Join(p.printed, "\n"), true
}

func (c *Companion) evaluate(chunk *lua51.Chunk) (answer string, err error) {
	if err := c.store.Acquire(); err != nil {
		return "", err
	}
	c.newTurn()
	return c.runAndPrint(c.host.Lua, chunk)
}

// runAndPrint runs a chunk in a state, and returns its values as text.
func (c *Companion) runAndPrint(state *lua51.State, chunk *lua51.Chunk) (answer string, err error) {
	values, err := state.Run(chunk)
	if err != nil {
		return "", err
	}
	// A __tostring can fail too, so printing is a protected call.
	_, err = state.Call(state.L.NewFunction(func(l *lua.LState) int {
		printer := valuePrinter{l: l}
		if board, err := minesweeper.Of(c.host.Machine()); err == nil {
			printer.rows, printer.cols = board.Size().Rows, board.Size().Cols
		}
		answer = printer.results(values)
		return 0
	}))
	return answer, err
}

// promptError leaves out the traceback, and the line's number if there is only one.
func promptError(source string, err error) string {
	message, _, _ := strings.Cut(err.Error(), "\nstack traceback:")
	if !strings.Contains(strings.TrimSpace(source), "\n") {
		message = strings.TrimPrefix(message, promptName+":1: ")
	}
	return "error: " + clip(strings.Replace(message, "the end of the file", "the end", 1))
}

// dropHoard closes a companion that holds too much memory, and returns a remark on that.
func (c *Companion) dropHoard(err error) (remark string) {
	if !core.IsLimit(err) {
		return ""
	}
	c.group.mustCollect = true
	if !c.host.Lua.Hoards() {
		return ""
	}
	c.Close()
	return "\nThe prompt starts afresh, without its variables, handlers and marks."
}

// dropFunction takes a handler, key or hook that has failed out of use. Unlike
// a file, what was typed cannot be run again, so the rest is kept.
func (c *Companion) dropFunction(function *lua.LFunction, err error) {
	c.group.report("A function from the "+promptName, "is switched off", err)
	for occasion, handlers := range c.handlers {
		c.handlers[occasion] = slices.DeleteFunc(slices.Clone(handlers), func(f *lua.LFunction) bool { return f == function })
	}
	c.keys = slices.DeleteFunc(slices.Clone(c.keys), func(k key) bool { return k.function == function })
	for _, r := range c.reviews {
		if r.each == function {
			r.next = len(r.timeline.Recording().Entries)
		}
	}
	c.host.Unhook(function)
	c.newTurn() // or the hooks that share its turn would fail too
	if remark := c.dropHoard(err); remark != "" {
		c.group.options.Print(strings.TrimSpace(remark))
	}
}
