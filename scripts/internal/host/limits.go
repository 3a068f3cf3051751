package host

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"minebus/core/guard"
	"minebus/scripts/internal/lua51"
)

const (
	defaultMemory = 512
	defaultStall  = 8 * time.Second
	defaultWait   = 20_000_000
)

// Limits end accidents. A zero field stands for its default.
type Limits struct {
	Steps  int64 // Lua instructions while the machine stands still
	Memory int64 // MiB
	Stall  time.Duration
	Wait   uint64 // instructions until the program must want input

	hasFlags bool // The command has flags for them, which errors may name.
}

// AddLimitFlags gives a command the flags that raise the limits.
func AddLimitFlags(command *cobra.Command) *Limits {
	l, flags := &Limits{hasFlags: true}, command.Flags()
	flags.Int64Var(&l.Steps, "lua-steps", lua51.DefaultBudget, "`N` Lua instructions may run while the machine stands still")
	flags.Int64Var(&l.Memory, "lua-memory", defaultMemory, "Lua may use this many `MiB`")
	flags.DurationVar(&l.Stall, "lua-timeout", defaultStall, "one Lua operation may take this `TIME` on the processor")
	flags.Uint64Var(&l.Wait, "max-wait", defaultWait, "the program may run `N` instructions before it wants input again")
	return l
}

// Guard returns the limits of the process that runs Lua.
func (l *Limits) Guard() guard.Limits {
	// The process needs room for the machine and for garbage too.
	return guard.Limits{Memory: l.MemoryBytes()*3/2 + 192<<20, Stall: cmp.Or(max(l.Stall, 0), defaultStall)}
}

// MemoryBytes returns how much memory Lua may use.
func (l *Limits) MemoryBytes() int64 {
	return min(cmp.Or(max(l.Memory, 0), defaultMemory), 1<<30) << 20
}

func (l *Limits) wait() uint64 { return cmp.Or(l.Wait, defaultWait) }

// Watched runs Lua under the watchdog.
func Watched(run func() error) error {
	guard.Watch(true)
	defer guard.Watch(false)
	return run()
}
